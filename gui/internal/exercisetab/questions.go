package exercisetab

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/look"
)

// questionCard asks a teacher the questions about one exercise's cases, one at a time.
type questionCard struct {
	waiting []pycheck.Question // the first is on show
	// answer writes it in the set, and reports whether it could.
	answer func(q pycheck.Question, mustHandle bool) bool
	// onGone is called if the card had the keyboard when it ran out of questions.
	onGone     func()
	answered   map[string]bool // by their kinds
	answeredAt time.Time

	asks, shown, guess *widget.Label
	yes, no            *widget.Button
	content            fyne.CanvasObject
}

func newQuestionCard(answer func(pycheck.Question, bool) bool, onGone func()) *questionCard {
	c := &questionCard{answer: answer, onGone: onGone, asks: look.Paragraph(""), shown: look.Paragraph(""), guess: look.Quiet(look.Paragraph(""))}
	c.answered = map[string]bool{}
	c.asks.TextStyle.Bold = true
	c.shown.TextStyle.Monospace = true
	c.yes = widget.NewButton("Yes, add this example", func() { c.reply(true, time.Now()) })
	c.no = widget.NewButton("No, rule it out", func() { c.reply(false, time.Now()) })
	c.content = look.Card(look.Tight(look.Lines(c.asks, c.shown, c.guess), look.Margin(container.NewHBox(c.yes, c.no))))
	return c
}

// ask puts first a question whose answer has been undone. Otherwise it keeps the one on show, as the teacher may be about to answer it.
func (c *questionCard) ask(questions []pycheck.Question) {
	place := func(q pycheck.Question) int {
		i := slices.IndexFunc(c.waiting, func(waiting pycheck.Question) bool { return waiting.Kind == q.Kind })
		if i < 0 && !c.answered[q.Kind] {
			return len(c.waiting) // it is new
		}
		return i
	}
	questions = slices.Clone(questions)
	slices.SortStableFunc(questions, func(a, b pycheck.Question) int { return cmp.Compare(place(a), place(b)) })
	c.waiting = questions
	c.show()
}

// reply ignores the second half of a double click, which would answer a question that nobody has read.
func (c *questionCard) reply(mustHandle bool, now time.Time) {
	if len(c.waiting) == 0 || now.Sub(c.answeredAt) < fyne.CurrentApp().Driver().DoubleTapDelay() {
		return
	}
	if c.answer(c.waiting[0], mustHandle) {
		c.answered[c.waiting[0].Kind] = true
		c.waiting, c.answeredAt = c.waiting[1:], now
		c.show()
	}
}

func (c *questionCard) show() {
	if look.Show(len(c.waiting) > 0, c.content); len(c.waiting) == 0 {
		if look.HasFocus(c.yes) || look.HasFocus(c.no) {
			c.onGone()
		}
		return
	}
	q, guess := c.waiting[0], c.waiting[0].Guess()
	if more := len(c.waiting) - 1; more > 0 {
		guess += fmt.Sprintf(" After this, %s.", look.Plural(more, "question is left", "questions are left"))
	}
	c.asks.SetText(q.Sentence())
	c.shown.SetText(q.Shown)
	c.guess.SetText(guess)
}
