package pycheck

import (
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
)

func TestWhatPassesAloneAlsoPassesInOneFile(t *testing.T) {
	parts := []Part{
		{exercise.Flatten, `from math import floor
K = []
zip = None
def helper(grid): return sum(grid, K)
def flatten_grid(grid): return helper(grid)
`},
		{exercise.Transform, `import types
K = 0
def helper(v, K=K): return v + K
def flatten_grid(grid): return "a helper with the name of an exercise"
def floor(v): return v
def transform_grid(grid, number):
    global K
    K = number
    box = types.SimpleNamespace(K="é", helper=f"{K}")
    assert ("é", box.helper) == (box.K, str(K)) and flatten_grid(0)
    return [[floor(helper(v, K=K)) for v in row] for row in grid]
`},
		{exercise.Compare, "def grid_compare(a, b): return [[K == y for K, y in zip(*rows)] for rows in zip(a, b)]\n"},
	}
	p := python(t)
	if spoilt, err := p.Spoilt(t.Context(), parts, Concatenate(parts).Text); err != nil || !slices.Equal(spoilt, []*exercise.Exercise{exercise.Flatten, exercise.Compare}) {
		t.Errorf("put together as they are, %d are spoilt: %v", len(spoilt), err)
	}
	joined, err := p.Join(t.Context(), parts)
	if err != nil || !slices.Equal(joined.Renamed, []string{"K", "flatten_grid", "floor", "helper", "zip"}) {
		t.Fatalf("got %+v, %v", joined, err)
	}
	report := check(t, joined.Text)
	if expectPass(t, report); len(report.Verdicts) != 3 || !strings.Contains(joined.Text, "def helper_2(v, K=K_2): return v + K\n") {
		t.Errorf("the file is\n%s", joined.Text)
	}
}
