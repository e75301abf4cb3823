package paint

import (
	"strings"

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
	setters       = map[bool]*lettering.Setter{} // by whether they are bold
	borrowedLines = map[lineKey]glyph{}
	linePixels    int
)

func setter(bold bool) *lettering.Setter {
	if setters[bold] == nil {
		setters[bold] = lettering.NewSetter(bold, theme.DefaultTheme().Font(fyne.TextStyle{Bold: bold}).Content(),
			theme.DefaultTextFont().Content(), theme.DefaultEmojiFont().Content())
	}
	return setters[bold]
}

func (f *face) lacks(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > '~' && f.glyph(r, 0).borrowed })
}

// borrow sets text that the theme's font lacks as one glyph, since its letters may join or change places.
func (f *face) borrow(text string) glyph {
	g, ok := borrowedLines[lineKey{f.faceKey, text}]
	if !ok {
		if linePixels > lineBudget {
			clear(borrowedLines)
			linePixels = 0
		}
		line := setter(f.bold).Set(text)
		g = glyph{mask: plot.Mask(float64(f.size), line.Outlines...), advance: fixed.Int26_6(line.Width * float64(f.size) * 64), borrowed: true}
		borrowedLines[lineKey{f.faceKey, text}], linePixels = g, linePixels+len(g.mask.Pix)
	}
	return g
}
