package plot

import (
	"math"

	"gonum.org/v1/plot"
)

// LogScale places values on an axis of powers of ten. It has no place for 0, so that goes a little below its lowest power.
type LogScale struct{ lowest, highest int } // exponents

// belowLowest is how far down 0 stands, in powers of ten.
const belowLowest = 0.4

// NewLogScale returns a scale that holds every positive value of the series.
func NewLogScale(series ...Series) LogScale {
	const finest = 0.001
	least, most := math.Inf(1), 1.0
	for _, s := range series {
		for i := range s.X {
			value, low, high := s.At(i)
			most = max(most, value, high)
			if value > 0 {
				least = min(least, value)
			}
			if value <= 0 || low <= 0 {
				least = min(least, 1)
			}
		}
	}
	lowest := int(math.Floor(math.Log10(max(min(least, most), finest)) + 1e-9))
	return LogScale{lowest, max(int(math.Ceil(math.Log10(most)-1e-9)), lowest+1)}
}

// Place returns how far along the axis a value is, from 0 to 1.
func (s LogScale) Place(value float64) float64 {
	start := float64(s.lowest) - belowLowest
	return max(math.Log10(max(value, 0))-start, 0) / (float64(s.highest) - start)
}

// Ticks returns 0 and the powers of ten.
func (s LogScale) Ticks() []float64 {
	ticks := []float64{0}
	for exponent := s.lowest; exponent <= s.highest; exponent++ {
		ticks = append(ticks, math.Pow10(exponent))
	}
	return ticks
}

func (s LogScale) style(axis *plot.Axis) {
	var ticks plot.ConstantTicks
	for _, value := range s.Ticks() {
		ticks = append(ticks, plot.Tick{Value: value, Label: Number(value)})
	}
	axis.Min, axis.Max = 0, math.Pow10(s.highest)
	axis.Scale, axis.Tick.Marker = logNormalizer{s}, ticks
}

type logNormalizer struct{ LogScale }

func (n logNormalizer) Normalize(_, _, value float64) float64 { return n.Place(value) }
