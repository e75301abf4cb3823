package pycheck

import (
	"path/filepath"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
)

func TestTheSampleMistakesGetTheirHints(t *testing.T) {
	for name, want := range map[string]Mistake{"no_headers.py": hint.MissingHeaders, "join_numbers.py": hint.JoinsNumbers, "yields.py": hint.Yields} {
		if f := check(t, sample(t, name)).Verdicts[0].Failure; f == nil || f.Mistake != want {
			t.Errorf("%s: got %+v, want %q", name, f, want)
		}
	}
}

func TestAHintBlamesOnlyWhatTheCodeDoes(t *testing.T) {
	const newRow = "    for r in range(len(grid)):\n        row = []\n"
	const oneRow = "    row = []\n    for r in range(len(grid)):\n"
	for _, c := range []struct {
		exercise *exercise.Exercise
		change   []string
		want     Mistake
	}{
		{exercise.Headers, []string{"print(index,", "print(grid.index(row),"}, hint.FindsFirstEqual},
		{exercise.Headers, []string{"print(index, *row)", "print(*row)"}, hint.MissingHeaders},
		{exercise.Headers, []string{`print(" ", *range(len(grid[0])))`, "pass"}, hint.MissingHeaders},
		{exercise.Headers, []string{"print(index,", "print(index + ' ',"}, hint.JoinsNumbers},
		{exercise.Headers, []string{"print(index, *row)", "yield row"}, hint.Yields},
		{exercise.Headers, []string{"enumerate(grid)", "enumerate(grid, 1)"}, hint.Unknown},
		{exercise.Transform, []string{newRow, oneRow}, hint.ReusesRow},
		{exercise.Transform, []string{newRow, oneRow, "append(row)", "append(row[:])"}, hint.RowsPileUp},
		{exercise.Transform, []string{"return result", "print('done')"}, hint.NoResult},
		{exercise.Transform, []string{"+ number", "- number"}, hint.Unknown},
		{exercise.Transform, []string{"        result.append(row)", "        return [row]"}, hint.WrongSize},
		{exercise.Transform, []string{"[c] + number", "[c] + len(number)"}, hint.Unknown},
		{exercise.Flatten, []string{"items.append(grid[y][x])", "items += [grid[y][x]] * (grid[y][x] not in items)"}, hint.TripsOnRepeats},
		{exercise.Flatten, []string{"return items", "return list(filter(None, items))"}, hint.TreatsZeroApart},
		{exercise.Flatten, []string{"return items", "return sorted(items)"}, hint.Unknown},
		{exercise.Flatten, []string{"return items", "return items[1:]"}, hint.Unknown},
		{exercise.Flatten, []string{"return items", "return []"}, hint.Unknown},
		{exercise.Flatten, []string{"return items", "return iter(items)"}, hint.NotLists},
		{exercise.Flatten, []string{"return items", "return [].pop()"}, hint.Unknown},
		{exercise.Flatten, []string{"len(grid[0])", "len(grid[0]) - 1"}, hint.WrongSize},
		{exercise.Reshape, []string{"enumerate(items)", "enumerate(items[:-1])"}, hint.Unknown},
		{exercise.Load, []string{"int(item)", "item", "line.split()", "line.replace(' ', ',').split(',')"}, hint.LeftAsText},
		{exercise.Growth, []string{"return new", "return grid"}, hint.Unknown},
		{exercise.Growth, []string{"(i - 1, j - 1), ", ""}, hint.MissesNeighbour},
		{exercise.Growth, []string{`if grid[i][j] == "B":`, "if grid[i][j] == 'B':\n                new[i][j] = 'b'"}, hint.Unknown},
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
		"return [grid[row] for row in grid]":    "A row is used as an index",
		"[].append[1]":                          "round brackets",
		"items = [].append(1); items.append(2)": "gives None",
		"open('no such file')":                  "in its parameter",
	} {
		got := check(t, "def flatten_grid(grid):\n    "+body+"\n").For(exercise.Flatten).Failure.Mistake
		if !strings.Contains(string(got), want) {
			t.Errorf("%s: got %q", body, got)
		}
	}
}
