package engine

import "slices"

// Trying cells at random is the quickest way to find one with room, unless hardly any has. A run
// in which that has proved too slow keeps lists of the cells with room from then on.
type vacancies struct {
	overspent int64 // the tries beyond those allowed for each search
	lists     []vacancyList
}

// Together these allow for filling the largest dish to its last cell, and for any search of one that is 99.5% full.
const (
	triesPerSearch = 256
	triesPerCell   = 32
)

// A vacancyList has every cell of a region that has room. One that has filled up stays on it until it is next picked.
type vacancyList struct {
	region   *Formula // nil for the whole dish
	cells    []uint32
	unlisted []bool // for each cell of the dish: it is in the region, and not on the list
}

// freeInRegion picks uniformly among a region's cells that have room. The region is nil for the whole dish.
func (w *World) freeInRegion(region *Formula, cells int, position func(index int) (x, y uint16)) (x, y uint16, found bool) {
	if w.vacancies.overspent > triesPerCell*int64(len(w.cells)) {
		return w.pickVacancy(w.vacanciesOf(region, cells, position))
	}
	before := w.workLeft // each try takes one from it
	x, y, found = w.freeAmong(cells, position, nil)
	w.vacancies.overspent += before - w.workLeft - triesPerSearch
	return x, y, found
}

func (w *World) vacanciesOf(region *Formula, cells int, position func(index int) (x, y uint16)) *vacancyList {
	v := &w.vacancies
	if i := slices.IndexFunc(v.lists, func(l vacancyList) bool { return l.region == region }); i >= 0 {
		return &v.lists[i]
	}
	list := vacancyList{region: region, unlisted: make([]bool, len(w.cells))}
	for i := range cells {
		x, y := position(i)
		number := w.model.Number(int(x), int(y))
		if w.hasRoom(&w.cells[number]) {
			list.cells = append(list.cells, uint32(number))
		} else {
			list.unlisted[number] = true
		}
	}
	w.workLeft -= int64(cells)
	v.lists = append(v.lists, list)
	return &v.lists[len(v.lists)-1]
}

func (w *World) pickVacancy(l *vacancyList) (x, y uint16, found bool) {
	for len(l.cells) > 0 {
		i, last := w.random.Below(len(l.cells)), len(l.cells)-1
		number := l.cells[i]
		if w.hasRoom(&w.cells[number]) {
			x, y = w.model.Position(int(number))
			return x, y, true
		}
		l.unlisted[number] = true
		l.cells[i] = l.cells[last]
		l.cells = l.cells[:last]
	}
	return 0, 0, false
}

// note follows a bacterium's leaving the cell with a number.
func (v *vacancies) note(number int) {
	for i := range v.lists {
		if l := &v.lists[i]; l.unlisted[number] {
			l.unlisted[number] = false
			l.cells = append(l.cells, uint32(number))
		}
	}
}

func (v vacancies) clone() vacancies {
	v.lists = slices.Clone(v.lists)
	for i := range v.lists {
		l := &v.lists[i]
		l.cells, l.unlisted = slices.Clone(l.cells), slices.Clone(l.unlisted)
	}
	return v
}

func (v *vacancies) bytes() (total int) {
	for _, l := range v.lists {
		total += 4*len(l.cells) + len(l.unlisted)
	}
	return total
}
