package engine

func (w *World) hasRoom(c *cell) bool { return !c.isWall() && !w.isFull(c) }

// places returns how many bacteria the dish holds.
func (m *Model) places() int64 { return int64(m.OpenCells()) * int64(m.Capacity) }

// freeCell picks uniformly among the cells of a place that have room and can be reached.
func (w *World) freeCell(x, y uint16, place Place, reach int) (freeX, freeY uint16, found bool) {
	if int64(w.bacteria.alive) >= w.model.places() {
		return 0, 0, false
	}
	switch {
	case place == Here:
		return x, y, !w.isFull(w.cellAt(x, y))
	case place == Four || place == Eight:
		return w.freeNeighbour(x, y, 4*int(place))
	case place == Anywhere && w.model.open != nil:
		return w.freeInList(nil, w.model.open)
	case place == Anywhere:
		reach = len(w.cells)
	}
	b := w.model.boxAround(x, y, reach)
	position := func(i int) (x, y uint16) { return w.model.inBox(b, i) }
	if b.cells() == len(w.cells) && w.model.open == nil {
		return w.freeInRegion(nil, b.cells(), position)
	}
	return w.freeAmong(b.cells(), position, func(toX, toY uint16) bool { return w.inSightWithin(x, y, toX, toY, reach) })
}

func (w *World) freeNeighbour(x, y uint16, among int) (freeX, freeY uint16, found bool) {
	var around [8]int
	w.model.listNeighbours(x, y, &around)
	free := around[:0]
	for _, number := range w.model.barredAt(x, y).leaveOut(around[:among]) {
		if !w.isFull(&w.cells[number]) {
			free = append(free, number)
		}
	}
	if len(free) == 0 {
		return 0, 0, false
	}
	freeX, freeY = w.model.Position(free[w.random.Below(len(free))])
	return freeX, freeY, true
}

func (w *World) freeInList(region *Formula, numbers []uint32) (x, y uint16, found bool) {
	return w.freeInRegion(region, len(numbers), func(i int) (x, y uint16) { return w.model.Position(int(numbers[i])) })
}

// freeAmong tries some cells at random. After as many tries as there are cells, it counts.
// Either way the choice is uniform. If canReach is nil, every cell can be reached.
func (w *World) freeAmong(cells int, position func(index int) (x, y uint16), canReach func(x, y uint16) bool) (x, y uint16, found bool) {
	isFree := func(x, y uint16) bool { return w.hasRoom(w.cellAt(x, y)) && (canReach == nil || canReach(x, y)) }
	for range cells {
		w.workLeft--
		x, y = position(w.random.Below(cells))
		if isFree(x, y) {
			return x, y, true
		}
	}
	seen := 0
	for i := range cells {
		if otherX, otherY := position(i); isFree(otherX, otherY) {
			seen++
			if w.random.Below(seen) == 0 {
				x, y = otherX, otherY
			}
		}
	}
	return x, y, seen > 0
}
