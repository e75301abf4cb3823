// Package reference compares the engine with a plain simulator, which is written from
// docs/rules.md and docs/dish.md. This file has that simulator, and imports nothing of Petrilab.
package reference

import (
	"image"
	"math/rand/v2"
	"slices"
)

type model struct {
	rows     []string // # is a wall, and a is a zone
	closed   bool
	capacity int
	species  []species
}

type species struct {
	count     int
	fillsZone bool
	theRest   bool
	rules     []rule
}

type rule struct {
	do    string
	rate  float64
	where string
	reach int
	free  bool
	other int // its prey, or what it becomes
	// If counts is set, the chance is a third for each of the counted species in that place, up to 1.
	counts  string
	counted int
}

type individual struct {
	species int
	at      image.Point
}

type dish struct {
	*model
	random *rand.Rand
	alive  []*individual
}

func (m *model) bounds() image.Rectangle { return image.Rect(0, 0, len(m.rows[0]), len(m.rows)) }

func (m *model) isWall(p image.Point) bool {
	if m.closed && !p.In(m.bounds()) {
		return true
	}
	p = p.Mod(m.bounds())
	return m.rows[p.Y][p.X] == '#'
}

func (m *model) openCells() (cells []image.Point) {
	for y, row := range m.rows {
		for x := range row {
			if !m.isWall(image.Pt(x, y)) {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// sees looks at evenly spaced points of a line, close enough together to land in each cell and on each corner.
func (m *model) sees(from, offset image.Point) bool {
	if !m.closed {
		offset = image.Pt(offset.X%m.bounds().Dx(), offset.Y%m.bounds().Dy())
	}
	points := 4 * max(offset.X, -offset.X, 1) * max(offset.Y, -offset.Y, 1)
	const shift = 100 // keeps every coordinate above 0
	for i := range points + 1 {
		x := (from.X+shift)*points + points/2 + offset.X*i
		y := (from.Y+shift)*points + points/2 + offset.Y*i
		cell := image.Pt(x/points-shift, y/points-shift)
		switch onSide, onTop := x%points == 0, y%points == 0; {
		case onSide && onTop:
			beside, other := cell.Sub(image.Pt(1, 0)), cell.Sub(image.Pt(0, 1))
			if offset.X*offset.Y < 0 {
				beside, other = cell, cell.Sub(image.Pt(1, 1))
			}
			if m.isWall(beside) && m.isWall(other) {
				return false
			}
		case !onSide && !onTop && m.isWall(cell):
			return false
		}
	}
	return true
}

func offsetsOf(where string, reach int) (offsets []image.Point) {
	if where == "four" || where == "eight" {
		reach = 1
	}
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			isOwn, isCorner := x == 0 && y == 0, x != 0 && y != 0
			if where == "four" && (isOwn || isCorner) || where == "eight" && isOwn {
				continue
			}
			offsets = append(offsets, image.Pt(x, y))
		}
	}
	return offsets
}

// reachable returns the cell at each offset that is in sight.
func (m *model) reachable(from image.Point, offsets []image.Point) (cells []image.Point) {
	for _, offset := range offsets {
		if m.sees(from, offset) {
			cells = append(cells, from.Add(offset).Mod(m.bounds()))
		}
	}
	return cells
}

func eachOnce(cells []image.Point) (once []image.Point) {
	for _, cell := range cells {
		if !slices.Contains(once, cell) {
			once = append(once, cell)
		}
	}
	return once
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func (d *dish) in(cell image.Point, species int, except *individual) (found []*individual) {
	for _, each := range d.alive {
		if each.at == cell && each.species == species && each != except {
			found = append(found, each)
		}
	}
	return found
}

func (d *dish) isFull(cell image.Point) bool {
	count := 0
	for _, each := range d.alive {
		if each.at == cell {
			count++
		}
	}
	return count >= d.capacity
}

func (d *dish) withRoom(cells []image.Point) []image.Point { return slices.DeleteFunc(cells, d.isFull) }

func (d *dish) add(species int, at image.Point) { d.alive = append(d.alive, &individual{species, at}) }

func (d *dish) remove(dead *individual) {
	d.alive = slices.DeleteFunc(d.alive, func(each *individual) bool { return each == dead })
}

func (d *dish) place() {
	for i, s := range d.species {
		for _, cell := range d.withRoom(d.openCells()) {
			if s.fillsZone && d.rows[cell.Y][cell.X] == 'a' {
				d.add(i, cell)
			}
		}
	}
	for i, s := range d.species {
		for range s.count {
			d.add(i, pick(d.random, d.withRoom(d.openCells())))
		}
	}
	for i, s := range d.species {
		for _, cell := range d.openCells() {
			for s.theRest && !d.isFull(cell) {
				d.add(i, cell)
			}
		}
	}
}

// run is Gillespie's direct method.
func (d *dish) run(until float64) {
	for time := 0.0; ; {
		total := 0.0
		for _, each := range d.alive {
			for _, r := range d.species[each.species].rules {
				total += r.rate
			}
		}
		if time += d.random.ExpFloat64() / total; time > until {
			return
		}
		d.actAt(d.random.Float64() * total)
	}
}

// actAt does the rule that is so far along all the rates.
func (d *dish) actAt(position float64) {
	for _, each := range d.alive {
		for _, r := range d.species[each.species].rules {
			if position -= r.rate; position < 0 {
				d.act(each, r)
				return
			}
		}
	}
}

func (d *dish) target(from image.Point, r rule) (cell image.Point, ok bool) {
	offsets := offsetsOf(r.where, r.reach)
	var cells []image.Point
	switch {
	case r.where == "anywhere":
		cells = d.openCells()
	case !r.free:
		cells = d.reachable(from, []image.Point{pick(d.random, offsets)})
	case r.where == "box":
		cells = eachOnce(d.reachable(from, offsets))
	default:
		cells = d.reachable(from, offsets)
	}
	if r.free {
		cells = d.withRoom(cells)
	}
	if len(cells) == 0 {
		return cell, false
	}
	return pick(d.random, cells), true
}

func (d *dish) chance(actor *individual, target image.Point, r rule) float64 {
	var cells []image.Point
	switch r.counts {
	case "":
		return 1
	case "here":
		cells = append(cells, actor.at)
	case "there":
		cells = append(cells, target)
	default:
		cells = eachOnce(d.reachable(actor.at, offsetsOf(r.counts, 0)))
		cells = slices.DeleteFunc(cells, func(cell image.Point) bool { return cell == actor.at })
	}
	count := 0
	for _, cell := range cells {
		count += len(d.in(cell, r.counted, actor))
	}
	return float64(count) / 3
}

func (d *dish) act(actor *individual, r rule) {
	target, ok := d.target(actor.at, r)
	if !ok || d.random.Float64() >= d.chance(actor, target, r) {
		return
	}
	prey := d.in(target, r.other, actor)
	switch {
	case r.do == "move" && !d.isFull(target):
		actor.at = target
	case r.do == "reproduce" && !d.isFull(target):
		d.add(actor.species, target)
	case r.do == "kill" && prey != nil:
		d.remove(pick(d.random, prey))
	case r.do == "convert" && prey != nil:
		pick(d.random, prey).species = actor.species
	case r.do == "become":
		actor.species = r.other
	case r.do == "die":
		d.remove(actor)
	}
}
