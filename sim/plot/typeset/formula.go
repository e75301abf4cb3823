package typeset

import (
	"strings"

	"petrilab/sim/expression"
)

var signs = map[expression.Op]string{
	expression.Add: "+", expression.Subtract: "−",
	expression.Less: "<", expression.AtMost: "≤", expression.Greater: ">", expression.AtLeast: "≥",
	expression.Equal: "=", expression.Unequal: "≠", expression.And: "and", expression.Or: "or",
}

func (s setter) formula(e *expression.Expr) box {
	switch e.Op {
	case expression.Number:
		return s.number(e.Number)
	case expression.Name:
		return s.name(e.Name)
	case expression.Time:
		return s.italic("t")
	case expression.Pi:
		return s.italic("π")
	case expression.Call:
		return s.call(e)
	case expression.Negate:
		return row(s.upright("−"), s.argument(e, 0))
	case expression.Not:
		return row(s.upright("not "), s.argument(e, 0))
	case expression.Multiply:
		return s.product(factors(e))
	case expression.Divide:
		return s.fraction(s.formula(e.Args[0]), s.formula(e.Args[1]))
	case expression.Power:
		return s.raised(s.base(e), s.small().formula(e.Args[1]))
	case expression.If:
		return s.cases(e)
	default:
		return row(s.terms(e)...)
	}
}

// terms returns the pieces of a formula between which a line may break. Each but the first begins with its sign.
func (s setter) terms(e *expression.Expr) []box {
	sign, isInfix := signs[e.Op]
	switch {
	case !isInfix:
		return []box{s.formula(e)}
	case e.NeedsBrackets(0):
		return []box{s.argument(e, 0), row(s.sign(sign), s.argument(e, 1))}
	}
	return append(s.terms(e.Args[0]), row(s.sign(sign), s.argument(e, 1)))
}

func (s setter) argument(e *expression.Expr, index int) box {
	if e.NeedsBrackets(index) {
		return s.bracketed(s.formula(e.Args[index]))
	}
	return s.formula(e.Args[index])
}

// base also brackets what is itself set with a power.
func (s setter) base(power *expression.Expr) box {
	if base := power.Args[0]; base.Calls("exp") || base.Op == expression.Number && strings.Contains(base.String(), "e") {
		return s.bracketed(s.formula(base))
	}
	return s.argument(power, 0)
}

func factors(e *expression.Expr) []*expression.Expr {
	if e.Op != expression.Multiply {
		return []*expression.Expr{e}
	}
	return append(factors(e.Args[0]), factors(e.Args[1])...)
}

// product sets letters side by side. A dot keeps words apart, and stands before a number or a fraction.
func (s setter) product(factors []*expression.Expr) box {
	var parts []box
	for i, factor := range factors {
		switch {
		case i == 0:
		case isWord(factors[i-1]) || isWord(factor) || leading(factor).Op == expression.Number || factor.Op == expression.Divide:
			parts = append(parts, gap(s.em(0.16)), s.upright("·"), gap(s.em(0.16)))
		default:
			parts = append(parts, gap(s.em(0.14)))
		}
		isNegative := factor.Op == expression.Negate || factor.Number < 0
		if expression.Of(expression.Multiply, factor, factor).NeedsBrackets(0) || isNegative && i > 0 {
			parts = append(parts, s.bracketed(s.formula(factor)))
		} else {
			parts = append(parts, s.formula(factor))
		}
	}
	return row(parts...)
}

// leading returns the base of a power, or else the factor itself.
func leading(factor *expression.Expr) *expression.Expr {
	if factor.Op == expression.Power {
		return factor.Args[0]
	}
	return factor
}

func isWord(factor *expression.Expr) bool {
	_, _, isLetter := symbol(leading(factor).Name)
	return leading(factor).Op == expression.Name && !isLetter
}

var fences = map[string]fence{"abs": bar, "floor": floor, "ceil": ceiling}

func (s setter) call(e *expression.Expr) box {
	if e.Calls("exp") {
		return s.raised(s.italic("e"), s.small().formula(e.Args[0]))
	}
	var args []box
	for i, arg := range e.Args {
		if i > 0 {
			args = append(args, s.upright(", "))
		}
		args = append(args, s.formula(arg))
	}
	switch inner := row(args...); {
	case e.Calls("sqrt"):
		return s.root(inner)
	case e.Calls("log"):
		return row(s.upright("ln"), s.bracketed(inner))
	case fences[e.Name] != nil:
		return s.fenced(fences[e.Name], inner)
	default:
		return row(s.upright(e.Name), s.bracketed(inner))
	}
}

// cases lists a chain of choices behind one brace.
func (s setter) cases(e *expression.Expr) box {
	var values, conditions []box
	for ; e.Op == expression.If; e = e.Args[2] {
		values = append(values, s.formula(e.Args[1]))
		conditions = append(conditions, row(s.upright("if "), s.formula(e.Args[0])))
	}
	values = append(values, s.formula(e))
	conditions = append(conditions, s.upright("otherwise"))
	widest := column(0, values...).width
	rows := make([]box, len(values))
	for i, value := range values {
		rows[i] = row(gap(s.em(0.2)), value, gap(widest-value.width+s.em(1)), conditions[i])
	}
	all := column(s.em(0.3), rows...)
	return row(s.bracket(brace, all, false), all)
}
