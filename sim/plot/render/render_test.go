package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/util/lists"
	"petrilab/sim/plot"
)

func TestALogScaleSpacesPowersOfTenEvenlyAndHasAPlaceForZero(t *testing.T) {
	values := []float64{0, 3, 800}
	scale := logAxis([]plot.Series{{X: values, At: func(i int) (value, low, high float64) { return values[i], values[i], values[i] }}})
	lower, upper := scale.place(10)-scale.place(1), scale.place(1000)-scale.place(100)
	if math.Abs(lower-upper) > 1e-12 || scale.place(0) != 0 || scale.place(1) <= 0 || math.Abs(scale.place(1000)-1) > 1e-12 {
		t.Errorf("the ticks %v are %v and %v apart", scale.ticks, lower, upper)
	}
}

func TestALogScaleSpreadsTinyAmounts(t *testing.T) {
	values := []float64{0, 2e-23, 5e-21}
	scale := logAxis([]plot.Series{{X: values, At: plot.Exact(func(i int) float64 { return values[i] })}})
	if got := strings.Join(lists.Map(scale.ticks, plot.Number), " "); got != "0 1e-23 1e-22 1e-21 1e-20" {
		t.Errorf("the ticks are %s", got)
	}
}

func TestAnAxisHoldsNegativeAndTinyAmounts(t *testing.T) {
	for want, values := range map[string][]float64{
		"-100 -50 0 50":       {-70, 40},
		"-6 -4 -2 0":          {-5, -1},
		"0 1e-15 2e-15 3e-15": {1e-16, 2.5e-15},
		"0 200 400 600":       {-1e-9, 590},
		"0 1":                 {0, 0},
	} {
		s := plot.Series{X: []float64{0, 1}, At: plot.Exact(func(i int) float64 { return values[i] })}
		a := valueAxis(plot.Lines{End: 1, IsMeasured: true, Series: []plot.Series{s}}, 3)
		if got := strings.Join(lists.Map(a.ticks, plot.Number), " "); got != want || a.place(values[0]) < -1e-9 || a.place(values[1]) > 1 {
			t.Errorf("%v have the ticks %s, not %s", values, got, want)
		}
	}
}

func TestAFlatChartLeavesOutLabelsThatWouldOverlap(t *testing.T) {
	a := axis{place: func(value float64) float64 { return value / 100 }, ticks: []float64{0, 50, 100}}
	for length, want := range map[int][]float64{200: {0, 50, 100}, 20: {0, 100}, 10: {0}} {
		if got := a.spacedTicks(length, 14); !slices.Equal(got, want) {
			t.Errorf("%d pixels have the ticks %v, not %v", length, got, want)
		}
	}
}

func TestAZoomedLineEndsAtTheSidesOfItsFrame(t *testing.T) {
	s := plot.Series{X: []float64{0, 10}, At: plot.Exact(func(i int) int { return 10 * i })}
	f := Frame{image.Rect(0, 0, 101, 100), linearAxis(2, 4), linearAxis(0, 10)}
	path := newTrace(f, plot.Lines{Start: 2, End: 4}, s, 0).path()
	if len(path) != 2 || pixel(path[0]) != pixel(plot.Point{X: 0, Y: f.Y(2)}) || math.Abs(path[1].X-100) > 1 || math.Abs(path[1].Y-f.Y(4)) > 1 {
		t.Errorf("got %v", path)
	}
}

func TestAThumbnailIsABareLineOnNoBackground(t *testing.T) {
	red := plot.Colour("#ff0000")
	s := plot.Series{Colour: red, X: []float64{0, 1}, At: plot.Exact(func(int) int { return 5 })}
	var file bytes.Buffer
	if err := WriteThumbnail(&file, plot.Lines{End: 1, Series: []plot.Series{s}}); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	line, below := color.RGBAModel.Convert(picture.At(84, 7)), color.RGBAModel.Convert(picture.At(84, 48))
	if picture.Bounds().Size() != image.Pt(168, 96) || line != red || below != (color.RGBA{}) {
		t.Errorf("it is %v, with %v over %v", picture.Bounds(), line, below)
	}
}
