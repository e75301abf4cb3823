package pycheck

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
)

var findPython = sync.OnceValues(func() (Python, error) { return FindPython(context.Background(), "") })

func python(t testing.TB) Python {
	p, err := findPython()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func sample(t testing.TB, name string) string {
	source, err := ReadSource("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func check(t testing.TB, source string) *Report {
	t.Helper()
	report, err := python(t).CheckExercises(t.Context(), exercise.All(), filepath.Join(t.TempDir(), "mine.py"), source)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestRightSolutionsPassInEveryStyle(t *testing.T) {
	for name, changesInput := range map[string]bool{"loops.py": false, "comprehensions.py": false, "in_place.py": true} {
		report := check(t, sample(t, name))
		if len(report.Verdicts) != len(exercise.All()) || len(report.Notes) > 0 {
			t.Fatalf("%s: %+v", name, report)
		}
		for _, v := range report.Verdicts {
			if v.Failure != nil {
				t.Errorf("%s: %q", name, v.Failure.Explanation())
			}
		}
		if notes := report.For(exercise.Growth).Notes; changesInput != (len(notes) == 1 && strings.Contains(notes[0], "changes the list")) {
			t.Errorf("%s: the notes are %q", name, notes)
		}
	}
}

// spoil returns one function of loops.py, with its helper, after replacing pairs of strings in it.
func spoil(t *testing.T, e *exercise.Exercise, replacements ...string) string {
	var source string
	for function := range strings.SplitSeq(sample(t, "loops.py"), "\n\n\n") {
		if strings.HasPrefix(function, "def "+e.Function) || e == exercise.Growth && strings.HasPrefix(function, "def inside") {
			source += function + "\n"
		}
	}
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(source, pair[0]) {
			t.Fatalf("%q is not in %s", pair[0], e.Function)
		}
		source = strings.ReplaceAll(source, pair[0], pair[1])
	}
	return source
}

func TestEachMistakeGetsItsHintOnASmallestCase(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts Python many times")
	}
	for _, c := range []struct {
		exercise *exercise.Exercise
		change   []string
		want     Mistake
		cells    int
	}{
		{exercise.Growth, []string{"0 <= ", ""}, hint.Wraps, 2},
		{exercise.Growth, []string{`inside(grid, p, q) and new[p][q] == "."`, `new[p][q] == "." and inside(grid, p, q)`}, hint.OutOfBounds, 1},
		{exercise.Growth, []string{"p < len", "p <= len"}, hint.OutOfBounds, 2},
		{exercise.Growth, []string{"0 <= q", "0 < q"}, hint.EdgeMissed, 4},
		{exercise.Growth, []string{"q < len(grid[0])", "q < len(grid[0]) - 1"}, hint.EdgeMissed, 4},
		{exercise.Growth, []string{"len(grid[0])", "len(grid)"}, hint.Swapped, 2},
		{exercise.Growth, []string{"p < len(grid) and 0 <= q", "q < len(grid) and 0 <= p"}, hint.Swapped, 2},
		{exercise.Growth, []string{`grid[i][j] == "B"`, `new[i][j] != "."`}, hint.SpreadsAtOnce, 6},
		{exercise.Growth, []string{` and new[p][q] == "."`, ""}, hint.Overwrites, 4},
		{exercise.Growth, []string{`= "b"`, `= "B"`}, hint.NewbornAsB, 4},
		{exercise.Growth, []string{"(i - 1, j - 1),", "(i - 1, j - 1), (i - 1, j), (i, j - 1),"}, hint.NotDiagonal, 2},
		{exercise.Transform, []string{"len(grid[0])", "len(grid)"}, hint.Swapped, 2},
		{exercise.Transform, []string{"return result", "print(result)"}, hint.Prints, 1},
		{exercise.Transform, []string{"return result", "result"}, hint.NoResult, 1},
		{exercise.Transform, []string{"append(row)", "append(tuple(row))"}, hint.NotLists, 1},
		{exercise.Transform, []string{"grid, number", "grid"}, hint.Signature, 1},
		{exercise.Load, []string{"int(item)", "item"}, hint.LeftAsText, 1},
		{exercise.Load, []string{"int(item)", "item", "split()", "split(' ')"}, hint.KeepsNewline, 1},
		{exercise.Load, []string{"row in grid", "row in grid[:2]"}, hint.JaggedEarly, 6},
		{exercise.Load, []string{"return None", "pass"}, hint.JaggedMissed, 4},
		{exercise.Flatten, []string{"range(len(grid))", "range(len(grid) - 1)"}, hint.WrongSize, 1},
		{exercise.Flatten, []string{"y in range(len(grid))", "Z in range(len(grid[0]))", "x in range(len(grid[0]))", "y in range(len(grid))", "Z", "x"}, hint.Swapped, 4},
		{exercise.Flatten, []string{"(grid):\n    items = []", "(grid, items=[]):"}, hint.Remembers, 1},
		{exercise.Headers, []string{`print(" ", *range(len(grid[0])))`, "return str(grid)"}, hint.Returns, 1},
		{exercise.Headers, []string{`" ", `, ""}, hint.Spacing, 1},
		{exercise.Headers, []string{"print(index", "print('row'); print(index"}, hint.ExtraLines, 1},
		{exercise.Headers, []string{"len(grid[0])", "len(grid)"}, hint.Swapped, 2},
		{exercise.Reshape, []string{" for _ in range(num_rows)]", "] * num_rows"}, hint.SharedRows, 2},
		{exercise.Reshape, []string{"= item", "= item or None"}, hint.LosesZero, 1},
		{exercise.Reshape, []string{"num_rows, num_columns)", "num_columns, num_rows)"}, hint.Swapped, 2},
		{exercise.Compare, []string{" for _ in grid1]", "] * len(grid1)"}, hint.SharedRows, 2},
		{exercise.Compare, []string{"= grid1[r][c] == grid2[r][c]", "= int(grid1[r][c] == grid2[r][c])"}, hint.NotBooleans, 1},
	} {
		t.Run(c.exercise.Function+" "+c.change[1], func(t *testing.T) {
			t.Parallel()
			f := check(t, spoil(t, c.exercise, c.change...)).For(c.exercise).Failure
			if f == nil {
				t.Fatal("it passed")
			}
			if f.Mistake != c.want || c.exercise.Work(f.Input) != c.cells {
				t.Errorf("got %q; want %q on %d cells", f.Explanation(), c.want, c.cells)
			}
		})
	}
}

func TestEveryStarterFileLoadsAndIsUnwritten(t *testing.T) {
	for _, e := range exercise.All() {
		if v := check(t, Starter(e)).For(e); v == nil || v.Failure == nil || v.Failure.Mistake != hint.Unwritten {
			t.Errorf("%s: %+v", e.Function, v)
		}
	}
}

func TestWhateverAFunctionDoesEndsInAVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts Python many times")
	}
	for body, want := range map[string]string{
		"return 1 / 0":                           "raises ZeroDivisionError: division by zero, at line 3:  return 1 / 0",
		"while True: pass":                       "does not finish, at line 3",
		"while True: print('x' * 999)":           "does not finish",
		"while True: os.write(1, b'x' * 999)":    "does not finish",
		"time.sleep(999)":                        "does not finish.",
		"return flatten_grid(grid)":              "RecursionError",
		"x = [bytes(10**8) for _ in range(999)]": "runs out of memory",
		"return input()":                         "waits for input()",
		"sys.exit(3)":                            "calls exit",
		"os._exit(3)":                            "makes Python itself stop",
		"grid.append(grid); return grid":         "returns [[",
		"return [0] * 10**7":                     "returns [0, 0, 0, 0, 0, 0, ...]",
		"return (x for x in grid)":               "returns <generator",
		"return [10**9999, float('nan'), {1:2}]": "nan, {1: 2}]",
		"return ['\\ud800']":                     "returns [",
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			report := check(t, "import os, sys, time\ndef flatten_grid(grid):\n    "+body+"\n"+spoil(t, exercise.Compare))
			if f := report.For(exercise.Flatten).Failure; f == nil || !strings.Contains(f.Did, want) || len(f.Did) > 500 {
				t.Errorf("got %+v, want %q", f, want)
			}
			if report.For(exercise.Compare).Failure != nil {
				t.Error("it spoilt the verdict on the next function")
			}
		})
	}
}

