package engine

import "petrilab/gridops/memory"

// placement puts down the starting bacteria, one event each, so that even ten
// million of them can be interrupted.
type placement struct {
	left    int
	species uint8
	// open lists the cells with room, so that the last free place is found as
	// quickly as the first. Entry i holds its cell's number XOR i, which lets
	// zeroed memory stand for the full list.
	open []uint32
}

// newPlacement returns nil if there is nothing to place.
func newPlacement(m *Model) *placement {
	total := 0
	for _, s := range m.species {
		total += s.count
	}
	if total == 0 {
		return nil
	}
	return &placement{left: total, open: memory.Make[uint32](m.Cells())}
}

func (p *placement) cell(i int) int { return int(p.open[i]) ^ i }

func (p *placement) close(i int) {
	last := len(p.open) - 1
	p.open[i] = uint32(p.cell(last) ^ i)
	p.open = p.open[:last]
}

func (w *World) placeNext() {
	p := w.placement
	for w.history.species[p.species].Count == w.model.species[p.species].count {
		p.species++
	}
	choice := w.random.Below(len(p.open))
	x, y := w.model.Position(p.cell(choice))
	b := w.spawn(p.species, x, y)
	w.history.species[p.species].place()
	w.last = Event{Kind: Placement, Outcome: Placed, Actor: *b}
	if w.isFull(w.cellOf(b)) {
		p.close(choice)
	}
	p.left--
	if p.left > 0 {
		return
	}
	w.placement = nil
	if w.model.InRounds {
		w.rounds.playing = len(w.rounds.queue)
		w.startNextTurn()
	}
}
