package sim

import "fmt"

// EventKind is what an event attempts.
type EventKind uint8

// The kinds of event. Starving is an outcome of Feed.
const (
	Place EventKind = iota
	Move
	Reproduce
	Fuse
	Feed
	Die
	Replenish
)

func (k EventKind) String() string {
	names := [...]string{"place", "move", "reproduce", "fuse", "feed", "die", "replenish"}
	if int(k) >= len(names) {
		return fmt.Sprintf("EventKind(%d)", uint8(k))
	}
	return names[k]
}

// Event is a processed event.
type Event struct {
	Time    float64
	Kind    EventKind
	ID      int64  // the bacterium, or 0 for the dish
	Species string // empty for the dish
	X, Y    int    // the cell in which it began, or -1 for the whole dish
	Outcome string // for people: "blocked: cell full", "ate B 17"
	Counts  []int  // each species after it
}

// happening is an event as the engine notes it, with no allocation.
type happening struct {
	who     bacterium // as it was before
	other   bacterium // its child, mate or prey; for a move, only the target cell
	kind    EventKind
	outcome outcome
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
)

var plainOutcomes = [...]string{
	placed:       "placed",
	stayed:       "stayed in its cell",
	cellFull:     "blocked: cell full",
	noPartner:    "blocked: no partner",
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
	cell := uint64(h.who.x)<<16 | uint64(h.who.y)
	return uint64(h.who.id())<<24 ^ uint64(h.other.id())<<5 ^ cell<<36 ^ uint64(h.outcome)
}

func (w *World) lastEvent() Event {
	h := &w.last
	e := Event{
		Time: w.now, Kind: h.kind, ID: h.who.id(), X: int(h.who.x), Y: int(h.who.y),
		Outcome: w.describe(h), Counts: w.Counts(),
	}
	if e.ID != 0 {
		e.Species = w.model.species[h.who.species].name
	}
	if h.outcome == refilledDish {
		e.X, e.Y = -1, -1
	}
	return e
}

func (w *World) describe(h *happening) string {
	withOther := func(verb string) string {
		return fmt.Sprintf("%s %s %d", verb, w.model.species[h.other.species].name, h.other.id())
	}
	switch h.outcome {
	case moved:
		return fmt.Sprintf("moved to (%d, %d)", h.other.x, h.other.y)
	case hadChild:
		return withOther("had child")
	case fused:
		return withOther("fused with")
	case atePrey:
		return withOther("ate")
	}
	return plainOutcomes[h.outcome]
}
