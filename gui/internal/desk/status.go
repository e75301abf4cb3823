package desk

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/plot"
)

// Status is the line at the foot of the window.
type Status struct {
	Content *fyne.Container
	// OnChange, if set, is told of each new message, and whether it is an error.
	OnChange func(failing bool)

	isBusy  bool
	said    int   // counts the messages, which tells them apart
	failure error // that the message tells of, or nil

	message *widget.Label
	offer   *widget.Button
	retry   *widget.Button // outlasts the messages
	unsaved int
	busy    *widget.Activity
}

func newStatus() *Status {
	s := &Status{message: look.Label(""), offer: widget.NewButton("", nil), busy: widget.NewActivity()}
	s.retry = &widget.Button{Importance: widget.DangerImportance}
	look.Show(false, s.offer, s.retry, s.busy)
	s.Content = container.NewBorder(nil, nil, s.busy, container.NewCenter(container.NewHBox(s.offer, s.retry)), s.message)
	return s
}

// Text returns what the line says.
func (s *Status) Text() string { return s.message.Text }

// Say replaces the message, and withdraws any offer.
func (s *Status) Say(text string) { s.show(text, nil, fyne.TextWrapOff) }

// SayInFull is [Status.Say] for a message that must not be cut short.
func (s *Status) SayInFull(text string) { s.show(text, nil, fyne.TextWrapWord) }

// Fail shows an error in full, on more lines if need be.
func (s *Status) Fail(err error) { s.show(Sentence(err), err, fyne.TextWrapWord) }

// Warn shows an error unless there is one already, which the user may be about to act on.
func (s *Status) Warn(err error) {
	if s.failure == nil {
		s.Fail(err)
	}
}

// Withdraw clears an error that no longer holds, if it is still on show.
func (s *Status) Withdraw(err error) {
	if err != nil && errors.Is(s.failure, err) {
		s.Say("")
	}
}

// Lapse clears a message that the user has moved on from, unless it is about work that is under way or unsaved.
func (s *Status) Lapse() {
	if s.Text() != "" && !s.Busy() && s.unsaved == 0 {
		s.Say("")
	}
}

// Working says that something is under way, until the next message.
func (s *Status) Working(text string) {
	s.Say(text)
	s.isBusy = true
	s.busy.Show()
	s.busy.Start()
	s.Content.Refresh()
}

// Busy reports whether something is under way.
func (s *Status) Busy() bool { return s.isBusy }

// Offer puts a button beside the message.
func (s *Status) Offer(label string, accept func()) {
	s.offer.OnTapped = func() {
		s.Say("")
		accept()
	}
	s.offer.Text = label
	s.offer.Show()
	s.Content.Refresh()
}

func (s *Status) showUnsaved(count int, retry func()) {
	if count == s.unsaved { // a refresh would repaint the window after every save
		return
	}
	s.unsaved = count
	s.retry.Text, s.retry.OnTapped = plot.Count(count)+" unsaved: try again", retry
	look.Show(count > 0, s.retry)
	s.Content.Refresh()
}

func (s *Status) show(text string, failure error, wrap fyne.TextWrap) {
	s.said++
	s.failure = failure
	s.message.Text = strings.ReplaceAll(text, "\n", "; ")
	s.message.Wrapping = wrap
	s.message.Importance = widget.MediumImportance
	if failure != nil {
		s.message.Importance = widget.DangerImportance
	}
	s.message.Truncation = fyne.TextTruncateEllipsis
	if wrap != fyne.TextWrapOff {
		s.message.Truncation = fyne.TextTruncateOff
	}
	s.isBusy = false
	s.busy.Stop()
	s.busy.Hide()
	s.offer.Hide()
	s.Content.Refresh()
	if s.OnChange != nil {
		s.OnChange(failure != nil)
	}
}

// A Waiter holds back what the user has asked for, until a check in the background is over.
type Waiter struct {
	Status  *Status
	act     func()
	message int
}

// Hold keeps act for later, says why, and offers to cancel it.
func (w *Waiter) Hold(why string, act func()) {
	w.Status.Working(why)
	w.Status.Offer("Cancel", w.Cancel)
	w.act = act
	w.message = w.Status.said
}

// Reword changes the reason, if that is still on show.
func (w *Waiter) Reword(why string) {
	if w.act != nil && w.message == w.Status.said {
		w.Hold(why, w.act)
	}
}

// Release does what was held back, if there is anything.
func (w *Waiter) Release() {
	if act := w.act; act != nil {
		w.Cancel()
		act()
	}
}

// Cancel calls it off.
func (w *Waiter) Cancel() {
	if w.act != nil && w.message == w.Status.said {
		w.Status.Say("")
	}
	w.act = nil
}

// Sentence words an error for the window. A first word that is a name, of a file or parameter, keeps its case.
func Sentence(err error) string {
	text := err.Error()
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, "._:") {
		initial, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(initial)) + text[size:]
	}
	if strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
