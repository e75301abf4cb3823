package sketch

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"petrilab/gridops/growth"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestADrawnSpeciesStartsWhereItIsDrawnUntilItIsRubbedOut(t *testing.T) {
	classic := must(sim.Scenario{}.With("N", "9"))
	m := draft.ModelOf(classic)
	s, blank := New(m, image.Pt(9, 9))
	draw := func(row string) sim.Scenario {
		m = s.Apply(m, must(s.Layers.Read(row+strings.Repeat("\n.........", 8))))
		return must(m.Scenario(classic))
	}
	if walled := draw("###a....."); walled.HasOwnSpecies() || walled.Geometry().At(image.Pt(2, 0)) != model.Wall {
		t.Errorf("walls alone give %s", sim.FormatScenario(walled))
	}
	drawn := draw("AAA#C....")
	w := must(sim.NewWorld(drawn))
	w.Advance(0, math.MaxInt64)
	if s := w.Record().Species; s[0].Peak != 3 || s[1].Peak != 50 || s[2].Peak != 1 || w.Occupants(4, 0, 1)[0].Species != "C" {
		t.Errorf("it starts with %v", []int{s[0].Peak, s[1].Peak, s[2].Peak})
	}
	if got := Undrawn(m, drawn); !strings.HasPrefix(got, "Run places 50 of “B” at random.") {
		t.Errorf("got %q", got)
	}
	if m = s.Apply(m, blank); !m.SameRules(draft.ModelOf(classic)) {
		t.Errorf("rubbing it out leaves %+v", m)
	}
}

func TestADishGoesFromGrowthToSimulationAndBack(t *testing.T) {
	dish := must(growth.Read(strings.NewReader("B . # .\nb . # ."))).Dish
	w := must(sim.NewWorld(must(must(FromGrowth("Two rooms", dish, growth.Rule{Spread: growth.All})).With("TS", "500")).WithSeed(1)))
	for _, moment := range []struct {
		time float64
		want string
	}{{0, "B.#.\nB.#."}, {500, "BB#.\nBB#."}} {
		w.Advance(moment.time, math.MaxInt64)
		r := w.Record()
		back, rule := ToGrowth(r.Scenario.Geometry(), r.Dish.Cell)
		if got := string(must(back.MarshalText())); got != moment.want || rule != (growth.Rule{Spread: growth.Diagonal}) {
			t.Errorf("at %v it is %q, with %+v", moment.time, got, rule)
		}
	}
	if _, err := FromGrowth("", must(growth.NewDish(3, 4096)), growth.Rule{}); err == nil || !strings.Contains(err.Error(), "3×4096") {
		t.Errorf("a dish that is too large gives %v", err)
	}
}

func encoded(picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func TestAPicturesColoursBecomeWallsAndZonesAndShrinkingKeepsAThinWall(t *testing.T) {
	plan := image.NewNRGBA(image.Rect(0, 0, 40, 20)) // clear
	for y := range 20 {
		plan.Set(25, y, color.NRGBA{20, 25, 20, 255})
		plan.Set(26, y, color.NRGBA{0, 0, 0, 90}) // its blurred edge
		for x := range 10 {
			plan.Set(x, y, color.NRGBA{uint8(250 - y), uint8(x), 30, 255})
		}
	}
	p := must(ReadPicture(bytes.NewReader(encoded(plan))))
	var names []string
	for _, c := range p.Colours {
		names = append(names, c.Name)
	}
	if got := strings.Join(names, ", "); got != "Clear, Red, Light grey, Black" {
		t.Errorf("its colours are %s", got)
	}
	inks := p.Suggest(PictureBrushes(draft.ModelOf(sim.Scenario{})))
	if got := mapOf(must(p.Cells(inks, 4))); got != "a.#.\na.#.\n" {
		t.Errorf("got %q", got)
	}
	for _, columns := range []int{0, 5000, math.MaxInt} {
		if _, err := p.Cells(inks, columns); err == nil {
			t.Errorf("%d columns are taken", columns)
		}
	}
}

// striped returns a picture of 32×16 pixels whose second quarter, from the left, is of another colour.
func striped(ground, stripe color.Color) image.Image {
	picture := image.NewPaletted(image.Rect(0, 0, 32, 16), color.Palette{ground, stripe})
	for i := range picture.Pix {
		if i%32/8 == 1 {
			picture.Pix[i] = 1
		}
	}
	return picture
}

func suggestedMap(file []byte, columns int) string {
	p := must(ReadPicture(bytes.NewReader(file)))
	return mapOf(must(p.Cells(p.Suggest(PictureBrushes(draft.ModelOf(sim.Scenario{}))), columns)))
}

func TestAPictureInAnyCommonFormatIsAMap(t *testing.T) {
	for format, encode := range map[string]func(io.Writer, image.Image) error{
		"JPEG": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
		"GIF":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"TIFF": func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) },
		"BMP":  bmp.Encode,
	} {
		var file bytes.Buffer
		if err := encode(&file, striped(color.White, color.Black)); err != nil {
			t.Fatal(err)
		}
		if got := suggestedMap(file.Bytes(), 4); got != ".#..\n.#..\n" {
			t.Errorf("as a %s it is %q", format, got)
		}
	}
}

func TestAPhotographIsTakenTheWayUpThatItsCameraNoted(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, striped(color.White, color.Black), nil); err != nil {
		t.Fatal(err)
	}
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x00\x00\x00\x00"
	if got := suggestedMap([]byte(file.String()[:2]+turnRight+file.String()[2:]), 2); got != "..\n##\n..\n..\n" {
		t.Errorf("got %q", got)
	}
}

func TestPaleLinesAreWallsWhenNothingIsDark(t *testing.T) {
	for _, colours := range [][2]color.Color{{color.Transparent, color.White}, {color.White, color.Gray{Y: 170}}, {color.Transparent, color.Black}} {
		if got := suggestedMap(encoded(striped(colours[0], colours[1])), 4); got != ".#..\n.#..\n" {
			t.Errorf("with %v it is %q", colours, got)
		}
	}
}

func TestAPictureThatIsTooLargeIsRefusedFromItsHeader(t *testing.T) {
	file := encoded(image.NewGray(image.Rect(0, 0, 9, 9)))
	const width, checksum, end = 16, 29, 33 // in the header
	header := bytes.Clone(file[:end])
	binary.BigEndian.PutUint32(header[width:], 50_000)
	binary.BigEndian.PutUint32(header[checksum:], crc32.ChecksumIEEE(header[12:checksum]))
	for want, data := range map[string][]byte{"50000×9 pixels": header, "damaged": file[:len(file)-20], "not a PNG": []byte("<svg></svg>")} {
		if _, err := ReadPicture(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
