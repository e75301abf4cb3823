package sim

import (
	"cmp"
	"slices"
)

// Bacterium is a living bacterium at one moment.
type Bacterium struct {
	ID      int64
	Species string
	X, Y    int
	Store   int // of food
}

func (w *World) portrait(b *bacterium) Bacterium {
	return Bacterium{ID: b.id(), Species: w.model.species[b.species].name, X: int(b.x), Y: int(b.y), Store: int(b.store)}
}

// Occupants returns up to limit of the bacteria in a cell, oldest first.
func (w *World) Occupants(x, y, limit int) []Bacterium {
	if side := w.model.side; x < 0 || y < 0 || x >= side || y >= side {
		return nil
	}
	var found []Bacterium
	occupants := w.occupants(w.cellAt(uint16(x), uint16(y)))
	for _, s := range occupants[:max(min(len(occupants), limit), 0)] {
		found = append(found, w.portrait(w.bacteria.at(s)))
	}
	slices.SortFunc(found, func(a, b Bacterium) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

func (w *World) withID(id int64) *bacterium {
	for b := range w.bacteria.all {
		if b.id() == id {
			return b
		}
	}
	return nil
}

// Pending returns up to limit of the events that are due, in order, some perhaps
// after TS. The first is the next to happen. Any other may yet be overtaken, or
// be lost with its bacterium. Under rounds timing, those after the first are the
// moves that begin the round's remaining turns.
func (w *World) Pending(limit int) []Event {
	var events []Event
	for e := range w.pending {
		if len(events) >= limit {
			break
		}
		e.TargetX, e.TargetY = e.X, e.Y
		events = append(events, e)
	}
	return events
}

func (w *World) pending(yield func(Event) bool) {
	if w.ending == Extinct || w.ending == Overgrown || w.Placing() && !w.pendingPlacements(yield) {
		return
	}
	if w.events == w.script.dueAfter && !yield(Event{Time: w.script.next().Time, Kind: Intervene, X: -1, Y: -1}) {
		return
	}
	due := func(time float64, k key, rule func(*bacterium) uint8) bool {
		if k == dishKey {
			return yield(Event{Time: time, Kind: Replenish, X: -1, Y: -1})
		}
		b := w.bacteria.find(k)
		if b == nil {
			return true
		}
		s := &w.model.species[b.species]
		return yield(Event{Time: time, Kind: w.model.rules[rule(b)].kind, ID: b.id(), Species: s.name, X: int(b.x), Y: int(b.y)})
	}
	drawn, first := func(b *bacterium) uint8 { return b.nextRule }, w.firstRule
	if !w.model.inRounds {
		for entry := range w.chain.Show() {
			if !due(entry.Time, entry.Key, drawn) {
				return
			}
		}
	} else if r := &w.rounds; r.actor != dishKey && due(r.time, r.actor, drawn) {
		for _, k := range r.queue[r.read:r.playing] {
			if !due(r.time, k, first) {
				return
			}
		}
	}
}

func (w *World) pendingPlacements(yield func(Event) bool) bool {
	id := w.events
	for i, s := range w.model.species {
		for range s.count - w.history.species[i].Count {
			id++
			if !yield(Event{Kind: Place, ID: id, Species: s.name, X: -1, Y: -1}) {
				return false
			}
		}
	}
	return true
}
