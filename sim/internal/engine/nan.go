package engine

import (
	"math"

	"petrilab/sim/internal/interval"
)

// bounds are what is known of a value. The interval leaves out any states in which it is NaN.
// Those still matter to a comparison, which is false in them.
type bounds struct {
	interval.Interval
	mayBeNaN      bool
	mayBeInfinite bool // if not, an infinite end says only that no limit is known
}

// withRisks completes the bounds of an operation's result. An operation with one operand has an empty b.
func (op Op) withRisks(result interval.Interval, a, b bounds) bounds {
	isGivenNaN := a.mayBeNaN || b.mayBeNaN
	if op == OpLess || op == OpAtMost || op == OpEqual {
		if isGivenNaN {
			result.Low = 0
		}
		return bounds{Interval: result}
	}
	mayMakeInfinity := op == OpDivide || op == OpPower || op == OpExp || op == OpLog || op == OpLog10
	return bounds{
		Interval:      result,
		mayBeNaN:      isGivenNaN || op.mayMakeNaN(a.reached(), b.reached()),
		mayBeInfinite: !result.IsFinite() && (mayMakeInfinity || a.mayBeInfinite || b.mayBeInfinite),
	}
}

// reached returns the interval with an infinite end only if the value itself may be infinite.
func (b bounds) reached() interval.Interval {
	if b.mayBeInfinite {
		return b.Interval
	}
	return interval.Meet(b.Interval, interval.Between(-math.MaxFloat64, math.MaxFloat64))
}

func (op Op) mayMakeNaN(a, b interval.Interval) bool {
	switch op {
	case OpSqrt, OpLog, OpLog10:
		return a.Low < 0
	case OpSin, OpCos, OpTan:
		return !a.IsFinite()
	case OpAdd:
		return interval.DifferenceMayBeNaN(a, interval.Negate(b))
	case OpSubtract:
		return interval.DifferenceMayBeNaN(a, b)
	case OpMultiply:
		return interval.ProductMayBeNaN(a, b)
	case OpDivide:
		return interval.QuotientMayBeNaN(a, b)
	case OpPower:
		return a.Low < 0 && !b.IsWholeNumber()
	case OpMod:
		return !a.IsFinite() || b.Has(0)
	}
	return false
}

func boundsOfChoice(test, a, b bounds) bounds {
	mayTakeA, mayTakeB := test.Interval != interval.Point(0), test.Has(0)
	return bounds{
		Interval:      interval.If(test.Interval, a.Interval, b.Interval),
		mayBeNaN:      test.mayBeNaN || mayTakeA && a.mayBeNaN || mayTakeB && b.mayBeNaN,
		mayBeInfinite: mayTakeA && a.mayBeInfinite || mayTakeB && b.mayBeInfinite,
	}
}
