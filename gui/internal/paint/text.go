package paint

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/math/fixed"

	"petrilab/gui/internal/look"
	"petrilab/sim/plot"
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
	for piece := range f.pieces(text) {
		g := f.glyph(piece, pen&63/16*16)
		c.stamp(g.mask, image.Pt(pen.Floor(), baseline), style.Colour)
		pen += g.advance
	}
	return width
}

// Measure returns the width of a line.
func (c *Canvas) Measure(text string, style Style) int {
	f, width := c.face(style), fixed.I(0)
	for piece := range f.pieces(text) {
		width += f.glyph(piece, 0).advance
	}
	return width.Round()
}

// Fit cuts a line short with an ellipsis if it is too wide.
func (c *Canvas) Fit(text string, width int, style Style) string {
	f, used, cut := c.face(style), fixed.I(0), 0
	ellipsis := f.glyph("…", 0).advance
	for i, r := range text {
		if (used + ellipsis).Round() <= width {
			cut = i
		}
		if used += f.glyph(string(r), 0).advance; used.Round() > width {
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
	font fyne.TextStyle
	size int
}

type glyphKey struct {
	text  string
	phase fixed.Int26_6 // the fraction of a pixel at which it starts
}

type glyph struct {
	mask    *image.Alpha
	advance fixed.Int26_6
}

// A face is a font at one size, with what it has drawn so far.
type face struct {
	setter *lettering.Setter
	size   int
	glyphs map[glyphKey]glyph
}

var (
	setters     = map[fyne.TextStyle]*lettering.Setter{}
	faces       = map[faceKey]*face{}
	glyphPixels int // in all the faces
)

func (c *Canvas) face(style Style) *face {
	key := faceKey{fyne.TextStyle{Bold: style.Bold, Italic: style.Italic, Monospace: style.Mono}, max(int(cmp.Or(style.Size, c.Em)+0.5), 1)}
	if faces[key] == nil {
		if setters[key.font] == nil {
			setters[key.font] = lettering.NewSetter(style.Bold, look.Theme{}.Font(key.font).Content(),
				theme.DefaultTextFont().Content(), theme.DefaultEmojiFont().Content())
		}
		faces[key] = &face{setter: setters[key.font], size: key.size, glyphs: map[glyphKey]glyph{}}
	}
	return faces[key]
}

// pieces yields each letter. Text that the font lacks is all one piece, since its letters may join or change places.
func (f *face) pieces(text string) iter.Seq[string] {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		if _, isPlain := f.setter.PlainWidth(text); !isPlain {
			return slices.Values([]string{text})
		}
	}
	return strings.SplitSeq(text, "")
}

func (f *face) glyph(text string, phase fixed.Int26_6) glyph {
	const budget = 32 << 20 // the pixels of several large screens
	if g, ok := f.glyphs[glyphKey{text, phase}]; ok {
		return g
	}
	line, size := f.setter.Set(text), float64(f.size)
	for _, outline := range line.Outlines {
		for i := range outline {
			outline[i].X += float64(phase) / 64 / size
		}
	}
	g := glyph{mask: plot.Mask(size, line.Outlines...), advance: fixed.Int26_6(line.Width*size*64 + 0.5)}
	f.glyphs[glyphKey{strings.Clone(text), phase}] = g
	if glyphPixels += len(g.mask.Pix); glyphPixels > budget {
		clear(faces)
		glyphPixels = 0
	}
	return g
}
