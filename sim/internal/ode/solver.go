// Package ode solves ordinary differential equations, y' = f(t, y), forwards in time. It knows nothing of models.
//
// A [Solver] begins with an explicit method, changes to an implicit one while the equations are stiff, and changes back.
// Call [Solver.Start], and then [Solver.Step] until the end. After each step, [Solver.At] gives the solution anywhere
// in it, [Solver.FirstChange] finds an event, and [Solver.Maximum] finds a peak. After an event, call [Solver.Reset].
//
// The results have the same bits on every machine, if the rates do. As in package portable,
// every product that feeds a sum is wrapped in float64(), so that the two are not fused.
package ode

import (
	"cmp"
	"context"
	"math"
)

// Func writes the rate of change of each unknown into dy. It must not change y, or keep either slice.
type Func func(t float64, y, dy []float64)

// Options are the settings of a Solver. Zero chooses the default.
type Options struct {
	// Tolerance is the relative error allowed in one step, by default 1e-8.
	// The absolute error allowed in each unknown follows from the greatest size that it has had.
	Tolerance float64
	// MaxStep is the longest step. A pulse in the rates that is shorter may be missed. By default there is none.
	MaxStep float64
	// MaxWork is how many steps may be tried after each Start, by default two million.
	MaxWork int
}

const (
	epsilon = 0x1p-52

	safety     = 0.85 // a step aims a little below the tolerance, so that few are rejected
	mostGrowth = 10   // of one step over the one before
	mostShrink = 0.1
	retreat    = 0.3 // shortens a step that gave no estimate of its error
	mostForced = 200 // steps in a row that miss the tolerance and cannot be shortened
)

// A Solver follows one solution at a time, and can be used again. Only New allocates, unless there is an error.
// It is not safe for concurrent use.
type Solver struct {
	f       Func
	options Options

	now      point      // the end of the last step
	last     polynomial // the solution during the last step
	trial    point      // the end of the step being tried
	proposal polynomial // the solution during that step
	h        float64    // the length of step to try next, or 0 if there has been none

	explicit dormandPrince
	implicit radau
	jacobian jacobian
	stiff    bool // the implicit method is in use
	streak   int  // counts the steps towards a change of method

	scale     []float64 // the greatest size that each unknown has had
	surge     []float64 // see blowingUp
	work      int
	forced    int
	notFinite int // the unknown whose rate was not finite in this trial, or noUnknown

	clipped []float64 // scratch for rates
	probe   []float64 // scratch for FirstChange and Maximum
	moments []float64 // scratch for FirstChange
}

// A point is a time, with the unknowns and their rates at that time.
type point struct {
	t        float64
	y, slope []float64
}

// New returns a solver for n unknowns, which may be none.
func New(n int, f Func, options Options) *Solver {
	options.Tolerance = max(cmp.Or(options.Tolerance, 1e-8), 1000*epsilon)
	options.MaxStep = cmp.Or(options.MaxStep, math.Inf(1))
	options.MaxWork = cmp.Or(options.MaxWork, 2_000_000)
	s := &Solver{
		f:        f,
		options:  options,
		last:     newPolynomial(n),
		proposal: newPolynomial(n),
		explicit: newDormandPrince(n),
		implicit: newRadau(n),
		jacobian: newJacobian(n),
		moments:  make([]float64, 0, samples+n),
	}
	allocate(n, &s.now.y, &s.now.slope, &s.trial.y, &s.trial.slope, &s.scale, &s.surge, &s.clipped, &s.probe)
	return s
}

// Start begins a new solution from a copy of y. Nothing that the solver did before affects it.
func (s *Solver) Start(t float64, y []float64) {
	for i := range s.scale {
		s.scale[i] = cmp.Or(math.Abs(y[i]), scaleOfZero)
	}
	clear(s.jacobian.noise)
	clear(s.jacobian.entries)
	s.work = 0
	s.useStiff(false)
	s.Reset(t, y)
}

// Reset goes on from a copy of y, after an event has changed the unknowns or their rates. The time may lie within the
// last step. The solver keeps what it has learnt of the sizes of the unknowns, and its count of work.
func (s *Solver) Reset(t float64, y []float64) {
	s.now.t = t
	copy(s.now.y, y)
	s.last.start, s.last.length = t, 0
	s.h = 0
	s.forced = 0
	s.jacobian.age = outdated
	clear(s.surge)
	s.widenScales()
}

// Time returns the time at which the last step ended.
func (s *Solver) Time() float64 { return s.now.t }

