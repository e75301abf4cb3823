package paint

import (
	"image"
	"math"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"petrilab/sim/plot/lettering"
)

// lineBudget is the pixels of several large screens.
const lineBudget = 32 << 20

type lineKey struct {
	faceKey
	text string
}

var (
	setters       = map[bool]func() *lettering.Setter{false: themeSetter(false), true: themeSetter(true)}
	borrowedLines = map[lineKey]glyph{}
	linePixels    int
)

func themeSetter(bold bool) func() *lettering.Setter {
	return sync.OnceValue(func() *lettering.Setter {
		return lettering.NewSetter(bold, theme.DefaultTheme().Font(fyne.TextStyle{Bold: bold}).Content(),
			theme.DefaultTextFont().Content(), theme.DefaultEmojiFont().Content())
	})
}

func (f *face) lacks(text string) bool {
	for _, r := range text {
		if r > '~' && f.glyph(r, 0).borrowed {
			return true
		}
	}
	return false
}

// borrow sets text that the theme's font lacks as one glyph, since its letters may join or change places.
func (f *face) borrow(text string) glyph {
	g, ok := borrowedLines[lineKey{f.faceKey, text}]
	if !ok {
		if linePixels > lineBudget {
			clear(borrowedLines)
			linePixels = 0
		}
		line := setters[f.bold]().Set(text)
		g = glyph{mask: rasterise(line, f.size), advance: fixed.Int26_6(line.Width * float32(f.size) * 64), borrowed: true}
		borrowedLines[lineKey{f.faceKey, text}], linePixels = g, linePixels+len(g.mask.Pix)
	}
	return g
}

func rasterise(line lettering.Line, size int) *image.Alpha {
	em, origin := float32(size), image.Pt(size/2, 3*size/2) // room for marks above and below
	shape := vector.NewRasterizer(int(math.Ceil(float64(line.Width*em)))+size, origin.Y+size)
	for _, segment := range line.Outline {
		var x, y [3]float32
		for i, point := range segment.Args {
			x[i], y[i] = float32(origin.X)+point.X*em, float32(origin.Y)-point.Y*em
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			shape.ClosePath()
			shape.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			shape.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			shape.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			shape.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	shape.ClosePath()
	return filled(shape, origin)
}
