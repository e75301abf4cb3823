package bytecode

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"petrilab/sim/expression"
)

// compiled goes through the formula's text twice, so that writing it is tested too.
func compiled(t *testing.T, text string) (*Machine, Formula) {
	t.Helper()
	tree, err := expression.Parse(text, nil)
	if err == nil {
		tree, err = expression.Parse(tree.String(), nil)
	}
	if err != nil {
		t.Fatal(text, err)
	}
	g := NewGraph(0)
	f := g.Formula(g.Compile(tree, func(*expression.Expr) (Register, bool) { return 0, false }))
	m := g.NewMachine()
	m.Settle()
	return &m, f
}

func TestAFormulaHasItsValue(t *testing.T) {
	for text, want := range map[string]float64{
		"-2^2": -4, "(-2)^2": 4, "2^3^2": 512, "2^-1": 0.5, "8 / (2 / 2) - (1 - 2)": 9, "6 / -(1 * 2)": -3, "3² × 2": 18,
		"not 1 < 0 and 2": 1, "0 or 0 ? 1 : 0 ? 2 : 3": 3, "xor(1, 2, 3)": 1, "(1 < 2) != (2 >= 3)": 1, "min(3, 1, 2) + max(4)": 5,
		"mod(-1, 3)": 2, "rem(-1, 3)": -1, "quotient(-7, 2)": -3, "factorial(5)": 120, "1 / inf": 0, "nan == nan": 0,
		"sec(1)": 1 / math.Cos(1), "coth(1)": 1 / math.Tanh(1), "acot(2)": math.Atan(0.5), "asech(0.5)": math.Acosh(2),
	} {
		if m, f := compiled(t, text); !(math.Abs(m.Value(f, 0)-want) < 1e-14) {
			t.Errorf("%s is %v, want %v", text, m.Value(f, 0), want)
		}
	}
}

func TestTheFunctionsAgreeWithThoseOfPackageMath(t *testing.T) {
	for name, known := range map[string]func(float64) float64{
		"asin": math.Asin, "acos": math.Acos, "atan": math.Atan, "sinh": math.Sinh, "cosh": math.Cosh,
		"tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	} {
		m, f := compiled(t, name+"(time)")
		for _, size := range []float64{0, 1e-20, 1e-7, 0.3, 0.9, 1, 1.001, 7, 30, 1e12, math.Inf(1)} {
			for _, x := range []float64{size, -size} {
				got, want := m.Value(f, x), known(x)
				if got != want && !(math.Abs(got/want-1) < 1e-14) && (!math.IsNaN(got) || !math.IsNaN(want)) {
					t.Errorf("%s(%v) is %v, want %v", name, x, got, want)
				}
			}
		}
	}
}

