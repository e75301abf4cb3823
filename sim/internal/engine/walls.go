package engine

import (
	"math"
	"strings"

	"petrilab/sim/internal/random"
)

// What a map has in a cell that is in no zone. Any other byte is a zone's letter.
const (
	Plain = '.'
	Wall  = '#'
)

// At returns what the cell at a position is: [Plain], [Wall] or a zone's letter.
func (g *Geometry) At(x, y int) byte {
	switch {
	case g.Round && !g.inEllipse(x, y):
		return Wall
	case g.Map == "":
		return Plain
	}
	return g.Map[y*(g.Columns+1)+x]
}

// inEllipse measures in half cells, so that it is exact.
func (g *Geometry) inEllipse(x, y int) bool {
	columns, rows := int64(g.Columns), int64(g.Rows)
	across, down := (2*int64(x)+1-columns)*rows, (2*int64(y)+1-rows)*columns
	return across*across+down*down <= columns*columns*rows*rows
}

// HasWalls reports whether any cell may be a wall.
func (g *Geometry) HasWalls() bool { return g.Round || strings.IndexByte(g.Map, Wall) >= 0 }

// Holds reports whether a cell is in a region, which is a formula of position alone. Nil is every cell but the walls.
func (g *Geometry) Holds(region *Formula, x, y int) bool {
	if g.At(x, y) == Wall {
		return false
	}
	if region == nil {
		return true
	}
	value := g.ValueAt(region, x, y)
	return value != 0 && !math.IsNaN(value)
}

// ValueAt returns the value in a cell of a formula of position alone.
func (g *Geometry) ValueAt(f *Formula, x, y int) float64 {
	return f.in(&scope{geometry: g, actor: &Bacterium{X: uint16(x), Y: uint16(y)}})
}

// OpenPositions yields each cell that is no wall.
func (g *Geometry) OpenPositions(yield func(x, y int) bool) {
	for y := range g.Rows {
		for x := range g.Columns {
			if g.At(x, y) != Wall && !yield(x, y) {
				return
			}
		}
	}
}

// cellsOf lists the numbers of a region's cells, in order. It is never nil.
func (g *Geometry) cellsOf(region *Formula) []uint32 {
	numbers := []uint32{}
	for y := range g.Rows {
		for x := range g.Columns {
			if g.Holds(region, x, y) {
				numbers = append(numbers, uint32(g.Number(x, y)))
			}
		}
	}
	return numbers
}

// SetGeometry comes before any species or rule is added.
func (m *Model) SetGeometry(g Geometry) {
	m.Geometry = g
	if g.HasWalls() {
		m.open = g.cellsOf(nil)
	}
	if g.Closed || g.HasWalls() {
		m.findBarredSteps()
	}
}

// OpenCells returns how many cells are not walls.
func (m *Model) OpenCells() int {
	if m.open == nil {
		return m.Cells()
	}
	return len(m.open)
}

// randomOpenCell first tries any cell, as [World.fetchActorsAndCells] expects. Both choices are uniform, so the whole is.
func (w *World) randomOpenCell(source *random.Source) (x, y uint16) {
	x, y = w.model.randomCell(source)
	if w.model.open == nil || !w.cellAt(x, y).isWall() {
		return x, y
	}
	return w.model.Position(int(w.model.open[source.Below(len(w.model.open))]))
}

// wallFood marks a cell as a wall, so that finding one takes no second trip to memory. No refill ever reaches it.
const wallFood cellFood = math.MaxInt64 / 2

// aWall stands for any wall. Nothing changes it.
var aWall = cell{food: wallFood}

func (c *cell) isWall() bool { return c.food == wallFood }

func (w *World) buildWalls() {
	if w.model.open == nil {
		return
	}
	open := w.model.open
	for number := range w.cells {
		if len(open) > 0 && int(open[0]) == number {
			open = open[1:]
		} else {
			w.cells[number].food = wallFood
		}
	}
}

// aimWithinWalls is [Geometry.target] for the event in hand, in a dish with walls or closed edges.
// It returns nil if the target is out of sight.
func (w *World) aimWithinWalls(r *Rule) *cell {
	e, m := &w.last, &w.model
	source := random.New(e.Actor.targetSeed)
	x, y := int(e.Actor.X), int(e.Actor.Y)
	switch r.Place {
	case Four, Eight:
		direction := source.Below(4*int(r.Place)) & 7
		isBarred := m.barred[m.Number(x, y)].has(direction)
		x, y = x+neighbours[direction][0], y+neighbours[direction][1]
		switch {
		case isBarred:
			return w.miss(x, y)
		case m.Closed: // it cannot be over an edge
			e.Other.X, e.Other.Y = uint16(x), uint16(y)
			return &w.cells[m.Number(x, y)]
		}
		e.Other.X, e.Other.Y = wrapOnce(x, m.Columns), wrapOnce(y, m.Rows)
	case Anywhere:
		e.Other.X, e.Other.Y = w.randomOpenCell(&source)
	default:
		dx := source.Below(2*r.Reach+1) - r.Reach
		dy := source.Below(2*r.Reach+1) - r.Reach
		if !w.inSight(e.Actor.X, e.Actor.Y, dx, dy) {
			return w.miss(x+dx, y+dy)
		}
		e.Other.X, e.Other.Y = wrap(x+dx, m.Columns), wrap(y+dy, m.Rows)
	}
	return w.cellOf(&e.Other)
}

// miss notes a target that is out of sight in the event, unless it is beyond a closed edge. It returns nil.
func (w *World) miss(x, y int) *cell {
	if m := &w.model; !m.Closed || m.Contains(x, y) {
		w.last.Other.X, w.last.Other.Y = wrap(x, m.Columns), wrap(y, m.Rows)
	}
	return nil
}
