package flaskview

import (
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"petrilab/gui/internal/paint"
	"petrilab/sim/equations"
	"petrilab/sim/expression"
	"petrilab/sim/plot/typeset"
)

// A reader is a canvas that notes what is written on it, and where.
type reader struct {
	*paint.Canvas
	rows map[int]string
}

func (r reader) Text(text string, at image.Point, style paint.Style) int {
	r.rows[at.Y] += text
	return r.Canvas.Text(text, at, style)
}

// read returns the text at each height of a formula, from the top.
func read(t *testing.T, formula string, width int) string {
	t.Helper()
	right, err := expression.Parse(formula, nil)
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, 400))
	r := reader{&paint.Canvas{Image: picture, Clip: picture.Rect}, map[int]string{}}
	typeset.Set(r, []equations.Equation{{Name: "y", Right: right}}, width, paint.Style{Size: 20}).Draw(r, image.Point{}, picture.Rect)
	var rows []string
	for _, y := range slices.Sorted(maps.Keys(r.rows)) {
		rows = append(rows, r.rows[y])
	}
	return strings.Join(rows, " | ")
}

func TestFormulasAreSetAsMathematics(t *testing.T) {
	for formula, want := range map[string]string{
		"beta * S * I / N - gamma * I": "βSI | y=−γI | N",
		"k_on * A^2 * 3":               "2 | y=kA·3 | on",
		"attack * Hare * exp(-time)":   "−t | y=attack·Hare·e",
		"3e-9 * mu1":                   "−9 | y=3 × 10μ | 1",
		"X < 1 ? 0 : X":                "0if X<1 | y= | Xotherwise",
	} {
		if got := read(t, formula, 600); got != want {
			t.Errorf("%s is set as %q, want %q", formula, got, want)
		}
	}
	if got := read(t, "first + second - third", 130); got != "y=first | +second | −third" {
		t.Errorf("a long sum is set as %q", got)
	}
}
