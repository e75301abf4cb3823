// Package fit finds the values of a model's parameters that bring it nearest to its data, and says how sure they are.
//
//   - To fit, give a [Design] to [NewProblem], and call [Problem.Solve].
//   - To see what can be fitted, use [Candidates].
//   - To go on with the values that were found, use [Result.Fitted].
//
// A design gives the same result from its seed, with any number of workers.
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"petrilab/gridops/util/lists"
	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// Method is a way to fit.
type Method string

// The methods.
const (
	ByEquations Method = "equations" // least squares, from many starting points
	ByRuns      Method = "runs"      // approximate Bayesian computation
)

// MaxNames is how many things one fit can look for.
const MaxNames = 12

// Design says what to fit.
type Design struct {
	Scenario sim.Scenario // with the data, the values to start from, and perhaps a seed
	Names    []string     // of parameters, or of species for their counts at the start
	Method   Method       // if empty, [DefaultMethod]
}

// DefaultMethod returns the quickest that a model has.
func DefaultMethod(s sim.Scenario) Method {
	if _, err := equations.Of(s); err == nil {
		return ByEquations
	}
	return ByRuns
}

// A Problem is a design that has been checked. It never changes.
type Problem struct {
	Design
	seed     int64
	model    sim.Scenario // lasts as long as the data, and has a parameter for each count that is sought
	unknowns []unknown
	data     observations
	program  *sim.Program // nil if the model has no exact run
}

// ErrNoData means that a model has nothing to be fitted to.
var ErrNoData = errors.New("the model has no data to fit")

// NewProblem checks a design. One without a seed is given a random one.
func NewProblem(ctx context.Context, d Design) (*Problem, error) {
	seed, isSeeded := d.Scenario.Seed()
	if !isSeeded {
		seed = model.RandomSeed()
	}
	if d.Scenario = d.Scenario.WithSeed(seed); d.Method == "" {
		d.Method = DefaultMethod(d.Scenario)
	}
	p := &Problem{Design: d, seed: seed, data: observationsOf(d.Scenario)}
	if err := p.checkCounts(); err != nil {
		return nil, err
	}
	if err := p.findUnknowns(ctx); err != nil {
		return nil, err
	}
	if p.data.areWhole() {
		if err := p.roundFittedCounts(); err != nil {
			return nil, err
		}
	}
	var runErr error
	p.program, runErr = sim.Compile(ctx, p.model)
	switch {
	case d.Method == ByEquations:
		_, err := equations.Of(p.model)
		if err != nil {
			return nil, fmt.Errorf("%w; fit it by runs", err)
		}
	case d.Method != ByRuns:
		return nil, spelling.Unknown("method", string(d.Method), []string{string(ByEquations), string(ByRuns)})
	case runErr != nil:
		return nil, runErr
	}
	p.findWholeUnknowns(ctx)
	return p, ctx.Err()
}

func (p *Problem) checkCounts() error {
	switch names, points := len(p.Names), len(p.data.points); {
	case points == 0:
		return ErrNoData
	case names == 0:
		return errors.New("choose at least one parameter to fit")
	case names > MaxNames:
		return fmt.Errorf("a fit can look for up to %d parameters, not %d", MaxNames, names)
	case len(lists.Unique(p.Names)) < names:
		return errors.New("a parameter is named twice")
	case names >= points:
		return fmt.Errorf("a fit needs more data points than parameters, as otherwise many values fit equally well; here the parameters are %d, and the points %d", names, points)
	case p.data.end() == 0:
		return errors.New("all the data are at time 0, so they say nothing about what happens")
	}
	return nil
}

// Options change how a fit is done, and not what it finds.
type Options struct {
	Workers int // or 0 for one on each core
	// OnProgress, if set, is given the best so far, and how much is done, from 0 to 1.
	OnProgress func(soFar *Result, fraction float64)
}

// Solve does the fit. If ctx ends first, it returns the best so far, which may be nil, with the error.
func (p *Problem) Solve(ctx context.Context, o Options) (*Result, error) {
	s := &session{Problem: p, ctx: ctx, options: o}
	var result *Result
	var err error
	if p.Method == ByEquations {
		result, err = s.byEquations()
	} else {
		result, err = s.byRuns()
	}
	if ctx.Err() != nil {
		return s.latest, ctx.Err()
	}
	return result, err
}

// A session is one solving of a problem.
type session struct {
	*Problem
	ctx     context.Context
	options Options
	latest  *Result // unfinished
}

// report takes the best so far, unless it was worked out while the fit was being stopped.
func (s *session) report(soFar *Result, fraction float64) {
	if s.ctx.Err() != nil {
		return
	}
	if s.latest = soFar; s.options.OnProgress != nil {
		s.options.OnProgress(soFar, fraction)
	}
}

// errNothingWorks is for a model that fails wherever it was tried.
var errNothingWorks = errors.New("the model fails, or is too slow, with all the values that were tried; run it by hand to see why, and start from other values")

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

func areFinite(values []float64) bool {
	return values != nil && !slices.ContainsFunc(values, func(value float64) bool { return !isFinite(value) })
}
