package sim

import (
	"image"

	"petrilab/sim/internal/engine"
)

// Geometry is the shape of a dish. A position has the column in X and the row in Y.
type Geometry struct{ shape engine.Geometry }

func square(side int) Geometry { return Geometry{engine.Geometry{Columns: side, Rows: side}} }

// Geometry returns the shape of the scenario's dish.
func (s Scenario) Geometry() Geometry { return square(int(s.number("N"))) }

// Bounds returns the rectangle of the positions.
func (g Geometry) Bounds() image.Rectangle { return image.Rect(0, 0, g.shape.Columns, g.shape.Rows) }

// Cells returns how many cells there are.
func (g Geometry) Cells() int { return g.shape.Cells() }

// Number returns the number of the cell at a position, as a [Dish] and an [Intervention] count them.
func (g Geometry) Number(at image.Point) int { return g.shape.Number(at.X, at.Y) }

// Dish is a picture of the dish at one moment. Cell (x, y) is number y·Side + x.
type Dish struct {
	Side int
	Food []uint32 // in each cell
	// Bacteria holds each bacterium's species, as an index into the record's,
	// cell after cell. Cell i's run from Starts[i] to Starts[i+1].
	Bacteria []uint8
	Starts   []uint32
}

func dishOf(p engine.Picture) Dish {
	return Dish{Side: p.Columns, Food: p.Food, Bacteria: p.Bacteria, Starts: p.Starts}
}

// Geometry returns the shape of the picture.
func (d *Dish) Geometry() Geometry { return square(d.Side) }

// Cell returns a cell's food and the species of each of its occupants.
func (d *Dish) Cell(x, y int) (food int, occupants []uint8) {
	i := d.Geometry().Number(image.Pt(x, y))
	return int(d.Food[i]), d.Bacteria[d.Starts[i]:d.Starts[i+1]]
}
