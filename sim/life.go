package sim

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
		if b := l.world.bacteria.find(l.story.key); b != nil {
			life.Bacterium = l.world.portrait(b)
		}
	}
	return life
}

type story struct {
	Life
	key key
}

func (s *story) add(w *World, n *note, id int64, created bool) {
	acted := n.who.id() == id
	switch {
	case created:
		s.begin(w, n, id)
	case w.bacteria.find(s.key) == nil:
		s.Fate = w.fate(n, id)
	case acted && n.outcome == moved || n.outcome == swapped:
		s.Moves++
	case acted && n.outcome == hadChild:
		s.Children++
	case acted && (n.outcome == ateFood || n.outcome == atePrey):
		s.Meals++
	case acted && n.outcome == ateStore:
		s.MissedMeals++
	}
}

func (s *story) begin(w *World, n *note, id int64) {
	b, at := w.withID(id), atTime(n.time)
	s.key, s.Species = b.key, w.model.species[b.species].name
	switch n.outcome {
	case hadChild:
		s.Origin, s.Parents = "Born at "+at+" to "+w.label(n.who.species, n.who.id()), []int64{n.who.id()}
	case fused:
		s.Origin = "Formed at " + at + " from " + w.label(n.who.species, n.who.id()) + " and " + w.label(n.other.species, n.other.id())
		s.Parents = []int64{n.who.id(), n.other.id()}
	case intervened:
		s.Origin = "Added by hand at " + at
	default:
		s.Origin = "Placed at the start"
	}
}

func (w *World) fate(n *note, id int64) string {
	at, other := atTime(n.time), &n.who
	if n.who.id() == id {
		other = &n.other
	}
	switch n.outcome {
	case starved:
		return "Starved at " + at
	case atePrey:
		return "Eaten at " + at + " by " + w.label(other.species, other.id())
	case killed:
		return "Killed at " + at + " by " + w.label(other.species, other.id())
	case fused:
		return "Fused at " + at + " with " + w.label(other.species, other.id()) + " into " + w.label(n.into, n.newest)
	case intervened:
		return "Removed by hand at " + at
	}
	return "Died of old age at " + at
}
