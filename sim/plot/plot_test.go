package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"

	"petrilab/sim"
)

func record(t *testing.T, name string, events int64) *sim.Record {
	t.Helper()
	w, err := sim.NewWorld(sim.Scenario{}.WithName(name).WithSeed(4821))
	if err != nil {
		t.Fatal(err)
	}
	w.Advance(math.Inf(1), events)
	return w.Record()
}

func figureOf(r *sim.Record) Figure { return OfRun(r.Title(), r) }

func TestAnSVGIsCaptionedAndKeepsANameAsText(t *testing.T) {
	for _, events := range []int64{0, 130, math.MaxInt64} {
		var file bytes.Buffer
		if err := figureOf(record(t, "</text><script>é\x01&", events)).Write(&file, SVG); err != nil {
			t.Fatal(err)
		}
		var figure struct {
			Texts   []string `xml:"g>text"`
			Rotated []string `xml:"g>g>text"`
		}
		if err := xml.Unmarshal(file.Bytes(), &figure); err != nil {
			t.Fatal(err)
		}
		text := strings.Join(append(figure.Texts, figure.Rotated...), " ")
		for _, want := range []string{"</text><script>é &, seed 4821", "N=10, Q=4", "timing=events", "bacteria", "BC"} {
			if !strings.Contains(text, want) {
				t.Errorf("after %d events, %q is not in %q", events, want, text)
			}
		}
	}
}

func TestAPNGShowsEverySpecies(t *testing.T) {
	r := record(t, "Classic", math.MaxInt64)
	var file bytes.Buffer
	if err := figureOf(r).Write(&file, PNG); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	pixels := map[color.Color]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixels[color.RGBAModel.Convert(picture.At(x, y))]++
		}
	}
	for _, s := range r.Species {
		if n := pixels[Colour(s.Colour)]; n < 1000 {
			t.Errorf("%s has %d pixels", s.Name, n)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, got := range map[string][]float64{
		"[0 5 10 15 20]":    Ticks(0, 20, 5, 0),
		"[0.1 0.2 0.3 0.4]": Ticks(0.05, 0.42, 4, 0),
		"[0 1 2]":           Ticks(0, 2, 10, 1),
		"[]":                Ticks(0, 0, 5, 0),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestRatesOfEachCauseAddUpToItsTotal(t *testing.T) {
	r := record(t, "Classic", math.MaxInt64)
	totals, rates := Causes(r, 1, false), Causes(r, 1, true)
	for i, s := range rates.Series {
		sum := 0.0
		for j := range s.X {
			rate, _, _ := s.At(j)
			sum += rate * r.Time / float64(len(s.X))
		}
		if want, _, _ := totals.Series[i].At(len(r.Times) - 1); math.Abs(sum-want) > 1e-6 || want == 0 {
			t.Errorf("%s: the rates add up to %v, want %v", s.Name, sum, want)
		}
	}
	if len(rates.Series) < 4 {
		t.Errorf("B has only %d causes", len(rates.Series))
	}
}

func TestAPNGWritesNamesInAScriptThatItsFontLacks(t *testing.T) {
	var files [2]bytes.Buffer
	for i, name := range []string{"عشب", "غنم"} {
		if err := figureOf(record(t, name, 0)).Write(&files[i], PNG); err != nil {
			t.Fatal(err)
		}
	}
	if bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("both names are three boxes")
	}
}

func TestHalvesRoundUpInTablesAsInLegends(t *testing.T) {
	if got := Figures(302.5); got != "303" {
		t.Error(got)
	}
}
