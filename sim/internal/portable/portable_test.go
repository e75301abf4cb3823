package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func expectClose(t *testing.T, name string, x, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.IsNaN(got) && math.IsNaN(want)) && !(math.Abs(got/want-1) <= tolerance) {
		t.Fatalf("%s of %v is %v, want %v", name, x, got, want)
	}
}

func TestTheFunctionsAgreeWithThoseOfPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		x := 1400*random.Float64() - 700
		expectClose(t, "exp", x, Exp(x), math.Exp(x), 1e-15)
		expectClose(t, "log", math.Exp(x), Log(math.Exp(x)), math.Log(math.Exp(x)), 1e-15)
		nearOne := 1 + x/1e4
		expectClose(t, "log", nearOne, Log(nearOne), math.Log(nearOne), 1e-15)
		base := 100 * random.Float64()
		expectClose(t, "a power", base, Pow(base, x/70), math.Pow(base, x/70), 1e-13)
	}
}

func TestTheFunctionsOfAnglesAgreeWithThoseOfPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100_000 {
		x := (2*random.Float64() - 1) * math.Pow10(random.IntN(10)-5)
		expectClose(t, "sin", x, Sin(x), math.Sin(x), 1e-15)
		expectClose(t, "cos", x, Cos(x), math.Cos(x), 1e-15)
		expectClose(t, "tan", x, Tan(x), math.Tan(x), 5e-15) // math.Tan takes a tiny angle for its own tangent
	}
	expectClose(t, "sin", 1e9, Sin(1e9), math.Sin(1e9), 1e-7)
	if Sin(math.Pi/2) != 1 || Cos(math.Pi) != -1 || Sin(0) != 0 || math.Abs(Sin(1e300)) > 1 || !math.IsNaN(Cos(math.Inf(1))) {
		t.Error("an edge is wrong")
	}
}

func TestTheLogarithmOfAPowerOfTenIsWhole(t *testing.T) {
	for n := -22; n <= 22; n++ {
		expectClose(t, "log10", math.Pow10(n), Log10(math.Pow10(n)), float64(n), 0)
		expectClose(t, "log10", 3*math.Pow10(n), Log10(3*math.Pow10(n)), float64(n)+0.47712125471966244, 1e-15)
	}
	expectClose(t, "log10", 0, Log10(0), math.Inf(-1), 0)
}

func TestTheEdgesAreAsInPackageMath(t *testing.T) {
	edges := []float64{0, 1, -1, 2, -2, 3, 0.5, -0.5, 2001, -2001, 800, -800, math.Inf(1)}
	for _, x := range append(edges, math.Inf(-1), math.NaN()) {
		expectClose(t, "exp", x, Exp(x), math.Exp(x), 1e-15)
		expectClose(t, "log", x, Log(x), math.Log(x), 1e-15)
	}
	for _, x := range edges {
		for _, y := range edges {
			if want := math.Pow(x, y); want == 0 || !(math.Abs(want) < 1e-300) { // the tiniest numbers have few digits
				expectClose(t, "a power", x, Pow(x, y), want, 1e-12)
			}
		}
	}
	if Pow(10, 3) != 1000 || Pow(10, -3) != 0.001 || Pow(49, 0.5) != 7 || Exp(0) != 1 || Log(1) != 0 {
		t.Error("a round answer is not exact")
	}
}

// A changed sum means that saved runs may no longer replay.
func TestGoldenBits(t *testing.T) {
	var sum uint64
	for i := 1; i < 20_000; i++ {
		x := float64(i) / 1000
		for _, y := range []float64{Exp(x), Exp(-x), Log(x), Pow(x, 2.7), Pow(x, 5)} {
			sum = sum*31 + math.Float64bits(y)
		}
	}
	if want := uint64(0x16c5dc2e4e00ad33); sum != want {
		t.Errorf("got %#x, want %#x", sum, want)
	}
}

func TestGoldenBitsOfAnglesAndLog10(t *testing.T) {
	var sum uint64
	for i := 1; i < 20_000; i++ {
		x := float64(i) / 100
		for _, y := range []float64{Sin(x), Cos(-x), Tan(x), Sin(x * 1e7), Log10(x), Mod(-x, 0.7)} {
			sum = sum*31 + math.Float64bits(y)
		}
	}
	if want := uint64(0xb398bdfdd0eb6d95); sum != want {
		t.Errorf("got %#x, want %#x", sum, want)
	}
}
