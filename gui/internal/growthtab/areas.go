package growthtab

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// areas has a bar for each of the largest colonies.
type areas struct {
	paint.Surface
	cells []int // of each colony
}

func newAreas() *areas {
	a := &areas{}
	a.Init(a, fyne.NewSize(10, 0), a.draw)
	return a
}

func (a *areas) show(cells []int) {
	a.cells = cells
	a.Refresh()
}

func (a *areas) draw(c *paint.Canvas) {
	c.Fill(c.Clip, c.Card)
	if len(a.cells) == 0 {
		c.Notice("There are no colonies.")
		return
	}
	line, room := c.Px(1.6), c.Clip.Inset(c.Px(0.5))
	y := room.Min.Y + line/2
	c.Text("The area of each colony, in cells", image.Pt(room.Min.X, y), c.Caption(paint.Left))
	fitting := max(room.Dy()/line-1, 2)
	if len(a.cells) > fitting {
		fitting--
	}
	largest := growth.Largest(a.cells, fitting)
	most, palette := a.cells[largest[0]], picture.Palette(c.Card)
	name, number := paint.Style{Colour: c.Ink}, paint.Style{Colour: c.Ink, Align: paint.Right}
	left := room.Min.X + c.Measure(colonyName(len(a.cells)-1), name) + c.Px(0.6)
	width := room.Max.X - c.Measure(plot.Count(most), number) - c.Px(0.6) - left
	for _, colony := range largest {
		y += line
		c.Text(colonyName(colony), image.Pt(room.Min.X, y), name)
		c.Fill(image.Rect(left, y-c.Px(0.45), left+max(width*a.cells[colony]/most, 2), y+c.Px(0.45)), palette[picture.ColonyShade(colony)])
		c.Text(plot.Count(a.cells[colony]), image.Pt(room.Max.X, y), number)
	}
	if rest := len(a.cells) - len(largest); rest > 0 {
		c.Text(fmt.Sprintf("Export lists the other %s too.", plot.Count(rest)), image.Pt(room.Min.X, y+line), c.Caption(paint.Left))
	}
}

func colonyName(colony int) string { return fmt.Sprint("Colony ", colony+1) }
