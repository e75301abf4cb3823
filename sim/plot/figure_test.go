package plot

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math"
	"os/exec"
	"strings"
	"testing"
)

func TestAPDFKeepsItsAccentsAndItsCaption(t *testing.T) {
	var file bytes.Buffer
	if err := figureOf(recordOf(t, "Épidémie (β) à Łódź \\", math.MaxInt64)).Write(&file, PDF); err != nil {
		t.Fatal(err)
	}
	reader := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
	reader.Stdin = &file
	text, err := reader.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s; make test installs it", err, text)
	}
	for _, want := range []string{"Épidémie (β) à Łódź \\, seed 4821", "N=10, Q=4", "seed=4821", "bacteria"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%q is not in %q", want, text)
		}
	}
}

func TestEveryViewOfEveryMomentCanBeDrawnAtTheSizeAskedFor(t *testing.T) {
	size := image.Pt(641, 333)
	for _, events := range []int64{0, 130, math.MaxInt64} {
		for _, view := range []View{{Log: true}, {Across: "A", Up: "BC"}, {Log: true, Across: "BC", Up: "A"}} {
			f := figureOf(recordOf(t, "Run", events))
			f.Chart, f.Size, f.LargeText = view.Of(f.Chart.(Lines)), size, view.Log
			var picture, drawing bytes.Buffer
			for format, w := range map[Format]io.Writer{PNG: &picture, SVG: &drawing, PDF: io.Discard} {
				if err := f.Write(w, format); err != nil {
					t.Fatal(err)
				}
			}
			if got, _ := png.DecodeConfig(&picture); got.Width != size.X || got.Height != size.Y || strings.Contains(drawing.String(), "NaN") {
				t.Errorf("%+v after %d events is %d×%d, or has NaN in it", view, events, got.Width, got.Height)
			}
		}
	}
}

func TestAPhasePlotPairsTheCountsOfOneMoment(t *testing.T) {
	r := recordOf(t, "Run", math.MaxInt64)
	phase := View{Across: "B", Up: "A"}.Of(Populations(r)).(Phase)
	firstB, firstA := phase.At(0)
	lastB, lastA := phase.At(phase.Len() - 1)
	if firstB != 50 || firstA != 30 || int(lastB) != r.Species[1].Final().Count || int(lastA) != r.Species[0].Final().Count {
		t.Errorf("it goes from (%v, %v) to (%v, %v)", firstB, firstA, lastB, lastA)
	}
}

func TestALogScaleSpacesPowersOfTenEvenlyAndHasAPlaceForZero(t *testing.T) {
	values := []float64{0, 3, 800}
	scale := NewLogScale(Series{X: values, At: func(i int) (value, low, high float64) { return values[i], values[i], values[i] }})
	lower, upper := scale.Place(10)-scale.Place(1), scale.Place(1000)-scale.Place(100)
	if math.Abs(lower-upper) > 1e-12 || scale.Place(0) != 0 || scale.Place(1) <= 0 || math.Abs(scale.Place(1000)-1) > 1e-12 {
		t.Errorf("the ticks %v are %v and %v apart", scale.Ticks(), lower, upper)
	}
}

func TestASizePastTheLimitsIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	for size, want := range map[image.Point]string{{6001, 4000}: "to 6000", {299, 400}: "from 300", {-1, -1}: "from 300", {3001, 1000}: "3 times"} {
		f := figureOf(recordOf(t, "Run", 0))
		f.Size = size
		var file bytes.Buffer
		if err := f.Write(&file, PNG); err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("%v gives %v", size, err)
		}
	}
}
