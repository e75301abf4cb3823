package engine

import "petrilab/sim/internal/chain"

// followChain processes the chain's events up to a time, and returns how many.
// It stops before a change by hand, or after most of them. Nearly all of a run's
// time is spent in here.
func (w *World) followChain(until float64, most int64) (done int64) {
	if w.cue.after != never {
		most = min(most, w.cue.after-w.events)
	}
	var soon func([]chain.Entry)
	if len(w.cells)+len(w.bacteria.slots) > fitsInCache {
		soon = w.prefetch
	}
	for done < most && w.ending == Unfinished {
		entry, ok := w.chain.Take(until, soon)
		if !ok {
			break
		}
		if isClock(entry.Key) {
			w.setTime(entry.Time)
			w.ring(int(entry.Key))
		} else if b := w.bacteria.find(entry.Key); b != nil {
			w.setTime(entry.Time)
			// Its next event does not depend on this one. Drawing it first gives the
			// processor work to do while it finds out which rule this is.
			r := w.begin(b)
			if r.Kind != Die {
				w.schedule(b)
			}
			w.act(b, r)
		} else {
			continue // it was eaten, killed, or taken in another's fusion
		}
		done++
		w.conclude()
		if w.bacteria.alive == 0 || w.OnEvent != nil {
			w.report()
		}
	}
	return done
}

// fitsInCache is how many cells and bacteria together fill a core's own cache, roughly.
const fitsInCache = 1 << 15

// prefetch reads the bacteria that are about to act, and then their cells and
// targets. On a large dish each of those is a trip to main memory. Events must
// wait for their trips one by one, but these independent reads overlap.
func (w *World) prefetch(entries []chain.Entry) {
	slots, sum := w.bacteria.slots, w.fetched
	for _, e := range entries {
		sum += slots[e.Key&slotMask].key
	}
	var buffer [2048]*cell
	cells := buffer[:0]
	for _, e := range entries[:min(len(entries), len(buffer)/2)] {
		b := &slots[e.Key&slotMask]
		cells = append(cells, w.cellOf(b))
		if r := &w.model.rules[b.nextRule]; r.Place != Here {
			cells = append(cells, w.cellAt(w.model.target(b, r)))
		}
	}
	for _, c := range cells {
		sum += uint64(c.lanes)
	}
	w.fetched = sum
}

func (w *World) schedule(b *Bacterium) {
	s := &w.model.species[b.Species]
	if isNever(s.every) {
		return
	}
	word := w.random.Uint64() | 1 // above the cutoff of a rule that never rings
	rule := s.guide[word>>(64-guideBits)]
	for word > w.model.rules[rule].cutoff {
		rule++
	}
	b.nextRule = rule
	b.targetSeed = word
	w.chain.Add(chain.Entry{Time: w.after(s.every), Key: b.key})
}

// fewDead entries are not worth a sweep of the chain.
const fewDead = 4096

// dropTheDead keeps the chain in proportion to the living. The entry of one that
// was killed otherwise stays until it is due, which for a slow clock may be never.
func (w *World) dropTheDead() {
	w.chain.DeleteFunc(func(e chain.Entry) bool { return w.isDead(e.Key) })
}

func (w *World) isDead(k key) bool { return !isClock(k) && w.bacteria.find(k) == nil }

// after draws when a clock rings. The conversion forbids a fused multiply-add.
func (w *World) after(mean float64) float64 {
	return w.now + float64(mean*w.random.Exponential())
}
