package exercisetab

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/storage"
)

// practiseView has the learner fill in the result of a generated case.
type practiseView struct {
	frame
	progress *progress
	watch    watchAside

	verdict *exercise.Verdict // of the last check, less the cells changed since
	seed    int64             // of the case that was checked
	changed bool              // since the last check

	board             *board
	typed             *look.Entry // the answer, if that is no grid
	level             *look.Select
	none              *widget.Check
	check, help, skip *widget.Button
	feedback, hint    *widget.Label
}

func newPractiseView(progress *progress, watch watchAside) *practiseView {
	v := &practiseView{progress: progress, watch: watch, board: newBoard(), feedback: look.Paragraph(""), hint: look.Paragraph("")}
	v.feedback.TextStyle.Bold = true
	v.board.result.OnEdit, v.board.result.OnSubmit = v.edit, v.submit
	v.typed = look.NewNotes(5000)
	v.typed.TextStyle.Monospace, v.typed.OnChanged, v.typed.OnKey = true, v.editTyped, v.typedKey
	v.board.setAside(v.typed)
	v.level = look.NewSelect(nil, func(string) { v.start(v.level.SelectedIndex()) })
	v.none = widget.NewCheck("It returns None", func(none bool) {
		p := v.sheet.practice
		p.None, v.verdict = none, nil
		v.update(p)
	})
	v.board.result.extras.Add(v.none)
	v.check = look.Primary("Check", theme.ConfirmIcon(), v.submit)
	v.help = widget.NewButtonWithIcon("Hint", theme.HelpIcon(), v.giveHelp)
	v.skip = widget.NewButtonWithIcon("Another case", theme.ViewRefreshIcon(), func() { v.start(v.sheet.practice.Level) })
	v.content = look.Column(v.board.content, v.board.content, look.Card(look.Tall(5.6, look.Lines(v.feedback, v.hint))),
		look.Toolbar(look.Wide(9, v.check), v.help, look.Spacer(), look.Wide(22, v.level), v.skip))
	return v
}

func (v *practiseView) subject() exercise.Case {
	s := v.sheet
	return s.Levels[s.practice.Level].Case(s.practice.Seed)
}

func (v *practiseView) isTyped() bool { return v.sheet.IsTyped(v.sheet.practice) }

func (v *practiseView) keyboard() fyne.Focusable {
	if v.isTyped() {
		return v.typed
	}
	return v.board.result.Sheet
}

func (v *practiseView) editTyped(text string) {
	if p := v.sheet.practice; p.Solved {
		v.typed.SetQuietly(p.Answer[0][0])
	} else {
		v.verdict = nil
		v.update(p.With(image.Point{}, text))
	}
}

// typedKey lets Enter check the answer, unless that is lines of printed text.
func (v *practiseView) typedKey(key fyne.KeyName) bool {
	s := v.sheet
	checks := (key == fyne.KeyReturn || key == fyne.KeyEnter) && (!s.Prints() || s.practice.Solved)
	if checks {
		v.submit()
	}
	return checks
}

func (v *practiseView) enter(s *worksheet) {
	v.sheet = s
	answer := v.board.result
	if v.level.Options = nil; v.seed != s.practice.Seed {
		v.verdict, v.changed, v.seed = nil, true, s.practice.Seed
	}
	for i, level := range s.Levels {
		v.level.Options = append(v.level.Options, fmt.Sprintf("Level %d: %s", i+1, level.Name))
	}
	v.level.SetQuietly(v.level.Options[s.practice.Level])
	look.Show(s.MayBeNone, v.none)
	if answer.OnToggle = nil; s.Output == exercise.Booleans || s.Output == exercise.Dish {
		answer.OnToggle = v.toggle
	}
	v.board.showCase(s.Exercise, v.subject())
	if v.isTyped() {
		v.typed.SetQuietly(s.practice.Answer[0][0])
	}
	v.refresh()
	if answer.MoveTo(image.Point{}); s.Output == exercise.Table {
		answer.MoveTo(image.Pt(1, 0))
	}
}

func (v *practiseView) start(level int) {
	v.sheet.startPractice(level)
	v.enter(v.sheet)
	look.Focus(v.keyboard())
}

