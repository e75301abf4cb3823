package sim

import (
	"cmp"
	"image"

	"petrilab/sim/internal/engine"
)

// Geometry is the shape of a dish. A position has the column in X and the row in Y.
type Geometry struct{ shape engine.Geometry }

// Geometry returns the shape of the scenario's dish.
func (s Scenario) Geometry() Geometry { return Geometry{s.binder().geometry()} }

// At returns what the cell at a position is: [Plain], [Wall] or the letter of its zone.
func (g Geometry) At(at image.Point) byte { return g.shape.At(at.X, at.Y) }

// HasWalls reports whether the dish is round, or has a map with a wall.
func (g Geometry) HasWalls() bool { return g.shape.HasWalls() }

// IsClosed reports whether nothing crosses the edges.
func (g Geometry) IsClosed() bool { return g.shape.Closed }

// Bounds returns the rectangle of the positions.
func (g Geometry) Bounds() image.Rectangle { return image.Rect(0, 0, g.shape.Columns, g.shape.Rows) }

// Cells returns how many cells there are.
func (g Geometry) Cells() int { return g.shape.Cells() }

// Number returns the number of the cell at a position, as a [Dish] and an [Intervention] count them.
func (g Geometry) Number(at image.Point) int { return g.shape.Number(at.X, at.Y) }

// Dish is a picture of the dish at one moment. Cell (x, y) is number y·Side + x.
type Dish struct {
	Side int      // the number of columns
	Food []uint32 // in each cell
	// Bacteria holds each bacterium's species, as an index into the record's,
	// cell after cell. Cell i's run from Starts[i] to Starts[i+1].
	Bacteria []uint8
	Starts   []uint32
	Rows     int // or 0 for a square
}

func dishOf(p engine.Picture) Dish {
	d := Dish{Side: p.Columns, Food: p.Food, Bacteria: p.Bacteria, Starts: p.Starts}
	if p.Rows != p.Columns {
		d.Rows = p.Rows
	}
	return d
}

// Geometry returns the size of the picture. The walls are in the scenario's.
func (d *Dish) Geometry() Geometry {
	return Geometry{engine.Geometry{Columns: d.Side, Rows: cmp.Or(d.Rows, d.Side)}}
}

// Cell returns a cell's food and the species of each of its occupants.
func (d *Dish) Cell(x, y int) (food int, occupants []uint8) {
	i := y*d.Side + x
	return int(d.Food[i]), d.Bacteria[d.Starts[i]:d.Starts[i+1]]
}
