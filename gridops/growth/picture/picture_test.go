package picture

import (
	"bytes"
	"image"
	"image/gif"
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
	return Scene{Dish: d, Growth: g}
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

func TestAGIFRunsFromTheStartToTheEnd(t *testing.T) {
	for side, frames := range map[int]int{1: 1, 5: 5, 400: 101} {
		var file bytes.Buffer
		if err := lone(t, side, image.Pt(0, 0)).WriteGIF(t.Context(), &file); err != nil {
			t.Fatal(err)
		}
		animation, err := gif.DecodeAll(&file)
		if err != nil || len(animation.Image) != frames {
			t.Fatalf("side %d: %d frames, %v", side, len(animation.Image), err)
		}
		if first, last := animation.Image[0].Pix, animation.Image[frames-1].Pix; bytes.IndexByte(first, Newborn) >= 0 || bytes.IndexByte(last, Empty) >= 0 {
			t.Errorf("side %d: the first frame has newborns, or the last has empty cells", side)
		}
	}
}
