package bytecode

import (
	"math"
	"slices"

	"petrilab/sim/internal/interval"
)

// Bounds are what is known of a value between two times. The interval leaves out any moments
// at which the value is NaN, or rests on a comparison with NaN. [Machine.Widen] adds the latter.
type Bounds struct {
	interval.Interval
	MayBeNaN bool
}

func boundsOf(value float64) Bounds {
	if math.IsNaN(value) {
		return Bounds{interval.Whole, true}
	}
	return Bounds{Interval: interval.Interval{Low: value, High: value}}
}

// mayBeNaN reports whether an operation may be given a NaN that it uses, or may make one.
// Its first operand may be outside its domain by the leeway.
func (o op) mayBeNaN(a, b, c Bounds, leeway float64) bool {
	if o == choose {
		return a.MayBeNaN || b.MayBeNaN && a.Interval != interval.Point(0) || c.MayBeNaN && a.Has(0)
	}
	return a.MayBeNaN || b.MayBeNaN || o.mayMakeNaN(a.Interval, b.Interval, leeway)
}

func (o op) mayMakeNaN(a, b interval.Interval, leeway float64) bool {
	switch o {
	case negate, less, atMost, equal:
		return false
	case add:
		return interval.DifferenceMayBeNaN(a, interval.Negate(b))
	case subtract:
		return interval.DifferenceMayBeNaN(a, b)
	case multiply:
		return interval.ProductMayBeNaN(a, b)
	case divide:
		return interval.QuotientMayBeNaN(a, b)
	case power:
		return a.Low < -leeway && !b.IsWholeNumber()
	}
	if (o == modulo || o == remainder) && b.Has(0) || o == factorial && !a.IsWholeNumber() {
		return true
	}
	domain := functions[o-firstFunction].domain
	return a.Low+leeway < domain.Low || a.High-leeway > domain.High
}

// Widen adds to a formula's bounds the values that it has where it compares a NaN, as sqrt(sin(time)) >= 0 ? 1 : 500 does.
func (m *Machine) Widen(b Bounds, f Formula, from, to float64) interval.Interval {
	if b.MayBeNaN && f.compares() {
		if result, comparesNaN := m.assess(f, from, to); comparesNaN {
			return interval.Join(b.Interval, result.Interval)
		}
	}
	return b.Interval
}

func (f Formula) compares() bool {
	return slices.ContainsFunc(f.Code, func(s step) bool { return s.op.compares() })
}

// restsOnNaN reports whether a formula uses a NaN at a time. One in a branch that is not taken does not count.
func (m *Machine) restsOnNaN(f Formula, time float64) bool {
	m.Run(f.Code, time)
	usesNaN := map[Register]bool{}
	rests := func(r Register) bool { return usesNaN[r] || math.IsNaN(m.Values[r]) }
	for _, s := range f.Code {
		second := s.b
		if s.op == choose && m.Values[s.a] == 0 {
			second = s.c
		}
		usesNaN[s.to] = rests(s.a) || rests(second)
	}
	return rests(f.Result)
}

// FirstNaN returns the first time after from, and up to to, at which a formula begins a stretch of NaN, if no other
// input changes. That is +Inf if there is none. It gives up as [Machine.FirstBelow] does.
func (m *Machine) FirstNaN(f Formula, from, to float64) (time float64, isKnown bool) {
	const instant = 1e-14 // of the time; a NaN that is over sooner lasts no time but for rounding
	isNaN := func(time float64) bool { return math.IsNaN(m.Value(f, time)) }
	s := search{
		rulesOut: func(from, to float64) bool {
			result, _ := m.assess(f, from, to)
			return !result.MayBeNaN
		},
		isFound:   func(time float64) bool { return isNaN(time) && isNaN(time*(1+instant)) },
		triesLeft: triesWithTrends(f),
	}
	time = s.between(from, max(from, to))
	return time, s.triesLeft >= 0
}

// A risk is what the search for NaN knows of a register between two times.
type risk struct {
	Bounds
	terms float64 // the size of what was added up to give it, which says how far rounding can move it
}

// assess says more than [Machine.Bounds] does, as it follows trends and forgives rounding.
// It also reports whether a NaN may turn a comparison false that would otherwise hold throughout.
func (m *Machine) assess(f Formula, from, to float64) (result Bounds, comparesNaN bool) {
	const rounding = 1e-13 // of the terms, as sqrt(0.3 - 0.1 * 3) is meant to be 0
	m.Run(f.Code, from)
	m.beginTrends(from, to)
	if m.risks == nil {
		m.risks = make([]risk, len(m.Values))
	}
	m.risks[m.graph.time] = risk{Bounds{Interval: interval.Between(from, to)}, from}
	for _, s := range f.Code {
		if !m.graph.UsesTime(s.to) {
			continue
		}
		a, b, c := m.risk(s.a), m.risk(s.b), m.risk(s.c)
		t, mayBeNaN := m.trendAfter(s), s.op.mayBeNaN(a.Bounds, b.Bounds, c.Bounds, rounding*a.terms)
		if mayBeNaN && s.op.compares() { // a comparison with NaN is false
			comparesNaN = comparesNaN || !t.span.Has(0)
			t.span, t.slope, mayBeNaN = interval.Join(t.span, interval.Point(0)), interval.Whole, false
		}
		span := t.narrowed(m.Values[s.to], to-from)
		m.trends[s.to], m.risks[s.to] = t, risk{Bounds{span, mayBeNaN}, s.op.terms(a, b, span)}
	}
	return m.risk(f.Result).Bounds, comparesNaN
}

func (m *Machine) risk(r Register) risk {
	if m.graph.UsesTime(r) {
		return m.risks[r]
	}
	return risk{boundsOf(m.Values[r]), math.Abs(m.Values[r])}
}

// narrowed returns as much of a trend's span as its slope lets it reach from its first value, in so much time.
func (t trend) narrowed(first, time float64) interval.Interval {
	if !t.slope.IsFinite() {
		return t.span
	}
	rise := interval.Multiply(t.slope, interval.Between(0, time))
	return interval.Meet(t.span, interval.Add(interval.Point(first), rise))
}

// terms returns how large the numbers are, at least, that were added up to give an operation's result.
func (o op) terms(a, b risk, result interval.Interval) (size float64) {
	switch o {
	case negate:
		size = a.terms
	case add, subtract:
		size = a.terms + b.terms
	case multiply:
		size = float64(a.terms * b.terms)
	case divide:
		size = a.terms / interval.Abs(b.Interval).High
	default:
		size = interval.Abs(result).Low
	}
	if math.IsNaN(size) || math.IsInf(size, 0) {
		return 0
	}
	return size
}
