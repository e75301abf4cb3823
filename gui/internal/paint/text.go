package paint

import (
	"cmp"
	"image"
	"image/draw"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"petrilab/gui/internal/fynefix"
	"petrilab/sim/plot/lettering"
	"petrilab/sim/plot/render"
)

// Style is how text looks. A zero Size is the canvas's normal size.
type Style = render.Style

// Align says which part of a text is at its position.
type Align = render.Align

// The alignments.
const (
	Left   = render.Left
	Middle = render.Middle
	Right  = render.Right
)

// Caption is the style of ticks and other small, faint text.
func (c *Canvas) Caption(align Align) Style {
	return Style{Colour: c.Faint, Size: 0.88 * c.Em, Align: align}
}

// Text draws one line, centred vertically on the position, and returns its width.
func (c *Canvas) Text(text string, at image.Point, style Style) int {
	f, width := c.face(style), c.Measure(text, style)
	pen := fixed.I(at.X - width*int(style.Align)/2)
	baseline := at.Y + (f.size*36+50)/100
	if f.lacks(text) {
		c.stamp(f.borrow(text).mask, image.Pt(pen.Floor(), baseline), style.Colour)
		return width
	}
	for _, r := range text {
		g := f.glyph(r, pen&63/16*16)
		c.stamp(g.mask, image.Pt(pen.Floor(), baseline), style.Colour)
		pen += g.advance
	}
	return width
}

// Measure returns the width of a line.
func (c *Canvas) Measure(text string, style Style) int {
	f, width := c.face(style), fixed.I(0)
	if f.lacks(text) {
		return f.borrow(text).advance.Round()
	}
	for _, r := range text {
		width += f.glyph(r, 0).advance
	}
	return width.Round()
}

// Fit cuts a line short with an ellipsis if it is too wide.
func (c *Canvas) Fit(text string, width int, style Style) string {
	f, used, cut := c.face(style), fixed.I(0), 0
	ellipsis := f.glyph('…', 0).advance
	for i, r := range text {
		if (used + ellipsis).Round() <= width {
			cut = i
		}
		if used += f.glyph(r, 0).advance; used.Round() > width {
			if len(text) <= 3*i && c.Measure(text, style) <= width { // letters that join are narrower than alone
				break
			}
			return text[:cut] + "…"
		}
	}
	return text
}

// Wrap breaks a text into lines at its spaces.
func (c *Canvas) Wrap(text string, width int, style Style) []string {
	return render.Wrap(c, strings.Split(text, " "), width, style)
}

// Notice writes lines in the middle of the canvas, for a view with nothing to show.
func (c *Canvas) Notice(lines ...string) {
	style, at := Style{Colour: c.Faint, Align: Middle}, Centre(c.Clip)
	var wrapped []string
	for _, line := range lines {
		wrapped = append(wrapped, c.Wrap(line, c.Clip.Dx()-c.Px(1), style)...)
	}
	at.Y -= c.Px(0.75 * float64(len(wrapped)-1))
	for _, line := range wrapped {
		c.Text(c.Fit(line, c.Clip.Dx(), style), at, style)
		at.Y += c.Px(1.5)
	}
}

type faceKey struct {
	size       int
	bold, mono bool
}

type glyphKey struct {
	r     rune
	phase fixed.Int26_6 // the fraction of a pixel at which it starts
}

type glyph struct {
	mask     *image.Alpha
	advance  fixed.Int26_6
	borrowed bool // from another font
}

type face struct {
	font.Face
	faceKey
	glyphs map[glyphKey]glyph
}

var faces = map[faceKey]*face{}

func (k faceKey) font() *opentype.Font {
	file := theme.DefaultTheme().Font(fyne.TextStyle{Bold: k.bold})
	if k.mono {
		file = fynefix.Monospace
	}
	parsed, err := opentype.Parse(file.Content())
	if err != nil { // FYNE_FONT names a font that Fyne reads and we cannot
		parsed, _ = opentype.Parse(theme.DefaultTextFont().Content())
	}
	return parsed
}

func (c *Canvas) face(style Style) *face {
	key := faceKey{max(int(cmp.Or(style.Size, c.Em)+0.5), 1), style.Bold, style.Mono}
	if faces[key] == nil {
		sized, _ := opentype.NewFace(key.font(), &opentype.FaceOptions{Size: float64(key.size), DPI: 72}) // never fails
		faces[key] = &face{Face: sized, faceKey: key, glyphs: map[glyphKey]glyph{}}
	}
	return faces[key]
}

func (f *face) glyph(r rune, phase fixed.Int26_6) glyph {
	g, ok := f.glyphs[glyphKey{r, phase}]
	if !ok {
		bounds, shape, from, advance, found := f.Glyph(fixed.Point26_6{X: phase}, r)
		g = glyph{mask: image.NewAlpha(bounds), advance: advance}
		if !found && r > '~' || lettering.Complex(r) {
			g = f.borrow(string(r))
		} else if shape != nil {
			draw.Draw(g.mask, bounds, shape, from, draw.Src)
		}
		f.glyphs[glyphKey{r, phase}] = g
	}
	return g
}