func (v *practiseView) update(p exercise.Practice) {
	v.changed = true
	v.sheet.setPractice(p)
	v.refresh()
}

func (v *practiseView) edit(at image.Point, text string) bool {
	s := v.sheet
	switch s.Output {
	case exercise.Booleans:
		var known bool
		if text, known = map[string]string{"t": "True", "f": "False", "": ""}[strings.ToLower(text)]; !known {
			return false // so that the rest of a typed-out True does no harm
		}
	case exercise.Dish:
		value, err := s.Inputs[0].Parse(text)
		if text = value.String(); err != nil {
			return false
		}
	}
	if s.practice.Solved {
		return false
	}
	if v.verdict != nil {
		v.verdict.Wrong = slices.DeleteFunc(v.verdict.Wrong, at.Eq)
	}
	v.update(s.practice.With(at, text))
	return true
}

func (v *practiseView) toggle(at image.Point) {
	s := v.sheet
	now, next := s.practice.Answer[at.Y][at.X], ""
	switch {
	case s.Output == exercise.Booleans && now == "True":
		next = "f"
	case s.Output == exercise.Booleans:
		next = "t"
	case now == "b":
		next = v.subject().Grids[0][at.Y][at.X].String()
	default:
		next = "b"
	}
	v.edit(at, next)
}

// submit checks the answer, or moves on from one that was right.
func (v *practiseView) submit() {
	s := v.sheet
	p := s.practice
	switch {
	case p.Solved && p.Help == exercise.Steps:
		v.start(p.Level)
		return
	case p.Solved:
		v.start(s.NextLevel(p.Level, v.progress.of[s.Key()].Solved))
		return
	}
	v.verdict = new(s.Check(p))
	if v.changed && v.verdict.Blank == 0 { // an unfinished or repeated answer is no attempt
		v.progress.record(storage.Attempt{Exercise: s.Key(), Level: p.Level, Correct: v.verdict.Right(), Revealed: p.Help == exercise.Steps})
		if p.Solved = v.verdict.Right(); !p.Solved && p.Help < exercise.Hint {
			p.Help++
		}
		s.setPractice(p)
	}
	v.changed = false
	v.refresh()
	look.Focus(v.keyboard())
}

func (v *practiseView) giveHelp() {
	p := v.sheet.practice
	if p.Help < exercise.Hint && !p.Solved {
		p.Help = exercise.Hint
		v.sheet.setPractice(p)
		v.refresh()
		look.Focus(v.keyboard())
		return
	}
	if !p.Solved {
		p.Help = exercise.Steps
		v.sheet.setPractice(p)
	}
	if v.sheet.IsTaught() {
		v.refresh()
		return
	}
	v.watch(v.subject(), "Back to my answer")
}

func (v *practiseView) refresh() {
	s := v.sheet
	p, answer := s.practice, gridops.Grid[string](s.practice.Answer)
	if p.None {
		answer = nil
	}
	if v.isTyped() {
		v.board.showAside("Your answer")
	} else {
		v.board.showResult("Your answer", modelFrom(s.Output, answer, v.answerCell))
	}
	look.SetChecked(v.none, p.None)
	look.Enable(!p.Solved, v.none)

	v.feedback.Text, v.feedback.Importance = v.headline()
	v.feedback.Refresh()
	look.SetText(v.hint, v.advice())
	v.check.Text, v.check.Icon, v.help.Text = "Check", theme.ConfirmIcon(), "Hint"
	if p.Solved {
		v.check.Text, v.check.Icon = "Next case", theme.NavigateNextIcon()
	}
	if p.Solved || p.Help >= exercise.Hint {
		v.help.Text = "Show " + v.lastHelp()
	}
	v.content.Refresh()
}

func (v *practiseView) lastHelp() string {
	if v.sheet.IsTaught() {
		return "the answer"
	}
	return "the steps"
}

