package growth

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"petrilab/gridops/growth/internal/automaton"
)

// History is the cycles of a dish so far, under a birth and survival rule. It is
// immutable, and may be used from any goroutine.
//
// It keeps the counts of every cycle, but the cells only of a few. Any other is
// run again from the last of those, which are close enough for that to take a moment.
type History struct {
	Fate  Fate // how the dish settles down, if it has within the cycles that were run
	start Dish
	rule  Rule
	open  automaton.Plane

	interval    int               // cycles between checkpoints
	checkpoints []automaton.Plane // from cycle 0
	tallies     []automaton.Tally // of each cycle, up to the first that is a repeat
	seen        map[uint64]int    // the cycle that has each hash
	cycles      int

	replay *replay
}

// Fate is how a dish settles down. From cycle Since on, it is the same every Period cycles.
// So with a period of 1 it has stopped or died out. The zero Fate is not known yet.
type Fate struct{ Since, Period int }

// A replay is the automaton that was last used to show a cycle, and the dishes that were last shown.
type replay struct {
	sync.Mutex
	automaton *automaton.Automaton
	cycle     int
	shown     [2]Dish
	shownAt   [2]int
}

const (
	maxCycles       = 100_000
	checkpointWords = 256 << 20 / 8
	replayWords     = 6 << 20 // the work of reaching a cycle from its checkpoint
	longestInterval = 128
)

// Evolve runs a birth and survival rule for some cycles, or until the dish repeats. See [History.Extend].
func Evolve(ctx context.Context, d Dish, rule Rule, cycles int) (*History, error) {
	if rule.Life.IsZero() {
		return nil, errors.New("this is not a birth and survival rule; use Grow")
	}
	alive, open := d.planes()
	first := alive.Tally()
	h := &History{
		start:       d,
		rule:        rule,
		open:        open,
		interval:    min(replayWords/alive.Words(), longestInterval),
		checkpoints: []automaton.Plane{alive},
		tallies:     []automaton.Tally{first},
		seen:        map[uint64]int{first.Hash: 0},
		replay:      &replay{},
	}
	return h.Extend(ctx, cycles)
}

// Limit returns the last cycle that the history can ever have. For a large dish, that is where its checkpoints would fill 256 MB.
func (h *History) Limit() int {
	if h.Fate.Period == 1 {
		return h.Fate.Since + min(int(h.tallies[h.Fate.Since].Born), 1) // one more, in which the last newborns grow up
	}
	return min(checkpointWords/h.open.Words()*h.interval, maxCycles)
}

// Extend returns the history up to a cycle, or up to its [History.Limit]. It fails only if ctx ends.
func (h *History) Extend(ctx context.Context, cycles int) (*History, error) {
	longer := *h
	if h.Fate.Period == 0 {
		longer.checkpoints, longer.tallies, longer.seen = slices.Clip(h.checkpoints), slices.Clip(h.tallies), maps.Clone(h.seen)
		// One more is run, to be shown beside the last.
		if err := longer.run(ctx, min(cycles, h.Limit()-1)+1); err != nil {
			return nil, err
		}
	}
	longer.cycles = min(max(cycles, h.cycles), longer.Limit())
	return &longer, nil
}

func (h *History) run(ctx context.Context, until int) error {
	a := automaton.New(h.runTo(len(h.tallies)-1).Now, h.open, h.rule.forAutomaton())
	for cycle := len(h.tallies); cycle <= until && ctx.Err() == nil; cycle++ {
		tally := a.StepAndTally()
		h.tallies = append(h.tallies, tally)
		if cycle%h.interval == 0 {
			h.checkpoints = append(h.checkpoints, a.Now.Clone())
		}
		if earlier, ok := h.seen[tally.Hash]; ok && h.runTo(earlier).Now.Equal(a.Now) {
			h.Fate, h.seen = Fate{Since: earlier, Period: cycle - earlier}, nil
			break
		}
		h.seen[tally.Hash] = cycle
	}
	return ctx.Err()
}

// runTo starts from a checkpoint before the cycle, so that the automaton has the cycle before it too.
func (h *History) runTo(cycle int) *automaton.Automaton {
	checkpoint := max(cycle-1, 0) / h.interval
	a := automaton.New(h.checkpoints[checkpoint], h.open, h.rule.forAutomaton())
	for range cycle - checkpoint*h.interval {
		a.Step()
	}
	return a
}

// Cycles returns the last cycle that the history has.
func (h *History) Cycles() int { return h.cycles }

// known returns a cycle that was run, and looks the same.
func (h *History) known(cycle int) int {
	if f := h.Fate; f.Period > 0 && cycle > f.Since {
		return f.Since + 1 + (cycle-f.Since-1)%f.Period
	}
	return min(max(cycle, 0), len(h.tallies)-1)
}

// Population returns how many bacteria there are after a cycle.
func (h *History) Population(cycle int) int { return int(h.tallies[h.known(cycle)].Alive) }

// Births returns how many are born in a cycle.
func (h *History) Births(cycle int) int { return int(h.tallies[h.known(cycle)].Born) }

// At returns the dish after some cycles. Past the last that is known, it returns that one.
func (h *History) At(cycle int) Dish {
	if cycle = h.known(cycle); cycle == 0 {
		return h.start
	}
	r := h.replay
	r.Lock()
	defer r.Unlock()
	if i := slices.Index(r.shownAt[:], cycle); i >= 0 {
		return r.shown[i]
	}
	if r.automaton == nil || r.cycle > cycle || r.cycle < (cycle-1)/h.interval*h.interval {
		r.automaton, r.cycle = h.runTo(cycle), cycle
	}
	for ; r.cycle < cycle; r.cycle++ {
		r.automaton.Step()
	}
	r.shown = [2]Dish{h.start.withCells(r.automaton, h.open), r.shown[0]}
	r.shownAt = [2]int{cycle, r.shownAt[0]}
	return r.shown[0]
}
