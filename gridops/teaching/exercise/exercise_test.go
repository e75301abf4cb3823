package exercise

import (
	"encoding/json"
	"flag"
	"image"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"petrilab/gridops"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override it
	os.Exit(m.Run())
}

func TestSignaturesAndExamples(t *testing.T) {
	want := []string{
		"def transform_grid(grid, number): [[9, 12], [10, 15]]",
		"def load_regular_grid(filename): [[1, 2, 3], [4, 5, 6]]",
		"def flatten_grid(grid): [3, 1, 4, 1, 5, 9]",
		"def print_with_headers(grid):   0 1 2\n0 3 1 4\n1 1 5 9\n",
		"def reshape_grid(items, num_rows, num_columns): [['A1', 'B1', 'C1', 'D1'], ['A2', 'B2', 'C2', 'D2'], ['A3', None, None, None]]",
		"def grid_compare(grid1, grid2): [[True, False], [True, False]]",
		"def growth_cycle(grid): " + gridops.Literal(written(". . b . b B .|. b . B b . b|B . b . b . b|. b . . . B .|. . . . b . b")),
	}
	for i, e := range All() {
		if result, err := e.Solve(e.Example); err != nil || e.Signature()+" "+result.Text() != want[i] {
			t.Errorf("got %s %s, %v", e.Signature(), result.Text(), err)
		}
	}
}

func TestOpenPoints(t *testing.T) {
	for _, c := range []struct {
		exercise *Exercise
		input    Case
		want     string
	}{
		{Load, caseOf(written("1 2 3|4 5")), "None The file is jagged: line 2 has 2 values, but line 1 has 3."},
		{Reshape, caseOf(written("0 1 2 3"), 1, 2), "[[0, 1]] 2 items did not fit, and are left out."},
		{Growth, caseOf(written("b . .|. # .|. . .")), "[['B', '.', '.'], ['.', '#', '.'], ['.', '.', '.']] "},
	} {
		if result, err := c.exercise.Solve(c.input); err != nil || result.Text()+" "+result.Note != c.want {
			t.Errorf("got %s %s, %v", result.Text(), result.Note, err)
		}
	}
}

