package paint

import (
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/math/fixed"

	"petrilab/sim/plot"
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
		g = glyph{mask: plot.Mask(float64(f.size), line.Outlines...), advance: fixed.Int26_6(line.Width * float64(f.size) * 64), borrowed: true}
		borrowedLines[lineKey{f.faceKey, text}], linePixels = g, linePixels+len(g.mask.Pix)
	}
	return g
}
