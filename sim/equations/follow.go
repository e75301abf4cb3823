package equations

import (
	"context"
	"math"

	"petrilab/sim/internal/bytecode"
	"petrilab/sim/internal/ode"
	"petrilab/sim/rulekind"
)

// follow takes turns between the rules that are due and the smooth stretch up to the next jump.
func (s *Solver) follow(ctx context.Context) error {
	if err := s.state.Start(s.values); err != nil {
		return err
	}
	for begin := s.ode.Start; ctx.Err() == nil; begin = s.ode.Reset {
		if err := s.obeyRules(); err != nil {
			return err
		}
		for len(s.wanted) > 0 && (s.wanted[0] <= s.now || s.solution.IsHalted) {
			s.sample()
		}
		if len(s.wanted) == 0 {
			return nil
		}
		s.keepPeaks()
		for i, r := range s.unknowns {
			s.y[i] = s.state.Values[r]
		}
		begin(s.now, s.y)
		if err := s.glide(ctx, s.nextJump()); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *Solver) obeyRules() error {
	for !s.solution.IsHalted {
		if err := s.state.CheckConditions(s.now); err != nil || s.state.NextTime > s.now {
			return err
		}
		rule := s.state.NextRule
		amounts, err := s.state.Ring(rule, s.now)
		if err != nil {
			return err
		}
		for i, action := range s.network.Rules[rule].Actions {
			s.solution.IsHalted = action.Do == rulekind.Stop
			for _, target := range action.Targets {
				s.state.Set(target, changed(s.state.Values[target], action.Do, amounts[i]))
			}
		}
		s.state.FollowPeaks(s.now)
	}
	return nil
}

func changed(before float64, do rulekind.Verb, amount float64) float64 {
	switch do {
	case rulekind.Add:
		return before + amount
	case rulekind.Remove:
		return before * (1 - amount)
	}
	return amount
}

// nextJump returns the next time at which a rule is due or a timer jumps, or else the last that is wanted. No step can then miss a short pulse.
func (s *Solver) nextJump() float64 {
	limit := min(s.state.NextTime, s.wanted[len(s.wanted)-1])
	for _, timer := range s.timers {
		time, _ := s.state.NextChange(timer, s.now, limit) // one that cannot be told is left to the control of errors
		limit = min(limit, time)
	}
	return limit
}

// glide takes steps up to a limit, or until a trigger jumps.
func (s *Solver) glide(ctx context.Context, limit float64) error {
	if s.latest = math.Nextafter(limit, 0); s.latest <= s.now { // nothing changes in so short a time
		s.now = limit
		return nil
	}
	for {
		if s.steps++; s.MostSteps > 0 && s.steps > s.MostSteps {
			return &ode.Error{Cause: ode.TooMuchWork, Time: s.now, Unknown: -1}
		}
		if err := s.ode.Step(ctx, limit); err != nil {
			return err
		}
		end, isCut := s.firstTrigger()
		for s.wanted[0] < end {
			s.reach(s.wanted[0])
			s.sample()
		}
		if s.reach(end); isCut || end == limit {
			return nil
		}
	}
}

// firstTrigger returns how much of the last step stands, and whether something happens there.
func (s *Solver) firstTrigger() (end float64, isCut bool) {
	end = s.ode.Time()
	for _, trigger := range s.triggers {
		s.ode.At(s.now, s.y)
		before := s.valueOf(trigger, s.now, s.y)
		isAsBefore := func(t float64, y []float64) bool { return s.valueOf(trigger, t, y) == before }
		if time, found := s.ode.FirstChange(s.now, isAsBefore); found && time <= end {
			end, isCut = time, true
		}
	}
	if !s.usesPeaks {
		return end, isCut
	}
	const clearly = 1e-9
	for i, old := range s.peaks { // the rates after a new peak must know of it
		if top := s.highest(i, end); top.time > s.now && top.time < end && top.height-old.height > clearly*math.Abs(old.height) {
			end, isCut = top.time, true
		}
	}
	return end, isCut
}

// highest returns the top of a peak's formula from now up to a time in the last step.
func (s *Solver) highest(index int, until float64) (top peak) {
	formula := s.network.Peaks[index].Of
	top.time, top.height = s.ode.Maximum(s.now, until, func(t float64, y []float64) float64 { return s.valueOf(formula, t, y) })
	return top
}

// reach takes the state on to a time in the last step.
func (s *Solver) reach(time float64) {
	for i := range s.peaks {
		if top := s.highest(i, time); top.height > s.peaks[i].height {
			s.peaks[i] = top
		}
	}
	s.now = time
	s.ode.At(time, s.y)
	s.load(time, s.y)
	s.keepPeaks()
}

func (s *Solver) keepPeaks() {
	for i, p := range s.network.Peaks {
		s.peaks[i] = peak{s.state.Values[p.Height], s.state.Values[p.Time]}
	}
}

// load puts a point into the state. It may be only a trial, so the peaks that it raises are not kept.
func (s *Solver) load(time float64, y []float64) {
	values := s.state.Values
	for i, r := range s.unknowns {
		values[r] = y[i]
	}
	for i, p := range s.peaks {
		registers := &s.network.Peaks[i]
		values[registers.Height], values[registers.Time] = p.height, p.time
	}
	s.state.FollowPeaks(time)
}

func (s *Solver) valueOf(f bytecode.Formula, time float64, y []float64) float64 {
	s.load(time, y)
	return s.state.Value(f, time)
}

// slopes is the right side of the equations.
func (s *Solver) slopes(time float64, y, slopes []float64) {
	s.load(time, y)
	s.state.Run(s.rates, min(time, s.latest))
	clear(slopes)
	for _, t := range s.terms {
		slopes[t.unknown] += float64(t.multiple * s.state.Values[t.rate])
	}
	for _, t := range s.tallyTerms {
		slopes[t.unknown] += max(float64(t.multiple*s.state.Values[t.rate]), 0)
	}
}

// sample takes the state as it stands for the next time that is wanted.
func (s *Solver) sample() {
	s.row = append(s.row[:0], s.state.Values[:len(s.network.Species)]...)
	s.row = s.state.AppendQuantities(s.row, s.now)
	for i, value := range s.row {
		s.solution.Series[i] = append(s.solution.Series[i], value)
	}
	s.wanted = s.wanted[1:]
}
