package pycheck

import (
	"path/filepath"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
)

func TestTheSampleMistakesGetTheirHints(t *testing.T) {
	for name, want := range map[string]Mistake{"no_headers.py": hint.MissingHeaders, "join_numbers.py": "join() can join only strings. str() turns a number into one.", "yields.py": hint.Yields} {
		if f := check(t, sample(t, name)).Verdicts[0].Failure; f == nil || f.Mistake != want {
			t.Errorf("%s: got %+v, want %q", name, f, want)
		}
	}
}

func TestAHintBlamesOnlyWhatTheCodeDoes(t *testing.T) {
	const newRow = "    for r in range(len(grid)):\n        row = []\n"
	const oneRow = "    row = grid[:0]\n    for r in range(len(grid)):\n"
	for _, c := range []struct {
		exercise *exercise.Exercise
		change   []string
		want     Mistake
	}{
		{exercise.Headers, []string{"print(index,", "print(grid.index(row),"}, hint.FindsFirstEqual},
		{exercise.Headers, []string{"print(index, *row)", "print(*row)"}, hint.MissingHeaders},
		{exercise.Headers, []string{`print(" ", *range(len(grid[0])))`, "pass"}, hint.MissingHeaders},
		{exercise.Headers, []string{"print(index,", "print(index + ' ',"}, "+ cannot add a string and a number. str() or int() turns one into the other."},
		{exercise.Headers, []string{"print(index, *row)", "yield row"}, hint.Yields},
		{exercise.Headers, []string{"enumerate(grid)", "enumerate(grid, 1)"}, "A line has a number that is off by one."},
		{exercise.Transform, []string{newRow, oneRow}, hint.ReusesRow},
		{exercise.Transform, []string{newRow, oneRow, "append(row)", "append(row[:])"}, hint.RowsPileUp},
		{exercise.Transform, []string{"return result", "print('done')"}, hint.NoResult},
		{exercise.Transform, []string{"+ number", "- number"}, "A line has a wrong sign. Should this go up or down?"},
		{exercise.Transform, []string{"        result.append(row)", "        return [row]"}, hint.WrongSize},
		{exercise.Transform, []string{"[c] + number", "[c] + len(number)"}, "One number is used where a list or a string is needed."},
		{exercise.Flatten, []string{"items.append(grid[y][x])", "items += [grid[y][x]] * (grid[y][x] not in items)"}, hint.TripsOnRepeats},
		{exercise.Flatten, []string{"return items", "return list(filter(None, items))"}, hint.TreatsZeroApart},
		{exercise.Flatten, []string{"return items", "return sorted(items)"}, "Whenever the result is wrong, it has the right items, but in another order."},
		{exercise.Flatten, []string{"return items", "return items[1:]"}, "Whenever the result is wrong, it lacks the first item. Does a loop start one too late?"},
		{exercise.Flatten, []string{"return items", "return []"}, "The result is always [], whatever the input."},
		{exercise.Flatten, []string{"return items", "return iter(items)"}, hint.NotLists},
		{exercise.Flatten, []string{"return items", "return [].pop()"}, "pop() is called when there is nothing left to take."},
		{exercise.Flatten, []string{"len(grid[0])", "len(grid[0]) - 1"}, hint.WrongSize},
		{exercise.Reshape, []string{"enumerate(items)", "enumerate(items[:-1])"}, hint.Unknown},
		{exercise.Load, []string{"int(item)", "item", "line.split()", "line.replace(' ', ',').split(',')"}, hint.LeftAsText},
		{exercise.Growth, []string{"return new", "return grid"}, "The result is always the input, with nothing changed."},
		{exercise.Growth, []string{"(i - 1, j - 1), ", ""}, hint.MissesNeighbour},
		{exercise.Growth, []string{`if grid[i][j] == "B":`, "if grid[i][j] == 'B':\n                new[i][j] = 'b'"}, "Whenever the result is wrong, it differs from the right one only in capital and small letters."},
		{exercise.Growth, []string{"for i in range(len(grid))", "for i in range(1, len(grid))"}, hint.EdgeMissed},
	} {
		t.Run(c.exercise.Function+" "+c.change[1], func(t *testing.T) {
			t.Parallel()
			f := check(t, spoil(t, c.exercise, c.change...)).For(c.exercise).Failure
			if f == nil {
				t.Fatal("it passed")
			}
			if f.Mistake != c.want {
				t.Errorf("got %q; want %q", f.Explanation(), c.want)
			}
		})
	}
}

func TestAnExerciseThatTheCheckerHasNeverSeenIsCheckedShrunkAndHinted(t *testing.T) {
	turn := &exercise.Exercise{
		Function: "transpose",
		Inputs:   []exercise.Input{{Name: "grid"}},
		Example:  exercise.Flatten.Example,
		Cases:    exercise.Flatten.Cases,
		Hints:    hint.Set{Result: []hint.Diagnosis{hint.ReturnedForm, hint.Orientation(hint.IsTransposed)}},
		Reference: func(c exercise.Case) (exercise.Result, error) {
			return exercise.Result{Grid: hint.Transpose(c.Grids[0])}, nil
		},
	}
	verdictOn := func(body string) *Verdict {
		path := filepath.Join(t.TempDir(), "mine.py")
		report, err := python(t).CheckExercises(t.Context(), []*exercise.Exercise{turn}, path, "def transpose(grid): return "+body)
		if err != nil {
			t.Fatal(err)
		}
		return report.For(turn)
	}
	if v := verdictOn("[list(row) for row in zip(*grid)]"); v.Failure != nil || v.Cases < 100 {
		t.Errorf("a right function gives %+v", v)
	}
	if f := verdictOn("grid").Failure; f.Mistake != hint.Swapped || f.Call != "transpose([[1, 1]])" {
		t.Errorf("a wrong one gives %q", f.Explanation())
	}
}

func TestACommonExceptionIsExplained(t *testing.T) {
	for body, want := range map[string]string{
		"return [grid[row] for row in grid]":    "An item is used as an index",
		"[].append[1]":                          "round brackets",
		"items = [].append(1); items.append(2)": "but that is None",
		"open('no such file')":                  "in its parameter",
	} {
		got := check(t, "def flatten_grid(grid):\n    "+body+"\n").For(exercise.Flatten).Failure.Mistake
		if !strings.Contains(string(got), want) {
			t.Errorf("%s: got %q", body, got)
		}
	}
}