func TestCodeOutsideTheFunctionsIsSurvivedAndExplained(t *testing.T) {
	report := check(t, "print('hi')\nn = int(input())\nimport nothing\nwhile True: pass\nexit()\n"+spoil(t, exercise.Flatten)+
		"print(flatten_grid(5))\nif __name__ == '__main__':\n    raise ValueError\n")
	want := []string{"input(), at line 2", "No module named 'nothing'", "does not finish, at line 4", "calls exit", "TypeError"}
	if !report.Passed() || !slices.EqualFunc(report.Notes, want, strings.Contains) {
		t.Errorf("got %+v", report)
	}
	for source, want := range map[string]string{
		"x = 1\ndef flatten_grid(grid)\n    pass\n": "at line 2:  def flatten_grid(grid)",
		"return 5\n":                     "SyntaxError",
		"def flatten(grid):\n    pass\n": "It has flatten.",
		"":                               "defines none",
		strings.Repeat("__import__('os')._exit(0)\n", 4): "makes Python itself stop",
		"x = " + strings.Repeat("(", 1e5):                "could not be loaded",
	} {
		if report := check(t, source); report.Passed() || !strings.Contains(report.Problem, want) {
			t.Errorf("%.40q: got %+v", source, report)
		}
	}
}

func TestWithoutPythonItSaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("PETRILAB_PYTHON", "")
	if _, err := FindPython(t.Context(), ""); !errors.Is(err, ErrNoPython) {
		t.Errorf("got %v", err)
	}
	if _, err := FindPython(t.Context(), os.Args[0]+"-missing"); err == nil || !strings.Contains(err.Error(), "is not Python") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCheckSevenRightFunctions(b *testing.B) {
	for source := sample(b, "loops.py"); b.Loop(); {
		if !check(b, source).Passed() {
			b.Fatal("it failed")
		}
	}
}
