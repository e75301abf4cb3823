package pycheck

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/trace"
)

// traceFailure checks a source of one function, and records its failure.
func traceFailure(t testing.TB, source string) *Run {
	t.Helper()
	report := check(t, source)
	if len(report.Verdicts) != 1 || report.Verdicts[0].Failure == nil {
		t.Fatalf("it does not fail: %+v", report)
	}
	run, err := python(t).TraceFailure(t.Context(), report, &report.Verdicts[0])
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// traceExample records a function on its example: for flatten_grid, [[3, 1, 4], [1, 5, 9]].
func traceExample(t testing.TB, e *exercise.Exercise, source string) *Run {
	t.Helper()
	run, err := python(t).Trace(t.Context(), &Report{Source: source}, e, e.Example)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestEachMistakeLeadsToTheLineThatATeacherWouldPointAt(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many Pythons")
	}
	for _, mistake := range strings.Split(sample(t, "mistakes.txt"), "\n== ")[1:] {
		heading, source, _ := strings.Cut(mistake, "\n")
		name, said, _ := strings.Cut(heading, ": ")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, _, _ := strings.Cut(source, "# <-")
			run := traceFailure(t, source)
			if want := strings.Count(before, "\n") + 1; run.Blame == nil || run.Blame.Line != want {
				t.Fatalf("%s: got %+v, want line %d", run.Call, run.Blame, want)
			}
			if !strings.Contains(run.Blame.Sentence(), said) {
				t.Errorf("%s: %s", run.Call, run.Blame.Sentence())
			}
		})
	}
}

func TestAStepSaysWhatItsLineDid(t *testing.T) {
	run := traceExample(t, exercise.Flatten, `SIZE = 3
def last(row):
    return row[-1]

def flatten_grid(grid):
    items = [0] * SIZE
    items[1] = last(grid[0])
    print("at",
          items[1])
    for value in grid[1][:1]:
        grid[0].append(value)
    return grid[1][SIZE]
`)
	var got []string
	for step := range run.Len() {
		got = append(got, run.At(step).Sentence)
	}
	want := []string{
		"flatten_grid is called.",
		"Line 6 set items to [0, 0, 0].",
		"Line 7 called last.",
		"last is called.",
		"Line 3 read grid[0][2], and returned 4.",
		"Line 7 wrote 4 into items[1].",
		`Line 8 read items[1], and printed "at 4\n".`,
		"Line 10 set value to 1.",
		"Line 11 wrote 1 into grid[0][3].",
		"Line 10 ran, and changed nothing.",
		"Line 12 asked for grid[1][3], which is outside it.",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the steps are\n%s", strings.Join(got, "\n"))
	}
	inHelper := run.At(4)
	if len(inHelper.Scopes) != 3 || inHelper.Scopes[2].Title != "last, called from line 7" || inHelper.Scopes[2].Variables[0].Grid.Remark != "is row 0 of grid" {
		t.Errorf("in the helper: %+v", inHelper.Scopes)
	}
	if marks := inHelper.Scopes[1].Variables[0].Grid.Rows[0].Marks; !slices.Equal(marks, []trace.Mark{{Index: -1, At: 2}}) {
		t.Errorf("the negative index is marked as %+v", marks)
	}
	if run.At(5).Printed != "" || run.At(6).Printed != "at 4\n" || run.Blame.Step != 10 {
		t.Errorf("it printed %q, and blames %+v", run.At(6).Printed, run.Blame)
	}
}

