package random

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func requireFit(t *testing.T, observed []float64, probability func(bin int) float64) {
	t.Helper()
	var total, chiSquare float64
	for _, n := range observed {
		total += n
	}
	for bin, n := range observed {
		expected := total * probability(bin)
		chiSquare += (n - expected) * (n - expected) / expected
	}
	if p := (distuv.ChiSquared{K: float64(len(observed) - 1)}).Survival(chiSquare); p < 1e-4 {
		t.Errorf("χ² = %.1f over %d bins, p = %.2g", chiSquare, len(observed), p)
	}
}

func TestExponentialFollowsItsDensityIntoTheTail(t *testing.T) {
	const bins, width = 240, 0.05
	source, observed := New(1), make([]float64, bins+1)
	for range 10_000_000 {
		observed[min(int(source.Exponential()/width), bins)]++
	}
	requireFit(t, observed, func(bin int) float64 {
		beyond := math.Exp(-float64(bin) * width)
		if bin == bins {
			return beyond
		}
		return beyond * -math.Expm1(-width)
	})
}

func TestFirstDrawsOfConsecutiveSeedsAreUniform(t *testing.T) {
	observed := make([]float64, 97)
	for seed := range uint64(200_000) {
		source := New(seed)
		observed[source.Below(len(observed))]++
	}
	requireFit(t, observed, func(int) float64 { return 1.0 / 97 })
}

func TestZigguratCornersLieOnTheDensity(t *testing.T) {
	for i := 1; i <= layers; i++ {
		if want := math.Exp(-edge[i]); math.Abs(height[i]/want-1) > 1e-13 {
			t.Errorf("layer %d: height %v, density %v", i, height[i], want)
		}
	}
	if top := edge[layers-1] * (1 - height[layers-1]); math.Abs(top/layerArea-1) > 1e-9 {
		t.Errorf("the top layer has area %v, the others %v", top, layerArea)
	}
}

func TestAfterSkipsWords(t *testing.T) {
	source := New(7)
	ahead := source.After(5)
	for range 5 {
		source.Uint64()
	}
	if got, want := ahead.Uint64(), source.Uint64(); got != want {
		t.Errorf("the sixth word is %#x, want %#x", got, want)
	}
}

func TestTheQuickBoundsHoldForTheSeries(t *testing.T) {
	source := New(1)
	for layer := 1; layer < layers; layer++ {
		width := edge[layer] - edge[layer+1]
		for halvings := range 60 {
			inset := math.Ldexp(Unit(source.Uint64())*width, -halvings)
			for _, x := range []float64{inset, width} {
				if got := smallExp(x); got < 1+x || got > 1+float64((1+x)*x) {
					t.Fatalf("smallExp(%v) = %v, which is outside its bounds", x, got)
				}
			}
		}
	}
}
