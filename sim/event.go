package sim

import (
	"strconv"
	"strings"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
)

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

// LastEvent returns the latest event, or the zero Event before the first.
func (w *World) LastEvent() Event {
	if w.Events() == 0 {
		return Event{}
	}
	past := w.engine.Past()
	return w.eventOf(&past, w.Counts())
}

func outcomeOf(e *engine.Event) rulekind.Outcome { return rulekind.Of(e.Kind).Outcome(e.Outcome) }

func (w *World) eventOf(past *engine.PastEvent, counts []int) Event {
	kind := rulekind.Of(past.Kind)
	outcome := kind.Outcome(past.Outcome)
	e := Event{
		Number:  past.Number,
		Time:    past.Time,
		Kind:    EventKind(past.Kind),
		ID:      past.Actor.ID(),
		X:       int(past.Actor.X),
		Y:       int(past.Actor.Y),
		OtherID: past.Other.ID(),
		Outcome: w.fillIn(outcome.Log, past, &past.Other),
		Counts:  counts,
	}
	if e.ID != 0 {
		e.Species = w.names[past.Actor.Species]
	}
	if e.Kind == Intervene {
		e.Outcome = w.script.numbered(past.Number).String()
	}
	if e.Kind == Intervene || past.Outcome == engine.RefilledDish {
		e.X, e.Y = -1, -1
	}
	e.TargetX, e.TargetY = e.X, e.Y
	if kind.IsRule() {
		e.TargetX, e.TargetY = int(past.Other.X), int(past.Other.Y)
	}
	if outcome.Makes {
		e.OtherID = past.NewestID
	}
	return e
}

// fillIn completes one of the texts of a [rulekind.Outcome].
func (w *World) fillIn(text string, past *engine.PastEvent, other *engine.Bacterium) string {
	before, rest, found := strings.Cut(text, "{")
	if !found {
		return text
	}
	blank, after, _ := strings.Cut(rest, "}")
	var filling string
	switch blank {
	case "actor":
		filling = w.label(past.Actor.Species, past.Actor.ID())
	case "other":
		filling = w.label(other.Species, other.ID())
	case "made":
		filling = w.label(past.Made, past.NewestID)
	case "cell":
		filling = "(" + strconv.Itoa(int(past.Other.X)) + ", " + strconv.Itoa(int(past.Other.Y)) + ")"
	case "time":
		filling = atTime(past.Time)
	}
	return before + filling + w.fillIn(after, past, other)
}

// label names a bacterium, as "B 17".
func (w *World) label(species uint8, id int64) string {
	return w.names[species] + " " + strconv.FormatInt(id, 10)
}
