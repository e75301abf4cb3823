// Package interval bounds the value of a formula whose inputs are known only to lie between two ends.
// It knows no formulas itself: an engine calls it for each operation in turn.
//
// The bounds are on what package portable and the four basic operations compute, and are the same on every
// machine. Rounding keeps the order of numbers, so the ends need no widening; a function may pass them by
// its own error, in the last digit. Inputs that give no number, as under a root, are left out of account.
package interval

import (
	"math"

	"petrilab/sim/internal/portable"
)

// Interval is the numbers from Low to High, both included. Either may be infinite, and neither is NaN.
type Interval struct{ Low, High float64 }

var (
	// Whole says nothing about a value.
	Whole = Interval{math.Inf(-1), math.Inf(1)}
	// FromZero is the numbers that are not negative.
	FromZero = Interval{0, math.Inf(1)}
)

// Point returns the interval of one number. That of NaN is [Whole].
func Point(x float64) Interval { return Between(x, x) }

// Between returns the interval with two ends, in either order. If one is NaN, it is [Whole].
func Between(a, b float64) Interval {
	if math.IsNaN(a) || math.IsNaN(b) {
		return Whole
	}
	return Interval{min(a, b), max(a, b)}
}

// IsPoint reports whether it has only one number.
func (a Interval) IsPoint() bool { return a.Low == a.High }

// IsWholeNumber reports whether it has only one number, and that has no fraction.
func (a Interval) IsWholeNumber() bool { return a.IsPoint() && a.Low == math.Trunc(a.Low) }

// IsFinite reports whether both ends are.
func (a Interval) IsFinite() bool { return a.Low >= -math.MaxFloat64 && a.High <= math.MaxFloat64 }

// Has reports whether a number is in it.
func (a Interval) Has(x float64) bool { return a.Low <= x && x <= a.High }

// Join returns the least interval that holds both.
func Join(a, b Interval) Interval { return Interval{min(a.Low, b.Low), max(a.High, b.High)} }

// Meet returns what two bounds on one value have in common. If rounding has parted them, it is the gap between them.
func Meet(a, b Interval) Interval { return Between(max(a.Low, b.Low), min(a.High, b.High)) }

// Negate bounds −a.
func Negate(a Interval) Interval { return Interval{-a.High, -a.Low} }

// Add bounds a + b.
func Add(a, b Interval) Interval { return Between(a.Low+b.Low, a.High+b.High) }

// Subtract bounds a − b.
func Subtract(a, b Interval) Interval { return Add(a, Negate(b)) }

// Multiply bounds a × b.
func Multiply(a, b Interval) Interval {
	return corners(a, b, func(x, y float64) float64 {
		if x == 0 || y == 0 { // even if the other has no bound
			return 0
		}
		return float64(x * y)
	})
}

// Divide bounds a / b.
func Divide(a, b Interval) Interval {
	switch {
	case b.Low == 0 && b.High > 0:
		b.Low = 0 // and not −0
	case b.Has(0):
		return Whole
	}
	return corners(a, b, func(x, y float64) float64 {
		if x == 0 {
			return 0
		}
		return x / y
	})
}

// corners bounds a function that only rises or only falls with each of its two arguments.
func corners(a, b Interval, f func(x, y float64) float64) Interval {
	return Join(Between(f(a.Low, b.Low), f(a.Low, b.High)), Between(f(a.High, b.Low), f(a.High, b.High)))
}

// Monotone bounds a function that only rises or only falls, and has a value only in its domain.
func Monotone(a Interval, f func(float64) float64, domain Interval) Interval {
	if a.High < domain.Low || a.Low > domain.High {
		return Whole
	}
	return Between(f(max(a.Low, domain.Low)), f(min(a.High, domain.High)))
}

// Abs bounds the size of a.
func Abs(a Interval) Interval { return Interval{max(a.Low, -a.High, 0), max(-a.Low, a.High)} }

// Min bounds the lesser of two.
func Min(a, b Interval) Interval { return Interval{min(a.Low, b.Low), min(a.High, b.High)} }

