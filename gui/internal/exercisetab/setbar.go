package exercisetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// setBar stands over the teacher's own set. It says how the file stands, and how strong the cases of the exercise on show are.
type setBar struct {
	set *ownSet

	state, strength, notice         *widget.Label
	edit, back, export, close       *widget.Button
	keepMine, takeRival             *widget.Button
	strengthRow, noticeRow, content *fyne.Container
}

func newSetBar(set *ownSet) *setBar {
	b := &setBar{set: set, state: look.Label(""), strength: look.Quiet(look.Paragraph("")), notice: look.Paragraph("")}
	b.edit = widget.NewButtonWithIcon("Edit the set", theme.DocumentCreateIcon(), nil)
	b.back = widget.NewButtonWithIcon("See it as a student", theme.VisibilityIcon(), nil)
	b.export = widget.NewButtonWithIcon("Export handout…", theme.DocumentSaveIcon(), set.exportHandout)
	b.close = widget.NewButton("Close", set.close)
	buttons := look.Row([]float32{0, 0, 1, 0, 0}, b.edit, b.back, b.state, b.export, b.close)

	b.notice.Importance = widget.WarningImportance
	b.keepMine = widget.NewButton("", set.keepMine)
	b.takeRival = widget.NewButton("Keep the other program's", func() { set.file.TakeRival() })
	b.noticeRow = look.Row([]float32{1, 0}, b.notice, container.NewVBox(container.NewHBox(b.keepMine, b.takeRival)))

	// The height is fixed, so that the work below keeps still when the cases arrive.
	b.strengthRow = look.Tall(3.6, b.strength)
	b.content = container.NewStack(look.Card(look.Tight(buttons, b.noticeRow, b.strengthRow)))
	b.content.Hide()
	return b
}

// show is given the function on show, or "" while the editor is. hasExercises says whether there is any for a student to see.
func (b *setBar) show(function string, hasExercises bool) {
	var report pycheck.SetReport
	if b.set.report != nil {
		report = *b.set.report
	}
	isAtEditor := function == ""
	look.SetText(b.state, b.describe(report, isAtEditor))
	look.Show(!isAtEditor, b.edit, b.strengthRow)
	look.Show(isAtEditor, b.back)
	look.Enable(hasExercises, b.back)
	look.Enable(report.Problems == nil || b.set.isMaking(), b.export)
	switch {
	case b.set.isMaking():
		look.SetText(b.strength, "Until the cases are made, Check uses only the examples.")
	case report.Set == nil:
		look.SetText(b.strength, "Until it is mended, you see the exercises as they last were.")
	default:
		look.SetText(b.strength, report.StrengthOf(function).Summary())
	}
	b.showNotice(isAtEditor)
	look.LayOut(b.content)
}

// focus takes the keyboard from the editor.
func (b *setBar) focus() {
	if b.back.Disabled() {
		look.Focus(b.close)
	} else {
		look.Focus(b.back)
	}
}

func (b *setBar) describe(report pycheck.SetReport, isAtEditor bool) string {
	name := b.set.name()
	questions := report.CountQuestions()
	switch {
	case b.set.making.Busy() || b.set.report == nil:
		return b.set.progress()
	case report.Problems != nil:
		return name + " has " + look.Plural(len(report.Problems), "problem", "problems") + " to mend before you hand it out."
	case isAtEditor && b.set.file.Locked() != nil:
		return name + " reloads when it changes."
	case isAtEditor && questions > 0:
		return name + " saves itself as you type. Answer " + look.Plural(questions, "question", "questions") + " on the right."
	case isAtEditor:
		return name + " saves itself as you type. When you are done, see it as a student."
	case report.Warnings != nil:
		return "Students will see this. Your set has " + look.Plural(len(report.Warnings), "warning", "warnings") + "."
	case questions > 0:
		return "Students will see this. Edit the set to answer " + look.Plural(questions, "question", "questions") + "."
	}
	return "Students will see this. To test the cases, check a second solution."
}

// showNotice asks which text to keep, or says why the file cannot be edited. It is no dialog, which a key that is being typed could answer.
func (b *setBar) showNotice(isAtEditor bool) {
	var notice string
	file := b.set.file
	hasRival := file != nil && file.Rival != nil
	switch {
	case hasRival && file.Rival.IsMissing:
		notice = b.set.name() + " has been moved or deleted. The window still has its text."
		b.keepMine.SetText("Save it again")
	case hasRival:
		notice = b.set.name() + " was changed both here and in another program. Which text do you want to keep? Undo brings back the other one."
		b.keepMine.SetText("Keep this window's")
	case isAtEditor && file != nil && file.IsLoaded() && file.Locked() != nil:
		notice = desk.Sentence(file.Locked())
	}
	look.SetText(b.notice, notice)
	look.Show(notice != "", b.noticeRow)
	look.Show(hasRival, b.keepMine)
	look.Show(hasRival && !file.Rival.IsMissing, b.takeRival)
}
