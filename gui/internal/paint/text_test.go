package paint

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
)

func blank() *Canvas {
	bounds := image.Rect(0, 0, 80, 30)
	return &Canvas{Image: image.NewRGBA(bounds), Clip: bounds, Em: 16}
}

func TestEveryScriptIsDrawnAsItself(t *testing.T) {
	texts := []string{"", "\U0010fffd", "é", "ب", "ع", "🐑", "🌱", "a 🌱"}
	var pictures []string
	for _, text := range texts {
		c := blank()
		c.Text(text, Centre(c.Clip), Style{Colour: color.RGBA{R: 255}, Align: Middle})
		if same := slices.Index(pictures, string(c.Image.Pix)); same >= 0 {
			t.Errorf("%q looks like %q", text, texts[same])
		}
		pictures = append(pictures, string(c.Image.Pix))
	}
}

func TestTextIsCutOnlyWhenItIsTooWide(t *testing.T) {
	c := blank()
	for _, text := range []string{"sheep and grass", "بكتيريا سريعة", "🐑🌱🐑🌱 sheep"} {
		width := c.Measure(text, Style{})
		if got := c.Fit(text, width, Style{}); got != text {
			t.Errorf("%q was cut to %q", text, got)
		}
		if got := c.Fit(text, width/2, Style{}); !strings.HasSuffix(got, "…") || c.Measure(got, Style{}) > width/2 {
			t.Errorf("%q does not fit in half its width as %q", text, got)
		}
	}
}
