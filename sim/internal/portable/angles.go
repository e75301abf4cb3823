package portable

import "math"

// π/2 in three parts. The first two have few enough bits that their multiples are exact, up to largestReduced.
const (
	quarterHigh    = 0x1.921fb54p0
	quarterMiddle  = 0x1.10b461p-30
	quarterLow     = math.Pi/2 - quarterHigh - quarterMiddle
	largestReduced = 1 << 24
)

// Sin returns the sine of an angle in radians.
func Sin(x float64) float64 { return sine(reduce(x)) }

// Cos returns the cosine of an angle in radians.
func Cos(x float64) float64 {
	quarters, rest := reduce(x)
	return sine(quarters+1, rest)
}

// Tan returns the tangent of an angle in radians.
func Tan(x float64) float64 {
	quarters, rest := reduce(x)
	return sine(quarters, rest) / sine(quarters+1, rest)
}

// reduce splits an angle into quarter turns, and a rest of at most half of one.
func reduce(x float64) (quarters int, rest float64) {
	if math.Abs(x) > largestReduced {
		x = math.Mod(x, 2*math.Pi) // this errs by less than the last digit of x
	}
	k := math.Round(x / (math.Pi / 2))
	return int(k), x - float64(k*quarterHigh) - float64(k*quarterMiddle) - float64(k*quarterLow)
}

// sine sums the Taylor series of the rest's sine or cosine, whichever the quarter turns make it.
func sine(quarters int, rest float64) float64 {
	first, lastPower := rest, 17.0
	if quarters&1 == 1 {
		first, lastPower = 1, 16
	}
	if quarters&2 == 2 {
		first = -first
	}
	square, sum := rest*rest, 1.0
	for n := lastPower; n > 1; n -= 2 {
		sum = 1 - float64(sum*(square/(n*(n-1))))
	}
	return float64(first * sum)
}
