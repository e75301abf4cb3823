package engine

import "petrilab/sim/internal/random"

// Geometry answers every question about cells and their neighbours. The dish is
// a rectangle, and cell (x, y) is number y·Columns + x.
type Geometry struct {
	Columns int
	Rows    int
	Closed  bool   // its edges do not wrap
	Mirrors bool   // they are closed, and a move bounces back from them
	Round   bool   // the cells outside the inscribed ellipse are walls
	Map     string // a byte for each cell and a line end after each row, or empty if every cell is plain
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

// target picks the cell that a bacterium's rule acts on, as if the dish were endless and had no walls.
// It changes nothing, so it can be asked early.
func (g *Geometry) target(b *Bacterium, r *Rule) (x, y uint16) {
	source := random.New(b.targetSeed)
	switch r.Place {
	case Four, Eight:
		step := &neighbours[source.Below(4*int(r.Place))&7]
		return wrapOnce(int(b.X)+step[0], g.Columns), wrapOnce(int(b.Y)+step[1], g.Rows)
	case Anywhere: // a call of randomCell would keep the source out of a register
		x = uint16(source.Below(g.Columns))
		return x, uint16(source.Below(g.Rows))
	}
	reach := r.Reach
	dx := source.Below(2*reach+1) - reach
	dy := source.Below(2*reach+1) - reach
	return wrap(int(b.X)+dx, g.Columns), wrap(int(b.Y)+dy, g.Rows)
}

// nextDoor returns where one of a bacterium's neighbours is, as if the dish were endless.
func (g *Geometry) nextDoor(b *Bacterium, neighbour int) (x, y uint16) {
	step := &neighbours[neighbour&7]
	return wrapOnce(int(b.X)+step[0], g.Columns), wrapOnce(int(b.Y)+step[1], g.Rows)
}

// listNeighbours gives the numbers of the eight cells around one, with the four that share an edge first.
func (g *Geometry) listNeighbours(x, y uint16, numbers *[8]int) {
	column, left, right := int(x), int(x)-1, int(x)+1
	if left < 0 {
		left = g.Columns - 1
	}
	if right == g.Columns {
		right = 0
	}
	row := int(y) * g.Columns
	above, below := row-g.Columns, row+g.Columns
	if above < 0 {
		above += g.Cells()
	}
	if below == g.Cells() {
		below = 0
	}
	*numbers = [8]int{
		row + right, row + left, below + column, above + column,
		below + right, above + right, below + left, above + left,
	}
}

// IsNarrow reports whether two steps from a cell can lead to the same one, or a step back to itself.
func (g *Geometry) IsNarrow() bool { return !g.Closed && (g.Columns <= 2 || g.Rows <= 2) }

// A box is a rectangle of cells, each of them once. It may reach over an edge.
type box struct{ left, top, columns, rows int }

func (b box) cells() int { return b.columns * b.rows }

func (g *Geometry) boxAround(x, y uint16, reach int) box {
	if g.Closed {
		left, top := max(int(x)-reach, 0), max(int(y)-reach, 0)
		return box{left: left, top: top, columns: min(int(x)+reach+1, g.Columns) - left, rows: min(int(y)+reach+1, g.Rows) - top}
	}
	b := box{columns: min(2*reach+1, g.Columns), rows: min(2*reach+1, g.Rows)}
	b.left = int(x) - b.columns/2
	b.top = int(y) - b.rows/2
	return b
}

// inBox returns where a box's cell with an index is.
func (g *Geometry) inBox(b box, index int) (x, y uint16) {
	return wrap(b.left+index%b.columns, g.Columns), wrap(b.top+index/b.columns, g.Rows)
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

// wrapOnce is wrap for a coordinate that is at most one cell outside. It compiles to no branch.
func wrapOnce(coordinate, size int) uint16 {
	if coordinate == size {
		coordinate = 0
	}
	return uint16(coordinate + size&(coordinate>>63))
}
