package engine

// rounds is the scheduler of rounds timing. It always holds the next event
// ready, so that looking at it draws nothing.
//
// The queue is in order of ID. A round reads it from the front and writes back
// those still alive, so the dead drop out without a separate sweep.
type rounds struct {
	time    float64
	queue   []key
	playing int // how many of queue were there when the round began
	read    int
	kept    int
	actor   key
}

// findNextInRound follows an event: the same bacterium tries its remaining
// rules, and then the turn passes.
func (w *World) findNextInRound() {
	r := &w.rounds
	if b := w.bacteria.find(r.actor); b != nil {
		for b.nextRule++; int(b.nextRule) < w.model.species[b.Species].endRule; b.nextRule++ {
			if r.time >= w.model.rules[b.nextRule].every*w.random.Exponential() {
				return
			}
		}
	}
	w.startNextTurn()
}

// startNextTurn finds the next living bacterium. Its first rule, the move,
// always happens.
func (w *World) startNextTurn() {
	r := &w.rounds
	for w.bacteria.alive > 0 {
		if r.read == r.playing {
			r.queue = append(r.queue[:r.kept], r.queue[r.playing:]...)
			r.playing = len(r.queue)
			r.read, r.kept = 0, 0
			r.time++
		}
		k := r.queue[r.read]
		r.read++
		if b := w.bacteria.find(k); b != nil {
			r.queue[r.kept] = k
			r.kept++
			r.actor = k
			b.nextRule = w.firstRule(b)
			b.targetSeed = w.random.Uint64()
			return
		}
	}
}

func (w *World) firstRule(b *Bacterium) uint8 { return uint8(w.model.species[b.Species].firstRule) }

// resumeRounds follows a change by hand, which may have added bacteria before a
// round has begun, or removed the one whose turn it was.
func (w *World) resumeRounds() {
	r := &w.rounds
	if r.time > w.now {
		r.playing = len(r.queue)
	}
	if r.actor == noKey || w.bacteria.find(r.actor) == nil {
		w.startNextTurn()
	}
}
