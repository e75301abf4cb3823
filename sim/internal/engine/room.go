package engine

// freeCell picks uniformly among the cells of a place that have room.
func (w *World) freeCell(x, y uint16, place Place, reach int) (freeX, freeY uint16, found bool) {
	if int64(w.bacteria.alive) >= int64(len(w.cells))*int64(w.model.Capacity) {
		return 0, 0, false
	}
	switch place {
	case Here:
		return x, y, !w.isFull(w.cellAt(x, y))
	case Four, Eight:
		return w.freeNeighbour(x, y, 4*int(place))
	case Anywhere:
		reach = len(w.cells)
	}
	return w.freeIn(w.model.boxAround(x, y, reach))
}

func (w *World) freeNeighbour(x, y uint16, among int) (freeX, freeY uint16, found bool) {
	var around [8]int
	w.model.listNeighbours(x, y, &around)
	free := around[:0]
	for _, number := range around[:among] {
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

// freeIn tries cells at random, which is quickest unless hardly any has room. After
// as many tries as there are cells, it counts. Either way the choice is uniform.
func (w *World) freeIn(b box) (x, y uint16, found bool) {
	for range b.cells() {
		w.workLeft--
		x, y = w.model.inBox(b, w.random.Below(b.cells()))
		if !w.isFull(w.cellAt(x, y)) {
			return x, y, true
		}
	}
	seen := 0
	for i := range b.cells() {
		if otherX, otherY := w.model.inBox(b, i); !w.isFull(w.cellAt(otherX, otherY)) {
			seen++
			if w.random.Below(seen) == 0 {
				x, y = otherX, otherY
			}
		}
	}
	return x, y, seen > 0
}