// Max bounds the greater of two.
func Max(a, b Interval) Interval { return Interval{max(a.Low, b.Low), max(a.High, b.High)} }

// Pow bounds a to the power b.
func Pow(a, b Interval) Interval {
	isWhole := b.IsWholeNumber()
	switch {
	case isWhole && b.Low < 0:
		return Divide(Point(1), Pow(a, Negate(b)))
	case isWhole && math.Mod(b.Low, 2) == 1:
	case isWhole:
		a = Abs(a)
	case a.High < 0 || a.Low < 0 && !b.IsPoint():
		return Whole
	default:
		a.Low = max(a.Low, 0)
	}
	return corners(a, b, portable.Pow)
}

// Mod bounds what is left of a after dividing by b, with the sign of b.
func Mod(a, b Interval) Interval {
	low, high := portable.Mod(a.Low, b.Low), portable.Mod(a.High, b.Low)
	if b.IsPoint() && a.High-a.Low < math.Abs(b.Low) && low <= high {
		return Interval{low, high}
	}
	return Join(b, Point(0))
}

// Rem bounds what is left of a after dividing by b, with the sign of a.
func Rem(a, b Interval) Interval {
	ofSize := Mod(Abs(a), Abs(b))
	switch {
	case a.Low >= 0:
		return ofSize
	case a.High <= 0:
		return Negate(ofSize)
	}
	return Join(ofSize, Negate(ofSize))
}

// Sin bounds the sine.
func Sin(a Interval) Interval { return wave(a, portable.Sin, math.Pi/2) }

// Cos bounds the cosine.
func Cos(a Interval) Interval { return wave(a, portable.Cos, 0) }

func wave(a Interval, f func(float64) float64, crest float64) Interval {
	bounds := Between(f(a.Low), f(a.High))
	if bounds == Whole || a.meets(crest, 2*math.Pi) {
		bounds.High = 1
	}
	if math.IsInf(bounds.Low, -1) || a.meets(crest+math.Pi, 2*math.Pi) {
		bounds.Low = -1
	}
	return bounds
}

// Tan bounds the tangent.
func Tan(a Interval) Interval {
	if a.meets(math.Pi/2, math.Pi) {
		return Whole
	}
	return Monotone(a, portable.Tan, Whole)
}

// meets reports whether a number, or one that is whole periods away from it, is inside the interval.
func (a Interval) meets(x, period float64) bool {
	return math.Floor((a.Low-x)/period) != math.Floor((a.High-x)/period)
}

// Less bounds the condition a < b, which is 1 or 0.
func Less(a, b Interval) Interval { return condition(a.High < b.Low, a.Low < b.High) }

// AtMost bounds the condition a ≤ b.
func AtMost(a, b Interval) Interval { return condition(a.High <= b.Low, a.Low <= b.High) }

// Equal bounds the condition a = b.
func Equal(a, b Interval) Interval {
	return condition(a.IsPoint() && a == b, a.Low <= b.High && b.Low <= a.High)
}

func condition(mustHold, mayHold bool) Interval {
	switch {
	case mustHold:
		return Point(1)
	case mayHold:
		return Interval{0, 1}
	}
	return Point(0)
}

// If bounds the choice of a if the test is not 0, or else of b.
func If(test, a, b Interval) Interval {
	switch {
	case !test.Has(0):
		return a
	case test.IsPoint():
		return b
	}
	return Join(a, b)
}

// DifferenceMayBeNaN reports whether a − b may be ∞ − ∞.
func DifferenceMayBeNaN(a, b Interval) bool {
	return math.IsInf(min(a.High, b.High), 1) || math.IsInf(max(a.Low, b.Low), -1)
}

// ProductMayBeNaN reports whether a × b may be 0 × ∞.
func ProductMayBeNaN(a, b Interval) bool {
	return !a.IsFinite() && b.Has(0) || !b.IsFinite() && a.Has(0)
}

// QuotientMayBeNaN reports whether a / b may be 0 / 0 or ∞ / ∞.
func QuotientMayBeNaN(a, b Interval) bool {
	return a.Has(0) && b.Has(0) || !a.IsFinite() && !b.IsFinite()
}
