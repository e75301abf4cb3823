package simtab

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// why charts the causes of one species' gains and losses, and the food.
type why struct {
	species, measure *look.Select
	causes, food     *chart.Chart
	verdict          *table.Table
	tools, body      fyne.CanvasObject
}

func newWhy(p *panels) *why {
	w := &why{causes: chart.New(), food: chart.New(), verdict: table.New()}
	changed := func(string) { p.show() }
	w.species, w.measure = look.NewSelect(nil, changed), look.NewSelect(nil, changed)
	w.measure.Offer("In all so far", "Per unit of time")
	for _, c := range []*chart.Chart{w.causes, w.food} {
		c.Compact, c.MinEms, c.OnSeek = true, fyne.NewSize(8, 4), p.tab.seek
	}
	w.causes.Empty, w.verdict.MinEms = "No births or deaths yet.", fyne.NewSize(8, 1.5)
	w.tools = look.Row([]float32{0, 0}, look.Wide(10, w.species), look.Wide(11.5, w.measure))
	w.body = container.NewBorder(w.verdict, nil, nil, nil, look.Row([]float32{2, 1}, w.causes, w.food))
	return w
}

func (w *why) parts() (tools, body fyne.CanvasObject) { return w.tools, w.body }
func (*why) view() live.View                          { return live.View{} }

func (w *why) show(f *live.Frame) {
	causes, food, verdict, cursor := plot.Lines{}, plot.Lines{}, table.Data{}, math.NaN()
	if f != nil {
		w.species.Offer(f.Scenario.SpeciesNames()...)
		species := w.species.SelectedIndex()
		causes, food, cursor = plot.Causes(f.Whole, species, w.measure.SelectedIndex() == 1), plot.Food(f.Whole), f.Time
		verdict.Notes = []string{plot.Explain(f.Species[species])}
	}
	w.verdict.SetData(verdict)
	w.causes.SetData(causes)
	w.causes.SetCursor(cursor)
	w.food.SetData(food)
	w.food.SetCursor(cursor)
}
