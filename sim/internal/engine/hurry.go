package engine

// In a run that keeps no record, as in an experiment, nobody looks at single events. Its turns are taken whole, by
// their scripts, and the inner loop cuts short its moves and the attempts that come to nothing. Those events
// are not described, or counted in an [Account]. That changes only the speed.

// canHurry reports whether the turn in hand is yet to begin, and nothing needs to come between its rules.
func (w *World) canHurry() bool {
	t := &w.turns
	if t.scripts == nil || w.OnEvent != nil || w.turnsWanted() == 0 {
		return false
	}
	s := &w.model.signals[t.signal]
	return !s.together && t.rule == s.firstRule[w.whoseTurn().Species]
}

// turnsWanted returns how many are sure to be over before the loop must return.
func (w *World) turnsWanted() int64 { return (w.lastWanted - w.events) / maxRules }

// hurry takes the turn in hand, and as many more of its signal as it can. Its caller concludes the last event.
func (w *World) hurry() {
	t := &w.turns
	t.waiting = append(t.waiting, t.actor)
	scripts := &t.scripts[t.signal]
	for range min(w.turnsWanted(), int64(len(t.waiting))) {
		t.actor = t.callNext()
		w.fetchTakers()
		if b := w.whoseTurn(); b.key == t.actor { // or it has died
			w.events += w.followScript(b, scripts[b.Species%maxSpecies])
		}
		if w.ending != Unfinished || w.isTired() {
			break
		}
	}
	t.rule = noRule
	w.events--
}

// followScript takes one turn, and returns how many events that was.
func (w *World) followScript(b *Bacterium, in *instruction) (events int64) {
	row := int(b.slot()) * w.model.columns
	for {
		switch in.code {
		case wholeRule:
			w.doInTurn(b, in.rule)
			if w.turns.rule == noRule || w.ending != Unfinished {
				return in.events
			}
			b, in = w.whoseTurn(), in.next // a birth may have moved it in memory
		case ifChance:
			passes := w.passes(b, in.rule, w.glance(in.a, b))
			if w.ending != Unfinished {
				return in.events
			}
			in = in.then(passes)
		case ifLucky:
			in = in.then(w.uniform() < in.a.Number)
		case ifLess:
			in = in.then(w.glance(in.a, b) < w.glance(in.b, b))
		case ifAtMost:
			in = in.then(w.glance(in.a, b) <= w.glance(in.b, b))
		case ifTraitIn:
			in = in.then(in.values.Has(w.rows[row+in.trait]))
		case skipSeed:
			w.random = w.random.After(1)
			in = in.next
		case moveNextDoor:
			x, y := w.model.nextDoor(b, w.pickNeighbour(in.rule))
			w.moveQuickly(b, in.rule, w.cellOf(b), x, y)
			in = in.next
		case alterLinearly:
			held := &w.rows[row+in.trait]
			if value := float64(*held*in.times) + in.plus; in.values.Has(value) {
				*held, in = value, in.next
				continue
			}
			fallthrough
		case alterOwn:
			if !w.setTrait(b, in.rule, w.glance(in.a, b)) {
				return in.events
			}
			in = in.next
		case killHere:
			home := w.cellOf(b)
			in = in.then(w.kill(w.chooseOccupant(home, in.rule.Targets, b, home), home) == Killed)
		case bearHere:
			hadChild := w.bearQuickly(b, in.rule)
			if w.ending != Unfinished {
				return in.events
			}
			b, in = w.whoseTurn(), in.then(hadChild)
		case exchangeHere:
			outcome := w.exchange(b, in.rule, w.aimHome(b))
			if w.ending != Unfinished {
				return in.events
			}
			in = in.then(outcome == Exchanged)
		case dieHere:
			w.die(b, w.cellOf(b))
			return in.events
		case endTurn:
			return in.events
		}
	}
}

// glance is [World.evaluate] in the actor's own cell. It is quick for a formula of one word.
func (w *World) glance(f *Formula, actor *Bacterium) float64 {
	switch f.Op {
	case OpNumber:
		return f.Number
	case OpParameter:
		return w.model.Parameters[f.Parameter]
	case OpTrait:
		return *w.traitOf(actor, f.Trait)
	case OpTime:
		return w.now
	case OpLevel:
		return w.Level(f.Substance, actor.X, actor.Y)
	}
	return w.compute(f, actor, w.aimHome(actor))
}

// isInVain reports whether a rule that needs a cellmate is sure to do nothing. The processor
// can predict neither the kind of such a rule nor its obstacle, so one branch serves for them all.
func (r *Rule) isInVain(b *Bacterium, home *cell) bool {
	if r.cellmates == 0 {
		return false
	}
	alone := home.lanes.without(b)&r.cellmates == 0 // never in a crowd, which seems to have every species
	full := home.lanes.count() >= r.tooMany
	return bit(alone)|bit(full) != 0
}

// moveQuickly does what [World.move] does, but through the quick parts of [World.leave] and [World.enter].
func (w *World) moveQuickly(b *Bacterium, r *Rule, home *cell, x, y uint16) {
	target := w.cellAt(x, y)
	vacant := target.lanes.vacant()
	if vacant == 0 || w.model.Capacity < places && w.isFull(target) || // it has no place free
		target == home || home.lanes == crowded || w.vacancies.lists != nil {
		w.last.Other.X, w.last.Other.Y = x, y
		w.move(b, r, home, target)
		return
	}
	home.lanes = home.lanes.without(b)
	b.X, b.Y = x, y
	target.seat(b, vacant.first())
}

// bearQuickly is [World.reproduce] in the parent's own cell. It reports whether there was a child.
func (w *World) bearQuickly(b *Bacterium, r *Rule) bool {
	home := w.cellOf(b)
	if w.isFull(home) || w.atLimit() {
		return w.reproduce(b, r, home, home) == HadChild
	}
	w.last.Actor = *b
	w.history.species[b.Species].Born++
	w.spawn(b.Species, b.X, b.Y, false)
	return true
}
