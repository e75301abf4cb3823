package pycheck

import (
	"testing"

	"petrilab/gridops/exercise"
)

func TestTheSampleMistakesGetTheirHints(t *testing.T) {
	for name, want := range map[string]Mistake{"no_headers.py": missingHeaders, "join_numbers.py": joinsNumbers, "yields.py": yields} {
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
		{exercise.Headers, []string{"print(index,", "print(grid.index(row),"}, findsFirstEqual},
		{exercise.Headers, []string{"print(index, *row)", "print(*row)"}, missingHeaders},
		{exercise.Headers, []string{`print(" ", *range(len(grid[0])))`, "pass"}, missingHeaders},
		{exercise.Headers, []string{"print(index,", "print(index + ' ',"}, joinsNumbers},
		{exercise.Headers, []string{"print(index, *row)", "yield row"}, yields},
		{exercise.Headers, []string{"enumerate(grid)", "enumerate(grid, 1)"}, Unknown},
		{exercise.Transform, []string{newRow, oneRow}, reusesRow},
		{exercise.Transform, []string{newRow, oneRow, "append(row)", "append(row[:])"}, rowsPileUp},
		{exercise.Transform, []string{"return result", "print('done')"}, NoResult},
		{exercise.Transform, []string{"+ number", "- number"}, Unknown},
		{exercise.Transform, []string{"        result.append(row)", "        return [row]"}, WrongSize},
		{exercise.Transform, []string{"[c] + number", "[c] + len(number)"}, Unknown},
		{exercise.Flatten, []string{"items.append(grid[y][x])", "items += [grid[y][x]] * (grid[y][x] not in items)"}, tripsOnRepeats},
		{exercise.Flatten, []string{"return items", "return list(filter(None, items))"}, treatsZeroApart},
		{exercise.Flatten, []string{"return items", "return sorted(items)"}, Unknown},
		{exercise.Flatten, []string{"return items", "return items[1:]"}, Unknown},
		{exercise.Flatten, []string{"return items", "return []"}, Unknown},
		{exercise.Flatten, []string{"return items", "return iter(items)"}, NotLists},
		{exercise.Flatten, []string{"return items", "return [].pop()"}, Unknown},
		{exercise.Flatten, []string{"len(grid[0])", "len(grid[0]) - 1"}, WrongSize},
		{exercise.Reshape, []string{"enumerate(items)", "enumerate(items[:-1])"}, Unknown},
		{exercise.Load, []string{"int(item)", "item", "line.split()", "line.replace(' ', ',').split(',')"}, LeftAsText},
		{exercise.Growth, []string{"return new", "return grid"}, Unknown},
		{exercise.Growth, []string{"(i - 1, j - 1), ", ""}, missesNeighbour},
		{exercise.Growth, []string{`if grid[i][j] == "B":`, "if grid[i][j] == 'B':\n                new[i][j] = 'b'"}, Unknown},
		{exercise.Growth, []string{"for i in range(len(grid))", "for i in range(1, len(grid))"}, EdgeMissed},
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
