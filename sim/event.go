package sim

import (
	"cmp"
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
	OtherID          int64  // its child, its prey, whom it swapped with or converted, or what it fused into; else 0
	Outcome          string // for people: "blocked: cell full", "ate B 17"
	Counts           []int  // each species after it
}

// LastEvent returns the latest event, or the zero Event before the first.
func (w *World) LastEvent() Event {
	if w.Events() == 0 {
		return Event{}
	}
	var past engine.PastEvent
	w.engine.Keep(&past)
	return w.eventOf(&past, w.Counts())
}

func outcomeOf(e *engine.Event) rulekind.Outcome { return rulekind.Of(e.Kind).Outcome(e.Outcome) }

// stepsOf gives even a simple event one step.
func stepsOf(past *engine.PastEvent) []engine.Step {
	if len(past.Steps) > 0 {
		return past.Steps
	}
	return []engine.Step{{Event: past.Event, NewestID: past.NewestID, Count: 1}}
}

func (w *World) eventOf(past *engine.PastEvent, counts []int) Event {
	kind, steps := rulekind.Of(past.Kind), stepsOf(past)
	e := Event{
		Number:  past.Number,
		Time:    past.Time,
		Kind:    EventKind(past.Kind),
		ID:      past.Actor.ID(),
		X:       int(past.Actor.X),
		Y:       int(past.Actor.Y),
		OtherID: past.Other.ID(),
		Outcome: w.sayOutcome(steps),
		Counts:  counts,
	}
	if e.ID != 0 {
		e.Species = w.names[past.Actor.Species]
	}
	if e.Kind == Intervene {
		e.Outcome = w.script.numbered(past.Number).String()
	}
	if e.Kind == Intervene || kind.OfDish || past.Outcome == engine.RefilledDish {
		e.X, e.Y = -1, -1
	}
	e.TargetX, e.TargetY = e.X, e.Y
	if kind.IsRule() {
		e.TargetX, e.TargetY = int(past.Other.X), int(past.Other.Y)
	}
	if kind.Outcome(past.Outcome).Makes {
		e.OtherID = steps[0].NewestID
	}
	return e
}

func (w *World) sayOutcome(steps []engine.Step) (text string) {
	for i := range steps {
		step := &steps[i]
		said := w.fillIn(outcomeOf(&step.Event).Log, blanks{step: step, other: &step.Other})
		switch {
		case i == 0:
			text = said
		case step.Outcome.Succeeded():
			text += ", then " + said
		default:
			text += ", then did not " + EventKind(step.Kind).String() + " (" + said + ")"
		}
	}
	return text
}

// blanks are what the texts of a [rulekind.Outcome] are completed from.
type blanks struct {
	step  *engine.Step
	other *engine.Bacterium
	time  float64
}

func (w *World) fillIn(text string, b blanks) string {
	before, rest, found := strings.Cut(text, "{")
	if !found {
		return text
	}
	blank, after, _ := strings.Cut(rest, "}")
	return before + w.filling(blank, b) + w.fillIn(after, b)
}

func (w *World) filling(blank string, b blanks) string {
	switch step := b.step; blank {
	case "actor":
		return w.label(step.Actor.Species, step.Actor.ID())
	case "other":
		return w.label(b.other.Species, b.other.ID())
	case "made":
		return w.label(step.Made, step.NewestID)
	case "into":
		return w.names[step.Made]
	case "substance":
		return w.substances[step.Made]
	case "cell":
		return "(" + strconv.Itoa(int(step.Other.X)) + ", " + strconv.Itoa(int(step.Other.Y)) + ")"
	case "time":
		return atTime(b.time)
	case "count":
		return strconv.FormatInt(step.Count, 10)
	case "species":
		return w.sayNames(step.Species)
	case "parameter":
		return w.changeable[step.Parameter]
	case "value":
		return Parameter{domain: anyValue}.format(step.Value)
	case "displacing":
		if step.Displaced > 0 {
			return ", displacing " + strconv.FormatInt(step.Displaced, 10)
		}
	}
	return ""
}

func (w *World) sayNames(species engine.SpeciesSet) string {
	var names []string
	for i, name := range w.names {
		if species.Has(uint8(i)) {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, " and "), "bacteria")
}

// label names a bacterium, as "B 17".
func (w *World) label(species uint8, id int64) string {
	return w.names[species] + " " + strconv.FormatInt(id, 10)
}
