package welcomeview

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/paint"
	"petrilab/sim/gallery"
)

// newTile returns a square picture that is drawn in the theme's colours.
func newTile(drawIn func(c *paint.Canvas, square image.Rectangle)) fyne.CanvasObject {
	return paint.NewSurface(fyne.NewSize(6, 6), func(c *paint.Canvas) {
		half := min(c.Clip.Dx(), c.Clip.Dy()) / 2
		drawIn(c, image.Rectangle{Min: paint.Centre(c.Clip), Max: paint.Centre(c.Clip)}.Inset(-half))
	})
}

// cellOf returns the pixels of one cell, in a square of so many along each side.
func cellOf(square image.Rectangle, side int, cell image.Point) image.Rectangle {
	corner := func(p image.Point) image.Point { return square.Min.Add(p.Mul(square.Dx()).Div(side)) }
	return image.Rectangle{Min: corner(cell), Max: corner(cell.Add(image.Pt(1, 1)))}
}

// newExercisePicture is a grid of numbers, partly filled in.
func newExercisePicture() fyne.CanvasObject {
	const side, filled = 4, 10
	return newTile(func(c *paint.Canvas, square image.Rectangle) {
		for i := range side * side {
			cell := cellOf(square, side, image.Pt(i%side, i/side)).Inset(2)
			c.Fill(cell, c.Backdrop)
			if i < filled {
				c.Tint(cell, c.Accent, 0.18)
			}
			if i <= filled {
				c.Text(strconv.Itoa(i+1), paint.Centre(cell), paint.Style{Colour: c.Ink, Size: 1.4 * c.Em, Align: paint.Middle})
			}
			if i == filled {
				c.Outline(cell, 3, c.Accent)
			}
		}
	})
}

// newGrowthPicture is a colony that has grown round a wall, coloured by when it reached each cell.
func newGrowthPicture() fyne.CanvasObject {
	const side = 31
	dish, _ := growth.Build(side, side, func(at image.Point) growth.Cell { // its size is within the limits
		switch {
		case at == image.Pt(10, 15):
			return growth.Bacterium
		case at.X == 16 && at.Y > 8 && at.Y < 22:
			return growth.Wall
		}
		return growth.Empty
	})
	grown, _ := growth.Grow(context.Background(), dish, growth.Rule{Spread: growth.Orthogonal}) // only cancelling makes it fail
	scene := picture.Scene{Dish: dish, Course: grown, Cycle: 2 * grown.Cycles() / 3, ByArrival: true}
	shades := scene.Image(side).Pix // one for each cell
	return newTile(func(c *paint.Canvas, square image.Rectangle) {
		palette := picture.Palette(c.Backdrop)
		for i, shade := range shades {
			c.Fill(cellOf(square, side, image.Pt(i%side, i/side)), palette[shade])
		}
	})
}

func newSimulationPicture() fyne.CanvasObject {
	exhibits := gallery.Exhibits()
	spirals := exhibits[slices.IndexFunc(exhibits, func(e gallery.Exhibit) bool { return e.Key == "rock-paper-scissors" })]
	whole, _ := png.Decode(bytes.NewReader(spirals.Picture)) // it is built in
	side := whole.Bounds().Dy()
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(square, square.Rect, whole, image.Point{}, draw.Src)
	return &canvas.Image{Image: square, FillMode: canvas.ImageFillContain}
}
