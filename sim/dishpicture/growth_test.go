package dishpicture

import (
	"bytes"
	"image/color"
	"image/gif"
	"math"
	"strings"
	"testing"

	"petrilab/gridops/growth/edit"
	"petrilab/gridops/growth/picture"
	"petrilab/sim/plot"
	"petrilab/sim/plot/export"
)

func TestAStripAndAGIFShowTheChosenCycles(t *testing.T) {
	glider := edit.Patterns()[0].State
	future, _ := edit.Foresee(t.Context(), glider, false)
	g := Growth{Name: glider.Name, Rule: glider.Rule, Scene: picture.Scene{Dish: glider.Dish, Course: future.Course}}
	strip, err := g.Figure([]int{0, 4, 8})
	if err != nil || !strings.Contains(strip.Captions[0], "20×20 cells with edges that wrap. The rule is Life (B3/S23)") {
		t.Fatal(err, strip.Captions)
	}
	bare := strip.Chart.(plot.Picture)
	bare.Legend = nil
	strip.Chart = bare
	drawn, areas := export.Image(strip), map[color.Color]int{}
	for y := range drawn.Bounds().Dy() {
		for x := range drawn.Bounds().Dx() {
			areas[drawn.At(x, y)]++
		}
	}
	// Each glider has five cells. Two are newborn, except at the start.
	if ratio := float64(areas[growthColours[picture.Bacterium]]) / float64(areas[growthColours[picture.Newborn]]); math.Abs(ratio-11.0/4) > 0.3 {
		t.Errorf("there are %v bacteria to a newborn", ratio)
	}
	if _, err := g.Figure(make([]int, 13)); err == nil {
		t.Error("a strip of 13 was made")
	}

	var file bytes.Buffer
	last, _ := g.Figure([]int{3})
	if err := g.WriteGIF(t.Context(), &file, last, []int{1, 2, 3}, 100, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	if animation, err := gif.DecodeAll(&file); err != nil || len(animation.Image) != 3 {
		t.Errorf("the GIF is wrong: %v", err)
	}
}
