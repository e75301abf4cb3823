package simtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/table"
	"petrilab/sim"
	"petrilab/sim/live"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// whatIf changes the run at the moment on show, which makes a branch.
type whatIf struct {
	*panel
	status  *desk.Status
	session *runstate.Session
	lens    *lens
	start   func(started func()) // begins a run of the form
	tintBy  func(substance string)

	parameter *look.Choice[model.Parameter]
	value     *look.Entry
	current   string                             // the chosen parameter's value, as last put in the field
	brush     *look.Choice[*record.Intervention] // nil for none
	size      *look.Choice[int]
	level     *look.Entry
	levelRow  fyne.CanvasObject
	controls  *fyne.Container

	species         *look.Select // of a flask, which has these in place of brushes
	count           *look.Entry
	ofDish, ofFlask *fyne.Container
}

func newWhatIf(status *desk.Status, session *runstate.Session, l *lens, start func(started func()), tintBy func(substance string)) *whatIf {
	w := &whatIf{status: status, session: session, lens: l, start: start, tintBy: tintBy, value: look.NewEntry()}
	w.panel = newPanel(hint("A change makes a branch. The original stays as it was."), w.changes)
	w.parameter = look.NewChoice(func(model.Parameter) {
		w.current = ""
		w.show(session.Frame)
	})
	w.value.OnSubmitted, w.value.OnFocus = func(string) { w.setParameter() }, w.value.SelectOnFocus
	w.brush = look.NewChoice(func(*record.Intervention) {
		w.offerBrush(true)
		w.showSubstance()
	})
	w.size = look.NewChoice(func(int) { w.offerBrush(true) })
	w.size.Offer(look.OptionsOf([]int{1, 3, 9, 25, 75}, func(width int) string { return look.Plural(width, "cell", "cells") + " wide" }))
	w.level = look.NewEntry()
	w.level.SetText("100")
	w.level.OnFocus = w.level.SelectOnFocus
	w.levelRow = look.Row([]float32{0, 0}, widget.NewLabel("Set the level to"), look.Wide(6, w.level))
	w.levelRow.Hide()
	w.ofDish = container.NewVBox(
		look.Quiet(look.Label("Or choose a brush, and paint on the dish")),
		look.Row([]float32{1, 0}, w.brush, look.Wide(10.3, w.size)),
		w.levelRow)
	w.species, w.count = look.NewSelect(nil, nil), look.NewEntry()
	w.count.SetText("10")
	w.count.OnFocus = w.count.SelectOnFocus
	w.ofFlask = container.NewVBox(
		look.Quiet(look.Label("Or add some of a species, or take some away")),
		look.Row([]float32{1, 0, 0, 0}, w.species, look.Wide(5, w.count),
			widget.NewButton("Add", func() { w.changeCount(record.AddBacteria) }),
			widget.NewButton("Remove", func() { w.changeCount(record.RemoveBacteria) })))
	w.ofFlask.Hide()
	w.controls = container.NewVBox(
		look.Quiet(look.Label("Change a mean time, rate or chance, from now on")),
		look.Row([]float32{1, 0, 0}, w.parameter, look.Wide(5, w.value), widget.NewButton("Change", w.setParameter)),
		w.ofDish,
		w.ofFlask)
	w.body = look.Row([]float32{0, 0, 1}, look.Wide(26, container.NewVScroll(w.controls)), widget.NewSeparator(), w.table)
	return w
}

func (w *whatIf) showKind() {
	look.Show(w.lens.isFlask, w.ofFlask)
	look.Show(!w.lens.isFlask, w.ofDish)
	w.controls.Refresh()
}

func (w *whatIf) changeCount(action record.Action) {
	if _, err := model.ParseCount(w.count.Text); err != nil {
		w.status.Fail(err)
		return
	}
	w.intervene(record.Intervention{Action: action, Species: w.species.Selected, Value: w.count.Text})
}

// offerBrush lets the dish be painted only while the panel is in front.
func (w *whatIf) offerBrush(inFront bool) {
	if w.lens.brush = 0; inFront && w.brush.Value() != nil {
		w.lens.brush = w.size.Value()
	}
	w.showLevel()
	w.lens.redraw()
}