// anyCase edits the example as a user could.
func anyCase(t *rapid.T, e *Exercise) Case {
	c, small := e.Example, rapid.IntRange(0, 5)
	for range rapid.IntRange(0, 25).Draw(t, "edits") {
		at, how := image.Pt(small.Draw(t, "x"), small.Draw(t, "y")), rapid.IntRange(0, 7).Draw(t, "edit")
		for i, input := range e.Inputs {
			if how <= int(RemoveColumn) {
				if g, err := input.Splice(c.Grids[i], Splice(how), at); err == nil {
					c = c.WithGrid(i, g)
				}
				continue
			}
			rows, columns := c.Grids[i].Size()
			if value, err := input.Parse(rapid.SampledFrom([]string{"", "0", "-3", "2.5", "1.0", "B", "b", "#", "a b"}).Draw(t, "text")); err == nil {
				c = c.WithGrid(i, input.Set(c.Grids[i], image.Pt(at.X%columns, at.Y%rows), value))
			}
		}
	}
	for i := range e.Numbers {
		c = c.WithNumber(i, number(1+small.Draw(t, "number")))
	}
	if rapid.Bool().Draw(t, "random") {
		c = e.Randomise(c, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
	}
	return c
}

func TestEveryTraceEndsInTheRealResultAndChangesNoInput(t *testing.T) {
	for _, e := range All() {
		t.Run(e.Function, rapid.MakeCheck(func(t *rapid.T) {
			c := anyCase(t, e)
			saved, _ := json.Marshal(c)
			result, err := e.Solve(c)
			trace, traceErr := e.Trace(c)
			if (err == nil) != (traceErr == nil) {
				t.Fatalf("Solve gives %v, and Trace %v", err, traceErr)
			}
			if err == nil {
				checkTrace(t, trace, result)
			}
			var restored Case
			if err := json.Unmarshal(saved, &restored); err != nil || !reflect.DeepEqual(restored, c) {
				t.Fatalf("%s is now %v (%v)", saved, c, err)
			}
		}))
	}
}

func checkTrace(t *rapid.T, trace *Trace, result Result) {
	var got Grid
	for r, row := range trace.Board(len(trace.Steps) - 1) {
		got = append(got, nil)
		for c, value := range row {
			if value == nil {
				t.Fatalf("row %d, column %d is never written", r, c)
			}
			got[r] = append(got[r], *value)
		}
	}
	if !reflect.DeepEqual(got, result.Grid) {
		t.Fatalf("the trace ends in %v, not %v", got, result.Grid)
	}
	for _, step := range trace.Steps {
		if strings.Contains(step.Sentence, "%!") {
			t.Fatalf("garbled: %s", step.Sentence)
		}
	}
}

func TestEveryStepPointsAtALineOfThePlan(t *testing.T) {
	for _, e := range All() {
		trace, err := e.Trace(e.Example)
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range trace.Steps {
			if step.Line < 1 || step.Line > len(e.Plan) {
				t.Errorf("%s: %q is at line %d of %d", e.Function, step.Sentence, step.Line, len(e.Plan))
			}
		}
	}
}

func TestStepsAreToldInPlainSentences(t *testing.T) {
	reshape, _ := Reshape.Trace(Reshape.Example)
	if got := reshape.Steps[6].Sentence; got != "Item 5 goes to row 5 // 4 = 1, column 5 % 4 = 1." {
		t.Errorf("got %q", got)
	}
	growth, _ := Growth.Trace(caseOf(written("B . B|. . .")))
	for step, want := range map[int]string{1: "row -1, column -1: outside", 4: "a b is born", 5: "Move on", 8: "occupied by b"} {
		if got := growth.Steps[step].Sentence; !strings.Contains(got, want) {
			t.Errorf("step %d: got %q, want %q", step, got, want)
		}
	}
}

func TestEveryPracticeCaseAcceptsItsAnswerAndMarksASlip(t *testing.T) {
	for _, e := range All() {
		for level := range e.Levels {
			for seed := range int64(20) {
				p := e.Practise(level, seed)
				result, err := e.Solve(e.Levels[level].Case(seed))
				if err != nil || !e.CanResume(p) {
					t.Fatalf("%s, level %d: %v", e.Function, level, err)
				}
				p.None = result.Grid == nil
				var last image.Point
				for r, row := range result.Grid {
					for c, value := range row {
						last = image.Pt(c, r)
						p = p.With(last, value.String())
					}
				}
				if v := e.Check(p); !v.Right() {
					t.Fatalf("%s, level %d: %v was marked %+v", e.Function, level, p.Answer, v)
				}
				p.None = false
				v := e.Check(p.With(last, "77"))
				if v.Right() || result.Grid != nil && !reflect.DeepEqual(v.Wrong, []image.Point{last}) || v.Hint == "" || strings.Contains(v.Hint, "%!") {
					t.Fatalf("%s, level %d: a slip at %v was marked %+v", e.Function, level, last, v)
				}
			}
		}
	}
}

func TestTypesCountInAnAnswerAndABlankIsNotNone(t *testing.T) {
	isWrong := func(e *Exercise, p Practice, cell image.Point, text string) bool {
		return slices.Contains(e.Check(p.With(cell, text)).Wrong, cell)
	}
	compare, slot := Compare.Practise(0, 1), image.Pt(3, 1)
	if !isWrong(Compare, compare, image.Point{}, "1") || !isWrong(Compare, compare, image.Point{}, "0") {
		t.Error("a number passed for True or False")
	}
	for text, wrong := range map[string]bool{"": true, "0": true, "'None'": true, "None": false, "none": false} {
		if isWrong(Reshape, Reshape.Practise(1, 1), slot, text) != wrong {
			t.Errorf("%q in an empty slot: wrong is not %v", text, wrong)
		}
	}
}
