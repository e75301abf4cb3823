package sim

import (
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
	outcome := outcomeOf(&past.Event)
	s.subject, _ = w.engine.WithID(id)
	s.Species = w.names[s.subject.Species]
	s.Origin = w.fillIn(outcome.Origin, past, &past.Other)
	for _, parent := range []int64{past.Actor.ID(), past.Other.ID()} {
		if parent != 0 && parent != id {
			s.Parents = append(s.Parents, parent)
		}
	}
}

// add takes a later event that involved the bacterium with an ID.
func (s *story) add(w *World, past *engine.PastEvent, id int64) {
	outcome := outcomeOf(&past.Event)
	counter, other := outcome.ForOther, &past.Actor
	if past.Actor.ID() == id {
		counter, other = outcome.ForActor, &past.Other
	}
	if _, alive := w.engine.Current(s.subject); !alive {
		s.Fate = w.fillIn(outcome.Fate, past, other)
		return
	}
	switch counter {
	case rulekind.Moves:
		s.Moves++
	case rulekind.Children:
		s.Children++
	case rulekind.Meals:
		s.Meals++
	case rulekind.MissedMeals:
		s.MissedMeals++
	}
}
