package sim

import (
	"fmt"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
)

// Life is what has become of one bacterium so far.
type Life struct {
	// Bacterium is how it stands. Once it is dead, only ID and Species are set.
	Bacterium
	Origin  string  // "Born at t = 1.2 to B 17", or empty if it is yet to be born
	Fate    string  // "Eaten at t = 3 by A 4", or empty while it lives
	Parents []int64 // one for a birth, two for a fusion

	Moves, Children int64
	Meals           int64 // of food or prey
	MissedMeals     int64 // for which it drew on its store

	Changes    int64  // of species
	LastChange string // "Turned from S into I at t = 2", or empty
}

// Life tells the story of the bacterium that the log's filter names. The log
// must be [Log.Whole], and filter by nothing else.
func (l *Log) Life() Life {
	life := l.story.Life
	life.ID = l.filter.ID
	if life.Origin != "" && life.Fate == "" {
		if b, alive := l.world.engine.Current(l.story.subject); alive {
			life.Bacterium = l.world.bacteriumOf(b)
		}
	}
	return life
}

type story struct {
	Life
	subject engine.Bacterium // as it was born
}

// begin takes the event that created the bacterium with an ID.
func (s *story) begin(w *World, past *engine.PastEvent, id int64) {
	steps := stepsOf(past)
	step := &steps[slices.IndexFunc(steps, func(step engine.Step) bool { return step.NewestID >= id })]
	outcome := outcomeOf(&step.Event)
	s.Origin = w.fillIn(outcome.Origin, blanks{step: step, other: &step.Other, time: past.Time})
	if parent := step.Actor.ID(); parent != 0 && parent != id {
		s.Parents = append(s.Parents, parent)
	}
	if outcome.Makes {
		s.Parents = append(s.Parents, step.Other.ID())
	}
	var alive bool
	s.subject, alive = w.engine.WithID(id)
	if alive {
		s.Species = w.names[s.subject.Species]
	} else {
		s.Fate = "Gone again within the same event"
	}
}

// add takes a later event that involved the bacterium with an ID.
func (s *story) add(w *World, past *engine.PastEvent, id int64) {
	wasTakenAway := slices.Contains(w.engine.Gone(), id)
	steps := stepsOf(past)
	var fate string
	for i := range steps {
		step := &steps[i]
		outcome := outcomeOf(&step.Event)
		counter, other := outcome.ForOther, &step.Actor
		if step.Actor.ID() == id {
			counter, other = outcome.ForActor, &step.Other
		}
		if names(&step.Event, id) {
			s.count(w, counter, step, past.Time)
		}
		tookAway := step.Displaced > 0 || step.Outcome == engine.Departed
		if wasTakenAway == tookAway && (wasTakenAway || names(&step.Event, id) || past.Kind == engine.Intervene) {
			fate = w.fillIn(outcome.Fate, blanks{step: step, other: other, time: past.Time})
		}
	}
	if _, alive := w.engine.Current(s.subject); !alive {
		s.Fate = fate
	}
}

func (s *story) count(w *World, counter rulekind.Counter, step *engine.Step, time float64) {
	switch counter {
	case rulekind.Moves:
		s.Moves++
	case rulekind.Children:
		s.Children += step.Count
	case rulekind.Meals:
		s.Meals++
	case rulekind.MissedMeals:
		s.MissedMeals++
	case rulekind.Changes:
		if into := w.names[step.Made]; into != s.Species {
			s.Changes++
			s.LastChange = fmt.Sprintf("Turned from %s into %s at %s", s.Species, into, atTime(time))
			s.Species = into
		}
	}
}
