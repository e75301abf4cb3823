package sim

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"

	"petrilab/sim/internal/dish"
	"petrilab/sim/internal/flask"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// World is one run of a scenario. It is not safe for concurrent use.
type World struct {
	Inspector
	process process
	program *Program
}

// NewWorld compiles a scenario, and starts it.
func NewWorld(s Scenario) (*World, error) {
	p, err := Compile(context.Background(), s)
	if err != nil {
		return nil, err
	}
	return p.Start(), nil
}

// Start returns a run at time 0, before its first bacterium is placed.
// A scenario without a seed is given a random one, which the run's [Record] keeps.
func (p *Program) Start() *World {
	seed, ok := p.scenario.Seed()
	if !ok {
		seed = model.RandomSeed()
	}
	run := p.newProcess(p.scenario)
	run.Start(seed, true)
	return &World{Inspector: run, process: run, program: p}
}

// Time returns the simulated time.
func (w *World) Time() float64 { return w.process.Progress().Time }

// Events returns how many events have happened.
func (w *World) Events() int64 { return w.process.Progress().Events }

// Ending says why the run is over, or is [record.Unfinished].
func (w *World) Ending() record.Ending { return w.process.Progress().Ending }

// Placing reports whether starting bacteria are still to be placed.
func (w *World) Placing() bool { return w.process.Progress().Placing }

// NeedsTooManyEvents reports whether a flask would take a minute or more to reach TS, so that its equations are worth offering.
func (w *World) NeedsTooManyEvents() bool {
	return w.process.Progress().NeedsTooManyEvents(w.program.scenario.Duration())
}

// Record returns the run so far.
func (w *World) Record() *Record { return w.Glimpse(1) }

// Glimpse is a quick [World.Record] for display. Its dish is smaller, as it has
// only one cell in every stride along each axis.
func (w *World) Glimpse(stride int) *Record { return w.process.Record(max(stride, 1)) }

// Advance processes the events up to and including time until, but no more
// than maxEvents of them. It reports whether it got there or the run ended.
// How a run is cut into calls makes no difference to it.
func (w *World) Advance(until float64, maxEvents int64) bool {
	return w.AdvanceContext(context.Background(), until, maxEvents)
}

// AdvanceContext is [World.Advance] that returns false soon after ctx is done.
func (w *World) AdvanceContext(ctx context.Context, until float64, maxEvents int64) bool {
	for ctx.Err() == nil {
		before := w.process.Progress()
		if w.AdvanceBriefly(until, min(maxEvents, eventsBetweenChecks)) {
			return true
		}
		after := w.process.Progress()
		if after == before {
			break
		}
		maxEvents -= after.Events - before.Events
	}
	return false
}

// AdvanceBriefly is like [World.Advance], but also returns false early after events that
// took long, such as those that go through the whole dish. It suits a caller that must stay responsive.
func (w *World) AdvanceBriefly(until float64, maxEvents int64) bool {
	return w.process.Advance(until, maxEvents)
}

// Step processes the next event. It returns false if the run ended instead.
func (w *World) Step() (Event, bool) { return w.StepContext(context.Background()) }

// StepContext is [World.Step] that returns false if ctx ends first. Substances may take long to reach the next event.
func (w *World) StepContext(ctx context.Context) (Event, bool) {
	before := w.Events()
	for w.Events() == before {
		if w.Ending() != record.Unfinished || ctx.Err() != nil {
			return Event{}, false
		}
		w.AdvanceContext(ctx, w.process.NextTime(), 1)
	}
	return w.LastEvent(), true
}

// eventsBetweenChecks takes a few milliseconds.
const eventsBetweenChecks = 1 << 14

