package engine

import (
	"math"
	"slices"
)

// A signal gives everyone a turn. Each rule that is done in a turn is an event, and all come before
// the next entry of the chain. Conditions, peaks and lows see only how the dish stands after the last.

// MaxSignals is how many a model can have.
const MaxSignals = 16

type signal struct {
	together  bool
	firstRule [maxSpecies]int // that is on it, among the model's, or noRule
	takers    SpeciesSet      // they have such rules, or may be converted to a species that has
}

// AddSignal comes before any species is added. If it is taken together, all chances and targets are worked out first.
func (m *Model) AddSignal(together bool) {
	s := signal{together: together}
	for i := range s.firstRule {
		s.firstRule[i] = noRule
	}
	m.signals = append(m.signals, s)
}

// noRule follows the last rule of a turn.
const noRule = -1

// addToTurn puts a rule, which is on a signal, at the end of its species' turn.
func (m *Model) addToTurn(species uint8, rule int) {
	s := &m.signals[m.rules[rule].Signal]
	s.takers |= 1 << species
	last := &s.firstRule[species]
	for *last != noRule {
		last = &m.rules[*last].nextInTurn
	}
	*last, m.rules[rule].nextInTurn = rule, noRule
}

func (m *Model) findTakers() {
	for i := range m.signals {
		s := &m.signals[i]
		for before := SpeciesSet(0); before != s.takers && !s.together; {
			before = s.takers
			for r := range actionsOf(m.rules) {
				if r.Kind == Convert && s.takers.Has(r.Into) {
					s.takers |= r.Targets
				}
			}
		}
	}
}

// turns is how far the signals of this instant have got. While they last, the actor is alive and has a rule to do.
type turns struct {
	areOn   bool
	sent    []uint8 // the signals that have yet to begin
	signal  uint8   // in hand
	waiting []key   // for their turns, from the last to the first
	actor   key
	rule    int // its next, among the model's
	plans   plans
	scripts []scripts // of each signal, or nil if the run cannot [World.hurry]
}

func (t turns) clone() turns {
	t.sent = slices.Clone(t.sent)
	t.waiting = slices.Clone(t.waiting)
	t.plans.all = slices.Clone(t.plans.all)
	t.scripts = nil // they point to the rules of the original
	return t
}

func (t *turns) bytes() int { return 8*len(t.waiting) + 16*len(t.plans.all) }

func (w *World) send(r *Rule) Outcome {
	w.turns.sent = append(w.turns.sent, r.Signal)
	w.last.Made = r.Signal
	return Sent
}

// beginTurns follows a rule of the dish that has sent any signals.
func (w *World) beginTurns() {
	w.turns.areOn = true
	w.history.holdExtremes(overTurns)
	w.lastWanted = 0 // the chain must wait
	w.findNextTurn()
}

// followTurns is [World.followChain] while there are turns.
func (w *World) followTurns(most int64) int64 {
	t, first := &w.turns, w.beginLoop(most)
	for w.wantsMore() && t.areOn {
		if w.canHurry() {
			w.hurry()
		} else {
			w.doInTurn(w.whoseTurn(), &w.model.rules[t.rule])
		}
		if t.rule == noRule {
			w.findNextTurn()
			w.restIfTired()
		}
		w.conclude()
		if w.bacteria.alive <= w.reportUpTo {
			w.report()
		}
	}
	return w.events - first
}

func (w *World) whoseTurn() *Bacterium { return w.bacteria.at(slot(w.turns.actor & slotMask)) }

// doInTurn does one rule, and notes which comes next in the turn.
func (w *World) doInTurn(b *Bacterium, r *Rule) {
	t := &w.turns
	t.rule = r.nextInTurn
	w.last.Actor = *b
	if r.Place != Here && !r.movesNextDoor {
		w.last.Actor.targetSeed = w.random.Uint64()
	}
	switch {
	case r.gate != nil && !w.passesGate(b, r):
	case r.movesNextDoor:
		w.moveNextDoor(b, r)
	case r.becomes:
		w.performChange(b, r)
	case r.isPlain:
		w.act(b, r, w.cellOf(b))
	default:
		w.perform(b, r)
	}
	if r.isPlanned || r.mayEndActor && w.bacteria.find(t.actor) == nil {
		t.rule = noRule
	}
}

// moveNextDoor is [World.act] for the commonest move of a turn. Its target needs no seed, as nothing asks for that early.
func (w *World) moveNextDoor(b *Bacterium, r *Rule) {
	e := &w.last
	e.Other.key = noKey
	e.Other.X, e.Other.Y = w.model.nextDoor(b, w.pickNeighbour(r))
	e.Kind, e.Outcome = Move, w.move(b, r, w.cellOf(b), w.cellOf(&e.Other))
	r.Outcomes[e.Outcome]++
}

// pickNeighbour takes the top two bits of a word for one of Four, or three for one of Eight.
func (w *World) pickNeighbour(r *Rule) int { return int(w.random.Uint64() >> ((63 - r.Place) % 64)) }

