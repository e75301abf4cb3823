package engine

import "petrilab/gridops/util/memory"

// This file has the one answer to "can it reach that cell?". A cell is in sight if the line
// between the two centres crosses no wall or closed edge, and passes between no two walls that touch.

// directions has bit i set for the step neighbours[i].
type directions uint8

func (d directions) has(direction int) bool { return d>>(direction&7)&1 != 0 }

// directionOf finds a step in neighbours, by its row and then its column, each from −1.
var directionOf = [3][3]int{{7, 3, 5}, {1, -1, 0}, {6, 2, 4}}

// hasBounds reports whether anything can be in the way.
func (m *Model) hasBounds() bool { return m.barred != nil }

// barredAt returns the steps that cannot be taken from a cell.
func (m *Model) barredAt(x, y uint16) directions {
	if m.barred == nil {
		return 0
	}
	return m.barred[m.Number(int(x), int(y))]
}

// findBarredSteps looks only around walls and along the edges, as the rest of a dish is clear.
func (m *Model) findBarredSteps() {
	m.barred = memory.Make[directions](m.Cells())
	if m.Closed {
		for x := range m.Columns {
			m.barStepsOverEdges(x, 0)
			m.barStepsOverEdges(x, m.Rows-1)
		}
		for y := range m.Rows {
			m.barStepsOverEdges(0, y)
			m.barStepsOverEdges(m.Columns-1, y)
		}
	}
	if m.open == nil {
		return
	}
	for y := range m.Rows {
		for x := range m.Columns {
			if m.At(x, y) == Wall {
				m.barStepsAround(x, y)
			}
		}
	}
}

func (m *Model) barStepsOverEdges(x, y int) {
	for direction, step := range neighbours {
		if !m.Contains(x+step[0], y+step[1]) {
			m.barred[m.Number(x, y)] |= 1 << direction
		}
	}
}

// barStepsAround bars the steps onto a wall, and those that would slip between it and another.
// Where the edges are closed, whatever it bars across one is barred already.
func (m *Model) barStepsAround(wallX, wallY int) {
	bar := func(x, y, dx, dy int) {
		from := m.Number(int(wrapOnce(x, m.Columns)), int(wrapOnce(y, m.Rows)))
		m.barred[from] |= 1 << directionOf[dy+1][dx+1]
	}
	for _, step := range neighbours {
		dx, dy := step[0], step[1]
		bar(wallX-dx, wallY-dy, dx, dy)
		if dx != 0 && dy != 0 && m.isWallAround(wallX+dx, wallY+dy) {
			bar(wallX+dx, wallY, -dx, dy)
		}
	}
}

// isWallAround is for a position that may be one cell over an edge.
func (g *Geometry) isWallAround(x, y int) bool {
	if g.Closed && !g.Contains(x, y) {
		return false
	}
	return g.At(int(wrapOnce(x, g.Columns)), int(wrapOnce(y, g.Rows))) == Wall
}

// HasDiagonalGap reports whether two open cells touch at a corner, between two walls.
func (g *Geometry) HasDiagonalGap() bool {
	for x, y := range g.OpenPositions {
		for _, dx := range [...]int{-1, 1} {
			if g.isWallAround(x+dx, y) && g.isWallAround(x, y+1) && !g.isWallAround(x+dx, y+1) {
				return true
			}
		}
	}
	return false
}

// inSight reports whether the cell at an offset can be reached. It takes the steps from each
// cell that the line passes through to the next, which are diagonal where it meets a corner.
func (w *World) inSight(x, y uint16, dx, dy int) bool {
	m := &w.model
	if m.Closed && !m.Contains(int(x)+dx, int(y)+dy) {
		return false
	}
	if m.open == nil {
		return true
	}
	across, signX := sizeAndSign(dx % m.Columns) // a line never goes the whole way round the dish
	down, signY := sizeAndSign(dy % m.Rows)
	w.workLeft -= int64(across+down) / stepsPerEvent
	for i, j := 0, 0; i < across || j < down; {
		// The line leaves cell (i, j) by a side at (i + ½) / across of its length, and by the top or bottom at (j + ½) / down.
		bySide, byEnd := (2*i+1)*down, (2*j+1)*across
		stepX, stepY := 0, 0
		if bySide <= byEnd {
			i, stepX = i+1, signX
		}
		if byEnd <= bySide {
			j, stepY = j+1, signY
		}
		if m.barredAt(x, y).has(directionOf[stepY+1][stepX+1]) {
			return false
		}
		x, y = wrapOnce(int(x)+stepX, m.Columns), wrapOnce(int(y)+stepY, m.Rows)
	}
	return true
}

// stepsPerEvent is how many steps along a line take the time of an event.
const stepsPerEvent = 8

func sizeAndSign(n int) (size, sign int) {
	if n < 0 {
		return -n, -1
	}
	return n, 1
}

// inSightWithin reports whether a cell of a box can be reached. Where the edges wrap, any way round will do that is within reach.
func (w *World) inSightWithin(x, y, toX, toY uint16, reach int) bool {
	if w.model.open == nil {
		return true
	}
	dx, dy := int(toX)-int(x), int(toY)-int(y)
	for _, dx := range bothWays(dx, w.model.Columns) {
		for _, dy := range bothWays(dy, w.model.Rows) {
			if max(dx, -dx, dy, -dy) <= reach && w.inSight(x, y, dx, dy) {
				return true
			}
		}
	}
	return false
}

// bothWays returns an offset, and the one that leads to the same cell over the edge.
func bothWays(offset, size int) [2]int {
	_, sign := sizeAndSign(offset)
	return [2]int{offset, offset - sign*size}
}

// leaveOut takes the cells that lie in these directions out of a list that [Geometry.listNeighbours] made.
func (d directions) leaveOut(numbers []int) []int {
	if d == 0 {
		return numbers
	}
	kept := numbers[:0]
	for direction, number := range numbers {
		if !d.has(direction) {
			kept = append(kept, number)
		}
	}
	return kept
}