func TestTheBoundsHoldEveryValue(t *testing.T) {
	texts := []string{"time^2", "time^3", "time^-2", "2^time", "time^1.5", "1 / time", "time * (1 - time)", "time < 1 ? -time : time"}
	for _, f := range expression.Functions {
		switch call := expression.Apply(f.Name); {
		case call.LooksBack():
		case f.Args == 1:
			texts = append(texts, f.Name+"(time)")
		default:
			texts = append(texts, f.Name+"(time, 1.5)", f.Name+"(-2, time)")
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range texts {
		m, f := compiled(t, text)
		for range 300 {
			from, width := 16*random.Float64()-8, 8*math.Pow(random.Float64(), 3)
			bounds := m.Bounds(f, from, from+width)
			if value := m.Value(f, from+width*random.Float64()); value < bounds.Low-1e-12 || value > bounds.High+1e-12 {
				t.Fatalf("%s is %v within %v of %v, outside %v", text, value, width, from, bounds)
			}
		}
	}
}

func TestTheNextChangeIsFoundToTheLastDigit(t *testing.T) {
	for text, want := range map[string]float64{"time >= 25": 25, "time > 25": math.Nextafter(25, 26), "time == 0.3": 0.3, "sin(time) > 1": math.Inf(1)} {
		m, f := compiled(t, text)
		if got, impasse := m.NextChange(f, 0, 100); got != want || impasse != nil {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestNoValueIsBelowTheLowestOrIsNaNUnforeseen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var formula func(depth int) string
	formula = func(depth int) string {
		if depth == 0 {
			return []string{"time", "time", "(time - 1)", "2", "-0.5"}[random.IntN(5)]
		}
		forms := strings.Split("a + b;a - b;a * b;a * a;a / b;-a;a^2;a^3;a^-1;a^0.5;2^a;abs(a);a + abs(a);min(a, b);max(a, b);"+
			"sin(a);cos(a);exp(a);log(a);sqrt(a);tanh(a);atan(a);floor(a);mod(a, 2);mod(5, a);a < 1 ? a : b;"+
			"a - floor(a);ceil(a) + b;a - 3 * floor(a / 3);a^b;asin(a);acosh(a);tan(a);factorial(a);rem(a, b);inf * a;a ? b : nan;max(a, 0)", ";")
		parts := map[string]string{"a": formula(depth - 1), "b": formula(depth - 1)}
		return "(" + operand.ReplaceAllStringFunc(forms[random.IntN(len(forms))], func(name string) string { return parts[name] }) + ")"
	}
	for range 2000 {
		text := formula(3)
		m, f := compiled(t, text)
		for range 20 {
			from, width := 8*random.Float64()-4, 4*math.Pow(random.Float64(), 3)
			lowest := m.lowest(f, from, from+width)
			value := m.Value(f, from+width*random.Float64())
			if value+1e-9*(1+math.Abs(value)) < lowest {
				t.Fatalf("%s is %v within %v of %v, below %v", text, value, width, from, lowest)
			}
			assessed, _ := m.assess(f, from, from+width)
			if math.IsNaN(value) && (!assessed.MayBeNaN || !m.Bounds(f, from, from+width).MayBeNaN) {
				t.Fatalf("%s is NaN within %v of %v, which was ruled out", text, width, from)
			}
		}
	}
}

var operand = regexp.MustCompile(`\b[ab]\b`)

func TestTheSearchBelowALevelGivesUpOnlyWhereNoBoundsShowTheAnswer(t *testing.T) {
	for text, want := range map[string]bool{
		"time^2 - 6.6 * time + 10.89": true, "1 + 2 * sin(time) * cos(time)": true, "sin(time) / 2 + 0.5 * abs(sin(time))": true,
		"time - min(time, 5)": true, "time - floor(time)": true, "tanh(time - 3) - tanh(time - 3.1)": true,
		"sin(time)^2 + cos(time)^2 - 1": false,
	} {
		m, f := compiled(t, text)
		if time, isKnown := m.FirstBelow(f, -1e-10, 0, 20); !math.IsInf(time, 1) || isKnown != want {
			t.Errorf("%s: got %v, %v", text, time, isKnown)
		}
	}
}

func TestTheSearchForNaNPassesOverRoundingAndInstants(t *testing.T) {
	for _, text := range []string{
		"sqrt(time^2 - 6.6 * time + 10.89)", "sqrt(0.3 - 0.1 * 3 * sin(time))", "(time - 2.4 * floor(time / 2.4))^1.5",
		"sin(time) > 0 ? sqrt(sin(time)) : 0", "mod(time, 2 * pi) < pi ? sqrt(sin(time)) : 0", "log(sin(time)) < 0",
		"(-1)^floor(time)", "time / (time + inf)", "(time - 3.3) / (time - 3.3)",
	} {
		m, f := compiled(t, text)
		if time, isKnown := m.FirstNaN(f, 0, 20); !math.IsInf(time, 1) || !isKnown {
			t.Errorf("%s: got %v, %v", text, time, isKnown)
		}
	}
}
