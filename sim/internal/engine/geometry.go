package engine

import "petrilab/sim/internal/random"

// Geometry answers every question about cells and their neighbours. The dish is
// a rectangle whose edges wrap, and cell (x, y) is number y·Columns + x.
type Geometry struct {
	Columns int
	Rows    int
}

// Place is how a rule picks its target cell, uniformly.
type Place uint8

// The neighbourhoods. The last two include the bacterium's own cell.
const (
	Here Place = iota
	Four
	Eight
	Anywhere
	Box
)

// Cells returns how many cells there are.
func (g *Geometry) Cells() int { return g.Columns * g.Rows }

// Contains reports whether there is a cell at a position.
func (g *Geometry) Contains(x, y int) bool {
	return x >= 0 && y >= 0 && x < g.Columns && y < g.Rows
}

// Number returns the number of the cell at a position.
func (g *Geometry) Number(x, y int) int { return y*g.Columns + x }

// Position returns where the cell with a number is.
func (g *Geometry) Position(number int) (x, y uint16) {
	return uint16(number % g.Columns), uint16(number / g.Columns)
}

// Thinned returns the geometry that has one cell in every stride, along each axis.
func (g *Geometry) Thinned(stride int) Geometry {
	return Geometry{
		Columns: (g.Columns + stride - 1) / stride,
		Rows:    (g.Rows + stride - 1) / stride,
	}
}

func (g *Geometry) randomCell(source *random.Source) (x, y uint16) {
	x = uint16(source.Below(g.Columns))
	y = uint16(source.Below(g.Rows))
	return x, y
}

// neighbours has the four that share an edge first.
var neighbours = [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

// target picks the cell that a bacterium's rule acts on. It changes nothing, so it can be asked early.
func (g *Geometry) target(b *Bacterium, r *Rule) (x, y uint16) {
	var dx, dy int
	source := random.New(b.targetSeed)
	switch r.Place {
	case Four, Eight:
		step := neighbours[source.Below(4*int(r.Place))]
		dx, dy = step[0], step[1]
	case Anywhere:
		return g.randomCell(&source)
	case Box:
		dx = source.Below(2*r.Reach+1) - r.Reach
		dy = source.Below(2*r.Reach+1) - r.Reach
	}
	return wrap(int(b.X)+dx, g.Columns), wrap(int(b.Y)+dy, g.Rows)
}

// wrap brings a coordinate around the edge.
func wrap(coordinate, size int) uint16 {
	coordinate += size & (coordinate >> 63)              // if below 0, without an unpredictable branch
	coordinate -= size & ((size - 1 - coordinate) >> 63) // if past the end
	if uint(coordinate) >= uint(size) {                  // the reach is more than the size
		coordinate = (coordinate%size + size) % size
	}
	return uint16(coordinate)
}
