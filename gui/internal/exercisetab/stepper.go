package exercisetab

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/proseview"
	"petrilab/gui/internal/task"
)

// stepper chooses a call of the learner's code, and records it.
type stepper struct {
	*stepsView
	python  *codestate.Python
	consent *consent
	sheet   *worksheet

	shown    listing
	recorded string // the source that the steps are of
	tracing  task.Slot

	typed      string         // the call that was last typed for this exercise, or ""
	fromGrowth *exercise.Case // a dish that went wrong in the Growth tab
	isAwaited  bool           // it is to be shown as soon as there is a verdict

	input *look.Choice[stepInput]
	about *proseview.View // the set, under its examples
	pane  *fyne.Container
}

// A stepInput is what can be on show.
type stepInput struct {
	kind    inputKind
	example int // its index
}

type inputKind int

const (
	noInput inputKind = iota
	failingInput
	typedInput
	triedInput
	grownInput
	oneExample
	allExamples // which has no steps
)

func newStepper(python *codestate.Python, consent *consent, editor *codeview.Editor) *stepper {
	s := &stepper{stepsView: newStepsView(editor), python: python, consent: consent, about: proseview.NewQuiet()}
	s.input = look.NewChoice(func(stepInput) { s.record() })
	body := look.Footnoted(s.content, s.about.Content)
	s.pane = container.NewStack(look.Card(look.Column(body, s.input, body)))
	return s
}

// enter reports whether the exercise is another.
func (s *stepper) enter(sheet *worksheet) (isNew bool) {
	if isNew = sheet != s.sheet; isNew {
		s.sheet, s.typed, s.shown = sheet, "", listing{}
	}
	return isNew
}

// follow records a function if it is not the one on show. A typed call stays when only its exercise is corrected.
func (s *stepper) follow(l listing) {
	before := s.shown
	s.shown = l
	isOnlyCorrected := before.exercise != nil && l.report == nil && before.report == nil && s.input.Value().kind == typedInput
	if l.subject != before.subject && !isOnlyCorrected || l.origin != before.origin || l.isBusy != before.isBusy {
		s.offer(s.likeliest())
	}
	s.setStale(s.recorded != l.program().Source)
}

// hasContent reports whether there is anything to show, or soon will be again.
func (s *stepper) hasContent() bool {
	return s.input.Value().kind != noInput || s.shown.isBusy && s.pane.Visible()
}

// hasOnlyExamples reports whether there are no steps to show, and none to choose.
func (s *stepper) hasOnlyExamples() bool {
	return s.input.Value().kind == allExamples && len(s.input.Options) == 1
}

func (s *stepper) takeTyped(call string) {
	s.typed = call
	s.offer(typedInput)
}

func (s *stepper) takeFromGrowth(input *exercise.Case) {
	s.fromGrowth, s.isAwaited = input, true
	s.offer(s.likeliest())
}

func (s *stepper) hasDish() bool { return s.fromGrowth != nil && s.shown.exercise == exercise.Growth }

// likeliest is the input that matters most.
func (s *stepper) likeliest() inputKind {
	switch verdict := s.shown.verdict(); {
	case verdict == nil && s.sheet.IsTaught():
		return allExamples
	case verdict == nil:
		return noInput
	case s.hasDish() && s.isAwaited:
		s.isAwaited = false
		return grownInput
	case verdict.Failure != nil:
		return failingInput
	case s.typed != "":
		return typedInput
	case s.sheet.IsTaught():
		return oneExample
	}
	return triedInput
}

