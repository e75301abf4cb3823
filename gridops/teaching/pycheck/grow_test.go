package pycheck

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"testing"

	"petrilab/gridops/growth"
	"petrilab/gridops/teaching/exercise"
)

// grower takes the test of a neighbour's place.
const grower = `def growth_cycle(grid):
    new = [row[:] for row in grid]
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            for p, q in (r - 1, c - 1), (r - 1, c + 1), (r + 1, c - 1), (r + 1, c + 1):
                if cell == "B" and %s and new[p][q] == ".":
                    new[p][q] = "b"
    return new
`

func grown(t *testing.T, source string, rows, columns int, at image.Point) (*Grown, growth.Dish, error) {
	t.Helper()
	python, err := FindPython(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	start, _ := growth.Build(rows, columns, func(p image.Point) growth.Cell {
		return cmp.Or(map[image.Point]growth.Cell{at: growth.Bacterium, at.Add(image.Pt(1, 1)): growth.Wall}[p], growth.Empty)
	})
	g, err := python.Grow(t.Context(), "", source, start, func(int) {})
	return g, start, err
}

func TestRightCodeGrowsADishAsTheRuleDoesWallsAndAll(t *testing.T) {
	g, start, err := grown(t, fmt.Sprintf(grower, "0 <= p < len(grid) and 0 <= q < len(row)"), 7, 70, image.Pt(3, 3))
	want, _ := growth.Grow(t.Context(), start, growth.Rule{Spread: growth.Diagonal})
	if err != nil || g.FirstWrong != 0 || g.Cycles() != want.Cycles() {
		t.Fatalf("%v: %+v", err, g)
	}
	for cycle := range want.Cycles() + 1 {
		if !g.At(cycle).Equal(want.At(cycle)) || g.Births(cycle) != want.Births(cycle) {
			t.Errorf("cycle %d differs", cycle)
		}
	}
}

func TestTheFirstWrongCycleIsFoundAndCutDownToBeSteppedThrough(t *testing.T) {
	g, _, err := grown(t, fmt.Sprintf(grower, "p < len(grid) and q < len(row)"), 30, 40, image.Pt(20, 4))
	if err != nil || g.FirstWrong != 5 || !strings.Contains(g.Remark(5), "6 marked cells") || !strings.Contains(g.Remark(4), "in cycle 5") {
		t.Fatalf("%v: cycle %d: %s", err, g.FirstWrong, g.Remark(5))
	}
	if rows, columns := g.Input.Grids[0].Size(); rows*columns > MaxTracedCells || !strings.Contains(Call(exercise.Growth, g.Input), "B") {
		t.Errorf("the input is %s", Call(exercise.Growth, g.Input))
	}
}

func TestFailingCodeStopsAtItsCycleWithItsMessage(t *testing.T) {
	const head = "def growth_cycle(grid):\n    "
	for source, want := range map[string]string{
		fmt.Sprintf(grower, "p >= 0 and q >= 0"): "It raises IndexError",
		head + "while True: pass":                "fails in cycle 1. It does not finish",
		head + "print(grid)":                     "returns None, which is not a list of lists",
		head + "return grid[1:]":                 "does not have 5 rows of 9 cells",
		head + "return [[1] * 9] * 5":            "is not one of . B b #",
		head + "pass":                            "not written growth_cycle yet",
		head + "return (":                        "cannot read it. It raises SyntaxError",
	} {
		g, start, err := grown(t, source, 5, 9, image.Pt(4, 2))
		got := fmt.Sprint(err)
		if err == nil && g.At(0).Equal(start) {
			got = g.Remark(g.Cycles())
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s\ngives %s", source, got)
		}
	}
	if _, _, err := grown(t, "", 129, 2, image.Point{}); err == nil || !strings.Contains(err.Error(), "up to 128×128") {
		t.Errorf("a dish past the limit gives %v", err)
	}
}
