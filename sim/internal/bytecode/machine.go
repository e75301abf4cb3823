package bytecode

import (
	"math"
	"slices"

	"petrilab/sim/internal/interval"
)

// Machine holds a value for each register of a graph. Its user sets the inputs. It is not safe for concurrent use.
type Machine struct {
	Values []float64
	graph  *Graph
	spans  []Bounds // of the registers that use the time, while a formula is being bounded
	trends []trend  // likewise
	risks  []risk   // likewise
}

// NewMachine returns a machine whose inputs are all 0. Nothing may be added to the graph afterwards.
func (g *Graph) NewMachine() Machine { return Machine{Values: slices.Clone(g.start), graph: g} }

// Clone returns a machine with the same values.
func (m *Machine) Clone() Machine { return Machine{Values: slices.Clone(m.Values), graph: m.graph} }

// Settle brings the steady registers up to date with the parameters.
func (m *Machine) Settle() { m.graph.steady.run(m.Values) }

// Run brings the results of some code up to date, as they are at a time.
func (m *Machine) Run(code Code, time float64) {
	m.Values[m.graph.time] = time
	code.run(m.Values)
}

// Value returns that of a formula at a time.
func (m *Machine) Value(f Formula, time float64) float64 {
	m.Run(f.Code, time)
	return m.Values[f.Result]
}

// Bounds holds every value that a formula has between two times, if no other input changes.
func (m *Machine) Bounds(f Formula, from, to float64) Bounds {
	if value := m.Value(f, from); from == to {
		return boundsOf(value)
	}
	if m.spans == nil {
		m.spans = make([]Bounds, len(m.Values))
	}
	m.spans[m.graph.time] = Bounds{Interval: interval.Between(from, to)}
	for _, s := range f.Code {
		if m.graph.UsesTime(s.to) {
			a, b, c := m.span(s.a), m.span(s.b), m.span(s.c)
			m.spans[s.to] = Bounds{s.op.bounds(a.Interval, b.Interval, c.Interval), s.op.mayBeNaN(a, b, c, 0)}
		}
	}
	return m.span(f.Result)
}

func (m *Machine) span(r Register) Bounds {
	if m.graph.UsesTime(r) {
		return m.spans[r]
	}
	return boundsOf(m.Values[r])
}

// An Impasse is where a search gave up.
type Impasse struct {
	Time    float64
	UsesNaN bool // the formula does so at that time, and a NaN has no bounds
}

// NextChange returns the first time after from, and up to to, at which a formula that moves in jumps
// has another value, if no other input changes. That is +Inf if there is none. It gives up on a
// formula whose bounds stay wide however short the span, such as time - time == 0. Otherwise the impasse is nil.
func (m *Machine) NextChange(f Formula, from, to float64) (time float64, impasse *Impasse) {
	const mostWork = 1 << 22 // steps, which take a tenth of a second
	value := m.Value(f, from)
	s := search{
		rulesOut: func(from, to float64) bool {
			return m.Widen(m.Bounds(f, from, to), f, from, to) == interval.Point(value)
		},
		isFound:   func(time float64) bool { return m.Value(f, time) != value },
		triesLeft: mostWork / (len(f.Code) + 1),
	}
	time = s.between(from, max(from, to))
	if s.triesLeft < 0 {
		impasse = &Impasse{Time: s.reached, UsesNaN: m.restsOnNaN(f, s.reached)}
	}
	return time, impasse
}

// A search halves a span of time, and passes over each half in which the bounds rule out what it looks for.
type search struct {
	rulesOut  func(from, to float64) bool
	isFound   func(time float64) bool
	triesLeft int
	reached   float64 // the start of the last span that it tried
}

func (s *search) between(from, to float64) float64 {
	never := math.Inf(1)
	if s.triesLeft--; s.triesLeft < 0 {
		return never
	}
	if s.reached = from; s.rulesOut(from, to) {
		return never
	}
	middle := (from + to) / 2
	if middle == from || middle == to {
		if s.isFound(to) {
			return to
		}
		return never
	}
	if time := s.between(from, middle); time != never {
		return time
	}
	return s.between(middle, to)
}
