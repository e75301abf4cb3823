package exercisetab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// verdictView says how the code on show has fared.
type verdictView struct {
	tab                       *Tab
	headline, hint, footnotes *widget.Label
	watch                     *widget.Button
	busy                      *widget.Activity
	content                   fyne.CanvasObject
}

func newVerdictView(t *Tab) *verdictView {
	v := &verdictView{
		tab:       t,
		headline:  look.Paragraph(""),
		hint:      look.Paragraph(""),
		footnotes: look.Quiet(look.Paragraph("")),
		watch:     widget.NewButtonWithIcon("Watch our solution", theme.MediaPlayIcon(), nil),
		busy:      widget.NewActivity(),
	}
	v.headline.TextStyle.Bold = true
	v.watch.Importance = widget.LowImportance
	text := look.Tall(5.4, look.Lines(v.headline, v.hint, v.footnotes))
	v.content = look.Card(look.Row([]float32{1, 0}, text, container.NewVBox(v.watch, v.busy)))
	return v
}

func (v *verdictView) show(o origin) {
	t, e := v.tab, o.exercise
	verdict := subject{report: o.report, exercise: e}.verdict()
	look.Show(verdict != nil && verdict.Failure != nil && !e.IsTaught(), v.watch)
	look.Show(o.isBusy, v.busy)
	v.busy.Stop()
	switch syntax := t.writing.syntax; {
	case o.isBusy:
		v.busy.Start()
		v.say(widget.MediumImportance, "Checking "+cmp.Or(o.name, "your code")+"…", "")
	case t.python.missing != nil:
		v.say(widget.DangerImportance, desk.Sentence(t.python.missing),
			"To name its path, choose More and then Which Python. You can write your code meanwhile, and Try, Watch and Practise need no Python.")
	case o.failure != nil:
		v.say(widget.DangerImportance, desk.Sentence(o.failure), "")
	case syntax != nil && o.name == "":
		v.say(widget.DangerImportance, fmt.Sprintf("Python cannot read line %d: %s.", syntax.Line, syntax.Message),
			"The mistake is at the mark, or a little before it.")
	case o.report == nil:
		v.say(widget.MediumImportance, "Write your function, and press Check or "+look.KeyName("R")+".",
			"Petrilab looks for the smallest input that it gets wrong. Your code saves itself.", noSandbox)
	case o.isStale:
		v.say(widget.MediumImportance, "You have changed the code. Press Check or "+look.KeyName("R")+" to try it again.", "")
	case verdict == nil:
		v.showUnchecked(o)
	default:
		v.showVerdict(o, verdict)
	}
}

func (v *verdictView) showUnchecked(o origin) {
	name, function := cmp.Or(o.name, "your code"), v.tab.current.Function
	if unchecked := o.report.WhyUnchecked(o.exercise); unchecked != nil {
		importance := widget.DangerImportance
		if unchecked.Obstacle != "" { // which is no mistake in the code
			importance = widget.WarningImportance
		}
		v.say(importance, fmt.Sprintf("%s in %s has no verdict.", function, name), unchecked.Why, o.report.Notes...)
		return
	}
	if o.report.Problem != "" && (o.name != "" || o.report.ProblemLine > 0) {
		v.say(widget.DangerImportance, "Nothing in "+name+" could be checked.", o.report.Problem, o.report.Notes...)
		return
	}
	v.say(widget.MediumImportance, fmt.Sprintf("There is no function called %s in %s.", function, name),
		"It should begin with the line  "+v.tab.current.Signature(), o.report.Notes...)
}

func (v *verdictView) showVerdict(o origin, verdict *pycheck.Verdict) {
	who, notes := verdict.Exercise.Function, slices.Concat(verdict.Notes, o.report.Notes)
	if o.name != "" {
		who += " in " + o.name
	}
	failure := verdict.Failure
	if failure == nil {
		cases := "They include one row, one column, edges and random grids."
		if verdict.Exercise.IsTaught() {
			cases = "They include the examples, the smallest inputs and random ones."
		}
		v.say(widget.SuccessImportance, fmt.Sprintf("%s passes all %d cases.", who, verdict.Cases), cases, notes...)
		return
	}
	if hint := verdict.Exercise.TeachersHint(); hint != "" {
		notes = slices.Insert(notes, 0, "Hint: "+hint)
	}
	headline := who + " fails. It " + failure.Did
	if verdict.Exercise == exercise.Growth && v.tab.codeView.stepper.fromGrowth != nil { // another input may be on show
		headline = fmt.Sprintf("%s fails. The smallest call that shows it is %.80s, which %s", who, failure.Call, failure.Did)
	}
	v.say(widget.DangerImportance, headline, string(failure.Mistake), notes...)
	v.watch.OnTapped = func() { v.tab.watchAside(failure.Input, "Back to my code") }
}

func (v *verdictView) say(importance widget.Importance, headline, hint string, notes ...string) {
	v.headline.Importance = importance
	for label, text := range map[*widget.Label]string{v.headline: headline, v.hint: hint, v.footnotes: strings.Join(notes, "\n")} {
		label.SetText(text)
		look.Show(text != "", label)
	}
}
