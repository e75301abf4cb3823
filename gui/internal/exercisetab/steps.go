package exercisetab

import (
	"fmt"
	"image"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim/plot"
)

// stepsView goes through one recording, and marks its lines in the editor.
type stepsView struct {
	editor *codeview.Editor

	exercise *exercise.Exercise
	run      *pycheck.Run // or nil
	step     int
	isStale  bool // the code has changed since, so its lines cannot be marked
	isHidden bool // by the console, which marks lines of its own

	variables, results      *codeview.Board
	sentence                *table.Table
	back, forward, toBlame  *widget.Button
	slider                  *widget.Slider
	boards                  *look.Divided
	said, controls, content *fyne.Container
	// code is the editor over the controls, which stand there to leave the variables their height.
	code *fyne.Container
}

func newStepsView(editor *codeview.Editor) *stepsView {
	s := &stepsView{editor: editor, variables: codeview.NewBoard(), results: codeview.NewBoard(), sentence: table.New()}
	typedKey := func(key fyne.KeyName) { seekByKey(key, s.step, s.seek) }
	s.variables.OnKey, s.results.OnKey = typedKey, typedKey
	s.slider = widget.NewSlider(0, 1)
	s.slider.OnChanged = func(step float64) { s.seek(int(step)) }
	s.back = look.BackButton(func() { s.seek(s.step - 1) })
	s.forward = look.StepButton(func() { s.seek(s.step + 1) })
	s.toBlame = widget.NewButtonWithIcon("Show where it goes wrong", theme.SearchIcon(), s.goToBlame)
	s.boards = look.SplitDown(0.5, s.variables, s.results)
	s.said = look.Arrange(s.sizeOfSentence, s.sentence.Resize, s.sentence)
	s.controls = look.Toolbar(s.back, s.forward, look.Stretch(5, look.Track(s.slider)), s.toBlame)
	s.controls.Hide()
	s.code = look.Column(editor, editor, s.controls)
	s.content = look.Column(s.boards, s.boards, s.said)
	return s
}

// sizeOfSentence has room for a usual one, so that the boards keep still, and grows for a long one.
func (s *stepsView) sizeOfSentence() fyne.Size {
	const usualLines, lineEms = 3, 1.35
	const filled = 0.85 // of a line, on average, when words wrap
	width, lines := filled*max(s.content.Size().Width, look.Em(10)), 0.0
	for _, note := range s.sentence.Data().Notes {
		lines += math.Ceil(float64(fyne.MeasureText(note, look.Em(1), fyne.TextStyle{}).Width / width))
	}
	return fyne.NewSize(0, look.Em(lineEms*float32(max(lines, usualLines))+0.4))
}

// seekByKey goes from a step to another for Left, Right, Home and End.
func seekByKey(key fyne.KeyName, step int, seek func(step int)) {
	targets := map[fyne.KeyName]int{fyne.KeyLeft: step - 1, fyne.KeyRight: step + 1, fyne.KeyHome: 0, fyne.KeyEnd: math.MaxInt}
	if target, ok := targets[key]; ok {
		seek(target)
	}
}

func (s *stepsView) showRun(e *exercise.Exercise, run *pycheck.Run, step int) {
	s.exercise, s.run, s.step = e, run, step
	s.seek(step)
	var needed float32 // by the results at the end, which leave the rest to the variables
	for _, section := range resultSections(e, run, run.Len()-1, nil) {
		needed += section.Height(s.boards.Size().Width)
	}
	s.boards.SetOffset(float64(max(1-needed/max(s.boards.Size().Height, 1), 0.5)))
}

// showSections shows something that has no steps.
func (s *stepsView) showSections(sections ...codeview.Section) {
	s.run = nil
	s.variables.SetSections(sections...)
	s.results.SetSections()
	s.mark(codeview.Mark{})
	s.arrange()
}

func (s *stepsView) showNotice(text string) {
	s.showSections()
	s.variables.Notice(text)
}

func (s *stepsView) setStale(isStale bool) {
	if isStale != s.isStale {
		s.isStale = isStale
		s.seek(s.step)
	}
}

func (s *stepsView) setHidden(isHidden bool) {
	if isHidden != s.isHidden {
		s.isHidden = isHidden
		s.mark(codeview.Mark{})
		s.seek(s.step)
	}
}

func (s *stepsView) mark(m codeview.Mark) {
	switch {
	case s.isHidden:
	case s.isStale:
		s.editor.SetMark(codeview.Mark{})
	default:
		s.editor.SetMark(m)
	}
}

func (s *stepsView) canStep() bool { return s.run != nil && !s.isStale }

func (s *stepsView) arrange() {
	look.Enable(s.canStep(), s.back, s.forward, s.slider, s.toBlame)
	look.Show(s.run != nil, s.said)
	look.Show(s.run != nil && !s.isHidden, s.controls)
	look.Show(s.run != nil && s.run.Blame != nil, s.toBlame)
	if hasResults := len(s.results.Sections) > 0; hasResults != s.results.Visible() {
		look.Show(hasResults, s.results)
		s.boards.Refresh()
	}
	look.LayOut(s.content)
	look.LayOut(s.code)
}

// goToBlame also puts the cursor on the line, where the mending begins.
func (s *stepsView) goToBlame() {
	if !s.canStep() || s.run.Blame == nil {
		return
	}
	blame, buffer := s.run.Blame, s.editor.Buffer
	s.show(blame.Step, true)
	buffer.MoveTo(buffer.PositionAt(blame.Line-1, math.MaxInt), false)
	look.Focus(s.editor)
}

func (s *stepsView) seek(step int) {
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

func (s *stepsView) show(step int, isBlamed bool) {
	run, moment := s.run, s.run.At(step)
	s.step = step
	mark, sentence := codeview.Mark{Line: moment.Line}, moment.Sentence
	var wrong []image.Point
	if isBlamed {
		mark, sentence = codeview.Mark{Line: run.Blame.Line, IsWrong: true}, run.Blame.Sentence()
		wrong = run.Blame.Cells
	}
	s.mark(mark)

	if step == run.Len()-1 {
		wrong = run.Wrong
	}
	var sections []codeview.Section
	isPicture := s.exercise.Output == exercise.Picture
	for _, scope := range moment.Scopes {
		sections = append(sections, codeview.Section{Title: scope.Title, Variables: scope.Variables, Wrong: wrong, IsPicture: isPicture})
	}
	s.variables.SetSections(sections...)
	s.results.SetSections(resultSections(s.exercise, run, step, wrong)...)

	count := fmt.Sprintf("Step %s of %s. ", plot.Count(step+1), plot.Count(run.Len()))
	s.sentence.SetData(table.Data{Notes: []string{sentence, count + strings.TrimSpace(s.remark())}})
	s.slider.Max, s.slider.Value = float64(max(run.Len()-1, 1)), float64(step)
	s.slider.Refresh()
	s.arrange()
}

// remark follows the number of the step.
func (s *stepsView) remark() string {
	switch run := s.run; {
	case s.isStale:
		return "You have changed the code since."
	case s.step == 0 && run.Len() > 1 && run.HasLists():
		return "Dashed cells are read, and framed ones written."
	case s.step < run.Len()-1:
		return ""
	case run.Right:
		return run.CutShort + " The result is right."
	case run.Blame != nil && run.Blame.IsError && run.Blame.Step == s.step: // the sentence says how
		return run.CutShort + " " + run.Hint
	case run.Did == "":
		return run.CutShort
	case run.CutShort != "" || !run.IsJudged || run.Blame != nil && run.Blame.IsError:
		return run.CutShort + " It " + run.Did
	}
	return "The result is wrong."
}
