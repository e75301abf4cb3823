package engine

// Event is what has just happened.
type Event struct {
	Actor   Bacterium // as it was before; its ID is 0 for the dish
	Other   Bacterium // its child, mate or prey; without one, only the target cell
	Kind    Kind
	Outcome Outcome
	Made    uint8 // the species of a bacterium that took the place of others
}

// fingerprint leaves out slots, which are an accident of the implementation.
func (e *Event) fingerprint() uint64 {
	return e.Actor.key&^slotMask ^ e.Other.key>>slotBits<<5 ^ uint64(e.Actor.X)<<52 ^ uint64(e.Actor.Y)<<36 ^ uint64(e.Outcome)
}

// PastEvent is an event with what it takes to describe it later.
type PastEvent struct {
	Event
	Number   int64 // from 1
	Time     float64
	NewestID int64 // the highest ID after it
}

// Last returns the latest event. It is valid until the next one.
func (w *World) Last() *Event { return &w.last }

// Past returns a copy of the latest event, for keeping.
func (w *World) Past() PastEvent {
	return PastEvent{Event: w.last, Number: w.events, Time: w.lastTime, NewestID: w.NewestID()}
}

// NewestID returns the highest ID so far.
func (w *World) NewestID() int64 { return int64(w.bacteria.newestID) }
