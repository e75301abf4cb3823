package bytecode

import (
	"math"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
)

// A Binding gives the register of each part of a formula that only the model knows:
// a name, and a call that [expression.Expr.LooksBack]. It may also stand in for the time.
type Binding func(*expression.Expr) (r Register, isBound bool)

// Compile adds a checked formula, and returns the register of its value.
func (g *Graph) Compile(e *expression.Expr, bind Binding) Register {
	if r, isBound := bind(e); isBound {
		return r
	}
	args := lists.Map(e.Args, func(arg *expression.Expr) Register { return g.Compile(arg, bind) })
	switch e.Op {
	case expression.Number:
		return g.Constant(e.Number)
	case expression.Pi:
		return g.Constant(math.Pi)
	case expression.Time:
		return g.time
	case expression.Call:
		return g.call(e.Name, args)
	case expression.Power:
		if args[1] == g.Constant(2) {
			return g.apply(multiply, args[0], args[0])
		}
	case expression.Greater:
		return g.apply(less, args[1], args[0])
	case expression.AtLeast:
		return g.apply(atMost, args[1], args[0])
	case expression.Unequal:
		return g.not(g.apply(equal, args...))
	case expression.Not:
		return g.not(args[0])
	case expression.And:
		return g.apply(choose, args[0], g.Truth(args[1]), g.Constant(0))
	case expression.Or:
		return g.apply(choose, args[0], g.Constant(1), g.Truth(args[1]))
	}
	return g.apply(operations[e.Op], args...)
}

var operations = map[expression.Op]op{
	expression.Negate:   negate,
	expression.Add:      add,
	expression.Subtract: subtract,
	expression.Multiply: multiply,
	expression.Divide:   divide,
	expression.Power:    power,
	expression.Less:     less,
	expression.AtMost:   atMost,
	expression.Equal:    equal,
	expression.If:       choose,
}

// Truth returns a register that is 1 if another is true, and 0 if that is false.
func (g *Graph) Truth(r Register) Register { return g.apply(choose, r, g.Constant(1), g.Constant(0)) }

func (g *Graph) not(r Register) Register { return g.apply(choose, r, g.Constant(0), g.Constant(1)) }

// The functions that are one over another, and those that are another of one over their argument.
var (
	reciprocals   = map[string]string{"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}
	ofReciprocals = map[string]string{"asec": "acos", "acsc": "asin", "acot": "atan", "asech": "acosh", "acsch": "asinh", "acoth": "atanh"}
)

func (g *Graph) call(name string, args []Register) Register {
	result := args[0]
	switch {
	case name == expression.Constant || name == expression.Net:
	case reciprocals[name] != "":
		result = g.apply(divide, g.Constant(1), g.call(reciprocals[name], args))
	case ofReciprocals[name] != "":
		result = g.apply(functionNamed(ofReciprocals[name]), g.apply(divide, g.Constant(1), result))
	case name == "quotient":
		result = g.apply(functionNamed("trunc"), g.apply(divide, args...))
	case name == "xor":
		result = g.Truth(result)
		for _, arg := range args[1:] {
			result = g.apply(choose, arg, g.not(result), result)
		}
	case name == "min" || name == "max":
		for _, arg := range args[1:] {
			result = g.apply(functionNamed(name), result, arg)
		}
	default:
		result = g.apply(functionNamed(name), args...)
	}
	return result
}
