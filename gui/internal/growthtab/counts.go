package growthtab

import (
	"fmt"
	"image"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// showChart samples a very long growth, but always includes the cycle on show.
func (t *Tab) showChart(g growth.Course, cycle int) {
	const mostSteps = 2000
	steps := min(g.Cycles(), mostSteps)
	cycles, cursor := make([]float64, steps+1), 0
	for i := range cycles {
		if cycles[i] = float64(i * g.Cycles() / max(steps, 1)); int(cycles[i]) <= cycle {
			cursor = i
		}
	}
	cycles[cursor] = float64(cycle)
	palette := picture.Palette(paint.CurrentPalette().Card)
	series := func(name string, shape int, shade picture.Shade, count func(cycle int) int) plot.Series {
		return plot.Series{Name: name, Colour: palette[shade], Shape: shape, X: cycles, At: plot.Exact(func(i int) int { return count(int(cycles[i])) })}
	}
	if t.chart.Empty = "Nothing grows."; t.own.isOn {
		t.chart.Empty = ""
	}
	t.chart.SetData(plot.Lines{XName: "cycle", End: float64(g.Cycles()), Whole: true, Series: []plot.Series{
		series("Alive", 0, picture.Bacterium, g.Population), series("Newborn", 1, picture.Newborn, g.Births),
	}})
	t.chart.SetCursor(float64(cycle))
}

// drawAreas has a bar for each of the largest colonies.
func drawAreas(c *paint.Canvas, areas []int) {
	if len(areas) == 0 {
		c.Notice("There are no colonies.")
		return
	}
	line, room := c.Px(1.6), c.Clip.Inset(c.Px(0.5))
	y := room.Min.Y + line/2
	c.Text("The area of each colony, in cells", image.Pt(room.Min.X, y), c.Caption(paint.Left))
	fitting := max(room.Dy()/line-1, 2)
	if len(areas) > fitting {
		fitting--
	}
	largest := growth.Largest(areas, fitting)
	most, palette := areas[largest[0]], picture.Palette(c.Card)
	name, number := paint.Style{Colour: c.Ink}, paint.Style{Colour: c.Ink, Align: paint.Right}
	left := room.Min.X + c.Measure(colonyName(len(areas)-1), name) + c.Px(0.6)
	width := room.Max.X - c.Measure(plot.Count(most), number) - c.Px(0.6) - left
	for _, colony := range largest {
		y += line
		c.Text(colonyName(colony), image.Pt(room.Min.X, y), name)
		c.Fill(image.Rect(left, y-c.Px(0.45), left+max(width*areas[colony]/most, 2), y+c.Px(0.45)), palette[picture.ColonyShade(colony)])
		c.Text(plot.Count(areas[colony]), image.Pt(room.Max.X, y), number)
	}
	if rest := len(areas) - len(largest); rest > 0 {
		c.Text(fmt.Sprintf("Export lists the other %s too.", plot.Count(rest)), image.Pt(room.Min.X, y+line), c.Caption(paint.Left))
	}
}

func colonyName(colony int) string { return fmt.Sprint("Colony ", colony+1) }
