package exercisetab

import (
	"context"
	"fmt"
	"image"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/teaching/trace"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/gui/internal/task"
	"petrilab/sim/plot"
)

// stepper goes through one recorded call of the learner's function.
type stepper struct {
	python *codestate.Python
	sheet  *worksheet
	editor *codeview.Editor

	listing              // of the code on show, whose lines cannot be marked once it is stale
	run     *pycheck.Run // of the subject, or nil
	step    int
	tracing task.Slot

	fromGrowth *exercise.Case // a dish that went wrong in the Growth tab
	isAwaited  bool           // it is to be shown as soon as there is a verdict

	input              *look.Choice[stepInput]
	call               *widget.Label
	variables, results *codeview.Board
	sentence           *table.Table
	back, forward      *widget.Button
	toBlame            *widget.Button
	slider             *widget.Slider
	inputBox, header   *fyne.Container
	content            *fyne.Container
}

// A stepInput is an input that can be stepped through.
type stepInput int

const (
	failingInput stepInput = iota
	triedInput
	grownInput
)

func newStepper(python *codestate.Python, editor *codeview.Editor) *stepper {
	s := &stepper{python: python, editor: editor, variables: codeview.NewBoard(), results: codeview.NewBoard(), sentence: table.New()}
	s.input = look.NewChoice(func(stepInput) { s.record() })
	s.call = look.Quiet(look.Label(""))
	typedKey := func(key fyne.KeyName) { seekByKey(key, s.step, s.seek) }
	s.variables.OnKey, s.results.OnKey = typedKey, typedKey
	s.sentence.MinEms = fyne.NewSize(8, 5.6)
	s.slider = widget.NewSlider(0, 1)
	s.slider.OnChanged = func(step float64) { s.seek(int(step)) }
	s.back = widget.NewButtonWithIcon("Back", theme.NavigateBackIcon(), func() { s.seek(s.step - 1) })
	s.forward = widget.NewButtonWithIcon("Step", theme.NavigateNextIcon(), func() { s.seek(s.step + 1) })
	s.toBlame = widget.NewButtonWithIcon("Show where it goes wrong", theme.SearchIcon(), s.goToBlame)
	s.inputBox = look.Wide(13.5, s.input)
	s.header = look.Row([]float32{0, 1}, s.inputBox, s.call)
	boards := look.Split(0.56, s.variables, s.results)
	s.content = look.Column(boards, s.header, boards, s.sentence)
	return s
}

// seekByKey goes from a step to another for Left, Right, Home and End.
func seekByKey(key fyne.KeyName, step int, seek func(step int)) {
	targets := map[fyne.KeyName]int{fyne.KeyLeft: step - 1, fyne.KeyRight: step + 1, fyne.KeyHome: 0, fyne.KeyEnd: math.MaxInt}
	if target, ok := targets[key]; ok {
		seek(target)
	}
}

// follow records a function if it is not the one on show.
func (s *stepper) follow(l listing) {
	before := s.listing
	s.listing = l
	if l.subject != before.subject {
		s.offerInputs()
	} else if l.isStale != before.isStale {
		s.seek(s.step)
	}
}

func (s *stepper) takeFromGrowth(input *exercise.Case) {
	s.fromGrowth, s.isAwaited = input, true
	s.offerInputs()
}

// offerInputs also records the one that matters most.
func (s *stepper) offerInputs() {
	verdict := s.verdict()
	var inputs look.Options[stepInput]
	chosen := triedInput
	if verdict != nil && verdict.Failure != nil {
		inputs.Add("The failing input", failingInput)
		chosen = failingInput
	}
	inputs.Add("The input in Try", triedInput)
	if verdict != nil && s.fromGrowth != nil && s.exercise == exercise.Growth {
		inputs.Add("The dish from Growth", grownInput)
		if s.isAwaited {
			chosen, s.isAwaited = grownInput, false
		}
	}
	s.input.List(inputs)
	look.SetValue(s.input, chosen)
	s.record()
}

// catchUpWithTry records again if the input in Try is on show, as that may have changed.
func (s *stepper) catchUpWithTry() {
	if s.input.Value() == triedInput {
		s.record()
	}
}

func (s *stepper) record() {
	s.tracing.Cancel()
	s.run = nil
	subject, verdict, tried := s.subject, s.verdict(), s.sheet.inputs
	if verdict == nil {
		s.showNothing("After a check, you can step through your code here, and see its grids change.")
		return
	}
	if !subject.exercise.Fits(tried) { // a class is graded on cases of its own
		tried = subject.exercise.Example
	}
	isFromGrowth := s.input.Value() == grownInput
	if isFromGrowth {
		tried = *s.fromGrowth
	}
	s.showNothing("Recording the steps…")
	isOfFailure := s.input.Value() == failingInput
	codestate.WithPython(s.python, &s.tracing, func(ctx context.Context, p pycheck.Python) (*pycheck.Run, error) {
		if isOfFailure {
			return p.TraceFailure(ctx, subject.report, verdict)
		}
		return p.Trace(ctx, subject.report, subject.exercise, tried)
	}, func(run *pycheck.Run, err error) {
		switch {
		case err != nil:
			s.showNothing(desk.Sentence(err))
		case run.Len() == 0:
			s.showNothing("No line of your function ran. It " + run.Did)
		default:
			s.run = run
			look.SetText(s.call, run.Call)
			s.seek(math.MaxInt)
			if (isFromGrowth || s.origin == inStudentsWork) && run.Blame != nil {
				s.show(run.Blame.Step, true)
			}
		}
	})
}

