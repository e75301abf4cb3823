package network

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"petrilab/sim/internal/bytecode"
	"petrilab/sim/internal/engine"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

var never = math.Inf(1)

// State is the values of one run, and the clocks of its rules. Each error that it gives is a [*model.Error].
type State struct {
	bytecode.Machine
	// NextRule is the first in the list of those that are due soonest. They are due at NextTime, which is +Inf if none is.
	NextRule int
	NextTime float64

	network *Network
	clocks  []clock
	amounts []float64
	// cascade counts the rules that have acted at the instant lastTime.
	cascade  int
	lastTime float64
}

type clock struct {
	due        float64
	held       bool    // its condition was true when last checked
	at, repeat float64 // of a timetable
	rung       int64
}

// NewState returns one that needs a [State.Start].
func (n *Network) NewState() State {
	return State{Machine: n.NewMachine(), network: n, clocks: make([]clock, len(n.Rules)), amounts: make([]float64, n.mostActions)}
}

// Clone returns a state that shares nothing with s.
func (s *State) Clone() State {
	c := *s
	c.Machine, c.clocks, c.amounts = s.Machine.Clone(), slices.Clone(s.clocks), slices.Clone(s.amounts)
	return c
}

// Start sets all to time 0, given a value for each of the network's Symbols. A [State.CheckConditions] must follow.
func (s *State) Start(values []float64) error {
	n := s.network
	for i, r := range n.Parameters {
		s.Values[r] = values[i]
	}
	s.Settle()
	for _, start := range n.starts {
		s.Values[start.to] = s.Values[start.from]
	}
	s.Settle()
	for i, name := range n.Species {
		if count := s.Values[i]; math.IsNaN(count) || math.IsInf(count, 0) {
			return &model.Error{Species: i + 1, Name: name, Key: "count", Err: fmt.Errorf("its count %s", model.ComesTo(count))}
		}
	}
	for _, t := range n.Tallies {
		s.Values[t.Register] = 0
	}
	for _, p := range n.Peaks {
		s.Values[p.Height], s.Values[p.Time] = s.Value(p.Of, 0), 0
	}
	s.cascade, s.lastTime = 0, 0
	return s.startClocks()
}

func (s *State) startClocks() error {
	for i, r := range s.network.Rules {
		c := &s.clocks[i]
		*c = clock{due: never, held: s.network.scenario.FlaskRules()[i].SkipsStart}
		if r.timetable == nil {
			continue
		}
		c.at, c.repeat = s.Values[r.timetable.at], s.Values[r.timetable.repeat]
		switch place := r.Actions[0].Place; {
		case !(c.at >= 0):
			return place.With(rulekind.At.Name, fmt.Errorf("“at” must be a time from 0 on, but it %s", model.ComesTo(c.at)))
		case !(c.repeat > 0):
			return place.With(rulekind.Repeat.Name, fmt.Errorf("“repeat” must be above 0, but it %s", model.ComesTo(c.repeat)))
		}
		c.due = engine.Tidy(c.at)
	}
	s.findNextRule()
	return nil
}

func (s *State) findNextRule() {
	s.NextRule, s.NextTime = 0, never
	for i := range s.clocks {
		if due := s.clocks[i].due; due < s.NextTime {
			s.NextRule, s.NextTime = i, due
		}
	}
}

// CheckConditions makes each rule due whose condition has turned true.
func (s *State) CheckConditions(now float64) error {
	for i := range s.network.Rules {
		r, c := &s.network.Rules[i], &s.clocks[i]
		if r.Condition == nil {
			continue
		}
		value := s.Value(*r.Condition, now)
		if math.IsNaN(value) {
			return r.Actions[0].Place.With(rulekind.When.Name, fmt.Errorf("its condition %s", model.ComesTo(value)))
		}
		if value != 0 && !c.held {
			c.due = now
			s.findNextRule()
		}
		c.held = value != 0
	}
	return nil
}

// Ring sets off a rule, and returns the amount of each of its actions. The caller does them. The list is valid until the next call.
func (s *State) Ring(rule int, now float64) ([]float64, error) {
	r, c := &s.network.Rules[rule], &s.clocks[rule]
	c.due = never
	if c.rung++; r.timetable != nil { // tidied as the times of samples are, so that the two can be equal
		c.due = max(engine.Tidy(c.at+float64(float64(c.rung)*c.repeat)), now)
	}
	s.findNextRule()
	if now != s.lastTime {
		s.cascade, s.lastTime = 0, now
	}
	if s.cascade++; s.cascade > engine.MostCascading {
		return nil, r.Actions[0].Place.With("", errors.New("rules of the flask set each other off without end"))
	}
	s.Run(r.code, now)
	for i, action := range r.Actions {
		s.amounts[i] = s.Values[action.amount]
		if err := s.checkAmount(action, s.amounts[i]); err != nil {
			return nil, action.Place.With("", err)
		}
	}
	return s.amounts[:len(r.Actions)], nil
}

func (s *State) checkAmount(action Action, amount float64) error {
	switch {
	case action.Do == rulekind.Add && !(amount >= 0 && amount < never):
		return fmt.Errorf("“count” must be a number from 0 up, but it %s", model.ComesTo(amount))
	case action.Do == rulekind.Remove && !(amount >= 0 && amount <= 1):
		return fmt.Errorf("“share” must be a number from 0 to 1, but it %s", model.ComesTo(amount))
	case action.Do == rulekind.Set && s.network.IsSpecies(action.Targets[0]) && !(math.Abs(amount) < never):
		return fmt.Errorf("the new count %s", model.ComesTo(amount))
	}
	return nil
}

// Set gives a species or a parameter a new value.
func (s *State) Set(r bytecode.Register, value float64) {
	change := value - s.Values[r]
	s.Values[r] = value
	if s.network.IsSpecies(r) {
		s.Tally(int(r), change)
	} else {
		s.Settle()
	}
}

// Tally notes that a count has changed by so much.
func (s *State) Tally(species int, change float64) {
	for _, t := range s.network.talliesOf[species] {
		s.Values[t.Register] += max(float64(t.Sign*change), 0)
	}
}

// FollowPeaks raises each peak that has been passed.
func (s *State) FollowPeaks(now float64) {
	for i := range s.network.Peaks {
		p := &s.network.Peaks[i]
		if value, height := s.Value(p.Of, now), s.Values[p.Height]; value > height || math.IsNaN(height) {
			s.Values[p.Height], s.Values[p.Time] = value, now
		}
	}
}

// AppendQuantities appends the value that each has at a time.
func (s *State) AppendQuantities(values []float64, time float64) []float64 {
	s.Run(s.network.quantityCode, time)
	for _, r := range s.network.quantities {
		values = append(values, s.Values[r])
	}
	return values
}
