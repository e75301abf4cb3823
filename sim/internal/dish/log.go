package dish

import (
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// eventLog is a [record.Log]. It notes them without
// allocating, and describes them only when asked.
type eventLog struct {
	world   *Run
	filter  record.Filter
	kinds   uint32             // a bit for each that has the filter's name
	species int                // the filter's, or -1
	kept    []engine.PastEvent // a ring
	counts  []int              // one for each species, for each event that is kept
	seen    int64
	whole   bool  // nothing passed the filter before the log began
	newest  int64 // the highest ID before the event in hand
	story   story
}

func kindsNamed(name string) (kinds uint32) {
	for _, kind := range rulekind.Verbs() {
		if kind.String() == name {
			kinds |= 1 << kind
		}
	}
	return kinds
}

// Log starts to keep up to size events, until [Run.StopLogs].
func (w *Run) Log(filter record.Filter, size int) record.Log {
	size = max(size, 1)
	l := &eventLog{
		world:   w,
		filter:  filter,
		kinds:   kindsNamed(filter.Kind),
		species: w.speciesNumber(filter.Species),
		kept:    make([]engine.PastEvent, size),
		counts:  make([]int, size*len(w.names)),
		newest:  w.engine.NewestID(),
	}
	l.whole = w.engine.Events() == 0 || filter.ID > l.newest
	w.logs = append(w.logs, l)
	w.engine.OnEvent = w.offerToLogs
	return l
}

func (w *Run) offerToLogs() {
	for _, l := range w.logs {
		l.consider(w)
	}
}

// StopLogs ends every log, after which they cost nothing.
func (w *Run) StopLogs() {
	w.logs = nil
	w.engine.OnEvent = nil
}

func (l *eventLog) Whole() bool { return l.whole }

func (l *eventLog) Seen() int64 { return l.seen }

func (l *eventLog) Events() []record.Event {
	var events []record.Event
	for i := max(l.seen-int64(len(l.kept)), 0); i < l.seen; i++ {
		past, counts := l.entry(i)
		events = append(events, l.world.eventOf(past, slices.Clone(counts)))
	}
	return events
}

func (l *eventLog) entry(i int64) (*engine.PastEvent, []int) {
	place := int(i % int64(len(l.kept)))
	species := len(l.world.names)
	return &l.kept[place], l.counts[place*species:][:species]
}

func (l *eventLog) consider(w *Run) {
	id := l.filter.ID
	created := id > l.newest && id <= w.engine.NewestID()
	l.newest = w.engine.NewestID()
	if id != 0 && !created && !w.lastInvolves(id) ||
		l.filter.Kind != "" && l.kinds>>w.engine.Last().Kind&1 == 0 ||
		l.filter.Species != "" && !w.lastInvolvesSpecies(l.species) {
		return
	}
	past, counts := l.entry(l.seen)
	w.engine.Keep(past)
	for i := range counts {
		counts[i] = w.engine.Census(i).Count
	}
	l.seen++
	if created {
		l.story.begin(w, past, id)
	} else if id != 0 {
		l.story.add(w, past, id)
	}
}

func (w *Run) lastInvolves(id int64) bool {
	e := w.engine.Last()
	return names(e, id) ||
		e.Kind == engine.Intervene && slices.Contains(w.script.removed, id) ||
		slices.ContainsFunc(w.engine.Steps(), func(step engine.Step) bool { return names(&step.Event, id) }) ||
		slices.Contains(w.engine.Gone(), id)
}

func names(e *engine.Event, id int64) bool { return e.Actor.ID() == id || e.Other.ID() == id }

func (w *Run) lastInvolvesSpecies(species int) bool {
	e := w.engine.Last()
	if e.Kind == engine.Intervene {
		i := w.script.numbered(w.engine.Events())
		return w.speciesNumber(i.Species) == species || i.Action == record.RemoveBacteria && i.Species == ""
	}
	return namesSpecies(e, species) || slices.ContainsFunc(w.engine.Steps(), func(step engine.Step) bool {
		return step.Species.Has(uint8(species)) || namesSpecies(&step.Event, species)
	})
}

func namesSpecies(e *engine.Event, species int) bool {
	is := func(b *engine.Bacterium) bool { return b.ID() != 0 && int(b.Species) == species }
	return is(&e.Actor) || is(&e.Other) || int(e.Made) == species && (outcomeOf(e).Makes || outcomeOf(e).Changes)
}
