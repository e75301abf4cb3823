package sim

import (
	"fmt"
	"strconv"
)

// EventKind is what an event attempts.
type EventKind uint8

// The kinds of event. Starving is an outcome of Feed.
const (
	Place EventKind = iota
	Move
	Reproduce
	Fuse
	Feed
	Kill
	Die
	Replenish
	Intervene
)

var kindNames = []string{"place", "move", "reproduce", "fuse", "feed", "kill", "die", "replenish", "intervene"}

func (k EventKind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("EventKind(%d)", uint8(k))
	}
	return kindNames[k]
}

// Event is a processed event, or a pending one, which has no outcome yet.
type Event struct {
	Number  int64 // from 1
	Time    float64
	Kind    EventKind
	ID      int64  // the bacterium, or 0 for the dish
	Species string // empty for the dish
	X, Y    int    // the cell in which it began, or -1 for the whole dish
	// TargetX and TargetY are the cell that it acted on, which is often the same.
	TargetX, TargetY int
	OtherID          int64  // its child, its prey, whom it swapped with, or what it fused into; else 0
	Outcome          string // for people: "blocked: cell full", "ate B 17"
	Counts           []int  // each species after it
}

// happening is an event as the engine notes it, with no allocation.
type happening struct {
	who     bacterium // as it was before
	other   bacterium // its child, mate or prey; without one, only the target cell
	kind    EventKind
	outcome outcome
	into    uint8 // the species that a fusion made
}

// A note is a happening with what it takes to describe it later.
type note struct {
	happening
	number int64
	time   float64
	newest int64 // the highest ID after it
}

func (w *World) lastNote() note {
	return note{happening: w.last, number: w.events, time: w.lastTime, newest: int64(w.bacteria.newestID)}
}

type outcome uint8

const (
	placed outcome = iota
	moved
	stayed
	cellFull
	noPartner
	overLimit
	hadChild
	fused
	ateFood
	atePrey
	ateStore
	starved
	died
	refilledDish
	refilledCell
	foodFull
	intervened
	swapped
	killed
	noPrey
)

var plainOutcomes = [...]string{
	placed:       "placed",
	stayed:       "stayed in its cell",
	cellFull:     "blocked: cell full",
	noPartner:    "blocked: no partner",
	noPrey:       "blocked: no prey",
	overLimit:    "blocked: population limit",
	ateFood:      "ate food",
	ateStore:     "ate from its store",
	starved:      "starved",
	died:         "died",
	refilledDish: "food added to every cell",
	refilledCell: "food added",
	foodFull:     "blocked: food at its limit",
}

// fingerprint leaves out slots, which are an accident of the implementation.
func (h *happening) fingerprint() uint64 {
	return h.who.key&^slotMask ^ h.other.key>>slotBits<<5 ^ uint64(h.who.x)<<52 ^ uint64(h.who.y)<<36 ^ uint64(h.outcome)
}

// LastEvent returns the latest event, or the zero Event before the first.
func (w *World) LastEvent() Event {
	if w.events == 0 {
		return Event{}
	}
	n := w.lastNote()
	return w.eventOf(&n, w.Counts())
}

func (w *World) eventOf(n *note, counts []int) Event {
	e := Event{
		Number: n.number, Time: n.time, Kind: n.kind, ID: n.who.id(), X: int(n.who.x), Y: int(n.who.y),
		OtherID: n.other.id(), Outcome: w.describe(n), Counts: counts,
	}
	if e.ID != 0 {
		e.Species = w.model.species[n.who.species].name
	}
	if n.outcome == refilledDish || n.kind == Intervene {
		e.X, e.Y = -1, -1
	}
	e.TargetX, e.TargetY = e.X, e.Y
	if n.kind >= Move && n.kind <= Kill {
		e.TargetX, e.TargetY = int(n.other.x), int(n.other.y)
	}
	if n.outcome == fused {
		e.OtherID = n.newest
	}
	return e
}

// label names a bacterium, as "B 17".
func (w *World) label(species uint8, id int64) string {
	return w.model.species[species].name + " " + strconv.FormatInt(id, 10)
}

func (w *World) describe(n *note) string {
	other := func() string { return w.label(n.other.species, n.other.id()) }
	switch n.outcome {
	case moved:
		return fmt.Sprintf("moved to (%d, %d)", n.other.x, n.other.y)
	case hadChild:
		return "had child " + other()
	case fused:
		return "fused with " + other() + " into " + w.label(n.into, n.newest)
	case atePrey:
		return "ate " + other()
	case killed:
		return "killed " + other()
	case swapped:
		return "swapped places with " + other()
	case intervened:
		return w.script.numbered(n.number).String()
	}
	return plainOutcomes[n.outcome]
}
