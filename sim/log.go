package sim

import (
	"slices"

	"petrilab/sim/internal/engine"
)

// Filter chooses events. The zero Filter chooses all.
type Filter struct {
	Kind    string // as [EventKind.String] gives it
	Species string // of anyone involved: actor, child, mate or prey
	ID      int64  // of anyone involved
}

// Log keeps the latest events that pass a filter. It notes them without
// allocating, and describes them only when asked.
type Log struct {
	world   *World
	filter  Filter
	kinds   uint32 // a bit for each that has the filter's name
	species int    // the filter's, or -1
	size    int
	kept    []engine.PastEvent // a ring
	counts  []int              // one for each species, for each event that is kept
	seen    int64
	whole   bool  // nothing passed the filter before the log began
	newest  int64 // the highest ID before the event in hand
	story   story
}

func kindsNamed(name string) (kinds uint32) {
	for _, kind := range EventKinds() {
		if kind.String() == name {
			kinds |= 1 << kind
		}
	}
	return kinds
}

// Log starts to keep up to size events, until [World.StopLogs].
func (w *World) Log(filter Filter, size int) *Log {
	size = max(size, 1)
	l := &Log{
		world:   w,
		filter:  filter,
		kinds:   kindsNamed(filter.Kind),
		species: w.speciesNumber(filter.Species),
		size:    size,
		kept:    make([]engine.PastEvent, size),
		counts:  make([]int, size*len(w.names)),
		newest:  w.engine.NewestID(),
	}
	l.whole = w.Events() == 0 || filter.ID > l.newest
	w.logs = append(w.logs, l)
	w.engine.OnEvent = w.offerToLogs
	return l
}

func (w *World) offerToLogs() {
	for _, l := range w.logs {
		l.consider(w)
	}
}

// StopLogs ends every log, after which they cost nothing.
func (w *World) StopLogs() {
	w.logs = nil
	w.engine.OnEvent = nil
}

// Whole reports whether the log began before any event that could pass its filter.
func (l *Log) Whole() bool { return l.whole }

// Seen returns how many events have passed the filter since the log began.
func (l *Log) Seen() int64 { return l.seen }

// Events returns the events that are kept, oldest first.
func (l *Log) Events() []Event {
	var events []Event
	for i := max(l.seen-int64(l.size), 0); i < l.seen; i++ {
		past, counts := l.entry(i)
		events = append(events, l.world.eventOf(past, slices.Clone(counts)))
	}
	return events
}

func (l *Log) entry(i int64) (*engine.PastEvent, []int) {
	place := int(i % int64(l.size))
	species := len(l.world.names)
	return &l.kept[place], l.counts[place*species:][:species]
}

func (l *Log) consider(w *World) {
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

func (w *World) lastInvolves(id int64) bool {
	e := w.engine.Last()
	return names(e, id) ||
		e.Kind == engine.Intervene && slices.Contains(w.script.removed, id) ||
		slices.ContainsFunc(w.engine.Steps(), func(step engine.Step) bool { return names(&step.Event, id) }) ||
		slices.Contains(w.engine.Gone(), id)
}

func names(e *engine.Event, id int64) bool { return e.Actor.ID() == id || e.Other.ID() == id }

func (w *World) lastInvolvesSpecies(species int) bool {
	e := w.engine.Last()
	if e.Kind == engine.Intervene {
		i := w.script.numbered(w.Events())
		return w.speciesNumber(i.Species) == species || i.Action == RemoveBacteria && i.Species == ""
	}
	return namesSpecies(e, species) || slices.ContainsFunc(w.engine.Steps(), func(step engine.Step) bool {
		return step.Species.Has(uint8(species)) || namesSpecies(&step.Event, species)
	})
}

func namesSpecies(e *engine.Event, species int) bool {
	is := func(b *engine.Bacterium) bool { return b.ID() != 0 && int(b.Species) == species }
	return is(&e.Actor) || is(&e.Other) || int(e.Made) == species && (outcomeOf(e).Makes || outcomeOf(e).Changes)
}
