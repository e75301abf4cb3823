package simtab

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/dishpicture"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// What the chart can show of a model that has substances.
const (
	countsChart = iota
	totalsChart
	profileChart
)

// substanceBar chooses the chart, and the substance that tints the dish. It is hidden if there is none.
type substanceBar struct {
	tab       *Tab
	charts    *look.Segments
	substance *look.Select
	content   *fyne.Container
}

func newSubstanceBar(t *Tab) *substanceBar {
	b := &substanceBar{tab: t}
	b.charts = look.NewSegments(func(int) {
		t.chart.Reset()
		t.show(t.frame)
	}, "Counts", "Totals", "Profile")
	b.substance = look.NewSelect(nil, func(string) { t.show(t.frame) })
	b.content = look.Row([]float32{0, 1}, b.charts.Content, b.substance)
	b.content.Hide()
	return b
}

// follow offers what a frame has, and tells the dish what is chosen. No frame is only the moment between two runs.
func (b *substanceBar) follow(f *live.Frame) {
	if f == nil {
		return
	}
	names := f.Scenario.SubstanceNames()
	if names == nil && b.charts.Chosen() != countsChart {
		b.charts.ChooseQuietly(countsChart)
	}
	if !slices.Equal(names, b.substance.Options) {
		b.substance.Offer(names...)
		look.Show(names != nil, b.content)
		look.Show(len(names) > 1, b.substance)
		look.LayOut(b.tab.chartCard)
	}
	b.tab.dish.substance = max(b.substance.SelectedIndex(), 0)
	b.tab.dish.hasProfile = b.charts.Chosen() == profileChart
}

// lines returns false if the chart is of the counts.
func (b *substanceBar) lines(f *live.Frame) (l plot.Lines, ok bool) {
	switch dish := b.tab.dish; b.charts.Chosen() {
	case totalsChart:
		l = plot.Totals(f.Whole)
		if !f.Sealed {
			l.End = f.Scenario.Duration()
		}
		return l, true
	case profileChart:
		level := func(at image.Point) float64 { return f.Level(dish.substance, at.X, at.Y) }
		return plot.Profile(f.Substances[dish.substance], dish.profileCells(), level), true
	}
	return l, false
}

// profileCells returns those of the line that was drawn, or else of the middle row.
func (v *dishView) profileCells() []image.Point {
	cells := v.cells()
	if !v.profile[0].In(cells) || !v.profile[1].In(cells) || v.profile[0] == v.profile[1] {
		v.profileRow(cells.Dy() / 2)
	}
	return slices.Collect(edit.Between(v.profile[0], v.profile[1]))
}

func (v *dishView) profileRow(y int) {
	v.profile = [2]image.Point{{Y: y}, {X: v.cells().Dx() - 1, Y: y}}
}

// dragProfile draws the line from where the drag began.
func (v *dishView) dragProfile(from, to image.Point) {
	onDish := func(pixel image.Point) image.Point {
		cell, last := v.camera.CellAt(pixel), v.cells().Max.Sub(image.Pt(1, 1))
		return image.Pt(min(max(cell.X, 0), last.X), min(max(cell.Y, 0), last.Y))
	}
	if v.lineStart == nil {
		v.lineStart = new(onDish(from))
	}
	if end := onDish(to); end != *v.lineStart {
		v.profile = [2]image.Point{*v.lineStart, end}
		v.onProfile()
	}
}

func (v *dishView) drawProfileLine(c *paint.Canvas) {
	cells := v.profileCells()
	centre := func(cell image.Point) image.Point { return paint.Centre(v.camera.CellRect(cell.X, cell.Y)) }
	from, to := centre(cells[0]), centre(cells[len(cells)-1])
	for _, pen := range []struct {
		reach  int
		colour color.RGBA
	}{{2, c.Card}, {1, c.Ink}} {
		for pixel := range edit.Between(from, to) {
			c.Fill(image.Rectangle{Min: pixel, Max: pixel}.Inset(-pen.reach), pen.colour)
		}
		c.Mark(0, from, float64(3+pen.reach), pen.colour)
	}
}

// drawScale draws the colours of the substance on show from a point, and returns where it ends.
func drawScale(c *paint.Canvas, at image.Point, painter *dishpicture.Painter) image.Point {
	substance, top := painter.Scale()
	if substance == "" {
		return at
	}
	style, width := c.Caption(paint.Left), c.Px(3)
	at.X += c.Text(fmt.Sprintf("%.16s: 0", substance), at, style) + c.Px(0.3)
	for half, mark := range []float64{top / 4, top} {
		for i := range width {
			along := float64(half*width+i) / float64(2*width)
			c.Fill(image.Rect(at.X+i, at.Y-c.Px(0.4), at.X+i+1, at.Y+c.Px(0.4)), painter.Washed(c.Card, top*along*along))
		}
		at.X += width + c.Px(0.3)
		at.X += c.Text(plot.Level(mark), at, style) + c.Px(0.3)
	}
	return at.Add(image.Pt(c.Px(0.7), 0))
}

func (t *Tab) exportLevels() {
	t.showLatest()
	switch f := t.frame; {
	case f == nil || len(f.Substances) == 0:
		t.desk.Status.Fail(errors.New("the dish on show has no substances"))
	case f.Stride > 1:
		t.desk.Status.Fail(errors.New("pause the run first, as a large dish is shown only in part while it runs"))
	default:
		t.desk.ExportTable(f.Name+" levels at time "+plot.Short(f.Time, 4), dishpicture.LevelTable(f.Record))
	}
}
