package simtab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// events is the log of what has happened, up to the moment on show.
type events struct {
	panels        *panels
	kind, species *look.Select
	id            *look.Entry
	tools         fyne.CanvasObject
	table         *table.Table
}

const everySpecies = "Every species"

func newEvents(p *panels) *events {
	e := &events{panels: p, table: table.New(), id: look.NewEntry()}
	changed := func(string) { p.update() }
	e.kind, e.species, e.id.OnChanged, e.id.PlaceHolder = look.NewSelect(nil, changed), look.NewSelect(nil, changed), changed, "Bacterium no."
	kinds := []string{"Every kind"}
	for _, kind := range sim.EventKinds() {
		if !slices.Contains(kinds, kind.String()) {
			kinds = append(kinds, kind.String())
		}
	}
	e.kind.Offer(kinds...)
	e.species.Offer(everySpecies)
	e.tools = look.Row([]float32{0, 0, 0}, look.Wide(9, e.kind), look.Wide(10, e.species), look.Wide(8.5, e.id))
	return e
}

func (e *events) rows() *table.Table { return e.table }

func (e *events) parts() (tools, body fyne.CanvasObject) { return e.tools, e.table }

func (e *events) filterBy(id int64) {
	if e.id.SetQuietly(""); id != 0 {
		e.id.SetQuietly(strconv.FormatInt(id, 10))
	}
}

// bacterium reads "17" or "B 17", and gives 0 for an empty field.
func (e *events) bacterium() (id int64, ok bool) {
	words := strings.Fields(e.id.Text)
	if len(words) == 0 {
		return 0, true
	}
	id, err := strconv.ParseInt(words[len(words)-1], 10, 64)
	return max(id, 0), err == nil && id > 0
}

func (e *events) view() live.View {
	var filter sim.Filter
	if e.kind.SelectedIndex() > 0 {
		filter.Kind = e.kind.Selected
	}
	if e.species.SelectedIndex() > 0 {
		filter.Species = e.species.Selected
	}
	filter.ID, _ = e.bacterium()
	return live.View{Log: true, Filter: filter}
}

func (e *events) show(f *live.Frame) {
	if _, ok := e.bacterium(); !ok {
		e.table.SetData(table.Data{Empty: "A bacterium is named by its number, such as 17."})
		return
	}
	if f == nil {
		e.table.SetData(table.Data{Empty: e.panels.outside(f, "")})
		return
	}
	chosen := e.species.Selected
	if e.species.Offer(append([]string{everySpecies}, f.Scenario.SpeciesNames()...)...); e.species.Selected != chosen {
		e.panels.update()
		return
	}
	data := table.Data{
		Columns: slices.Concat(table.Numbers("No.", "Time"), table.Words("Kind", "Who", "Where", "Outcome"), table.Numbers(f.Scenario.SpeciesNames()...)),
		Rows:    len(f.Log), Tail: true, Empty: e.panels.outside(f, "No such event has happened yet."),
		Row: func(i int) []table.Cell {
			event := &f.Log[i]
			cells := append(table.Texts(plot.Count(event.Number), clock(event.Time), event.Kind.String()),
				e.panels.bacterium(f.Record, event.Species, event.ID), table.Cell{Text: where(event)}, table.Cell{Text: event.Outcome})
			for _, count := range event.Counts {
				cells = append(cells, table.Cell{Text: plot.Count(count)})
			}
			return cells
		},
		Choose: func(i int) { e.panels.tab.travel(func(r *live.Runner) { r.SeekEvent(f.Log[i].Number) }) },
	}
	if last := len(f.Log) - 1; last >= 0 && f.Log[last].Number == f.Events {
		data.Lit = last + 1
	}
	e.table.SetData(data)
}

func clock(time float64) string { return strconv.FormatFloat(time, 'f', 5, 64) }

func where(e *sim.Event) string {
	if e.X < 0 {
		return ""
	}
	return fmt.Sprintf("(%d, %d)", e.X, e.Y)
}

// pending is the head of the chain of pending events.
type pending struct {
	panels *panels
	tools  fyne.CanvasObject
	table  *table.Table
}

func newPending(p *panels) *pending {
	return &pending{p, hint("The next step is always the first row."), table.New()}
}

func (p *pending) rows() *table.Table { return p.table }

func (p *pending) parts() (tools, body fyne.CanvasObject) { return p.tools, p.table }
func (*pending) view() live.View                          { return live.View{Pending: true} }

func (p *pending) show(f *live.Frame) {
	data := table.Data{Empty: p.panels.outside(f, "Nothing is pending.")}
	if f == nil || len(f.Pending) == 0 {
		p.table.SetData(data)
		return
	}
	data.Notes = []string{"The chain of pending events, in order of time. Each bacterium has one entry, drawn afresh after each of its events."}
	if f.Scenario.Value("timing") == "rounds" {
		data.Notes = []string{"Whose turn is next in this round, in order of ID. A turn begins with a move."}
	}
	data.Columns = append(table.Numbers("Place", "Due at", "From now"), table.Words("Kind", "Who", "Where", "")...)
	data.Rows, data.Lit = len(f.Pending), 1
	data.Row = func(i int) []table.Cell {
		e, remark := &f.Pending[i], ""
		if e.Time > f.Scenario.Duration() {
			remark = "after TS"
		}
		return append(table.Texts(plot.Count(i+1), clock(e.Time), "+"+clock(e.Time-f.Time), e.Kind.String()),
			p.panels.bacterium(f.Record, e.Species, e.ID), table.Cell{Text: where(e)}, table.Cell{Text: remark})
	}
	p.table.SetData(data)
}
