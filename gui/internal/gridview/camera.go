// Package gridview shows grids of cells that can be zoomed and panned.
package gridview

import (
	"image"
	"math"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/paint"
)

// Camera maps a grid's cells to pixels. The zero Camera fits the whole grid in view.
type Camera struct {
	// Roomy lets a cell fill the whole view, which suits cells that hold many things.
	Roomy bool

	view   image.Rectangle
	size   image.Point // columns and rows
	em     float64
	zoomed bool
	cell   float64 // pixels per cell
	x, y   float64 // the point of the grid, in cells, at the middle of the view
}

const zoomStep = 1.25

// In text heights, so that a dense screen shows the same picture.
const (
	largestCell       = 12
	largestFittedCell = 5.5
)

// Frame tells the camera where it draws, how many columns and rows there are, and the height of text.
func (c *Camera) Frame(view image.Rectangle, size image.Point, em float64) {
	if size != c.size {
		c.zoomed = false
	}
	c.view, c.size, c.em = view, size, em
	c.settle()
}

func (c *Camera) fitted() float64 {
	cell := min(float64(c.view.Dx())/float64(c.size.X), float64(c.view.Dy())/float64(c.size.Y))
	if !c.Roomy {
		cell = min(cell, largestFittedCell*c.em)
	}
	const mostLost = 0.02 // of a roomy grid, which is there to be seen large
	if cell > 8 && (!c.Roomy || math.Floor(cell) > (1-mostLost)*cell) {
		return math.Floor(cell) // so that the cells are all alike
	}
	return max(cell, 1e-3)
}

// settle keeps the grid in view.
func (c *Camera) settle() {
	if c.size.X == 0 || c.size.Y == 0 {
		return
	}
	if !c.zoomed {
		c.cell, c.x, c.y = c.fitted(), float64(c.size.X)/2, float64(c.size.Y)/2
	}
	c.x, c.y = min(max(c.x, 0), float64(c.size.X)), min(max(c.y, 0), float64(c.size.Y))
}

// Fit shows the whole grid.
func (c *Camera) Fit() {
	c.zoomed = false
	c.settle()
}

// Zoom zooms in or out by some steps, keeping the cell under a pixel where it is.
func (c *Camera) Zoom(about image.Point, steps float64) {
	if c.cell == 0 {
		return
	}
	cell := min(c.cell*math.Pow(zoomStep, steps), max(largestCell*c.em, c.fitted()))
	offset := about.Sub(paint.Centre(c.view))
	c.x += float64(offset.X) * (1/c.cell - 1/cell)
	c.y += float64(offset.Y) * (1/c.cell - 1/cell)
	c.cell, c.zoomed = cell, cell > c.fitted()*1.001
	c.settle()
}

// WheelSteps converts a turn of the wheel to steps of zoom.
func WheelSteps(event *fyne.ScrollEvent) float64 {
	return min(max(float64(event.Scrolled.DY)/10, -1), 1)
}

// Pan moves the grid by some pixels.
func (c *Camera) Pan(by image.Point) {
	if c.cell == 0 {
		return
	}
	c.x, c.y = c.x-float64(by.X)/c.cell, c.y-float64(by.Y)/c.cell
	c.settle()
}

// Reveal pans as little as it takes to show a cell.
func (c *Camera) Reveal(cell image.Point) {
	r := c.CellRect(cell.X, cell.Y)
	c.Pan(image.Pt(
		max(c.view.Min.X-r.Min.X, 0)+min(c.view.Max.X-r.Max.X, 0),
		max(c.view.Min.Y-r.Min.Y, 0)+min(c.view.Max.Y-r.Max.Y, 0)))
}

// CellSize returns the side of a cell in pixels.
func (c *Camera) CellSize() float64 { return c.cell }

func (c *Camera) origin() (x, y float64) {
	middle := paint.Centre(c.view)
	return math.Round(float64(middle.X) - c.x*c.cell), math.Round(float64(middle.Y) - c.y*c.cell)
}

// CellAt returns the cell under a pixel, which may be off the grid.
func (c *Camera) CellAt(pixel image.Point) image.Point {
	if c.cell == 0 {
		return image.Pt(-1, -1)
	}
	x, y := c.origin()
	return image.Pt(int(math.Floor((float64(pixel.X)+0.5-x)/c.cell)), int(math.Floor((float64(pixel.Y)+0.5-y)/c.cell)))
}

