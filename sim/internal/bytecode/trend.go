package bytecode

import "petrilab/sim/internal/interval"

// A trend is what is known of a register between two times. It says more than plain bounds do
// where the time is in a formula twice, as in time^2 - 6*time + 9, and it costs more to find.
type trend struct {
	span  interval.Interval
	slope interval.Interval // against the time. It is not finite where the value may jump.
	// The register is a multiple of another, or of itself, plus a rest that comes of floor or ceil.
	// That shows what cancels, as in sin(time) + abs(sin(time)) and time - floor(time).
	base   Register
	factor float64
	rest   interval.Interval
}

func (t trend) times(factor float64) trend {
	by := interval.Point(factor)
	t.span, t.slope, t.factor = interval.Multiply(t.span, by), interval.Multiply(t.slope, by), t.factor*factor
	if t.hasRest() {
		t.rest = interval.Multiply(t.rest, by)
	}
	return t
}

func (t trend) hasRest() bool { return t.rest != interval.Interval{} }

// FirstBelow returns the first time after from, and up to to, at which a formula is below a level of up to 0, if no other
// input changes. That is +Inf if there is none. It gives up on a formula that stays at the level
// for a reason which no bounds show, such as sin(time)^2 + cos(time)^2 - 1.
func (m *Machine) FirstBelow(f Formula, level, from, to float64) (time float64, isKnown bool) {
	mayCompareNaN := f.compares() && m.Bounds(f, from, max(from, to)).MayBeNaN
	s := search{
		rulesOut: func(from, to float64) bool {
			if mayCompareNaN {
				if result, comparesNaN := m.assess(f, from, to); comparesNaN {
					return result.Low >= level
				}
			}
			return m.lowest(f, from, to) >= level
		},
		isFound:   func(time float64) bool { return m.Value(f, time) < level },
		triesLeft: triesWithTrends(f),
	}
	time = s.between(from, max(from, to))
	return time, s.triesLeft >= 0
}

func triesWithTrends(f Formula) int {
	const (
		mostWork    = 1 << 18 // steps, which take a hundredth of a second
		fewestTries = 256     // enough to halve a span down to one moment
	)
	return max(mostWork/(len(f.Code)+1), fewestTries)
}

// lowest returns a number below which a formula does not fall between two times, but for rounding.
// It takes no trouble to raise one that has reached 0.
func (m *Machine) lowest(f Formula, from, to float64) float64 {
	first := interval.Point(m.Value(f, from))
	m.beginTrends(from, to)
	for _, s := range f.Code {
		if m.graph.UsesTime(s.to) {
			m.trends[s.to] = m.trendAfter(s)
		}
	}
	result := m.trend(f.Result)
	if result.span.Low >= 0 || !result.slope.IsFinite() {
		return result.span.Low
	}
	last := interval.Point(m.Value(f, to))
	rise := interval.Multiply(result.slope, interval.Between(0, to-from))
	return max(result.span.Low, interval.Add(first, rise).Low, interval.Subtract(last, rise).Low)
}

func (m *Machine) beginTrends(from, to float64) {
	if m.trends == nil {
		m.trends = make([]trend, len(m.Values))
	}
	m.trends[m.graph.time] = trend{span: interval.Between(from, to), slope: interval.Point(1), base: m.graph.time, factor: 1}
}

func (m *Machine) trend(r Register) trend {
	if m.graph.UsesTime(r) {
		return m.trends[r]
	}
	return trend{span: interval.Point(m.Values[r]), base: r, factor: 1}
}

// trendAfter returns that of a step's result.
func (m *Machine) trendAfter(s step) trend {
	a, b, c := m.trend(s.a), m.trend(s.b), m.trend(s.c)
	isAlike := a.base == b.base && !a.hasRest() && !b.hasRest()
	switch o := s.op; {
	case o == add && isAlike:
		return m.trend(a.base).times(a.factor + b.factor)
	case o == subtract && isAlike:
		return m.trend(a.base).times(a.factor - b.factor)
	case o == multiply && a.span.IsPoint():
		return b.times(a.span.Low)
	case o == multiply && b.span.IsPoint():
		return a.times(b.span.Low)
	case o == divide && b.span.IsPoint() && b.span.Low != 0:
		return a.times(1 / b.span.Low)
	case o == negate, o == absolute && a.span.High <= 0:
		return a.times(-1)
	case o == absolute && a.span.Low >= 0, o == least && a.span.High <= b.span.Low, o == greatest && a.span.Low >= b.span.High:
		return a
	case o == choose && !a.span.Has(0), o == least && b.span.High <= a.span.Low, o == greatest && b.span.Low >= a.span.High:
		return b
	case o == choose && a.span.IsPoint():
		return c
	}
	t := trend{span: s.op.bounds(a.span, b.span, c.span), base: s.to, factor: 1}
	switch o := s.op; {
	case o == multiply && s.a == s.b:
		t.span = square(a.span)
	case o == add && a.base == b.base:
		t.span = interval.Meet(t.span, m.sumOfAlike(a, b))
	case o == subtract && a.base == b.base:
		t.span = interval.Meet(t.span, m.sumOfAlike(a, b.times(-1)))
	case o == floor:
		t.base, t.factor, t.rest = a.base, a.factor, interval.Add(a.rest, interval.Between(-1, 0))
	case o == ceiling:
		t.base, t.factor, t.rest = a.base, a.factor, interval.Add(a.rest, interval.Between(0, 1))
	}
	if !t.span.IsPoint() {
		t.slope = s.op.slope(a, b, t.span)
	}
	return t
}

// sumOfAlike bounds the sum of two trends that have one base.
func (m *Machine) sumOfAlike(a, b trend) interval.Interval {
	return interval.Add(m.trend(a.base).times(a.factor+b.factor).span, interval.Add(a.rest, b.rest))
}

func square(a interval.Interval) interval.Interval {
	return interval.Multiply(interval.Abs(a), interval.Abs(a))
}

// slope bounds that of an operation's result.
func (o op) slope(a, b trend, result interval.Interval) interval.Interval {
	switch {
	case o == add:
		return interval.Add(a.slope, b.slope)
	case o == subtract:
		return interval.Subtract(a.slope, b.slope)
	case o == multiply:
		return interval.Add(interval.Multiply(a.slope, b.span), interval.Multiply(a.span, b.slope))
	case o == divide && !b.span.Has(0):
		return interval.Divide(interval.Subtract(a.slope, interval.Multiply(result, b.slope)), b.span)
	case o == power && b.span.IsPoint() && (b.span.Low > 0 || !a.span.Has(0)):
		return interval.Multiply(interval.Multiply(b.span, interval.Pow(a.span, interval.Point(b.span.Low-1))), a.slope)
	case o == least, o == greatest:
		return interval.Join(a.slope, b.slope)
	case o >= firstFunction:
		if bounds, isKnown := derivative(functions[o-firstFunction].name, a.span, result); isKnown {
			return interval.Multiply(bounds, a.slope)
		}
	}
	return interval.Whole
}

// derivative bounds that of the functions which rates commonly have, where y = f(x).
func derivative(name string, x, y interval.Interval) (bounds interval.Interval, isKnown bool) {
	one := interval.Point(1)
	switch name {
	case "abs":
		return withinOne, true
	case "sin":
		return interval.Cos(x), true
	case "cos":
		return interval.Negate(interval.Sin(x)), true
	case "exp":
		return y, true
	case "log":
		return interval.Divide(one, x), true
	case "sqrt":
		return interval.Divide(one, interval.Add(y, y)), true
	case "tanh":
		return interval.Subtract(one, square(y)), true
	}
	return interval.Whole, false
}