// showSubstance tints the dish with what the brush paints, so that a stroke can be seen.
func (w *whatIf) showSubstance() {
	if brush := w.brush.Value(); brush != nil && brush.Substance != "" {
		w.tintBy(brush.Substance)
	}
}

func (w *whatIf) showLevel() {
	brush := w.brush.Value()
	if isWanted := brush != nil && brush.Action == record.SetLevel; isWanted != w.lens.isRound {
		w.lens.isRound = isWanted
		look.Show(isWanted, w.levelRow)
		w.controls.Refresh()
	}
}

// changes offers those that can be made to a frame, and lists those that have been.
func (w *whatIf) changes(f *live.Frame) table.Data {
	data := table.Data{Empty: "Pause or rewind to any moment, change something, and Resume."}
	if f == nil {
		return data
	}
	w.offerParameters(f.Current())
	if f.Scenario.IsFlask() {
		w.species.Offer(w.lens.species(f.Scenario)...)
	} else {
		w.offerBrushes(f.Current())
	}
	changes := f.Whole.Interventions
	data.Columns, data.Rows = append(table.Numbers("Time"), table.Words("Change")...), len(changes)
	data.Row = func(i int) []table.Cell { return table.Texts(clock(changes[i].Time), changes[i].String()) }
	data.Choose = func(i int) { w.session.SeekEvent(changes[i].Event) }
	if f.Parent != nil {
		data.Notes = []string{"A branch of “" + f.Parent.Name + "”, which is drawn faintly behind it."}
	}
	return data
}

func (w *whatIf) offerParameters(s sim.Scenario) {
	w.parameter.Offer(look.OptionsOf(runstate.Adjustable(s, w.lens.sought()), model.Parameter.String))
	look.Enable(w.parameter.Value().Symbol != "", w.parameter, w.value)
	if value := s.Value(w.parameter.Value().Symbol); value != w.current {
		w.current = value
		w.value.SetQuietly(value)
	}
}

func (w *whatIf) offerBrushes(s sim.Scenario) {
	var options look.Options[*record.Intervention]
	options.Add("No brush", nil)
	for _, name := range s.SpeciesNames() {
		options.Add("Add “"+name+"”", &record.Intervention{Action: record.AddBacteria, Species: name})
	}
	options.Add("Remove all "+s.Individuals(), &record.Intervention{Action: record.RemoveBacteria})
	for _, name := range s.SpeciesNames() {
		options.Add("Remove “"+name+"”", &record.Intervention{Action: record.RemoveBacteria, Species: name})
	}
	for _, name := range s.SubstanceNames() {
		options.Add("Paint “"+name+"”", &record.Intervention{Action: record.SetLevel, Substance: name})
	}
	if s.Uses("food_max") {
		options.Add("Add food", &record.Intervention{Action: record.AddFood})
		options.Add("Remove food", &record.Intervention{Action: record.RemoveFood})
	}
	if w.brush.Offer(options); w.brush.Value() == nil {
		w.lens.brush = 0
	}
	w.showLevel()
}

func (w *whatIf) setParameter() {
	if w.session.Frame == nil {
		return
	}
	symbol := w.parameter.Value().Symbol
	switch changed, err := w.session.Frame.Current().With(symbol, w.value.Text); {
	case symbol == "":
		w.status.Say("Only a named mean time, rate or chance can change. Under Species, write a word in place of a rule's number.")
	case err != nil:
		w.status.Fail(err)
	case changed.Value(symbol) == w.current:
		w.status.Say(symbol + " is " + w.current + " already. Type another value.")
	default:
		w.intervene(record.Intervention{Action: record.SetMeanTime, Symbol: symbol, Value: w.value.Text})
	}
}

func (w *whatIf) paint(cells []int) {
	stroke := *w.brush.Value()
	if stroke.Cells = cells; stroke.Action == record.SetLevel {
		if _, err := model.ParseLevel(w.level.Text); err != nil {
			w.status.Fail(err)
			return
		}
		stroke.Value = w.level.Text
		w.showSubstance()
	}
	w.intervene(stroke)
}

func (w *whatIf) intervene(i record.Intervention) {
	change := func() { w.session.Run().Intervene(i) }
	if w.session.Run() == nil {
		w.start(change)
	} else {
		change()
	}
}
