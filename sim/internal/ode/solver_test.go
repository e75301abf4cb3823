package ode

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
)

func robertson(_ float64, y, dy []float64) {
	a, b, c := 0.04*y[0], 3e7*y[1]*y[1], 1e4*y[1]*y[2]
	dy[0], dy[1], dy[2] = c-a, a-b-c, b
}

func hires(_ float64, y, dy []float64) {
	dy[0] = -1.71*y[0] + 0.43*y[1] + 8.32*y[2] + 0.0007
	dy[1] = 1.71*y[0] - 8.75*y[1]
	dy[2] = -10.03*y[2] + 0.43*y[3] + 0.035*y[4]
	dy[3] = 8.32*y[1] + 1.71*y[2] - 1.12*y[3]
	dy[4] = -1.745*y[4] + 0.43*y[5] + 0.43*y[6]
	dy[5] = -280*y[5]*y[7] + 0.69*y[3] + 1.71*y[4] - 0.43*y[5] + 0.69*y[6]
	dy[6] = 280*y[5]*y[7] - 1.81*y[6]
	dy[7] = -dy[6]
}

func oregonator(_ float64, y, dy []float64) {
	dy[0] = 77.27 * (y[1] + y[0]*(1-8.375e-6*y[0]-y[1]))
	dy[1] = (y[2] - (1+y[0])*y[1]) / 77.27
	dy[2] = 0.161 * (y[0] - y[2])
}

func vanDerPol(_ float64, y, dy []float64) {
	dy[0], dy[1] = y[1], ((1-y[0]*y[0])*y[1]-y[0])/1e-6
}

func flu(_ float64, y, dy []float64) {
	infection, recovery := 1.66*y[0]*y[1]/763, 0.44*y[1]
	dy[0], dy[1], dy[2] = -infection, infection-recovery, recovery
}

// circle has the solution (sin t, cos t).
func circle(_ float64, y, dy []float64) {
	dy[0], dy[1] = y[1], -y[0]
}

// chain passes everything from each unknown to the next, at the rate 1, from the given time on.
func chain(from float64) Func {
	return func(t float64, y, dy []float64) {
		inflow := 0.0
		for i := range y {
			outflow := when(t > from, y[i])
			dy[i], inflow = inflow-outflow, outflow
		}
	}
}

func when(condition bool, value float64) float64 {
	if condition {
		return value
	}
	return 0
}

func poisson(mean float64, n int) []float64 {
	shares := []float64{math.Exp(-mean)}
	for k := 1; k < n; k++ {
		shares = append(shares, shares[k-1]*mean/float64(k))
	}
	return shares
}

func firstOnly(n int) []float64 {
	y := make([]float64, n)
	y[0] = 1
	return y
}

func started(f Func, y []float64, options Options) *Solver {
	s := New(len(y), f, options)
	s.Start(0, y)
	return s
}

func advance(s *Solver, end float64) error {
	for s.Time() < end {
		if err := s.Step(context.Background(), end); err != nil {
			return err
		}
	}
	return nil
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func checkNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if isNear := math.Abs(got-want) <= tolerance*math.Abs(want); !isNear {
		t.Errorf("%s is %.12g, want %.12g", what, got, want)
	}
}

func TestKnownAnswers(t *testing.T) {
	type vector = []float64
	for _, c := range []struct {
		name        string
		f           Func
		start, want vector
		end         float64
		maxWork     int
	}{
		{"Robertson", robertson, vector{1, 0, 0}, vector{0.7158271, 9.185535e-6, 0.2841637}, 40, 1000},
		{"Robertson for long", robertson, vector{1, 0, 0}, vector{5.208345e-8, 2.083338e-13, 0.99999995}, 4e10, 4000},
		{"HIRES", hires, vector{1, 0, 0, 0, 0, 0, 0, 0.0057}, vector{7.371312573e-4, 1.442485726e-4, 5.888729741e-5, 1.175651343e-3}, 321.8122, 3000},
		{"Oregonator", oregonator, vector{1, 2, 3}, vector{1.000814870, 1228.178522, 132.0554943}, 360, 10000},
		{"Van der Pol", vanDerPol, vector{2, 0}, vector{1.706167732, -0.8928097010}, 2, 10000},
		{"no unknowns", func(float64, []float64, []float64) {}, nil, nil, 10, 10},
		{"a long chain from zero", chain(0), firstOnly(200), poisson(20, 60), 20, 5000},
		{"a chain that starts late", chain(1000), firstOnly(12), poisson(5, 12), 1005, 3000},
		{"tiny beside huge", func(_ float64, y, dy []float64) {
			dy[0], dy[1], dy[2] = -1e-3*y[0], -5*y[1], 1e-23*y[0]-1e6*y[2]
		}, vector{1e9, 1e-20, 0}, vector{1e9 * math.Exp(-2e-3), 1e-20 * math.Exp(-10), 1e-20 * math.Exp(-2e-3)}, 2, 2000},
		{"a kink", func(t float64, y, dy []float64) {
			dy[0], dy[1] = max(0, t-1000), y[0]
		}, vector{0, 0}, vector{18, 36}, 1006, 1000},
		{"a stiff jump", func(t float64, y, dy []float64) {
			dy[0], dy[1] = 1e12*(when(t > 1e6, 1)-y[0]), y[0]
		}, vector{0, 0}, vector{1, 1e6}, 2e6, 1000},
		{"a rate that stops at zero", func(_ float64, y, dy []float64) {
			dy[0], dy[1], dy[2] = 1e6*(y[1]-y[0]), when(y[2] > 0, 1), when(y[2] > 0, -1)
		}, vector{0, 0, 3}, vector{3, 3}, 10, 2000},
		{"a root of what runs out", func(_ float64, y, dy []float64) {
			dy[0], dy[1] = math.Sqrt(y[1]), -math.Sqrt(y[1])
		}, vector{0, 1}, vector{1}, 5, 2000},
		{"a rate that is only rounding", func(t float64, y, dy []float64) {
			circle(t, y, dy)
			dy[2] = 0.3*y[0] - 0.1*y[0] - 0.2*y[0]
		}, vector{0, 1, 0}, vector{math.Sin(20), math.Cos(20)}, 20, 2000},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := started(c.f, c.start, Options{MaxWork: c.maxWork})
			must(t, advance(s, c.end))
			t.Log(s.work, "steps were tried")
			for i, want := range c.want {
				checkNear(t, fmt.Sprint("unknown ", i), s.now.y[i], want, 1e-6)
			}
		})
	}
}

