package rulekind

import "petrilab/sim/internal/engine"

// Outcome words what came of an event. Its texts may hold {actor}, {other} and
// {made}, which name bacteria, {into} for a species, {substance}, and {cell} and {time}. The rest
// come from an [engine.Step]: {count}, {species}, {displacing}, {parameter} and {value}.
// In Fate, {other} is whichever of the two did not die.
type Outcome struct {
	Log    string // in the log of events
	Origin string // in the life of a bacterium that it created
	Fate   string // in the life of one that it ended
	// Makes means that it created a bacterium in place of the actor and any other.
	Makes bool
	// Changes means that it turned the actor or the other into another species.
	Changes bool
	// ForActor and ForOther say what it adds to in the life of each.
	ForActor, ForOther Counter
}

// Counter is a figure in the life of a bacterium.
type Counter int

// The counters.
const (
	Nothing Counter = iota
	Moves
	Children
	Meals
	MissedMeals
	Changes
)

// Outcome returns the words for one of the kind's outcomes.
func (k *Kind) Outcome(outcome engine.Outcome) Outcome {
	if own, ok := k.Outcomes[outcome]; ok {
		return own
	}
	return Outcome{Log: refusals[outcome]}
}
