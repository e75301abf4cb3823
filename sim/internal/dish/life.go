package dish

import (
	"fmt"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

func (l *eventLog) Life() record.Life {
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
	record.Life
	subject engine.Bacterium // as it was born
}

// begin takes the event that created the bacterium with an ID.
func (s *story) begin(w *Run, past *engine.PastEvent, id int64) {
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
func (s *story) add(w *Run, past *engine.PastEvent, id int64) {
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

func (s *story) count(w *Run, counter rulekind.Counter, step *engine.Step, time float64) {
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
			s.LastChange = fmt.Sprintf("Turned from %s into %s at %s", s.Species, into, record.AtTime(time))
			s.Species = into
		}
	}
}
