package equations_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/equations"
)

func flaskOf(t testing.TB, text string) sim.Scenario {
	t.Helper()
	s, err := sim.ReadScenario(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheEquationsHaveTheAnswersOfTheory(t *testing.T) {
	const one = "species = [{ name = 'A', count = 1 }]\n"
	for _, c := range []struct {
		name, text string
		time       float64
		want       map[string]float64
	}{
		{
			"Robertson", one + `flask.reactions = ["A -> B; 0.04 * A", "2 B -> B + C; 3e7 * B^2", "B + C -> A + C; 1e4 * B * C"]`,
			40, map[string]float64{"A": 0.7158271, "C": 0.2841637},
		},
		{
			// With R₀ = 2, z = 1 − exp(−2z), and the peak is 1 − (1 + ln 2)/2.
			"SIR", `species = [{ name = "S", count = 1 }, { name = "I", count = 1e-10 }]
			flask.reactions = ["S + I -> 2 I; 2 * S * I", "I -> R; I"]
			derived = { top = "peak(I)", cases = "gained(I)", over = "lost(I)" }`,
			200, map[string]float64{"R": 0.7968121, "cases": 0.7968121, "over": 0.7968121, "top": (1 - math.Ln2) / 2},
		},
		{
			"a rate that uses a peak", `flask.reactions = ["-> X; cos(time)", "-> Y; peak(X)"]` + "\nderived.day = 'peak_time(X)'",
			4, map[string]float64{"X": math.Sin(4), "day": math.Pi / 2, "Y": 5 - math.Pi/2},
		},
		{"a pulse", `flask.reactions = ["-> X; time > 50 and time < 50.001 ? 1000 : 0"]`, 100, map[string]float64{"X": 1}},
		{
			"a threshold", one + `flask = { reactions = ["A -> ; A"], rules = [{ do = "set", species = "A", value = 1, when = "A < 0.5" }] }`,
			1, map[string]float64{"A": 2 / math.E},
		},
		{
			"doses", one + `flask.rules = [{ do = "add", species = "A", at = 1, repeat = 1 }, { do = "remove", share = 0.5, when = "time > 1.5" }]`,
			3, map[string]float64{"A": 3},
		},
		{"a random rule", one + `flask.rules = [{ do = "remove", share = 0.5, rate = 2 }]`, 1, map[string]float64{"A": 1 / math.E}},
		{"a stop", `flask = { reactions = ["-> X; 1"], rules = [{ do = "stop", when = "X >= 2" }] }`, 5, map[string]float64{"X": 2}},
		{
			"no species, and odd names", "parameters = { in = 'pi * 2', pi = 3 }\nflask = {}\nderived = { time = 'let + in', let = 'time()' }",
			2, map[string]float64{"time": 8},
		},
	} {
		solver, err := equations.NewSolver(flaskOf(t, c.text))
		if err != nil {
			t.Fatal(c.name, err)
		}
		solution, err := solver.Solve(t.Context(), []float64{0, c.time})
		if err != nil {
			t.Fatal(c.name, err)
		}
		for name, want := range c.want {
			if got := solution.Of(name)[1]; !(math.Abs(got-want) < 1e-6) {
				t.Errorf("%s: %s is %v, want %v", c.name, name, got, want)
			}
		}
	}
}

func TestEquationsThatBlowUpSayWhen(t *testing.T) {
	solution, err := equations.Solve(t.Context(), flaskOf(t, "species = [{ name = 'X', count = 1 }]\nflask.reactions = ['-> X; X^2']"), 0.3)
	if stuck, ok := errors.AsType[*equations.Error](err); !ok || math.Abs(stuck.Time-1) > 1e-6 || len(solution.Times) != 4 {
		t.Errorf("got %v at the times %v", err, solution.Times)
	}
}

func TestTheEquationsFollowFromTheReactions(t *testing.T) {
	all, err := equations.Of(flaskOf(t, `flask.reactions = ["2 A + $E -> B; 3 * A^2 / 2", "B -> 2 A; constant(1 + time)"]`))
	if want := "[dA/dt = -2 * 3 * A^2 / 2 + 2 * (1 + time) dE/dt = 0 dB/dt = 3 * A^2 / 2 - (1 + time)]"; err != nil || fmt.Sprint(all) != want {
		t.Errorf("got %v, %v", all, err)
	}
}

func BenchmarkFlu(b *testing.B) {
	s := flaskOf(b, flu)
	for b.Loop() {
		if _, err := equations.Solve(b.Context(), s, 0); err != nil {
			b.Fatal(err)
		}
	}
}
