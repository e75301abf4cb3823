// Package diffusion steps the five-point diffusion equation, with nothing flowing through walls or closed edges.
//
// In a step, each cell exchanges a fixed share of the difference with each open neighbour. The order of
// the arithmetic is fixed, and no multiplication is fused, so every machine gives the same levels.
// An even level stays exactly as it is.
package diffusion

// MostShare is the largest share that a step may exchange. Up to 1/4 no level can go
// negative or overshoot, and at 1/6 the largest error of the method cancels along the axes.
const MostShare = 1.0 / 6

// Grid is the shape of a dish. It never changes.
//
// Levels are kept row after row, with a border of one cell. A wall's level is always 0.
// So is the border's, unless the edges wrap; then it copies the opposite edge.
type Grid struct {
	columns, rows int
	wraps         bool
	spans         []span
	rims          []rim
}

// A span is cells of one row that have four open neighbours.
type span struct{ from, to int32 }

// A rim is an open cell that has fewer.
type rim struct{ index, open int32 }

// NewGrid returns the grid of a dish.
func NewGrid(columns, rows int, wraps bool, isWall func(x, y int) bool) *Grid {
	g := &Grid{columns: columns, rows: rows, wraps: wraps}
	isOpen, stride := make([]float64, g.Len()), columns+2
	for y := range rows {
		for x := range columns {
			if !isWall(x, y) {
				isOpen[g.Index(x, y)] = 1
			}
		}
	}
	g.fillBorder(isOpen)
	for y := range rows {
		for i := g.Index(0, y); i < g.Index(columns, y); i++ {
			switch open, last := isOpen[i-1]+isOpen[i+1]+isOpen[i-stride]+isOpen[i+stride], len(g.spans)-1; {
			case isOpen[i] == 0:
			case open < 4:
				g.rims = append(g.rims, rim{int32(i), int32(open)})
			case last >= 0 && g.spans[last].to == int32(i):
				g.spans[last].to++
			default:
				g.spans = append(g.spans, span{int32(i), int32(i + 1)})
			}
		}
	}
	return g
}

// Len returns the length of a slice of levels.
func (g *Grid) Len() int { return (g.columns + 2) * (g.rows + 2) }

// Index returns where a cell is in such a slice.
func (g *Grid) Index(x, y int) int { return (y+1)*(g.columns+2) + x + 1 }

// Row returns one row of some levels.
func (g *Grid) Row(levels []float64, y int) []float64 { return levels[g.Index(0, y):][:g.columns] }

func (g *Grid) fillBorder(levels []float64) {
	if !g.wraps {
		return
	}
	copy(g.Row(levels, -1), g.Row(levels, g.rows-1))
	copy(g.Row(levels, g.rows), g.Row(levels, 0))
	for y := range g.rows {
		first, last := g.Index(0, y), g.Index(g.columns-1, y)
		levels[first-1], levels[last+1] = levels[last], levels[first]
	}
}

// Step writes the levels one step after now. kept is the part of each that does not decay.
func (g *Grid) Step(next, now []float64, share, kept float64) {
	g.fillBorder(now)
	stride := int32(g.columns + 2)
	for _, s := range g.spans {
		spread(next[s.from:s.to], now[s.from-stride:], now[s.from-1:], now[s.from+stride:], share, kept)
	}
	for _, r := range g.rims {
		i := r.index
		around := (now[i-1] + now[i+1]) + (now[i-stride] + now[i+stride])
		next[i] = (now[i] + float64(share*(around-float64(float64(r.open)*now[i])))) * kept
	}
}

// spreadPlainly steps a span. Its row begins a cell to the left.
func spreadPlainly(next, above, row, below []float64, share, kept float64) {
	left, here := row[0], row[1]
	above, row, below = above[:len(next)], row[2:][:len(next)], below[:len(next)]
	for i, right := range row {
		around := (left + right) + (above[i] + below[i])
		next[i] = (here + float64(share*(around-float64(4*here)))) * kept
		left, here = here, right
	}
}

// Settle returns the sum of some levels. It clears any that are next to nothing, since
// arithmetic on the very smallest numbers is many times slower.
func (g *Grid) Settle(levels []float64) (total float64) {
	const nothing = 1e-100
	for y := range g.rows {
		row, sum := g.Row(levels, y), 0.0
		for x, level := range row {
			if level < nothing {
				row[x] = 0
			}
			sum += row[x]
		}
		total += sum
	}
	return total
}