func TestAStepThatDidManyThingsCountsThoseThatItLeavesOut(t *testing.T) {
	for sum, want := range map[string]string{
		"g[0][0] + g[0][1] + g[0][2]":                     "Line 2 read g[0][0], read g[0][1], read g[0][2], and returned 8.",
		"g[0][0] + g[0][1] + g[0][2] + g[1][0]":           "Line 2 read g[0][0], read g[0][1], did 2 more things, and returned 9.",
		"g[0][0] + g[0][1] + g[0][2] + g[1][0] + g[1][1]": "Line 2 read g[0][0], read g[0][1], did 3 more things, and returned 14.",
	} {
		run := traceExample(t, exercise.Flatten, "def flatten_grid(g):\n    return "+sum+"\n")
		if got := run.At(1).Sentence; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRowsThatAreOneListAreTiedAndLitTogether(t *testing.T) {
	run := traceExample(t, exercise.Flatten, "def flatten_grid(grid):\n    new = [[0]] * 2 + [[0]]\n    other = new\n    new[1][0] = 7\n")
	variables := run.At(3).Scopes[0].Variables
	rows := variables[1].Grid.Rows
	if rows[1].Same != 0 || rows[2].Same != 2 || len(rows[0].Marks) != 1 || rows[0].Cells[0] != "7" || variables[2].Text != "the same list as new" {
		t.Errorf("got %+v and %+v", rows, variables[2])
	}
}

func TestCodeThatGoesBadlyWrongStillShowsItsStepsSoFar(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many Pythons")
	}
	for body, want := range map[string]string{
		"while first:\n        first += 1":           "Line 3 begins a loop that never ends.",
		"while True:\n        grid.append([0] * 99)": "Line 3 begins a loop that never ends.",
		"while True:\n        print('x' * 99999)":    "Line 3",
		"return flatten_grid(grid)":                  "Line 3 raises RecursionError",
		"input('a number? ')":                        "Line 3 waits for input().",
		"exit()":                                     "Line 3 calls exit.",
		"import os\n    os._exit(1)":                 "Line 4 makes Python itself stop.",
		"import time\n    time.sleep(99)":            "Line 4 does not finish.",
		"big = [0] * 10**10":                         "Line 3 runs out of memory.",
		"big = 10**10**5, 'x' * 10**7, [0] * 10**7":  "Line 3 is where the function ended without a return",
		"grid.append(grid)\n    return grid":         "Line",
		"sum(range(10**12))":                         "Line 3 does not finish.",
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			run := traceFailure(t, "def flatten_grid(grid):\n    first = 1\n    "+body+"\n")
			if run.Len() < 2 || run.At(1).Sentence != "Line 2 set first to 1." || run.Blame == nil || !strings.HasPrefix(run.Blame.Sentence(), want) {
				t.Fatalf("%d steps, and %+v", run.Len(), run.Blame)
			}
			if shown := run.At(run.Len() - 1).Sentence; len(shown) > 1000 {
				t.Errorf("the last step takes %d bytes to say", len(shown))
			}
		})
	}
}

func TestValuesTooLargeToRecordStopTheStepsAndNotTheCode(t *testing.T) {
	run := traceExample(t, exercise.Flatten, "def flatten_grid(grid):\n    big = [[0] * 400 for _ in range(400)]\n    return sum(grid, [])\n")
	if !run.Right || !strings.Contains(run.CutShort, "too large") || run.Len() != 1 {
		t.Errorf("%d steps: %s %s", run.Len(), run.Did, run.CutShort)
	}
}

// slips are changes of one token, most of which spoil a solution and few of which spoil its syntax.
var slips = map[string][]string{
	`\b0\b`: {"1", "-1"}, `\b1\b`: {"0", "2"}, ` \+ `: {" - ", " * "}, ` < `: {" <= ", " > "}, ` == `: {" != ", " is "},
	`\bappend\b`: {"extend", "count"}, `\[r\]`: {"[c]", "[r - 1]", "[r:]"}, `\brow\b`: {"grid"}, `\breturn \b`: {"print(1); return "},
}

func withSlips(source string, random *rand.Rand) string {
	for _, pattern := range slices.Sorted(maps.Keys(slips)) {
		source = regexp.MustCompile(pattern).ReplaceAllStringFunc(source, func(token string) string {
			if random.IntN(6) > 0 {
				return token
			}
			return slips[pattern][random.IntN(len(slips[pattern]))]
		})
	}
	return source
}

func TestTracedAndUntracedCallsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files, rounds, wrong := []string{"loops.py", "comprehensions.py", "in_place.py", "unusual.py"}, 32, 0
	if testing.Short() {
		rounds = 8
	}
	for round := range rounds {
		source := sample(t, files[round%len(files)])
		if round >= len(files) {
			source = withSlips(source, random)
		}
		plain := &checker{ctx: t.Context(), python: python(t), exercises: exercise.All(), source: source, seconds: firstLimit}
		traced := &checker{ctx: t.Context(), python: python(t), exercises: exercise.All(), source: source, module: "traced"}
		if plain.load().Error != nil || traced.load().Error != nil {
			t.Fatalf("it does not load:\n%s", source)
		}
		for _, e := range exercise.All() {
			cases := e.AllCases()
			for range 4 {
				input := cases[random.IntN(len(cases))]
				want := plain.try(e, input)
				if want.costly() || want.raised("RecursionError") {
					break // where an endless call is cut off is an accident
				}
				got := traced.record(e, input, nil)
				if got.Right != want.Right || got.Did != plain.did(e, want) || got.Printed != want.Printed || !reflect.DeepEqual(got.Wrong, want.Wrong) {
					t.Fatalf("%s %s, but traced it %s\n%s", got.Call, plain.did(e, want), got.Did, source)
				}
				if (got.Blame == nil) != got.Right {
					t.Fatalf("%s %s, and blames %+v\n%s", got.Call, got.Did, got.Blame, source)
				}
				if !got.Right {
					wrong++
				}
				expectTheLastStepToHoldTheResult(t, got, want)
			}
		}
		plain.stop()
		traced.stop()
	}
	if wrong < rounds {
		t.Errorf("only %d calls went wrong, so little was tested", wrong)
	}
}

func expectTheLastStepToHoldTheResult(t *testing.T, run *Run, untraced *outcome) {
	t.Helper()
	for step := range run.Len() {
		run.At(step)
	}
	if last := run.At(run.Len() - 1); last.Printed != untraced.Printed {
		t.Fatalf("%s: the steps print %q, want %q", run.Call, last.Printed, untraced.Printed)
	}
	result, end, _, _ := run.Result()
	if text := run.Text(result, end); untraced.Error == nil && untraced.Got != nil && !strings.ContainsAny(text, "…<") && text != untraced.Returned.String() {
		t.Fatalf("%s: the steps end with %s, want %s", run.Call, text, untraced.Returned)
	}
}

func TestASyntaxErrorIsFoundWithoutRunningAnything(t *testing.T) {
	problem, err := python(t).CheckSyntax(t.Context(), "import os; os._exit(9)\ndef f(é):\n    return (1 +* 2)\n")
	if err != nil || problem == nil || problem.Line != 3 || problem.Message == "" {
		t.Errorf("got %+v, %v", problem, err)
	}
	if problem, err := python(t).CheckSyntax(t.Context(), "raise SystemExit(9)\n"); problem != nil || err != nil {
		t.Errorf("got %+v, %v", problem, err)
	}
}

func BenchmarkVerdictAndTrace(b *testing.B) {
	for e, change := range map[*exercise.Exercise][2]string{exercise.Transform: {"+ number", "- number"}, exercise.Growth: {"0 <= p < ", "p < "}} {
		source := strings.Replace(sample(b, "loops.py"), change[0], change[1], 1)
		b.Run(e.Function, func(b *testing.B) {
			for b.Loop() {
				report, err := python(b).CheckExercises(b.Context(), []*exercise.Exercise{e}, "", source)
				if err != nil {
					b.Fatal(err)
				}
				if run, err := python(b).TraceFailure(b.Context(), report, &report.Verdicts[0]); err != nil || run.Blame == nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkLongestTrace(b *testing.B) {
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	before := inUse()
	run := traceExample(b, exercise.Flatten, `def flatten_grid(grid):
    big = [[0] * 20 for _ in range(20)]
    for i in range(60_000):
        big[i % 20][i // 20 % 20] = grid[0][i % 3] + i
`)
	memory := inUse() - before
	if run.Len() != MaxSteps {
		b.Fatalf("%d steps. %s", run.Len(), run.CutShort)
	}
	for i := 0; b.Loop(); i++ {
		run.At(i * 7919 % MaxSteps)
	}
	b.ReportMetric(memory, "MB")
}
