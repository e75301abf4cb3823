package engine

func (w *World) hasRoom(c *cell) bool { return !c.isWall() && !w.isFull(c) }

// freeCell picks uniformly among the cells of a place that have room.
func (w *World) freeCell(x, y uint16, place Place, reach int) (freeX, freeY uint16, found bool) {
	if int64(w.bacteria.alive) >= int64(w.model.OpenCells())*int64(w.model.Capacity) {
		return 0, 0, false
	}
	switch {
	case place == Here:
		return x, y, !w.isFull(w.cellAt(x, y))
	case place == Four || place == Eight:
		return w.freeNeighbour(x, y, 4*int(place))
	case place == Anywhere && w.model.open != nil:
		return w.freeInList(w.model.open)
	case place == Anywhere:
		reach = len(w.cells)
	}
	b := w.model.boxAround(x, y, reach)
	return w.freeAmong(b.cells(), func(i int) (x, y uint16) { return w.model.inBox(b, i) })
}

func (w *World) freeNeighbour(x, y uint16, among int) (freeX, freeY uint16, found bool) {
	var around [8]int
	free := around[:0]
	for _, number := range w.model.neighboursOf(x, y, among, &around) {
		if w.hasRoom(&w.cells[number]) {
			free = append(free, number)
		}
	}
	if len(free) == 0 {
		return 0, 0, false
	}
	freeX, freeY = w.model.Position(free[w.random.Below(len(free))])
	return freeX, freeY, true
}

func (w *World) freeInList(numbers []uint32) (x, y uint16, found bool) {
	return w.freeAmong(len(numbers), func(i int) (x, y uint16) { return w.model.Position(int(numbers[i])) })
}

// freeAmong tries some cells at random, which is quickest unless hardly any has room. After
// as many tries as there are cells, it counts. Either way the choice is uniform.
func (w *World) freeAmong(cells int, position func(index int) (x, y uint16)) (x, y uint16, found bool) {
	for range cells {
		w.workLeft--
		x, y = position(w.random.Below(cells))
		if w.hasRoom(w.cellAt(x, y)) {
			return x, y, true
		}
	}
	seen := 0
	for i := range cells {
		if otherX, otherY := position(i); w.hasRoom(w.cellAt(otherX, otherY)) {
			seen++
			if w.random.Below(seen) == 0 {
				x, y = otherX, otherY
			}
		}
	}
	return x, y, seen > 0
}