// Step takes one step, which ends before the finite time limit or exactly at it. No rate is asked for beyond the limit.
// It does nothing if the limit has been reached. The error is an [*Error], or that of the context.
func (s *Solver) Step(ctx context.Context, limit float64) error {
	if limit <= s.now.t {
		return nil
	}
	if s.h == 0 {
		if err := s.begin(limit); err != nil {
			return err
		}
	}
	shortest := shortestStep(s.now.t)
	growth := float64(mostGrowth)
	triedBoth := false
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s.work++; s.work > s.options.MaxWork {
			return s.failure(TooMuchWork, noUnknown)
		}
		s.h = max(min(s.h, s.options.MaxStep), shortest)
		end := min(s.now.t+s.h, limit)
		h := end - s.now.t
		isShortest := min(h, s.h) <= shortest
		excess, factor := s.try(end, isShortest)

		switch {
		case excess <= 1:
			s.forced = 0
			s.planNext(h, min(factor, growth), end == limit)
			return s.accept()
		case !isShortest:
			s.h = float64(h * factor)
			growth = 1
		case s.stiff && isFinite(excess) && s.forced < mostForced:
			// A rate jumps here, and the time cannot be told more finely. The implicit method crosses it stably.
			s.forced++
			return s.accept()
		case !triedBoth:
			triedBoth = true
			s.useStiff(!s.stiff)
		default:
			return s.stuck()
		}
	}
}

// shortestStep is a few units in the last place of the time.
func shortestStep(t float64) float64 {
	return max(8*epsilon*math.Abs(t), 1e-100)
}

// begin finds the first rates, and a first step in which no unknown changes much. Error control soon corrects it.
func (s *Solver) begin(limit float64) error {
	if i := firstNotFinite(s.now.y); i != noUnknown {
		return s.failure(NotANumber, i)
	}
	if !s.rates(s.now.t, s.now.y, s.now.slope) {
		return s.failure(NotANumber, s.notFinite)
	}
	s.h = (limit - s.now.t) / 1000
	for i, y := range s.now.y {
		if y != 0 {
			s.h = min(s.h, 0.01*s.scale[i]/math.Abs(s.now.slope[i]))
		}
	}
	return nil
}

// try fills in trial and proposal for a step to the given end. It returns the error as a multiple of what is allowed,
// which is not finite if the step failed, and the factor by which the step's length should change.
func (s *Solver) try(end float64, isShortest bool) (excess, factor float64) {
	s.notFinite = noUnknown
	s.trial.t = end
	s.proposal.start, s.proposal.length = s.now.t, end-s.now.t
	if s.stiff {
		excess, factor = s.implicit.try(s, isShortest)
	} else {
		excess, factor = s.explicit.try(s)
	}
	if !isFinite(excess) {
		return excess, retreat
	}
	return excess, max(factor, mostShrink)
}

// planNext chooses the length of the step after a good one of length h.
func (s *Solver) planNext(h, factor float64, wasCutShort bool) {
	switch {
	case wasCutShort:
		s.h = max(s.h, h*factor)
	case s.stiff && factor > 0.95 && factor < 1.2:
		// So small a change is not worth factoring the matrices again.
	default:
		s.h = float64(h * factor)
	}
}

// accept makes the trial the last step.
func (s *Solver) accept() error {
	unbounded := s.blowingUp()
	copy(s.proposal.terms[0], s.now.y)
	s.now, s.trial = s.trial, s.now
	s.last, s.proposal = s.proposal, s.last
	if unbounded != noUnknown {
		return s.failure(BlowUp, unbounded)
	}
	s.widenScales()
	s.jacobian.age = min(s.jacobian.age+1, outdated)
	s.chooseMethod()
	return nil
}

// chooseMethod detects stiffness as LSODA does (Petzold, 1983), by comparing the step with the fastest time scale of
// the Jacobian. While that is resolved, the explicit method is cheaper. Otherwise stability is holding it back.
func (s *Solver) chooseMethod() {
	const (
		stiffAbove = 0.6
		calmBelow  = 0.2
		patience   = 25 // steps
	)
	s.streak++
	switch {
	case s.stiff && s.last.length*s.jacobian.radius >= calmBelow:
		s.streak = 0
	case s.stiff && s.streak >= patience:
		s.useStiff(false)
	case !s.stiff && s.streak >= patience+len(s.now.y): // a larger Jacobian costs more, and so is found less often
		s.jacobian.update(s)
		s.useStiff(s.last.length*s.jacobian.radius > stiffAbove)
	}
}

func (s *Solver) useStiff(stiff bool) {
	s.stiff = stiff
	s.streak = 0
	s.jacobian.expire()
}
