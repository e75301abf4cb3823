package record

import "image"

// Dish is a picture of the dish at one moment. Cell (x, y) is number y·Columns + x. The walls are in the scenario's geometry.
type Dish struct {
	Columns, Rows int
	Food          []uint32 // in each cell
	// Bacteria holds each bacterium's species, as an index into the record's,
	// cell after cell. Cell i's run from Starts[i] to Starts[i+1].
	Bacteria []uint8
	Starts   []uint32
}

// Size returns the number of columns in X, and of rows in Y.
func (d *Dish) Size() image.Point { return image.Pt(d.Columns, d.Rows) }

// Cell returns a cell's food and the species of each of its occupants.
func (d *Dish) Cell(x, y int) (food int, occupants []uint8) {
	i := y*d.Columns + x
	return int(d.Food[i]), d.Bacteria[d.Starts[i]:d.Starts[i+1]]
}
