package undo

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// undoAll returns the states that Undo brings back, newest first.
func undoAll(h *History[int], current int) (states []int) {
	for {
		var ok bool
		if current, ok = h.Undo(current); !ok {
			return states
		}
		states = append(states, current)
	}
}

func TestUndoAndRedoWalkAlongTheStatesThatWereRecorded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var h History[int]
	line, at := []int{0}, 0
	for next := 1; next < 2000; next++ {
		current, moved, want := line[at], false, false
		switch random.IntN(4) {
		case 0:
			h.Record(current, next)
			line = append(line[:at+1], next)
			current = next
			at++
		case 1:
			h.Extend()
			line = append(line[:at], next)
			current = next
		case 2:
			want = at > 0
			current, moved = h.Undo(current)
			at = max(at-1, 0)
		case 3:
			want = at < len(line)-1
			current, moved = h.Redo(current)
			at = min(at+1, len(line)-1)
		}
		undo, redo := h.Steps()
		if current != line[at] || moved != want || undo != at || redo != len(line)-1-at {
			t.Fatalf("at %d of %v: state %d, moved %v, with %d to undo and %d to redo", at, line, current, moved, undo, redo)
		}
	}
}

func TestTheOldestStepsGoWhenALimitIsPassed(t *testing.T) {
	itself := func(state, _ int) int { return state }
	for name, c := range map[string]struct {
		history History[int]
		want    []int
	}{
		"steps":            {History[int]{MostSteps: 2}, []int{5, 4}},
		"cost":             {History[int]{Budget: 12, Cost: itself}, []int{5, 4, 3}},
		"the newest stays": {History[int]{Budget: 1, Cost: itself}, []int{5}},
	} {
		for state := 1; state <= 5; state++ {
			c.history.Record(state, state+1)
		}
		if got := undoAll(&c.history, 6); !slices.Equal(got, c.want) {
			t.Errorf("%s: kept %v, want %v", name, got, c.want)
		}
	}
}