func TestFinalSizeOfAnEpidemic(t *testing.T) {
	s := started(flu, []float64{762, 1, 0}, Options{})
	must(t, advance(s, 500))
	y := s.now.y
	checkNear(t, "S", y[0], 762*math.Exp(-1.66/0.44*y[2]/763), 1e-7)
	checkNear(t, "S + R", y[0]+y[2], 763, 1e-12)
}

func TestOrderOfConvergence(t *testing.T) {
	for _, stiff := range []bool{false, true} {
		errorWith := func(h float64) float64 {
			s := started(circle, []float64{0, 1}, Options{Tolerance: 0.1})
			must(t, s.begin(4))
			for s.Time() < 4 {
				s.h = h
				s.useStiff(stiff)
				must(t, s.Step(t.Context(), 4))
			}
			return math.Hypot(s.now.y[0]-math.Sin(4), s.now.y[1]-math.Cos(4))
		}
		checkNear(t, fmt.Sprint("with stiff ", stiff, ", the order"), math.Log2(errorWith(0.125)/errorWith(0.0625)), 5, 0.03)
	}
}

func TestMethodFollowsStiffness(t *testing.T) {
	s := started(func(t float64, y, dy []float64) {
		dy[0] = math.Cos(t) - when(t < 5, 1e6)*(y[0]-2-math.Sin(t))
	}, []float64{2}, Options{})
	must(t, advance(s, 4))
	wasStiff := s.stiff
	must(t, advance(s, 30))
	if !wasStiff || s.stiff {
		t.Errorf("stiff was %v and then %v, want true and then false", wasStiff, s.stiff)
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		name  string
		rate  func(t, y float64) float64
		cause Cause
		time  float64
	}{
		{"square", func(_, y float64) float64 { return y * y }, BlowUp, 1},
		{"exponential of itself", func(_, y float64) float64 { return math.Exp(y) }, BlowUp, 1 / math.E},
		{"pole in time", func(t, _ float64) float64 { return 1 / (3 - t) }, BlowUp, 3},
		{"overflow", func(_, y float64) float64 { return y }, BlowUp, 300 * math.Ln10},
		{"root of a negative", func(t, _ float64) float64 { return math.Sqrt(2 - t) }, NotANumber, 2},
		{"not a number at once", func(t, _ float64) float64 { return math.Sin(t) / t }, NotANumber, 0},
		{"chatter", func(_, y float64) float64 { return 1 - when(y > 0, 2) }, TooMuchWork, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := func(t float64, y, dy []float64) { dy[0] = c.rate(t, y[0]) }
			err := advance(started(f, []float64{1}, Options{MaxWork: 20000}), 1000)
			var failure *Error
			if !errors.As(err, &failure) || failure.Cause != c.cause {
				t.Fatalf("got %v, want cause %d", err, c.cause)
			}
			checkNear(t, "the time", failure.Time, c.time, 1e-3)
		})
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := started(circle, []float64{0, 1}, Options{}).Step(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMaxStepFindsAPulseAndTheLimitIsKept(t *testing.T) {
	latest := 0.0
	s := started(func(t float64, _, dy []float64) {
		latest = max(latest, t)
		dy[0] = when(t >= 70 && t < 70.1, 10)
	}, []float64{0}, Options{MaxStep: 0.1})
	must(t, advance(s, 99.9))
	checkNear(t, "the dose", s.now.y[0], 1, 1e-5)
	checkNear(t, "the latest time", latest, 99.9, 0)
}

func TestReuseGivesTheSameBitsAndDoesNotAllocate(t *testing.T) {
	start := []float64{1, 0, 0}
	s := started(robertson, start, Options{})
	must(t, advance(s, 40))
	first := slices.Clone(s.now.y)
	allocations := testing.AllocsPerRun(1, func() {
		s.Start(0, start)
		must(t, advance(s, 40))
		s.FirstChange(s.last.start, func(t float64, _ []float64) bool { return t >= 40 })
		s.Maximum(s.last.start, s.Time(), func(_ float64, y []float64) float64 { return y[0] })
	})
	if allocations != 0 || !slices.Equal(s.now.y, first) {
		t.Errorf("got %v with %v allocations, want %v with none", s.now.y, allocations, first)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, c := range []struct {
		name  string
		f     Func
		start []float64
		end   float64
	}{
		{"flu", flu, []float64{762, 1, 0}, 14},
		{"Robertson", robertson, []float64{1, 0, 0}, 4e10},
		{"chain of 300", chain(0), firstOnly(300), 1e4},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := New(len(c.start), c.f, Options{})
			for b.Loop() {
				s.Start(0, c.start)
				must(b, advance(s, c.end))
			}
		})
	}
}
