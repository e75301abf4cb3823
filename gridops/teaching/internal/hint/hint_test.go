package hint

import (
	"image"
	"slices"
	"testing"

	"petrilab/gridops"
)

func TestAnAnswerNeedsTheRightTypeAndShape(t *testing.T) {
	one := gridops.Int(1)
	got := Grid{{gridops.Float(1), gridops.Bool(true), gridops.Text("1")}, {one}}
	want := []image.Point{{X: 1}, {X: 2}, {X: 3}, {Y: 1}}
	if wrong := Differences(got, Grid{{one, one, one, one}}); !slices.Equal(wrong, want) {
		t.Errorf("the wrong cells are %v", wrong)
	}
}

func TestAnIndexErrorMeansSwappedOnlyIfSquareGridsEscapeIt(t *testing.T) {
	fails := func(rows, columns int) *Call {
		return &Call{Rows: rows, Columns: columns, Raised: "IndexError", Message: "list index out of range"}
	}
	passes := func(rows, columns int) *Call { return &Call{Rows: rows, Columns: columns, Right: true} }
	for name, c := range map[string]struct {
		calls []*Call
		want  string
	}{
		"wide grids fail":      {[]*Call{fails(1, 2), fails(2, 3), passes(2, 2), passes(2, 1)}, Swapped},
		"a square fails too":   {[]*Call{fails(1, 2), fails(2, 2)}, OutOfBounds},
		"few wide grids fail":  {[]*Call{fails(1, 2), passes(1, 3), passes(2, 3), passes(2, 2)}, OutOfBounds},
		"no square was called": {[]*Call{fails(1, 2)}, OutOfBounds},
	} {
		if got := (Set{Error: []Diagnosis{SwappedIndices}}).Diagnose(Evidence{Smallest: c.calls[0], All: c.calls}); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAPrintedTableIsToldApartByHowItDiffers(t *testing.T) {
	for printed, want := range map[string]string{
		"":                  NoResult,
		"0 1\n0 5  6\n":     Spacing,
		"  0 1\n-\n0 5 6\n": ExtraLines,
		"5 6\n":             MissingHeaders,
		"  0 1\n0 6 5\n":    Unknown,
	} {
		c := &Call{WantText: "  0 1\n0 5 6\n", Printed: printed}
		if got := (Set{Result: []Diagnosis{PrintedForm}}).Diagnose(Evidence{Smallest: c, All: []*Call{c}}); got != want {
			t.Errorf("%q: got %q", printed, got)
		}
	}
}
