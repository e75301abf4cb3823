package bytecode

import (
	"math"
	"slices"

	"petrilab/sim/internal/interval"
	"petrilab/sim/internal/portable"
)

type op uint8

const (
	input op = iota
	negate
	add
	subtract
	multiply
	divide
	power
	less
	atMost
	equal
	choose
	firstFunction // the rest are the functions, in their order
)

// A function of one number ignores the second.
type function struct {
	name   string
	value  func(a, b float64) float64
	bounds func(a, b interval.Interval) interval.Interval
	domain interval.Interval // of the first number, outside which it gives NaN
	jumps  bool              // and is level in between
}

var (
	withinOne = interval.Between(-1, 1)
	finite    = interval.Between(-math.MaxFloat64, math.MaxFloat64)
)

var functions = []function{
	{name: "min", value: func(a, b float64) float64 { return min(a, b) }, bounds: interval.Min, domain: interval.Whole},
	{name: "max", value: func(a, b float64) float64 { return max(a, b) }, bounds: interval.Max, domain: interval.Whole},
	{name: "mod", value: portable.Mod, bounds: interval.Mod, domain: finite},
	{name: "rem", value: math.Mod, bounds: interval.Rem, domain: finite},
	unary("abs", math.Abs, interval.Whole, interval.Abs),
	unary("sin", portable.Sin, finite, interval.Sin),
	unary("cos", portable.Cos, finite, interval.Cos),
	unary("tan", portable.Tan, finite, interval.Tan),
	unary("cosh", portable.Cosh, interval.Whole, func(a interval.Interval) interval.Interval {
		return interval.Monotone(interval.Abs(a), portable.Cosh, interval.Whole)
	}),
	unary("factorial", portable.Factorial, interval.FromZero, func(a interval.Interval) interval.Interval {
		return interval.Monotone(interval.Between(math.Ceil(a.Low), math.Floor(a.High)), portable.Factorial, interval.FromZero)
	}),
	monotone("sqrt", math.Sqrt, interval.FromZero),
	monotone("exp", portable.Exp, interval.Whole),
	monotone("log", portable.Log, interval.FromZero),
	monotone("log10", portable.Log10, interval.FromZero),
	monotone("asin", portable.Asin, withinOne),
	monotone("acos", portable.Acos, withinOne),
	monotone("atan", portable.Atan, interval.Whole),
	monotone("sinh", portable.Sinh, interval.Whole),
	monotone("tanh", portable.Tanh, interval.Whole),
	monotone("asinh", portable.Asinh, interval.Whole),
	monotone("acosh", portable.Acosh, interval.Between(1, math.Inf(1))),
	monotone("atanh", portable.Atanh, withinOne),
	rounding("floor", math.Floor),
	rounding("ceil", math.Ceil),
	rounding("round", math.Round),
	rounding("trunc", math.Trunc),
}

func unary(name string, value func(float64) float64, domain interval.Interval, bounds func(interval.Interval) interval.Interval) function {
	return function{
		name:   name,
		value:  func(a, _ float64) float64 { return value(a) },
		bounds: func(a, _ interval.Interval) interval.Interval { return bounds(a) },
		domain: domain,
	}
}

func monotone(name string, value func(float64) float64, domain interval.Interval) function {
	return unary(name, value, domain, func(a interval.Interval) interval.Interval { return interval.Monotone(a, value, domain) })
}

func rounding(name string, value func(float64) float64) function {
	f := monotone(name, value, interval.Whole)
	f.jumps = true
	return f
}

func functionNamed(name string) op {
	return firstFunction + op(slices.IndexFunc(functions, func(f function) bool { return f.name == name }))
}

// The functions that the searches must know.
var (
	absolute, least, greatest    = functionNamed("abs"), functionNamed("min"), functionNamed("max")
	modulo, remainder, factorial = functionNamed("mod"), functionNamed("rem"), functionNamed("factorial")
	floor, ceiling               = functionNamed("floor"), functionNamed("ceil")
)

func (o op) compares() bool { return o == less || o == atMost || o == equal }

func (o op) jumps() bool {
	return o.compares() || o >= firstFunction && functions[o-firstFunction].jumps
}

// run does the steps. Each result goes through memory, so no two are fused.
func (code Code) run(values []float64) {
	for i := range code {
		s := &code[i]
		a, b := values[s.a], values[s.b]
		switch s.op {
		case negate:
			a = -a
		case add:
			a += b
		case subtract:
			a -= b
		case multiply:
			a *= b
		case divide:
			a /= b
		case power:
			a = portable.Pow(a, b)
		case less:
			a = oneIf(a < b)
		case atMost:
			a = oneIf(a <= b)
		case equal:
			a = oneIf(a == b)
		case choose:
			if a == 0 {
				a = values[s.c]
			} else if !math.IsNaN(a) {
				a = b
			}
		default:
			a = functions[s.op-firstFunction].value(a, b)
		}
		values[s.to] = a
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (o op) bounds(a, b, c interval.Interval) interval.Interval {
	switch o {
	case negate:
		return interval.Negate(a)
	case add:
		return interval.Add(a, b)
	case subtract:
		return interval.Subtract(a, b)
	case multiply:
		return interval.Multiply(a, b)
	case divide:
		return interval.Divide(a, b)
	case power:
		return interval.Pow(a, b)
	case less:
		return interval.Less(a, b)
	case atMost:
		return interval.AtMost(a, b)
	case equal:
		return interval.Equal(a, b)
	case choose:
		return interval.If(a, b, c)
	}
	return functions[o-firstFunction].bounds(a, b)
}
