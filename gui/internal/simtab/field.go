package simtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/sim/model"
)

// field is one row of the form: meaning, symbol, input, and any error below them.
type field struct {
	widget.BaseWidget
	model.Parameter
	entry   *look.Entry  // for a number
	choice  *look.Select // for a switch
	label   *widget.Label
	problem *widget.Label
	content fyne.CanvasObject
	view    *formView
}

var _ desktop.Hoverable = (*field)(nil)

func newField(owner *formView, p model.Parameter) *field {
	f := &field{Parameter: p, view: owner, label: look.Label(p.Label), problem: look.Quiet(look.Paragraph(""))}
	f.problem.Importance = widget.DangerImportance
	f.problem.Hide()
	onFocus := func(focused bool) { owner.focusChanged(f, focused) }
	changed := func(text string) {
		owner.form.Type(p.Symbol, text)
		owner.onChange()
	}
	var input fyne.CanvasObject
	if p.Choices != nil {
		f.choice = look.NewSelect(p.Choices, changed)
		f.choice.OnFocus, input = onFocus, f.choice
	} else {
		f.entry = look.NewEntry()
		f.entry.OnChanged = changed
		f.entry.OnSubmitted = func(string) { owner.onSubmit() }
		f.entry.OnFocus = func(focused bool) {
			f.entry.SelectOnFocus(focused)
			onFocus(focused)
		}
		input = f.entry
	}
	symbol := widget.NewLabelWithStyle(p.Symbol, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true})
	row := look.Row([]float32{1, 0, 0}, f.label, symbol, look.Wide(5.8, input))
	if len(p.Symbol) > len("TRP") || p.Symbol == p.Label { // its symbol is its label over again
		row = look.Row([]float32{1, 0}, f.label, look.Wide(9, input))
	}
	if p.Symbol == runstate.SeedParameter.Symbol { // a replicate's has 19 digits
		row = look.Row([]float32{1, 0}, f.label, look.Wide(13.5, input))
	}
	f.content = container.NewVBox(row, f.problem)
	f.ExtendBaseWidget(f)
	return f
}

func (f *field) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(f.content) }

func (f *field) MouseIn(*desktop.MouseEvent)  { f.view.explain(f) }
func (*field) MouseMoved(*desktop.MouseEvent) {}
func (f *field) MouseOut()                    { f.view.explain(f.view.focused) }

func (f *field) text() string {
	if f.choice != nil {
		return f.choice.Selected
	}
	return f.entry.Text
}

func (f *field) setText(text string) {
	if text == f.text() {
		return
	}
	if f.choice != nil {
		f.choice.SetQuietly(text)
	} else {
		f.entry.SetQuietly(text)
	}
}

func (f *field) focus() {
	if f.choice != nil {
		look.Focus(f.choice)
	} else {
		look.Focus(f.entry)
		f.entry.SelectOnFocus(true) // it may have had the focus already
	}
}

// setProblem shows the field's error, if it has one.
func (f *field) setProblem(err error) {
	if err != nil {
		look.SetText(f.problem, desk.Sentence(err))
	}
	look.Show(err != nil, f.problem)
	importance := widget.MediumImportance
	if err != nil {
		importance = widget.DangerImportance
	}
	if f.label.Importance != importance {
		f.label.Importance = importance
		f.label.Refresh()
	}
}