// Run takes a new world to its end, and yields samples at its [record.SampleTimes]. After
// extinction, or a rule that stops it, the last counts go on to TS. If the population
// limit, an error or ctx cuts the run short, the last sample is where it ended.
func (w *World) Run(ctx context.Context, every float64) iter.Seq[Sample] {
	return func(yield func(Sample) bool) {
		previous := -1.0
		for time := range record.SampleTimes(w.program.scenario, every) {
			reached := w.AdvanceContext(ctx, time, math.MaxInt64)
			sample := w.process.Sample()
			if !reached || w.Ending().CutsShort() {
				if sample.Time > previous {
					yield(sample)
				}
				return
			}
			sample.Time = time
			if !yield(sample) {
				return
			}
			previous = time
		}
	}
}

// Intervene makes a change now, as the next event. It can revive a dish that
// has died out. In a replay, it cancels the interventions still to come.
func (w *World) Intervene(i record.Intervention) error { return w.process.Intervene(i) }

// Replay returns a world at time 0 that will repeat a record's run, interventions and all.
// Advance(r.Time, r.Events) takes it to the record's moment, where [World.CheckAgainst] should pass.
func Replay(r *Record) (*World, error) {
	if err := r.Replayable(); err != nil {
		return nil, err
	}
	w, err := NewWorld(r.Scenario)
	if err != nil {
		return nil, err
	}
	if err := w.process.Follow(r.Interventions); err != nil {
		return nil, err
	}
	return w, nil
}

// ReplayFrom is [Replay] from a clone of the same run, taken earlier. It leaves the clone as it is.
func ReplayFrom(r *Record, earlier *World) *World {
	w := earlier.Clone()
	_ = w.process.Follow(r.Interventions) // the run has made or followed them before
	return w
}

// CheckAgainst says why a replay has not come to a record's last event, or returns nil. The error wraps [record.ErrDiverged].
func (w *World) CheckAgainst(r *Record) error {
	if w.Digest() == r.Digest && w.Events() == r.Events {
		return nil
	}
	return record.Diverged(w.program.LikelyCauses())
}

// Clone returns a world with the same past and future, which keeps no log.
func (w *World) Clone() *World {
	run := w.process.clone()
	return &World{Inspector: run, process: run, program: w.program}
}

// Program is a scenario that has passed every check, so that starting it cannot fail. It is small and immutable.
type Program struct {
	compiled
	scenario Scenario
}

// Compile checks a scenario as a whole. That can take seconds for a large dish, so it gives up when ctx is done.
// Otherwise its error is a [*model.ParameterError], or a [*model.Error] if it has a place in the model.
// For a flask that is sound but has no exact run, it wraps [model.ErrNeedsEquations].
func Compile(ctx context.Context, s Scenario) (*Program, error) {
	return new(Program).Recompile(ctx, s)
}

// Check is [Compile] for a scenario that is only to be kept or shown. It accepts a flask that has only equations.
func Check(ctx context.Context, s Scenario) error {
	if _, err := Compile(ctx, s); !errors.Is(err, model.ErrNeedsEquations) {
		return err
	}
	return nil
}

// Recompile is [Compile], but quicker if s differs from p's scenario only in some values. p may be the zero Program.
func (p *Program) Recompile(ctx context.Context, s Scenario) (*Program, error) {
	if err := cmp.Or(ctx.Err(), s.CheckValues()); err != nil {
		return nil, err
	}
	if s.IsFlask() {
		earlier, _ := p.compiled.(flaskProgram)
		program, err := flask.Compile(s, earlier.Program)
		if err != nil {
			return nil, err
		}
		return &Program{compiled: flaskProgram{program}, scenario: s}, nil
	}
	earlier, _ := p.compiled.(dishProgram)
	program, err := dish.Compile(ctx, s, earlier.Program)
	if err != nil {
		return nil, err
	}
	return &Program{compiled: dishProgram{program}, scenario: s}, nil
}

// For returns the program of a scenario that is the [model.Scenario.Same] as p's, with its own name and seed.
func (p *Program) For(s Scenario) *Program { return &Program{compiled: p.compiled, scenario: s} }

// Scenario returns what the program was compiled from.
func (p *Program) Scenario() Scenario { return p.scenario }
