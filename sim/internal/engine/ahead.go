package engine

import (
	"petrilab/sim/internal/chain"
	"petrilab/sim/internal/prefetch"
)

// On a large dish, each bacterium and cell is a trip to main memory. This file starts
// those trips early. Nothing in it changes a run.

// These sizes are rough, and suit a core with a cache of 1 MB.
const (
	fewEntries  = 1 << 12 // their bacteria stay in the cache
	manyCells   = 1 << 14 // with a bacterium in each, they overflow it
	fewForTurns = 1 << 15 // cells and bacteria together; with so few, a turn gains only by fetching its actor
	largeDish   = 1 << 16 // cells and bacteria together, of which the cache misses most
)

// mostFetched is more entries than the chain usually brings to hand at once.
const mostFetched = 160

// lookahead is what the world fetches early.
type lookahead struct {
	atFronts bool   // see [World.fetchAround]
	around   [8]int // the cells that it fetched last
}

// planAhead chooses what is worth fetching, and returns the function to call with each batch of entries, or nil.
func (w *World) planAhead() func([]chain.Entry) {
	fewAct := len(w.model.rules) == 0 || w.chain.Len() < fewEntries
	w.ahead.atFronts = fewAct && len(w.cells) > manyCells
	switch {
	case fewAct || !prefetch.IsPossible:
		return nil
	case len(w.cells)+len(w.bacteria.slots) > largeDish:
		return w.fetchEverything
	}
	return w.fetchHomes
}

// fetchHomes fetches the entries' bacteria, by reading them, and then their cells.
func (w *World) fetchHomes(entries []chain.Entry) {
	var homes [mostFetched]uint32
	slots, columns := w.bacteria.slots, uint32(w.model.Columns)
	entries = entries[:min(len(entries), mostFetched)]
	for i, e := range entries {
		if s := e.Key & slotMask; s < key(len(slots)) { // a clock's key is no slot, but a wrong guess does no harm
			homes[i] = uint32(slots[s].Y)*columns + uint32(slots[s].X)
		}
	}
	prefetch.Each(w.cells, homes[:len(entries)])
}

// fetchEverything also fetches the cells that they will act on, and waits for as little as it can.
func (w *World) fetchEverything(entries []chain.Entry) {
	slots := w.bacteria.slots
	for _, e := range entries {
		if !isClock(e.Key) { // its key is no slot
			prefetch.Start(&slots[slotOf(e.Key)])
		}
	}
	for _, e := range entries {
		if isClock(e.Key) {
			continue
		}
		b := &slots[slotOf(e.Key)]
		prefetch.Start(w.cellOf(b))
		if r := w.rules[b.nextRule]; r.Place != Here {
			prefetch.Start(w.cellAt(w.model.target(b, r)))
		}
	}
}

// fetchTakers fetches one who is some way down the line for a turn, and the cells around one who is nearer the front.
func (w *World) fetchTakers() {
	const far, near = 6, 3
	line := w.turns.waiting
	if len(line) < far {
		return
	}
	later := slot(line[len(line)-far] & slotMask)
	prefetch.Start(w.bacteria.at(later))
	if len(w.cells)+len(w.bacteria.slots) <= fewForTurns {
		return
	}
	if w.model.columns > 0 {
		prefetch.Start(&w.rows[int(later)*w.model.columns])
	}
	b := w.bacteria.at(slot(line[len(line)-near] & slotMask))
	home := w.model.Number(int(b.X), int(b.Y))
	prefetch.Start(&w.cells[max(home-w.model.Columns, 0)])
	prefetch.Start(&w.cells[home])
	prefetch.Start(&w.cells[min(home+w.model.Columns, len(w.cells)-1)])
}

// fetchAround follows a conversion at a front, such as that of a fire, where the neighbours are likely to be next.
// A cell must arrive before its occupant can be found, so that waits for the next conversion.
func (w *World) fetchAround(b *Bacterium, r *Rule) {
	if r.Place != Four && r.Place != Eight {
		return
	}
	around := w.ahead.around[:4*r.Place]
	for _, number := range around {
		prefetch.Start(w.bacteria.at(w.cells[number].slots[0]))
	}
	w.model.listNeighbours(b.X, b.Y, &w.ahead.around)
	for _, number := range around {
		prefetch.Start(&w.cells[number])
	}
}

// fetchPlace guesses the cell of a starting bacterium that is some way ahead, from the random numbers to come.
func (w *World) fetchPlace() {
	const placements = 6 // ahead
	p := w.placement
	draws := 3 // its cell, its first rule and the time of that
	if isNever(w.model.species[p.species].every) || w.model.InRounds {
		draws = 1
	}
	open := len(p.open)
	if w.model.Capacity == 1 { // each placement fills a cell
		open = max(open-placements, 1)
	}
	source := w.random.After(placements * draws)
	prefetch.Start(&w.cells[p.cell(source.Below(open))])
}