func (v *practiseView) answerCell(at image.Point, text string) gridview.Cell {
	s := v.sheet
	cell := cellOf(s.Output, at, exercise.AnswerValue(text))
	switch {
	case text == "" && s.Output == exercise.Table && at == image.Point{}:
		cell = gridview.Cell{Look: gridview.Absent}
	case text == "":
		cell = gridview.Cell{Look: gridview.Unwritten}
	case s.Output == exercise.Booleans: // ticks and crosses would look like marking
		cell.Look = gridview.Plain
	}
	if v.verdict != nil && slices.Contains(v.verdict.Wrong, at) && (text == "" || v.verdict.Blank == 0) {
		cell.Light = gridview.Wrong
	}
	return cell
}

func (v *practiseView) headline() (string, widget.Importance) {
	s, verdict := v.sheet, v.verdict
	switch solved := len(v.progress.of[s.Key()].Solved); {
	case s.practice.Solved && s.practice.Help == exercise.Steps:
		return "Right. Now solve one without " + v.lastHelp() + ", to complete the level.", widget.SuccessImportance
	case s.practice.Solved && solved >= len(s.Levels):
		return "Right! You have completed every level of this exercise.", widget.SuccessImportance
	case s.practice.Solved:
		return fmt.Sprintf("Right! That is %d of %d levels.", solved, len(s.Levels)), widget.SuccessImportance
	case (verdict == nil || verdict.Right()) && s.Changes() != "":
		return fmt.Sprintf("What is %s after %s has changed it?", s.Changes(), s.Function), widget.MediumImportance
	case (verdict == nil || verdict.Right()) && s.Prints():
		return fmt.Sprintf("What does %s print?", s.Function), widget.MediumImportance
	case verdict == nil || verdict.Right():
		return fmt.Sprintf("What does %s return?", s.Function), widget.MediumImportance
	case verdict.WrongForm:
		return "Not yet. Is the file jagged, or not?", widget.DangerImportance
	case verdict.Problem != nil:
		return desk.Sentence(verdict.Problem), widget.WarningImportance
	case v.isTyped() && verdict.Blank > 0:
		return "Type your answer first.", widget.WarningImportance
	case v.isTyped():
		return "Not yet.", widget.DangerImportance
	case verdict.Blank > 0:
		return "Fill in every cell first.", widget.WarningImportance
	}
	return "Not yet: " + look.Plural(len(verdict.Wrong), "marked cell is", "marked cells are") + " wrong.", widget.DangerImportance
}

func (v *practiseView) advice() string {
	s := v.sheet
	switch hint := s.Check(s.practice).Hint; {
	case s.practice.Solved:
		return "Press Enter for the next case."
	case s.practice.Help == exercise.Steps && s.IsTaught():
		want, _ := s.Solve(v.subject())
		return "The answer is:\n" + preview(want.Text())
	case s.practice.Help >= exercise.Hint && hint != "":
		return "Hint: " + hint
	case v.isTyped() && s.Prints():
		return "Type the lines that it prints, and press Check."
	case s.Output == exercise.Picture:
		return "Type it as a list with a string for each row, such as ['ab', 'cd']. Enter checks."
	case v.isTyped():
		return "Type it as Python would show it, with any brackets and commas. Enter checks."
	case s.Output == exercise.Booleans:
		return "Click a cell to switch between True and False, or type T or F. Enter checks."
	case s.Output == exercise.Dish:
		return "Click each cell where a b is born, if there are any. Enter checks."
	case s.Output == exercise.Table:
		return "Type the table, headers included; its top left corner stays blank. Tab moves on, and Enter checks."
	}
	return "Type each value as Python would show it. Tab moves on, and Enter checks."
}

// awaitingView stands in for Practise while the cases of the teacher's own set are being made.
type awaitingView struct {
	frame
	list fyne.Focusable // which has the keyboard meanwhile
}

func newAwaitingView(list fyne.Focusable) *awaitingView {
	notice := widget.NewLabel("Practise begins as soon as the cases are made.")
	return &awaitingView{frame: frame{content: container.NewStack(look.Card(container.NewCenter(notice)))}, list: list}
}

func (v *awaitingView) enter(s *worksheet) { v.sheet = s }

func (v *awaitingView) keyboard() fyne.Focusable { return v.list }
