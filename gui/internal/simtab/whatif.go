package simtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim"
	"petrilab/sim/live"
)

// whatIf changes the run at the moment on show, which makes a branch.
type whatIf struct {
	tab         *Tab
	symbols     []string // of the parameters that can change
	brushes     []sim.Intervention
	current     string // the chosen parameter's value, as last put in the field
	parameter   *look.Select
	value       *look.Entry
	brush, size *look.Select
	level       *look.Entry
	levelRow    fyne.CanvasObject
	controls    *fyne.Container
	changes     *table.Table
	tools, body fyne.CanvasObject
}

var brushWidths = []int{1, 3, 9, 25, 75}

func newWhatIf(t *Tab) *whatIf {
	w := &whatIf{tab: t, value: look.NewEntry(), changes: table.New(), tools: hint("A change makes a branch. The original stays as it was.")}
	w.parameter = look.NewSelect(nil, func(string) {
		w.current = ""
		w.show(t.frame)
	})
	w.value.OnSubmitted, w.value.OnFocus = func(string) { w.setParameter() }, w.value.SelectOnFocus
	w.brush = look.NewSelect(nil, func(string) {
		w.offerBrush(true)
		w.showSubstance()
	})
	w.size = look.NewSelect(nil, func(string) { w.offerBrush(true) })
	var sizes []string
	for _, width := range brushWidths {
		sizes = append(sizes, look.Plural(width, "cell", "cells")+" wide")
	}
	w.size.Offer(sizes...)
	w.level = look.NewEntry()
	w.level.SetText("100")
	w.level.OnFocus = w.level.SelectOnFocus
	w.levelRow = look.Row([]float32{0, 0}, widget.NewLabel("Set the level to"), look.Wide(6, w.level))
	w.levelRow.Hide()
	w.controls = container.NewVBox(
		look.Quiet(look.Label("Change a mean time, rate or chance, from now on")),
		look.Row([]float32{1, 0, 0}, w.parameter, look.Wide(5, w.value), widget.NewButton("Change", w.setParameter)),
		look.Quiet(look.Label("Or choose a brush, and paint on the dish")),
		look.Row([]float32{1, 0}, w.brush, look.Wide(10.3, w.size)),
		w.levelRow)
	w.body = look.Row([]float32{0, 0, 1}, look.Wide(26, container.NewVScroll(w.controls)), widget.NewSeparator(), w.changes)
	return w
}

func (w *whatIf) rows() *table.Table { return w.changes }

func (w *whatIf) parts() (tools, body fyne.CanvasObject) { return w.tools, w.body }
func (*whatIf) view() live.View                          { return live.View{} }

// offerBrush lets the dish be painted only while the panel is in front.
func (w *whatIf) offerBrush(inFront bool) {
	if w.tab.dish.brush = 0; inFront && w.brush.SelectedIndex() > 0 {
		w.tab.dish.brush = brushWidths[w.size.SelectedIndex()]
	}
	w.showLevel()
	w.tab.dish.Refresh()
}

// showSubstance tints the dish with what the brush paints, so that a stroke can be seen.
func (w *whatIf) showSubstance() {
	if chosen := w.brush.SelectedIndex(); chosen > 0 && w.brushes[chosen].Substance != "" {
		w.tab.substances.substance.SetSelected(w.brushes[chosen].Substance)
	}
}

func (w *whatIf) showLevel() {
	chosen := w.brush.SelectedIndex()
	if isWanted := chosen > 0 && w.brushes[chosen].Action == sim.SetLevel; isWanted != w.levelRow.Visible() {
		w.tab.dish.isRound = isWanted
		look.Show(isWanted, w.levelRow)
		w.controls.Refresh()
	}
}

func (w *whatIf) show(f *live.Frame) {
	data := table.Data{Empty: "Pause or rewind to any moment, change something, and Resume."}
	if f == nil {
		w.changes.SetData(data)
		return
	}
	w.offerChoices(f.Current())
	changes := f.Whole.Interventions
	data.Columns, data.Rows = append(table.Numbers("Time"), table.Words("Change")...), len(changes)
	data.Row = func(i int) []table.Cell { return table.Texts(clock(changes[i].Time), changes[i].String()) }
	data.Choose = func(i int) { w.tab.travel(func(r *live.Runner) { r.SeekEvent(changes[i].Event) }) }
	if f.Parent != nil {
		data.Notes = []string{"A branch of “" + f.Parent.Name + "”, which is drawn faintly behind it."}
	}
	w.changes.SetData(data)
}

func (w *whatIf) offerChoices(s sim.Scenario) {
	var labels []string
	w.symbols = nil
	for _, p := range s.Parameters() {
		if s.CanChange(p.Symbol) && s.Uses(p.Symbol) {
			w.symbols, labels = append(w.symbols, p.Symbol), append(labels, p.String())
		}
	}
	w.parameter.Offer(labels...)
	look.Enable(w.symbols != nil, w.parameter, w.value)
	if value := s.Value(w.symbol()); value != w.current {
		w.current = value
		w.value.SetQuietly(value)
	}
	labels, w.brushes = []string{"No brush"}, []sim.Intervention{{}}
	add := func(label string, action sim.Action, species string) {
		labels, w.brushes = append(labels, label), append(w.brushes, sim.Intervention{Action: action, Species: species})
	}
	for _, name := range s.SpeciesNames() {
		add("Add “"+name+"”", sim.AddBacteria, name)
	}
	add("Remove all bacteria", sim.RemoveBacteria, "")
	for _, name := range s.SpeciesNames() {
		add("Remove “"+name+"”", sim.RemoveBacteria, name)
	}
	for _, name := range s.SubstanceNames() {
		labels, w.brushes = append(labels, "Paint “"+name+"”"), append(w.brushes, sim.Intervention{Action: sim.SetLevel, Substance: name})
	}
	if s.Uses("food_max") {
		add("Add food", sim.AddFood, "")
		add("Remove food", sim.RemoveFood, "")
	}
	if w.brush.Offer(labels...); w.brush.SelectedIndex() == 0 {
		w.tab.dish.brush = 0
	}
	w.showLevel()
}

func (w *whatIf) symbol() string {
	if w.symbols == nil {
		return ""
	}
	return w.symbols[w.parameter.SelectedIndex()]
}

func (w *whatIf) setParameter() {
	if w.tab.frame == nil {
		return
	}
	symbol := w.symbol()
	switch changed, err := w.tab.frame.Current().With(symbol, w.value.Text); {
	case symbol == "":
		w.tab.desk.Status.Say("Only a named mean time, rate or chance can change. Under Species, write a word in place of a rule's number.")
	case err != nil:
		w.tab.desk.Status.Fail(err)
	case changed.Value(symbol) == w.current:
		w.tab.desk.Status.Say(symbol + " is " + w.current + " already. Type another value.")
	default:
		w.intervene(sim.Intervention{Action: sim.SetMeanTime, Symbol: symbol, Value: w.value.Text})
	}
}

func (w *whatIf) paint(cells []int) {
	stroke := w.brushes[w.brush.SelectedIndex()]
	if stroke.Cells = cells; stroke.Action == sim.SetLevel {
		if _, err := sim.ParseLevel(w.level.Text); err != nil {
			w.tab.desk.Status.Fail(err)
			return
		}
		stroke.Value = w.level.Text
		w.showSubstance()
	}
	w.intervene(stroke)
}

func (w *whatIf) intervene(i sim.Intervention) {
	change := func() { w.tab.travel(func(r *live.Runner) { r.Intervene(i) }) }
	if w.tab.session.Run() == nil {
		w.tab.startFromForm(change)
	} else {
		change()
	}
}
