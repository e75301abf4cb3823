package growthtab

import (
	"fmt"
	"image"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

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
