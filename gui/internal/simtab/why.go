package simtab

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// why charts the causes of one species' gains and losses, and the food. It also accounts for each rule's attempts.
type why struct {
	species, measure  *look.Select
	causes, food      *chart.Chart
	verdict, attempts *table.Table
	charts            *fyne.Container
	tools, body       fyne.CanvasObject
}

// The measures.
const (
	inAll = iota
	perUnitOfTime
	ofEachRule
)

// theDish has a space at its end, which no species' name can.
const theDish = "The dish "

func newWhy(p *panels) *why {
	w := &why{causes: chart.New(), food: chart.New(), verdict: table.New(), attempts: table.New()}
	changed := func(string) { p.show() }
	w.species, w.measure = look.NewSelect(nil, changed), look.NewSelect(nil, changed)
	w.measure.Offer("In all so far", "Per unit of time", "Attempts")
	for _, c := range []*chart.Chart{w.causes, w.food} {
		c.Compact, c.MinEms, c.OnSeek = true, fyne.NewSize(8, 4), p.tab.seek
	}
	w.causes.Empty, w.verdict.MinEms = "No births or deaths yet.", fyne.NewSize(8, 3)
	w.tools = look.Row([]float32{0, 0}, look.Wide(10, w.species), look.Wide(11.5, w.measure))
	w.charts = container.NewBorder(w.verdict, nil, nil, nil, look.Row([]float32{2, 1}, w.causes, w.food))
	w.attempts.Hide()
	w.body = container.NewStack(w.charts, w.attempts)
	return w
}

func (w *why) rows() *table.Table { return w.attempts }

func (w *why) parts() (tools, body fyne.CanvasObject) { return w.tools, w.body }
func (*why) view() live.View                          { return live.View{} }

func (w *why) show(f *live.Frame) {
	if f != nil {
		names := f.Scenario.SpeciesNames()
		if slices.ContainsFunc(f.Attempts, func(a sim.Attempts) bool { return a.Species == 0 }) {
			names = append(names, theDish)
		}
		w.species.Offer(names...)
	}
	isDish := w.species.Selected == theDish
	isTable := f != nil && (isDish || w.measure.SelectedIndex() == ofEachRule)
	look.Enable(!isDish, w.measure)
	look.Show(isTable, w.attempts)
	look.Show(!isTable, w.charts)
	switch {
	case f == nil:
		w.showCharts(nil)
	case isDish:
		w.showAttempts(f, 0)
	default:
		w.showCharts(f)
		w.showAttempts(f, w.species.SelectedIndex()+1)
	}
}

func (w *why) showCharts(f *live.Frame) {
	causes, food, verdict, cursor := plot.Lines{}, plot.Lines{}, table.Data{}, math.NaN()
	if f != nil {
		species := w.species.SelectedIndex()
		causes = plot.Causes(f.Whole, species, w.measure.SelectedIndex() == perUnitOfTime)
		food = plot.Food(f.Whole)
		cursor = f.Time
		verdict.Notes = plot.Verdict(f.Record, species)
		if hasFood := f.Scenario.Uses("food_max"); hasFood != w.food.Visible() {
			look.Show(hasFood, w.food)
			look.LayOut(w.charts)
		}
	}
	w.verdict.SetData(verdict)
	w.causes.SetData(causes)
	w.causes.SetCursor(cursor)
	w.food.SetData(food)
	w.food.SetCursor(cursor)
}

// showAttempts takes a species from 1, or 0 for the dish.
func (w *why) showAttempts(f *live.Frame, species int) {
	rows, titles := plot.Attempts(f.Record, species), plot.AttemptColumns
	data := table.Data{
		Columns: slices.Concat(table.Words(titles[0]), table.Numbers(titles[1:3]...), table.Words(titles[3])),
		Rows:    len(rows),
		Row:     func(i int) []table.Cell { return table.Texts(rows[i]...) },
		Empty:   "This species has no rules of its own.",
	}
	if len(f.Attempts) == 0 && len(f.Scenario.Model().Species[species-1].Rules) > 0 {
		data.Empty = "This run was saved without its attempts. Press Back to replay it, which counts them."
	}
	w.attempts.SetData(data)
}