// passesGate makes the event one that was turned down, if it does not. Most rules of a turn get no further.
func (w *World) passesGate(b *Bacterium, r *Rule) bool {
	if w.passes(b, r, w.evaluate(r.gate, b, w.aimHome(b))) {
		return true
	}
	e := &w.last
	e.Kind, e.Outcome = r.Kind, w.unlessFailed(TurnedDown)
	r.Outcomes[e.Outcome]++
	return false
}

// passes is given what a rule's gate came to. A condition needs no draw.
func (w *World) passes(b *Bacterium, r *Rule, chance float64) bool {
	if chance > 0 && chance < 1 {
		return w.uniform() < chance
	}
	return chance == 1 || chance != 0 && w.happens(r, r.gate, b, w.aimHome(b))
}

// aimHome makes the actor's own cell the event's target.
func (w *World) aimHome(b *Bacterium) *cell {
	e := &w.last
	e.Other.key, e.Other.X, e.Other.Y = noKey, b.X, b.Y
	return w.cellOf(b)
}

// performChange is [World.perform] for a rule that may take the actor out of its species, and so end its turn.
func (w *World) performChange(b *Bacterium, r *Rule) {
	t, from := &w.turns, b.Species
	left := w.history.species[from].ChangedOut
	w.perform(b, r)
	if b = w.bacteria.find(t.actor); b == nil || w.history.species[from].ChangedOut == left {
		return
	}
	w.followChange(b, from)
	if b.Species != from {
		t.rule = noRule
		t.plans.dropRestOf(b.key)
	}
}

// findNextTurn follows the end of one. It ends the turns if there is no other.
func (w *World) findNextTurn() {
	t := &w.turns
	for t.rule = noRule; t.rule == noRule; {
		switch {
		case t.plans.areLeft():
			w.takeUpPlan()
		case len(t.waiting) > 0:
			if b := w.findNextInLine(); b != nil {
				t.actor, t.rule = b.key, w.model.signals[t.signal].firstRule[b.Species]
			}
		case len(t.sent) > 0:
			w.beginSignal()
		default:
			t.areOn = false
			w.history.settleExtremes(overTurns, w.now)
			return
		}
	}
}

// resumeTurns follows a change by hand, which may have removed the one whose turn it was.
func (w *World) resumeTurns() {
	if w.bacteria.find(w.turns.actor) == nil {
		w.findNextTurn()
	}
}

func (w *World) beginSignal() {
	t := &w.turns
	t.signal = t.sent[0]
	t.sent = slices.Delete(t.sent, 0, 1)
	s := &w.model.signals[t.signal]
	w.lineUp(s.takers)
	if s.together {
		w.planTogether(s)
	}
}

// lineUp puts some species in a random order.
func (w *World) lineUp(species SpeciesSet) {
	count, slots := w.total(species), w.bacteria.slots
	line := slices.Grow(w.turns.waiting, count+1)[:count+1]
	listKeys(line, slots, species)
	w.turns.waiting = line[:count]
	w.random.Shuffle(w.turns.waiting)
	w.workLeft -= int64(len(slots))
}

// listKeys needs room for one more than it finds. That spares it a branch, which the processor could not predict.
func listKeys(keys []key, slots []Bacterium, species SpeciesSet) {
	var isWanted [math.MaxUint8 + 1]uint8
	for i := range uint8(maxSpecies) {
		isWanted[i] = bit(species.Has(i))
	}
	found := 0
	for i := range slots {
		b := &slots[i]
		keys[found] = b.key
		found += int(bit(b.key != noKey) & isWanted[b.Species])
	}
}

// callNext returns the next in line, who may have died.
func (t *turns) callNext() key {
	last := len(t.waiting) - 1
	called := t.waiting[last]
	t.waiting = t.waiting[:last]
	return called
}

// findNextInLine returns nil if that one has died.
func (w *World) findNextInLine() *Bacterium {
	w.fetchTakers()
	return w.bacteria.find(w.turns.callNext())
}

// pendingInTurns yields the rules that are left of the turn in hand, and then those of the turns to come.
func (w *World) pendingInTurns(yield func(Due) bool) bool {
	t := &w.turns
	yieldRules := func(actor key, first int) bool {
		b := w.bacteria.find(actor)
		for rule := first; b != nil && rule != noRule; rule = w.model.rules[rule].nextInTurn {
			if !yield(w.due(w.now, b, uint8(rule))) {
				return false
			}
			if w.model.rules[rule].isPlanned { // the next has a plan of its own, if it goes ahead
				break
			}
		}
		return true
	}
	if !yieldRules(t.actor, t.rule) {
		return false
	}
	for _, p := range t.plans.all[t.plans.next:] {
		if p.length > 0 && !yieldRules(p.actor, int(p.rule)) {
			return false
		}
	}
	for _, k := range slices.Backward(t.waiting) {
		if !yieldRules(k, w.model.signals[t.signal].firstRule[w.bacteria.at(slot(k&slotMask)).Species]) {
			return false
		}
	}
	return true
}
