package random

import "math"

// The ziggurat of Marsaglia and Tsang (2000) covers the density e^-x with 256
// stacked layers of equal area. Layer i is edge[i] wide and spans the heights
// height[i] to height[i+1]. The bottom layer includes the tail.
const (
	layers    = 256
	tailStart = 7.69711747013104972
	layerArea = 0.0039496598225815571993
)

var edge, height = buildZiggurat()

// step is each edge divided by 2⁵³, which is exact, and saves a multiplication in each draw.
var step = func() (step [layers]float64) {
	for i := range step {
		step[i] = edge[i] * 0x1p-53
	}
	return step
}()

func buildZiggurat() (edge, height [layers + 1]float64) {
	edge[0], edge[1] = tailStart+1, tailStart
	height[1] = layerArea / (tailStart + 1)
	for i := 2; i < layers; i++ {
		height[i] = height[i-1] + layerArea/edge[i-1]
		edge[i] = -logarithm(height[i])
	}
	height[layers] = 1
	return edge, height
}

// Exponential returns an exponentially distributed number with mean 1.
func (s *Source) Exponential() float64 {
	word := s.Uint64()
	if x, ok := QuickExponential(word); ok {
		return x
	}
	return s.ExponentialFrom(word)
}

// QuickExponential is the part of [Source.ExponentialFrom] that is small enough to inline. It succeeds 98% of the time.
func QuickExponential(word uint64) (x float64, ok bool) {
	x = float64(int64(word>>11)) * step[word%layers]
	return x, x < edge[word%layers+1]
}

// ExponentialFrom is [Source.Exponential] with its first word drawn already.
func (s *Source) ExponentialFrom(word uint64) float64 {
	for skipped := 0.0; ; word = s.Uint64() {
		layer := word % layers
		x := float64(Unit(word) * edge[layer])
		switch {
		case x < edge[layer+1]:
			return skipped + x
		case layer == 0:
			// The tail of an exponential is the same exponential, shifted.
			skipped += tailStart
		case s.underCurve(layer, x):
			return skipped + x
		}
	}
}

// underCurve decides a point in the sliver where a layer overhangs the density.
func (s *Source) underCurve(layer uint64, x float64) bool {
	bottom, top := height[layer], height[layer+1]
	y := bottom + float64(Unit(s.Uint64())*(top-bottom))
	// The series is slow, and these bounds on it settle most points. They hold after rounding, too.
	inset := edge[layer] - x
	if y < bottom*(1+inset) {
		return true
	}
	if y >= bottom*(1+float64((1+inset)*inset)) {
		return false
	}
	return y < bottom*smallExp(inset)
}

// smallExp is e^x for x in [0, 1], by Taylor series.
func smallExp(x float64) float64 {
	sum := 1.0
	for n := 18.0; n > 0; n-- {
		sum = 1 + float64(sum*(x/n))
	}
	return sum
}

// logarithm is ln x, from the series ln m = 2·atanh((m−1)/(m+1)).
func logarithm(x float64) float64 {
	mantissa, exponent := math.Frexp(x)
	z := (mantissa - 1) / (mantissa + 1)
	sum := 0.0
	for n := 39.0; n > 0; n -= 2 {
		sum = 1/n + float64(sum*z*z)
	}
	return float64(2*z*sum) + float64(float64(exponent)*math.Ln2)
}