// Rect returns the pixels of a block of cells.
func (c *Camera) Rect(cells image.Rectangle) image.Rectangle {
	x, y := c.origin()
	edge := func(origin float64, cell int) int { return int(math.Ceil(origin + float64(cell)*c.cell - 0.5)) }
	return image.Rect(edge(x, cells.Min.X), edge(y, cells.Min.Y), edge(x, cells.Max.X), edge(y, cells.Max.Y))
}

// CellRect returns the pixels of one cell.
func (c *Camera) CellRect(x, y int) image.Rectangle { return c.Rect(image.Rect(x, y, x+1, y+1)) }

// Bounds returns the pixels of the grid that are in view.
func (c *Camera) Bounds() image.Rectangle {
	return c.Rect(image.Rectangle{Max: c.size}).Intersect(c.view)
}

// Visible returns the cells that are in view.
func (c *Camera) Visible() image.Rectangle {
	first, last := c.CellAt(c.view.Min), c.CellAt(c.view.Max.Sub(image.Pt(1, 1)))
	spare := int(1 / c.cell) // cells smaller than a pixel lie on both sides of its middle
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}.Inset(-spare).Intersect(image.Rectangle{Max: c.size})
}

// Scan calls paintRow for each line of pixels in view, with the strip of cells
// that it covers. Pixel i starts at column edges[i], and covers more than one
// if edges[i+1] is further on. A line that shows the same row as the one above
// is copied from it.
func (c *Camera) Scan(canvas *paint.Canvas, paintRow func(pixels []uint8, strip image.Rectangle, edges []int)) {
	bounds, visible := c.Bounds().Intersect(canvas.Clip), c.Visible()
	if bounds.Empty() || visible.Empty() {
		return
	}
	cellEdges := func(pixels, first, end int, cellAt func(i int) int) []int {
		edges := make([]int, pixels+1)
		for i := range pixels {
			edges[i] = min(max(cellAt(i), first), end-1)
		}
		edges[0], edges[pixels] = first, end
		return edges
	}
	columns := cellEdges(bounds.Dx(), visible.Min.X, visible.Max.X, func(i int) int { return c.CellAt(image.Pt(bounds.Min.X+i, 0)).X })
	rows := cellEdges(bounds.Dy(), visible.Min.Y, visible.Max.Y, func(i int) int { return c.CellAt(image.Pt(0, bounds.Min.Y+i)).Y })
	var previous image.Rectangle
	for i := range bounds.Dy() {
		y, strip := bounds.Min.Y+i, image.Rect(visible.Min.X, rows[i], visible.Max.X, max(rows[i+1], rows[i]+1))
		if pixels := canvas.Row(bounds.Min.X, bounds.Max.X, y); strip == previous {
			copy(pixels, canvas.Row(bounds.Min.X, bounds.Max.X, y-1))
		} else {
			paintRow(pixels, strip, columns)
		}
		previous = strip
	}
}

// Lines draws the lines between the cells, if they are large enough, and the border.
func (c *Camera) Lines(canvas *paint.Canvas) {
	canvas = canvas.Within(c.view.Inset(-1))
	if bounds, cells := c.Bounds(), c.Visible(); c.cell >= 7 {
		for x := cells.Min.X + 1; x < cells.Max.X; x++ {
			at := c.CellRect(x, 0).Min.X
			canvas.Tint(image.Rect(at, bounds.Min.Y, at+1, bounds.Max.Y), canvas.Faint, 0.2)
		}
		for y := cells.Min.Y + 1; y < cells.Max.Y; y++ {
			at := c.CellRect(0, y).Min.Y
			canvas.Tint(image.Rect(bounds.Min.X, at, bounds.Max.X, at+1), canvas.Faint, 0.2)
		}
	}
	canvas.Outline(c.Rect(image.Rectangle{Max: c.size}).Inset(-1), 1, paint.Mix(canvas.Rule, canvas.Faint, 0.5))
}

// Direction returns the step that an arrow key stands for, or zero.
func Direction(key fyne.KeyName) image.Point {
	return map[fyne.KeyName]image.Point{
		fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1},
	}[key]
}

// ZoomKey acts on +, - and 0, and reports whether r was one of them.
func (c *Camera) ZoomKey(r rune) bool {
	switch r {
	case '+', '=':
		c.Zoom(paint.Centre(c.view), 2)
	case '-':
		c.Zoom(paint.Centre(c.view), -2)
	case '0':
		c.Fit()
	default:
		return false
	}
	return true
}
