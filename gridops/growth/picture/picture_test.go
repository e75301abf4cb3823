package picture

import (
	"bytes"
	"image"
	"testing"

	"petrilab/gridops/growth"
)

func lone(t *testing.T, side int, at image.Point) Scene {
	d, _ := growth.NewDish(side, side)
	d = d.With(func(set func(image.Point, growth.Cell) bool) { set(at, growth.Bacterium) })
	g, err := growth.Grow(t.Context(), d, growth.Rule{Spread: growth.All})
	if err != nil {
		t.Fatal(err)
	}
	return Scene{Dish: d, Course: g}
}

func TestALoneBacteriumSurvivesShrinking(t *testing.T) {
	if n := bytes.Count(lone(t, 1001, image.Pt(1000, 333)).Image(84).Pix, []byte{Bacterium}); n != 1 {
		t.Errorf("it has %d pixels", n)
	}
}

func TestArrivalsSpanTheRamp(t *testing.T) {
	s, shades := lone(t, 4, image.Pt(0, 0)), make([]Shade, 4)
	s.Cycle, s.ByArrival = 3, true
	s.Shades(image.Rect(0, 0, 4, 1), shades)
	if want := []Shade{Earliest, Earliest + 21, Earliest + 42, Latest}; !bytes.Equal(shades, want) {
		t.Errorf("got %v, want %v", shades, want)
	}
}
