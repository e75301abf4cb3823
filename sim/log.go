package sim

import "slices"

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
	species int // the filter's, or -1
	size    int
	notes   []note // a ring
	counts  []int  // one for each species, for each note
	seen    int64
	whole   bool  // nothing passed the filter before the log began
	newest  int64 // the highest ID before the event in hand
	story   story
}

// Log starts to keep up to size events, until [World.StopLogs].
func (w *World) Log(filter Filter, size int) *Log {
	size = max(size, 1)
	l := &Log{
		world: w, filter: filter, species: w.model.index(filter.Species), size: size, newest: int64(w.bacteria.newestID),
		notes: make([]note, size), counts: make([]int, size*len(w.model.species)),
	}
	l.whole = w.events == 0 || filter.ID > l.newest
	w.logs = append(w.logs, l)
	return l
}

// StopLogs ends every log, after which they cost nothing.
func (w *World) StopLogs() { w.logs = nil }

// Whole reports whether the log began before any event that could pass its filter.
func (l *Log) Whole() bool { return l.whole }

// Seen returns how many events have passed the filter since the log began.
func (l *Log) Seen() int64 { return l.seen }

// Events returns the events that are kept, oldest first.
func (l *Log) Events() []Event {
	var events []Event
	for i := max(l.seen-int64(l.size), 0); i < l.seen; i++ {
		n, counts := l.entry(i)
		events = append(events, l.world.eventOf(n, slices.Clone(counts)))
	}
	return events
}

func (l *Log) entry(i int64) (*note, []int) {
	place, species := int(i%int64(l.size)), len(l.world.model.species)
	return &l.notes[place], l.counts[place*species:][:species]
}

func (l *Log) consider(w *World) {
	id := l.filter.ID
	created := id > l.newest && id <= int64(w.bacteria.newestID)
	l.newest = int64(w.bacteria.newestID)
	if id != 0 && !created && !w.lastInvolves(id) ||
		l.filter.Kind != "" && l.filter.Kind != w.last.kind.String() ||
		l.filter.Species != "" && !w.lastInvolvesSpecies(l.species) {
		return
	}
	n, counts := l.entry(l.seen)
	*n = w.lastNote()
	for i := range counts {
		counts[i] = w.history.species[i].Count
	}
	l.seen++
	if id != 0 {
		l.story.add(w, n, id, created)
	}
}

func (w *World) lastInvolves(id int64) bool {
	h := &w.last
	return h.who.id() == id || h.other.id() == id || h.kind == Intervene && slices.Contains(w.script.removed, id)
}

func (w *World) lastInvolvesSpecies(species int) bool {
	h := &w.last
	if h.kind == Intervene {
		i := w.script.numbered(w.events)
		return w.model.index(i.Species) == species || i.Action == RemoveBacteria && i.Species == ""
	}
	is := func(b *bacterium) bool { return b.key != dishKey && int(b.species) == species }
	return is(&h.who) || is(&h.other) || h.outcome == fused && int(h.into) == species
}
