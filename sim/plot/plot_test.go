package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"petrilab/sim"
	"petrilab/sim/experiment"
)

func recordOf(t *testing.T, name string, events int64) *sim.Record {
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
		if err := figureOf(recordOf(t, "</text><script>é\x01&", events)).Write(&file, SVG); err != nil {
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
	r := recordOf(t, "Classic", math.MaxInt64)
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
	r := recordOf(t, "Classic", math.MaxInt64)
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

// inkOf draws a line of text as a PNG figure does, and returns which columns of pixels it marks.
func inkOf(text string) (columns []bool) {
	canvas := pngCanvas{vgimg.NewWith(vgimg.UseWH(300, 80), vgimg.UseDPI(72))}
	page := draw.New(canvas)
	page.FillText(sans(40), vg.Point{X: 10, Y: 30}, text)
	picture := canvas.Image()
	for x := range picture.Bounds().Dx() {
		marked := false
		for y := range picture.Bounds().Dy() {
			marked = marked || color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y < 128
		}
		columns = append(columns, marked)
	}
	return columns
}

func TestAPNGWritesNamesInAScriptThatItsFontLacks(t *testing.T) {
	// Arabic joins the letters of these words into one stroke, where boxes or lone letters would leave gaps.
	for text, want := range map[string]int{"عشب": 1, "عشب غنم": 2, "III": 3} {
		shapes := 0
		for _, marked := range slices.Compact(inkOf(text)) {
			if marked {
				shapes++
			}
		}
		if shapes != want {
			t.Errorf("%s is drawn as %d shapes side by side, want %d", text, shapes, want)
		}
	}
	var files [2]bytes.Buffer
	for i, name := range []string{"عشب", "غنم"} {
		if err := (Figure{Title: name, Chart: Populations(recordOf(t, "", 0))}).Write(&files[i], PNG); err != nil {
			t.Fatal(err)
		}
	}
	if bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("a figure draws both names as three boxes")
	}
}

func TestAnSVGIsWellFormedWhateverItsTitle(t *testing.T) {
	for _, title := range []string{"a\uffffb", "a\ufffeb", "a\x01b", "a\xffb"} {
		var file bytes.Buffer
		if err := (Figure{Title: title, Chart: Populations(recordOf(t, "", 0))}).Write(&file, SVG); err != nil {
			t.Fatal(err)
		}
		var figure struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(file.Bytes(), &figure); err != nil || !slices.Contains(figure.Texts, "a\ufffdb") {
			t.Errorf("%q: got %q, %v", title, figure.Texts, err)
		}
	}
}

func TestChartsAndTablesLeaveOutWhatARunThatWasCutShortMakesUnknown(t *testing.T) {
	plan, err := experiment.NewPlan(experiment.Design{Runs: 2, Every: 10, Vary: []experiment.Variation{{Symbol: "TR", Values: []string{"1", "2"}}}})
	if err != nil {
		t.Fatal(err)
	}
	whole := []int32{9, 9, 9, 0, 5, 5, 5, 5, 0, 1, 2, 3}
	r := plan.Begin().With(
		experiment.Replicate{Point: 0, Run: 1, Counts: whole},
		experiment.Replicate{Point: 0, Run: 2, Counts: whole[:8], AboveLimit: []int{0}},
		experiment.Replicate{Point: 1, Run: 1, Counts: whole},
	)
	if course := Spread(r, 0, true); !slices.Equal(course.Series[0].X, []float64{0, 10}) || !strings.Contains(course.Key, "cut short") {
		t.Errorf("the mean is drawn at %v, under %q", course.Series[0].X, course.Key)
	}
	if means, extinct := Sweep(r, Measures[0]), Sweep(r, Measures[1]); len(means.Series[0].X) != 1 || len(extinct.Series[0].X) != 2 || len(extinct.Series[1].X) != 1 {
		t.Errorf("got %+v and %+v", means.Series, extinct.Series)
	}
	if got := strings.Join(OutcomeTexts(r.Outcomes(0)[0]), "|"); got != "–|–|–|50.0% (9.5–90.5)|50.0% (9.5–90.5)" {
		t.Errorf("got %s", got)
	}
}

func TestHalvesRoundUpInTablesAsInLegends(t *testing.T) {
	if got := Figures(302.5); got != "303" {
		t.Error(got)
	}
}
