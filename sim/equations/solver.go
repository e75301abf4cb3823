package equations

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"petrilab/gridops/util/lists"
	"petrilab/sim/internal/bytecode"
	"petrilab/sim/internal/network"
	"petrilab/sim/internal/ode"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// MaxValues is the most that a solution can hold: its times × its names.
const MaxValues = 50_000_000

// A Solver has compiled a flask once, and solves it with any values. It is not safe for concurrent use.
type Solver struct {
	// MostSteps, if above 0, is how many steps one Solve may take in all.
	MostSteps int
	steps     int

	network *network.Network
	names   []string
	values  []float64 // of the parameters

	unknowns   []bytecode.Register // the species, and then the tallies
	rates      bytecode.Code
	terms      []term
	tallyTerms []term             // which count only while they are positive
	timers     []bytecode.Formula // the parts of rates and conditions that jump as time alone passes
	triggers   []bytecode.Formula // the parts of conditions that jump as the unknowns change
	usesPeaks  bool               // a rate does

	ode   *ode.Solver
	state network.State
	y     []float64
	peaks []peak  // up to now
	now   float64 // how far the solution has been taken, which may be within the last step
	// latest is the last time before the next timer, so that a step which ends there sees no jump.
	latest float64

	wanted   []float64 // the times that are still to be sampled
	solution *Solution
	row      []float64
}

// A term adds a multiple of a rate to the slope of an unknown.
type term struct {
	unknown  int
	rate     bytecode.Register
	multiple float64
}

type peak struct{ height, time float64 }

// NewSolver compiles a flask, with the scenario's values.
func NewSolver(scenario model.Scenario) (*Solver, error) {
	flows, err := flowsOf(scenario)
	if err != nil {
		return nil, err
	}
	n := network.New(scenario)
	s := &Solver{network: n, names: scenario.ColumnNames(), values: n.ValuesOf(scenario)}
	rates := lists.Map(flows, func(f flow) bytecode.Register { return n.Add(f.rate) })
	s.rates = n.Code(rates...)
	for i, f := range flows {
		for _, change := range f.changes {
			s.terms = append(s.terms, term{int(n.Register(change.Species)), rates[i], change.Count})
		}
	}
	s.listUnknowns()
	s.findJumps(rates)
	s.state = n.NewState()
	s.y, s.peaks = make([]float64, len(s.unknowns)), make([]peak, len(n.Peaks))
	s.ode = ode.New(len(s.unknowns), s.slopes, ode.Options{})
	return s, s.state.Start(s.values)
}

func (s *Solver) listUnknowns() {
	s.unknowns = lists.Map(s.network.Species, s.network.Register)
	for _, tally := range s.network.Tallies {
		for _, t := range s.terms {
			if t.unknown == tally.Species {
				s.tallyTerms = append(s.tallyTerms, term{len(s.unknowns), t.rate, tally.Sign * t.multiple})
			}
		}
		s.unknowns = append(s.unknowns, tally.Register)
	}
}

func (s *Solver) findJumps(rates []bytecode.Register) {
	n := s.network
	var conditions []bytecode.Register
	for _, rule := range n.Rules {
		if rule.Condition != nil {
			conditions = append(conditions, rule.Condition.Result)
		}
	}
	for _, r := range slices.Concat(n.Switches(slices.Concat(rates, conditions)...), conditions) {
		if n.UsesTime(r) && !n.UsesVariables(r) {
			s.timers = append(s.timers, n.Formula(r))
		}
	}
	// Each comparison is watched by itself, as a condition such as 1 < X and X < 1.01 may be true only briefly.
	s.triggers = lists.Map(lists.Filter(slices.Concat(n.Switches(conditions...), conditions), n.UsesVariables), n.Formula)
	s.usesPeaks = slices.ContainsFunc(n.Variables(rates...), func(r bytecode.Register) bool { return !slices.Contains(s.unknowns, r) })
}

// Set gives one of the scenario's parameters another value, for each Solve from now on.
func (s *Solver) Set(symbol string, value float64) error {
	i := slices.Index(s.network.Symbols, symbol)
	if i < 0 {
		return spelling.Unknown("parameter", symbol, s.network.Symbols)
	}
	s.values[i] = value
	return nil
}

// Solve follows the equations from time 0 to the last of some ascending times, which may repeat, and
// may pass TS. A value at the time of a rule includes its change. With an error, it also returns the solution as far as it got.
func (s *Solver) Solve(ctx context.Context, times []float64) (*Solution, error) {
	s.solution = &Solution{Names: s.names, Series: make([][]float64, len(s.names))}
	switch {
	case len(times) == 0 || !slices.IsSorted(times) || !(times[0] >= 0) || math.IsInf(times[len(times)-1], 1):
		return s.solution, errors.New("the equations need some times from 0 on, in ascending order")
	case len(times) > MaxValues/max(len(s.names), 1):
		return s.solution, fmt.Errorf("samples × columns can be up to %s; sample less often", spelling.Grouped(MaxValues))
	}
	for i := range s.solution.Series {
		s.solution.Series[i] = make([]float64, 0, len(times))
	}
	s.wanted, s.now, s.steps = times, 0, 0
	err := s.follow(ctx)
	s.solution.Times, s.solution.End = slices.Clone(times[:len(times)-len(s.wanted)]), s.now
	if stuck, ok := errors.AsType[*ode.Error](err); ok {
		err = s.explain(stuck)
	}
	return s.solution, err
}

// Error says when and why the equations could not be followed further.
type Error struct {
	Time   float64
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("the equations cannot be followed past %s, as %s", record.AtTime(e.Time), e.Reason)
}

func (s *Solver) explain(stuck *ode.Error) error {
	what := "the solution"
	if stuck.Unknown >= 0 && stuck.Unknown < len(s.network.Species) {
		what = s.network.Species[stuck.Unknown]
	}
	reasons := map[ode.Cause]string{
		ode.BlowUp:       what + " grows without bound",
		ode.NotANumber:   "the change of " + what + " is infinite or has no value, as with 0/0 or the root of a negative number",
		ode.StepTooSmall: what + " changes too quickly",
		ode.TooMuchWork:  "they need too many steps",
	}
	return &Error{Time: stuck.Time, Reason: reasons[stuck.Cause]}
}