// offer lists the inputs afresh, and records one of them.
func (s *stepper) offer(chosen inputKind) {
	var inputs look.Options[stepInput]
	verdict := s.shown.verdict()
	if verdict != nil && verdict.Failure != nil {
		inputs.Add("The failing input", stepInput{kind: failingInput})
	}
	if chosen == typedInput || verdict != nil && s.typed != "" {
		inputs.Add("The call that you typed", stepInput{kind: typedInput})
	}
	if verdict != nil && s.hasDish() {
		inputs.Add("The dish from Growth", stepInput{kind: grownInput})
	}
	if verdict != nil && !s.sheet.IsTaught() {
		inputs.Add("The input in Try", stepInput{kind: triedInput})
	}
	if s.sheet.IsTaught() {
		inputs.Add("The examples", stepInput{kind: allExamples})
	}
	if verdict != nil && s.sheet.IsTaught() {
		for i := range s.shown.exercise.ExampleCases() {
			inputs.Add(fmt.Sprint("The steps of example ", i+1), stepInput{kind: oneExample, example: i})
		}
	}
	s.input.List(inputs)
	look.SetValue(s.input, stepInput{kind: chosen})
	look.Show(len(s.input.Options) > 1, s.input)
	s.record()
}

// catchUpWithTry records again if the input in Try is on show, as that may have changed.
func (s *stepper) catchUpWithTry() {
	if s.input.Value().kind == triedInput {
		s.record()
	}
}

func (s *stepper) record() {
	s.tracing.Cancel()
	input := s.input.Value()
	s.about.SetText(s.sheet.set.About, s.sheet.set.IsMarkdown())
	look.Show(input.kind == allExamples && s.sheet.set.About != "", s.about.Content)
	look.LayOut(s.pane)
	switch input.kind {
	case noInput:
		s.showNotice("")
		return
	case allExamples:
		s.showSections(exampleSections(s.sheet.Exercise)...)
		return
	}
	isAsking, refusal := s.consent.permit(s.sheet.set, []*exercise.Exercise{s.sheet.Exercise}, s.record)
	e, program := s.sheet.Exercise, s.shown.program()
	switch {
	case isAsking || refusal != nil && input.kind != typedInput:
		s.showNotice(desk.Sentence(refusal) + " To change that, look under More.")
		return
	case refusal != nil: // the learner's own call needs the teacher's code only to be judged
		e = e.WithoutChecks()
	case input.kind != typedInput:
		e, program = s.shown.exercise, s.shown.report.Program()
	}
	s.showNotice("Recording the steps…")
	s.recorded = program.Source
	s.setStale(s.recorded != s.shown.program().Source)
	codestate.WithPython(s.python, &s.tracing, s.recorder(input, e, program), func(run *pycheck.Run, err error) {
		switch {
		case err != nil:
			s.showNotice(desk.Sentence(err))
		case run.Len() == 0:
			s.showNotice("No line of your " + e.Noun() + " ran. It " + run.Did)
		default:
			s.begin(input, e, run)
		}
	})
}

// recorder returns work for the background.
func (s *stepper) recorder(input stepInput, e *exercise.Exercise, program pycheck.Program) func(context.Context, pycheck.Python) (*pycheck.Run, error) {
	report, verdict, typed, given := s.shown.report, s.shown.verdict(), s.typed, s.sheet.inputs
	switch input.kind {
	case oneExample:
		given = e.ExampleCases()[input.example]
	case grownInput:
		given = *s.fromGrowth
	}
	return func(ctx context.Context, p pycheck.Python) (*pycheck.Run, error) {
		switch input.kind {
		case typedInput:
			return p.TraceTyped(ctx, program, e, typed)
		case failingInput:
			return p.TraceFailure(ctx, report, verdict)
		}
		return p.Trace(ctx, report, e, given)
	}
}

// begin shows the end of a call, unless someone has come to step through it, or to see where it went wrong.
func (s *stepper) begin(input stepInput, e *exercise.Exercise, run *pycheck.Run) {
	if input.kind == typedInput {
		s.showRun(e, run, 0)
		return
	}
	s.showRun(e, run, run.Len()-1)
	if (input.kind == grownInput || s.shown.origin == inStudentsWork) && run.Blame != nil {
		s.show(run.Blame.Step, true)
	}
}
