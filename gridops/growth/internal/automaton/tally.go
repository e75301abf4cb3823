package automaton

import "math/bits"

// Tally sums up some cells. Equal cells have equal hashes.
type Tally struct {
	Alive, Born int32
	Hash        uint64
}

// tallyOf takes the place of the first word in its plane.
func tallyOf(now, before []uint64, place int) (t Tally) {
	const odd, other = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93
	for y, word := range now {
		if word != 0 {
			t.Alive += int32(bits.OnesCount64(word))
			t.Born += int32(bits.OnesCount64(word &^ before[y]))
			high, low := bits.Mul64(word^odd, uint64(2*(place+y)+1)*other)
			t.Hash += (high ^ low) * odd >> 7
		}
	}
	return t
}

// Tally is that of a whole plane, in which nothing counts as born.
func (p Plane) Tally() Tally { return tallyOf(p.words[p.stride:], p.words[p.stride:], 0) }

// StepAndTally is [Automaton.Step] with the tally of the new cells. If it is used at all, it must be for every step.
// A tile that is not worked on has the tally that it had two cycles ago.
func (a *Automaton) StepAndTally() (sum Tally) {
	tallies := &a.tallies[a.steps%2]
	if *tallies == nil {
		*tallies = make([]Tally, len(a.changes))
	}
	a.Step()
	for _, t := range *tallies {
		sum.Alive += t.Alive
		sum.Born += t.Born
		sum.Hash += t.Hash
	}
	return sum
}