// showNothing shows what the example should give, so that the view is of use before any check.
func (s *stepper) showNothing(why string) {
	e := s.sheet.Exercise
	want, _ := e.Solve(e.Example) // every example has a result
	s.variables.Notice(why)
	s.results.SetSections(expected(e, want, "The example should give"))
	s.sentence.SetData(table.Data{})
	look.SetText(s.call, "The example: "+pycheck.Call(e, e.Example))
	s.editor.SetMark(codeview.Mark{})
	s.enable()
}

func (s *stepper) canStep() bool { return s.run != nil && !s.isStale }

func (s *stepper) enable() {
	look.Enable(s.canStep(), s.back, s.forward, s.slider)
	look.Enable(s.canStep() && s.run.Blame != nil, s.toBlame)
	look.Show(s.verdict() != nil, s.inputBox)
	look.LayOut(s.header)
	look.LayOut(s.content)
}

// goToBlame also puts the cursor on the line, where the mending begins.
func (s *stepper) goToBlame() {
	if !s.canStep() || s.run.Blame == nil {
		return
	}
	blame, buffer := s.run.Blame, s.editor.Buffer
	s.show(blame.Step, true)
	buffer.MoveTo(buffer.PositionAt(blame.Line-1, math.MaxInt), false)
	look.Focus(s.editor)
}

func (s *stepper) seek(step int) {
	if s.run == nil {
		return
	}
	if s.isStale {
		step = s.step
	}
	step = min(max(step, 0), s.run.Len()-1)
	blame := s.run.Blame
	s.show(step, blame != nil && step == blame.Step && s.run.Line(step) == blame.Line)
}

func (s *stepper) show(step int, isBlamed bool) {
	run, isLast := s.run, step == s.run.Len()-1
	moment := run.At(step)
	s.step = step
	mark, sentence := codeview.Mark{Line: moment.Line}, moment.Sentence
	var wrong []image.Point
	if isBlamed {
		mark, sentence = codeview.Mark{Line: run.Blame.Line, IsWrong: true}, run.Blame.Sentence()
		wrong = run.Blame.Cells
	}
	if s.isStale {
		mark = codeview.Mark{}
	}
	s.editor.SetMark(mark)

	if isLast {
		wrong = run.Wrong
	}
	var sections []codeview.Section
	for _, scope := range moment.Scopes {
		sections = append(sections, codeview.Section{Title: scope.Title, Variables: scope.Variables, Wrong: wrong})
	}
	s.variables.SetSections(sections...)
	s.results.SetSections(s.resultSections(moment, isLast, wrong)...)

	count := fmt.Sprintf("Step %s of %s. ", plot.Count(step+1), plot.Count(run.Len()))
	if isLast {
		count += s.ending()
	} else {
		count += "Dashed cells were read, and framed ones written."
	}
	s.sentence.SetData(table.Data{Notes: []string{sentence, count}})
	s.slider.Max, s.slider.Value = float64(max(run.Len()-1, 1)), float64(step)
	s.slider.Refresh()
	s.enable()
}

func (s *stepper) ending() string {
	switch run := s.run; {
	case run.Right:
		return run.CutShort + " The result is right."
	case run.Blame != nil && run.Blame.IsError: // the verdict and the marked line say how
		return run.CutShort
	case run.CutShort != "":
		return run.CutShort + " It " + run.Did
	}
	return "The result is wrong."
}

func (s *stepper) resultSections(moment trace.Moment, isLast bool, wrong []image.Point) (sections []codeview.Section) {
	e := s.exercise
	if text, ok := s.run.File(e); ok {
		sections = append(sections, codeview.Section{Title: "The file", Text: text})
	}
	want := expected(e, s.run.Want, "Expected")
	want.Reveal = wrong
	printed := codeview.Section{Title: "Printed", Text: moment.Printed}
	if e.Prints() {
		if isLast {
			printed.Text = s.run.Printed // which goes on if the steps were cut short
		}
		want.Mismatches, printed.Mismatches = s.run.Mismatches(), s.run.Mismatches()
		want.MarksMissing, printed.MarksMissing = true, isLast
		want.Text = strings.TrimSuffix(want.Text, "\n")
	} else if printed.Text == "" {
		return append(sections, want)
	}
	return append(sections, want, printed)
}

// expected shows a result as the board shows a variable.
func expected(e *exercise.Exercise, want exercise.Result, title string) codeview.Section {
	if e.Prints() {
		return codeview.Section{Title: title, Text: want.Text()}
	}
	if want.Grid == nil {
		return codeview.Section{Title: title, Variables: []trace.Variable{{Text: want.Text()}}}
	}
	grid := &trace.Grid{IsFlat: e.Output == exercise.List}
	for y, values := range want.Grid {
		row := trace.Row{Same: y}
		for _, value := range values {
			row.Cells = append(row.Cells, value.Literal())
		}
		grid.Rows = append(grid.Rows, row)
	}
	return codeview.Section{Title: title, Variables: []trace.Variable{{Grid: grid}}}
}
