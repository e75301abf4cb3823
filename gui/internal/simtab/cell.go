package simtab

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim/live"
	"petrilab/sim/model"
	"petrilab/sim/plot"
)

// cell shows the picked cell's occupants, and the life of the bacterium that is followed.
type cell struct {
	*inspector
	occupants, life *table.Table
	parents         [2]*widget.Button
	unfollow        *widget.Button
	tools, body     *fyne.Container
}

func newCell(in *inspector) *cell {
	c := &cell{inspector: in, occupants: table.New(), life: table.New()}
	c.parents = [2]*widget.Button{widget.NewButton("Follow parent", nil), widget.NewButton("Follow other parent", nil)}
	c.unfollow = widget.NewButton("Stop following", func() { in.startFollowing(0) })
	c.tools = container.NewHBox(c.unfollow, c.parents[0], c.parents[1])
	c.body = look.Row([]float32{2, 0, 5}, c.occupants, widget.NewSeparator(), c.life)
	return c
}

func (c *cell) rows() *table.Table {
	if c.follow != 0 {
		return c.life
	}
	return c.occupants
}

func (c *cell) parts() (tools, body fyne.CanvasObject) { return c.tools, c.body }

func (c *cell) view() live.View {
	if picked := c.lens.picked; picked != nil {
		return live.View{Cell: true, X: picked.X, Y: picked.Y}
	}
	return live.View{}
}

func describeCell(r *live.Frame, at image.Point) string {
	ground := r.Scenario.Geometry().At(at)
	if ground == model.Wall {
		return fmt.Sprintf("Cell (%d, %d): a wall", at.X, at.Y)
	}
	if r.Stride > 1 {
		return fmt.Sprintf("Cell (%d, %d): pause or zoom in to see it", at.X, at.Y)
	}
	food, occupants := r.Cell(at.X, at.Y)
	counts := make([]int, len(r.Species))
	for _, species := range occupants {
		counts[species]++
	}
	var contents []string
	if r.Scenario.Uses("food_max") {
		contents = append(contents, "food "+plot.Count(food))
	}
	for i, s := range r.Substances {
		contents = append(contents, s.Name+" "+plot.Level(r.Level(i, at.X, at.Y)))
	}
	for _, letter := range r.Scenario.Layout().ZonesOf(ground) {
		contents = append(contents, fmt.Sprintf("zone %c", letter))
	}
	for i, count := range counts {
		if count > 0 {
			contents = append(contents, r.Species[i].Name+" ×"+plot.Count(count))
		}
	}
	return fmt.Sprintf("Cell (%d, %d): %s", at.X, at.Y, cmp.Or(strings.Join(contents, ", "), "empty"))
}

func (c *cell) show(f *live.Frame) {
	c.showOccupants(f)
	c.showLife(f)
	look.Enable(c.follow != 0, c.unfollow)
	for i, button := range c.parents {
		known := f != nil && i < len(f.Life.Parents)
		if look.Enable(known, button); known {
			button.OnTapped = func() { c.startFollowing(f.Life.Parents[i]) }
		}
	}
}

func (c *cell) showOccupants(f *live.Frame) {
	picked := c.lens.picked
	if f == nil || picked == nil {
		c.occupants.SetData(table.Data{Empty: "Click a cell of the dish."})
		return
	}
	data := table.Data{
		Notes: []string{describeCell(f, *picked)}, Empty: c.outside(f, "Nobody is here."),
		Columns: append(table.Words("Who"), table.Numbers("Stored food")...), Rows: len(f.Occupants),
		Row: func(i int) []table.Cell {
			b := f.Occupants[i]
			return []table.Cell{c.bacterium(f.Record, b.Species, b.ID), {Text: plot.Count(b.Store)}}
		},
		Choose: func(i int) { c.startFollowing(f.Occupants[i].ID) },
	}
	for i, b := range f.Occupants {
		if b.ID == c.follow {
			data.Lit = i + 1
		}
	}
	c.occupants.SetData(data)
}

func (c *cell) showLife(f *live.Frame) {
	if c.follow == 0 {
		c.life.SetData(table.Data{Empty: "Click a bacterium's name, here or under Events or Pending, to follow it and read its life."})
		return
	}
	if f == nil || f.Life.Origin == "" {
		c.life.SetData(table.Data{Empty: c.outside(f, fmt.Sprintf("Bacterium %d has not been born yet.", c.follow))})
		return
	}
	life, fate := f.Life, f.Life.Fate
	if fate == "" {
		fate = fmt.Sprintf("Alive in (%d, %d) with %s stored", life.X, life.Y, plot.Count(life.Store))
	}
	if life.Changes > 0 {
		fate = life.LastChange + ". " + fate
	}
	c.life.SetData(table.Data{
		Notes: []string{
			fmt.Sprintf("%s %d: %s. %s.", life.Species, life.ID, life.Origin, fate),
			fmt.Sprintf("%s, %s from its store, %s, %s.", look.Plural(life.Meals, "meal", "meals"), plot.Count(life.MissedMeals),
				look.Plural(life.Children, "child", "children"), look.Plural(life.Moves, "move", "moves")),
		},
		Columns: append(table.Numbers("Time"), table.Words("Kind", "Who", "Where", "Outcome")...), Rows: len(f.LifeEvents), Tail: true,
		Row: func(i int) []table.Cell {
			e := &f.LifeEvents[i]
			who, outcome := c.bacterium(f.Record, e.Species, e.ID), table.Cell{Text: e.Outcome}
			if e.ID == life.ID {
				who.Link = nil
			}
			if e.OtherID != 0 && e.OtherID != life.ID {
				outcome.Link = func() { c.startFollowing(e.OtherID) }
			}
			return append(table.Texts(clock(e.Time), e.Kind.String()), who, table.Cell{Text: where(e)}, outcome)
		},
		Choose: func(i int) { c.session.SeekEvent(f.LifeEvents[i].Number) },
	})
}
