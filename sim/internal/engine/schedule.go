package engine

import (
	"math"

	"petrilab/sim/internal/chain"
	"petrilab/sim/internal/random"
)

// followChain processes the chain's events up to a time, and returns how many.
// It stops before a change by hand, or after most of them.
func (w *World) followChain(until float64, most int64) int64 {
	soon := w.planAhead()
	first := w.beginLoop(most)
	for w.wantsMore() && w.chain.BringToHand(until, soon) {
		w.followAtHand(until)
	}
	return w.events - first
}

func (w *World) wantsMore() bool { return w.events < w.lastWanted && w.ending == Unfinished }

// followAtHand is the inner loop, in which nearly all of a run's time is spent.
func (w *World) followAtHand(until float64) {
	for w.wantsMore() && w.chain.HasAtHand(until) {
		entry := w.chain.TakeAtHand()
		if isClock(entry.Key) {
			w.setTime(entry.Time)
			w.ring(int(entry.Key))
			w.restIfTired()
		} else {
			b := w.bacteria.at(slotOf(entry.Key))
			if !b.awaits(entry) {
				continue // it was eaten, killed, converted, or taken in another's fusion
			}
			w.setTime(entry.Time)
			w.last.Actor = *b
			if r := w.rules[b.nextRule]; r.usual {
				// Its next event does not depend on this one. Drawing it first gives the
				// processor work to do while it finds out which rule this is.
				if r.Kind != Die {
					w.schedule(b)
				}
				home := w.cellOf(b)
				if w.isUnwatched && r.roams {
					x, y := w.model.target(&w.last.Actor, r)
					w.moveQuickly(b, r, home, x, y)
					w.events++
					continue
				}
				if w.isUnwatched && r.isInVain(b, home) {
					w.events++
					continue
				}
				w.act(b, r, home)
			} else {
				w.attempt(b, r)
				w.restIfTired()
			}
		}
		w.conclude()
		if w.bacteria.alive <= w.reportUpTo {
			w.report()
		}
	}
}

// beginLoop returns how many events there have been. What it sets are fields, as the loop has no registers to spare.
func (w *World) beginLoop(most int64) int64 {
	if w.cue.after != never {
		most = min(most, w.cue.after-w.events)
	}
	w.lastWanted = w.events + min(most, math.MaxInt64-w.events)
	w.chooseReports()
	return w.events
}

func (w *World) chooseReports() {
	w.reportUpTo = 0
	if w.OnEvent != nil || w.model.conditional != nil || w.envelope.isWatching() {
		w.reportUpTo = math.MaxInt
	}
	w.isUnwatched = w.reportUpTo == 0 && !w.isRecorded
}

// isTired reports whether [World.AdvanceBriefly] has done enough work.
func (w *World) isTired() bool { return w.workLeft <= 0 }

func (w *World) restIfTired() {
	if w.isTired() {
		w.lastWanted = 0
	}
}

// schedule draws a bacterium's next event. It does what [World.after] and [chain.Chain.Add]
// do, but through their quick parts, so that it usually makes no call.
func (w *World) schedule(b *Bacterium) {
	s := w.species[b.Species%maxSpecies]
	if s.clocks != onlyRates {
		if b.targetSeed = awaitsNothing; s.clocks == someTimers {
			w.scheduleWithTimers(b, s)
		}
		return
	}
	b.targetSeed = w.random.Uint64() | 1 // above the cutoff of a rule that never rings
	b.nextRule = s.pickRule(b.targetSeed)
	word := w.random.Uint64()
	wait, ok := random.QuickExponential(word)
	if !ok {
		wait = w.random.ExponentialFrom(word)
	}
	entry := chain.Entry{Time: w.now + float64(s.every*wait), Key: b.key}
	if b.redrawn {
		b.targetSeed = math.Float64bits(entry.Time)
	}
	if !w.chain.AddQuickly(entry) {
		w.chain.Add(entry)
	}
}

// awaitsNothing is the bits of no time.
const awaitsNothing = math.MaxUint64

// redraw gives a new entry to a bacterium that has one already. Nothing searches the chain
// for the old one. Instead, from now on the bacterium's targetSeed is the time of the entry
// that counts, which is as good a seed as any.
func (w *World) redraw(b *Bacterium) {
	b.redrawn = true
	w.schedule(b)
	if w.hasManyStale() {
		w.dropStale()
	}
}

// followChange sees to the next event of a bacterium that has changed species while it waited for one.
func (w *World) followChange(b *Bacterium, from uint8) {
	switch before, after := &w.model.species[from], &w.model.species[b.Species]; {
	case before.clocks == noClocks: // it has no entry
		w.schedule(b)
	case before.every == after.every && before.clocks == onlyRates && after.clocks == onlyRates:
		b.nextRule = after.pickRule(w.random.Uint64() | 1) // its entry is as good as a new one, as clocks have no memory
	default:
		w.redraw(b)
	}
}

// awaits reports whether an entry is the bacterium's, and the one that counts.
func (b *Bacterium) awaits(e chain.Entry) bool {
	return b.key == e.Key && (!b.redrawn || b.targetSeed == math.Float64bits(e.Time))
}

// isStale reports whether an entry's bacterium has died, or has been given another.
func (w *World) isStale(e chain.Entry) bool {
	return !isClock(e.Key) && !w.bacteria.at(slotOf(e.Key)).awaits(e)
}

// fewStale entries are not worth a sweep of the chain.
const fewStale = 4096

func (w *World) hasManyStale() bool { return w.chain.Len() > 2*w.bacteria.alive+fewStale }

// dropStale keeps the chain in proportion to the living. The entry of one that
// was killed otherwise stays until it is due, which for a slow clock may be never.
func (w *World) dropStale() { w.chain.DeleteFunc(w.isStale) }

// after draws when a clock rings. The conversion forbids a fused multiply-add.
func (w *World) after(mean float64) float64 {
	return w.now + float64(mean*w.random.Exponential())
}
