package exercisetab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// verdictView says how the code on show has fared.
type verdictView struct {
	headline, hint, footnotes *widget.Label
	watch, reconsider         *widget.Button
	busy                      *widget.Activity
	content                   fyne.CanvasObject
	failing                   exercise.Case // the input that our solution is watched on
	isAboutScript             bool
}

func newVerdictView(watch watchAside) *verdictView {
	v := &verdictView{
		headline:   look.Paragraph(""),
		hint:       look.Paragraph(""),
		footnotes:  look.Quiet(look.Paragraph("")),
		watch:      widget.NewButtonWithIcon("Watch our solution", theme.MediaPlayIcon(), nil),
		reconsider: widget.NewButton(teachersCodeLabel, nil),
		busy:       widget.NewActivity(),
	}
	v.headline.TextStyle.Bold = true
	v.watch.OnTapped = func() { watch(v.failing, "Back to my code") }
	v.watch.Importance = widget.LowImportance
	v.watch.Alignment = widget.ButtonAlignLeading
	v.content = look.Tight(look.Lines(v.headline, v.hint, v.footnotes), container.NewHBox(v.watch, v.reconsider, v.busy))
	return v
}

// show is told why there is no Python, if there is none.
func (v *verdictView) show(l listing, noPython error) {
	verdict := l.verdict()
	v.isAboutScript = false
	look.Show(verdict != nil && verdict.Failure != nil && !l.exercise.IsTaught(), v.watch)
	look.Show(errors.Is(l.failure, errNotAllowed), v.reconsider)
	look.Show(l.isBusy, v.busy)
	v.busy.Stop()
	switch {
	case l.isBusy:
		v.busy.Start()
		v.say(widget.MediumImportance, "Checking "+cmp.Or(l.name, "your code")+"…", "")
	case noPython != nil:
		v.say(widget.DangerImportance, desk.Sentence(noPython),
			"To name its path, choose More and then Which Python. You can write your code meanwhile, and the other views need no Python.")
	case errors.Is(l.failure, errNotAllowed):
		v.say(widget.WarningImportance, desk.Sentence(l.failure), "")
	case l.failure != nil:
		v.say(widget.DangerImportance, desk.Sentence(l.failure), "")
	case l.syntax != nil:
		v.say(widget.DangerImportance, l.syntax.Sentence(), l.syntax.Hint)
	case l.report == nil:
		v.say(widget.MediumImportance, "Write your "+l.exercise.Noun()+", and press Check or "+look.KeyName("R")+".",
			"Run shows what your code prints. Your code saves itself.")
	case l.isStale:
		v.say(widget.MediumImportance, "You have changed the code. Press Check or "+look.KeyName("R")+" to try it again.", "")
	case verdict == nil:
		v.showUnchecked(l)
	default:
		v.showVerdict(l, verdict)
	}
}

func (v *verdictView) showUnchecked(l listing) {
	name, function := cmp.Or(l.name, "your code"), l.exercise.Function
	if unchecked := l.report.WhyUnchecked(l.exercise); unchecked != nil {
		importance := widget.DangerImportance
		if unchecked.Obstacle != "" { // which is no mistake in the code
			importance = widget.WarningImportance
		}
		v.say(importance, fmt.Sprintf("%s in %s has no verdict.", function, name), unchecked.Why, l.report.Notes...)
		return
	}
	if l.report.Problem != "" && (l.origin != inEditor || l.report.ProblemLine > 0) {
		v.say(widget.DangerImportance, "Nothing in "+name+" could be checked.", l.report.Problem, l.report.Notes...)
		return
	}
	notes := l.report.Notes
	if l.origin == inEditor {
		notes = append([]string{"To see what your code prints, press Run."}, briefNotes(l.report)...)
	}
	v.say(widget.MediumImportance, fmt.Sprintf("There is no %s called %s in %s.", l.exercise.Noun(), function, name),
		"It should begin with the line  "+l.exercise.Signature(), notes...)
}

func (v *verdictView) showVerdict(l listing, verdict *pycheck.Verdict) {
	who, notes := verdict.Exercise.Function, slices.Concat(verdict.Notes, briefNotes(l.report))
	if l.origin != inEditor {
		who += " in " + l.name
	}
	failure := verdict.Failure
	if failure == nil {
		cases := "They include one row, one column, edges and random grids."
		if verdict.Exercise.HasOnlyExamples() {
			cases = "Those are its only cases, so try some of your own too."
		} else if verdict.Exercise.IsTaught() {
			cases = "They include the examples, the smallest inputs and random ones."
		}
		v.say(widget.SuccessImportance, who+" passes "+verdict.AllCases()+".", cases, notes...)
		return
	}
	if hint := failure.TeachersHint(); hint != "" {
		notes = slices.Insert(notes, 0, hint)
	}
	v.say(widget.DangerImportance, who+" fails. "+failure.Brief(), failure.Hint, notes...)
	v.failing = failure.Input
}

// briefNotes counts the notes that explain no failure, as a script that asks for input has one for nearly every line.
func briefNotes(report *pycheck.Report) []string {
	if others := len(report.Notes) - len(report.Causes); others > 1 {
		return append(slices.Clone(report.Causes), fmt.Sprintf("%d statements outside your functions were skipped. Run runs them.", others))
	}
	return report.Notes
}

// showScript says how a run of the code as a script stands.
func (v *verdictView) showScript(s *codestate.Script, e *exercise.Exercise) {
	v.isAboutScript = true
	v.busy.Stop()
	look.Show(false, v.watch, v.reconsider, v.busy)
	printed, isCut := s.Printed()
	var notes []string
	if isCut {
		notes = append(notes, "It has printed a great deal, so only the end is kept.")
	}
	switch ending := s.Ending; {
	case s.IsWaiting():
		v.say(widget.MediumImportance, "The program is waiting for you to type a line.", "", notes...)
	case s.IsRunning():
		v.say(widget.MediumImportance, "The program is running…", "", notes...)
	case s.WasStopped:
		v.say(widget.MediumImportance, "The program was stopped.", "", notes...)
	case s.Failure != nil:
		v.say(widget.DangerImportance, desk.Sentence(s.Failure), "")
	case ending.Problem != "":
		v.say(widget.DangerImportance, ending.Problem, ending.Hint, slices.Concat(ending.Callers, notes)...)
	case ending.ExitCode != 0:
		v.say(widget.WarningImportance, fmt.Sprintf("The program has ended, with the exit code %d.", ending.ExitCode), "", notes...)
	case printed == "":
		v.say(widget.MediumImportance, "The program has ended, and printed nothing.",
			"A "+e.Noun()+" runs only when it is called. Below it, at the left edge, add a line such as  "+pycheck.ExampleLine(e))
	default:
		v.say(widget.MediumImportance, "The program has ended.", "", notes...)
	}
}

func (v *verdictView) say(importance widget.Importance, headline, hint string, notes ...string) {
	v.headline.Importance = importance
	for label, text := range map[*widget.Label]string{v.headline: headline, v.hint: hint, v.footnotes: strings.Join(notes, "\n")} {
		label.SetText(text)
		look.Show(text != "", label)
	}
}
