package exercisetab

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

var errNotAllowed = errors.New("nothing was run, because that needs the teacher's code in this handout, and you have not allowed it")

const teachersCodeLabel = "Read the teacher's code…"

// consent asks before the teacher's code in a handout first runs, and remembers the answer for that code.
type consent struct {
	desk  *desk.Desk
	shelf *codestate.Shelf

	answers map[string]bool // that were given in this window, by key
	open    string          // the key of the question on show, or ""
	then    []func()        // what follows its answer
}

func consentKey(set *exercise.Set) string {
	return fmt.Sprintf("consent to the code %x", sha256.Sum256([]byte(set.TeachersCode())))
}

// isNeeded reports whether checking some of a set's exercises runs code that neither the user nor Petrilab supplied.
func (c *consent) isNeeded(set *exercise.Set, exercises []*exercise.Exercise) bool {
	hasCode := func(e *exercise.Exercise) bool { return e.TeachersCode() != "" }
	return !c.shelf.IsOwnOrShipped(set) && slices.ContainsFunc(exercises, hasCode)
}

// answer is nil if none has been given.
func (c *consent) answer(set *exercise.Set) (isAllowed *bool) {
	key := consentKey(set)
	if given, ok := c.answers[key]; ok {
		return &given
	}
	c.desk.Recall(key, &isAllowed)
	return isAllowed
}

// withheld returns those of a set's exercises that may not be checked now.
func (c *consent) withheld(set *exercise.Set) []*exercise.Exercise {
	if !c.isNeeded(set, set.Exercises) {
		return nil
	}
	if isAllowed := c.answer(set); isAllowed != nil && *isAllowed {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(set.Exercises), func(e *exercise.Exercise) bool { return e.TeachersCode() == "" })
}

// permit returns errNotAllowed unless the exercises may be checked now. If the user has yet to be asked,
// it asks, and calls retry after either answer.
func (c *consent) permit(set *exercise.Set, exercises []*exercise.Exercise, retry func()) (isAsking bool, err error) {
	if !c.isNeeded(set, exercises) {
		return false, nil
	}
	switch isAllowed := c.answer(set); {
	case isAllowed == nil:
		c.ask(set, retry)
		return true, errNotAllowed
	case !*isAllowed:
		return false, errNotAllowed
	}
	return false, nil
}

// permitOrOffer is permit for work that has no place of its own to say why it was not done. It uses the status line.
func (c *consent) permitOrOffer(set *exercise.Set, exercises []*exercise.Exercise, retry func()) (isAllowed bool) {
	isAsking, err := c.permit(set, exercises, retry)
	if err != nil && !isAsking {
		c.desk.Status.Fail(err)
		c.desk.Status.Offer(teachersCodeLabel, func() { c.ask(set, retry) })
	}
	return err == nil
}

// ask shows the code, also if there is an answer already. Closing the question leaves that as it was, or else declines.
func (c *consent) ask(set *exercise.Set, then func()) {
	key := consentKey(set)
	if c.then = append(c.then, then); c.open == key {
		return
	}
	c.open = key
	before := c.answer(set)
	isAllowed := before != nil && *before
	box := &look.Dialog{OnClosed: func() { c.answered(key, isAllowed) }}
	button := func(label string, importance widget.Importance, allows bool) *look.DialogButton {
		return box.Button(label, importance, func() {
			isAllowed = allows
			box.Hide()
		})
	}
	decline := button("Do not run it", widget.MediumImportance, false)
	box.Fit(58, 40, fyne.NewSize(60, 30))
	box.Show("Run the teacher's code?", teachersCode(set, box.Hide), decline, button("Allow it", widget.HighImportance, true))
	look.Focus(decline)
}

func (c *consent) answered(key string, isAllowed bool) {
	c.answers[key] = isAllowed
	c.desk.Keep(key, isAllowed)
	waiting := c.then
	c.open, c.then = "", nil
	c.desk.Queue.Post(func() { // once the dialog has let go of the keyboard
		for _, act := range waiting {
			act()
		}
	})
}

func teachersCode(set *exercise.Set, escape func()) fyne.CanvasObject {
	editor := codeview.NewEditor()
	editor.SetBuffer(codeedit.New(set.TeachersCode()), errors.New("this is the teacher's code"))
	editor.OnEscape = escape
	why := fmt.Sprintf("To check an answer, “%.80s” runs this code of the teacher's. Allow it if you trust where the handout came from. "+
		"You are asked again only if the code changes.", set.Title)
	confinement := look.Paragraph(pycheck.Confines().String())
	if !pycheck.Confines().IsWhole() {
		confinement.Importance = widget.WarningImportance
	}
	if pycheck.Confines().Files && slices.ContainsFunc(set.Exercises, (*exercise.Exercise).HasExampleCode) {
		confinement.Text += " Its examples can also read the folder of a file that you check."
	}
	code := look.Card(editor)
	return look.Column(code, look.Paragraph(why), code, confinement)
}
