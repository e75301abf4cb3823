package simtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/sim/model"
)

// An entry is as wide as the form's longest label allows, between these numbers of text heights. A list needs the most.
const (
	narrowestInput = 4.6
	widestInput    = 7.4
)

// field is one row of the form: meaning, symbol, input, and any error below them.
type field struct {
	widget.BaseWidget
	model.Parameter
	input interface { // an entry for a number, or a list for a switch
		fyne.CanvasObject
		fyne.Focusable
		SetQuietly(string)
	}
	label   *widget.Label
	symbol  *widget.Label // hidden if it is the label over again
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
	if p.Choices != nil {
		list := look.NewSelect(p.Choices, changed)
		list.OnFocus, f.input = onFocus, list
	} else {
		entry := look.NewEntry()
		entry.OnChanged = changed
		entry.OnSubmitted = func(string) { owner.onSubmit() }
		entry.OnFocus = func(focused bool) {
			entry.SelectOnFocus(focused)
			onFocus(focused)
		}
		f.input = entry
	}
	f.symbol = widget.NewLabelWithStyle(p.Symbol, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true})
	f.symbol.Hidden = len(p.Symbol) > len("TRP") || p.Symbol == p.Label
	row := look.Arrange(f.input.MinSize, f.placeRow, f.label, f.symbol, f.input)
	if p.Symbol == runstate.SeedParameter.Symbol { // a replicate's has 19 digits
		row = look.Row([]float32{0, 1}, look.Wide(3.5, f.label), f.input)
	}
	f.content = container.NewVBox(row, f.problem)
	f.ExtendBaseWidget(f)
	return f
}

// symbolWidth leaves out the padding on its left, for which the label's will do.
func (f *field) symbolWidth() float32 {
	if f.symbol.Hidden {
		return 0
	}
	return f.symbol.MinSize().Width - theme.InnerPadding()
}

// wordsWidth is the room that the whole label and the symbol need.
func (f *field) wordsWidth() float32 {
	label := fyne.MeasureText(f.Label, theme.TextSize(), f.label.TextStyle).Width
	return label + 2*theme.InnerPadding() + 1 + f.symbolWidth()
}

func (f *field) placeRow(size fyne.Size) {
	input := look.Em(widestInput)
	if f.Choices == nil {
		input = max(min(input, size.Width-f.view.widest.wordsWidth()), look.Em(narrowestInput))
	}
	words, symbol := size.Width-input, f.symbol.MinSize().Width
	f.label.Resize(fyne.NewSize(words-f.symbolWidth(), size.Height))
	f.symbol.Move(fyne.NewPos(words-symbol, 0))
	f.symbol.Resize(fyne.NewSize(symbol, size.Height))
	f.input.Move(fyne.NewPos(words, 0))
	f.input.Resize(fyne.NewSize(input, size.Height))
}

func (f *field) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(f.content) }

func (f *field) MouseIn(*desktop.MouseEvent)  { f.view.explain(f) }
func (*field) MouseMoved(*desktop.MouseEvent) {}
func (f *field) MouseOut()                    { f.view.explain(f.view.focused) }

func (f *field) focus() {
	look.Focus(f.input)
	if entry, isEntry := f.input.(*look.Entry); isEntry {
		entry.SelectOnFocus(true) // it may have had the focus already
	}
}

// setProblem shows the field's error, if it has one.
func (f *field) setProblem(err error) {
	importance := widget.MediumImportance
	if err != nil {
		importance = widget.DangerImportance
		look.SetText(f.problem, desk.Sentence(err))
	}
	look.Show(err != nil, f.problem)
	look.Tell(f.label, importance, f.Label)
}
