package sim

import (
	"cmp"
	"slices"

	"petrilab/sim/internal/engine"
)

// Bacterium is a living bacterium at one moment.
type Bacterium struct {
	ID      int64
	Species string
	X, Y    int
	Store   int // of food
}

func (w *World) bacteriumOf(b engine.Bacterium) Bacterium {
	return Bacterium{ID: b.ID(), Species: w.names[b.Species], X: int(b.X), Y: int(b.Y), Store: int(b.Store)}
}

// Occupants returns up to limit of the bacteria in a cell, oldest first.
func (w *World) Occupants(x, y, limit int) []Bacterium {
	if !w.engine.Geometry().Contains(x, y) {
		return nil
	}
	var found []Bacterium
	for _, b := range w.engine.Occupants(x, y, limit) {
		found = append(found, w.bacteriumOf(b))
	}
	slices.SortFunc(found, func(a, b Bacterium) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

// Pending returns up to limit of the events that are due, in order, some perhaps
// after TS. The first is the next to happen. Any other may yet be overtaken, or
// be lost with its bacterium. Under rounds timing, those after the first are the
// moves that begin the round's remaining turns.
func (w *World) Pending(limit int) []Event {
	var events []Event
	for due := range w.engine.Pending {
		if len(events) >= limit {
			break
		}
		e := Event{Time: due.Time, Kind: EventKind(due.Kind), ID: due.ID, X: due.X, Y: due.Y, TargetX: due.X, TargetY: due.Y}
		if due.ID != 0 {
			e.Species = w.names[due.Species]
		}
		events = append(events, e)
	}
	return events
}
