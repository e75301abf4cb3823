// Package lettering outlines text, for the window's canvases and for figures. For Chinese,
// Arabic or emoji it borrows the fonts that the system has. It serves only the app.
package lettering

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"slices"
	"sync"

	"petrilab/sim/plot"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// longest is more characters than a screen or a figure has room for.
const longest = 500

// isComplex reports whether a character cannot simply be put after the one
// before, even by a font that has it: Hebrew, Arabic and the scripts of South Asia.
func isComplex(r rune) bool { return r >= 0x590 && r < 0x1d00 || r >= 0xfb1d && r < 0xff00 }

// Line is text as one shape, in ems from the left end of its baseline.
type Line struct {
	Width    float64
	Outlines [][]plot.Point
}

// Setter sets lines of text. Goroutines may share one.
type Setter struct {
	mu        sync.Mutex
	fonts     *fonts
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}

// NewSetter returns a setter that tries the given font files before the system's.
// At least one of them must be readable.
func NewSetter(bold bool, files ...[]byte) *Setter {
	f := &fonts{unread: files, system: sync.OnceValue(func() *fontscan.FontMap { return systemFonts(bold) })}
	f.readNext()
	return &Setter{fonts: f}
}

func systemFonts(bold bool) *fontscan.FontMap {
	query := fontscan.Query{Families: []string{fontscan.SansSerif}}
	if bold {
		query.Aspect.Weight = font.WeightBold
	}
	system := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	_ = system.UseSystemFonts("") // with none, a missing character is a box
	system.SetQuery(query)
	return system
}

// PlainWidth measures text quickly, in ems. It reports whether the first font can write it letter by letter.
func (s *Setter) PlainWidth(text string) (width float64, isPlain bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	face := s.fonts.own[0]
	for _, r := range text {
		id, ok := face.NominalGlyph(r)
		if !ok || isComplex(r) {
			return 0, false
		}
		width += float64(face.HorizontalAdvance(id))
	}
	return width / float64(face.Upem()), true
}

// Set shapes a line that reads from left to right, apart from its words that do not.
func (s *Setter) Set(text string) (line Line) {
	s.mu.Lock()
	defer s.mu.Unlock()
	runes := []rune(fmt.Sprintf("%.*s", longest, text))
	for _, run := range leftToRight(s.segmenter.Split(shaping.Input{Text: runes, RunEnd: len(runes)}, s.fonts)) {
		run.Size = fixed.I(int(run.Face.Upem())) // so that positions come in the units of the outlines
		for _, glyph := range s.shaper.Shape(run).Glyphs {
			line.add(run.Face, glyph)
		}
	}
	return line
}

func leftToRight(runs []shaping.Input) []shaping.Input {
	for start := 0; start < len(runs); start++ {
		end := start
		for end < len(runs) && runs[end].Direction == di.DirectionRTL {
			end++
		}
		if end > start && end < len(runs) { // or the space before a number would go to the far side of the word
			if word, next := &runs[end-1], &runs[end]; word.Text[word.RunEnd-1] == ' ' {
				word.RunEnd--
				next.RunStart--
			}
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	return runs
}

func (l *Line) add(face *font.Face, glyph shaping.Glyph) {
	em := float64(face.Upem())
	ems := func(length fixed.Int26_6) float64 { return float64(length) / 64 / em }
	for _, segment := range outlineOf(face, glyph.GlyphID) {
		var points []plot.Point
		for _, p := range segment.ArgsSlice() {
			points = append(points, plot.Point{X: l.Width + ems(glyph.XOffset) + float64(p.X)/em, Y: -ems(glyph.YOffset) - float64(p.Y)/em})
		}
		if last := len(l.Outlines) - 1; segment.Op == opentype.SegmentOpMoveTo {
			l.Outlines = append(l.Outlines, points)
		} else {
			l.Outlines[last] = extend(l.Outlines[last], points)
		}
	}
	l.Width += ems(glyph.XAdvance)
}

// extend adds a Bézier curve of any degree to an outline, as straight pieces, by de Casteljau's method.
func extend(outline, controls []plot.Point) []plot.Point {
	controls = slices.Insert(controls, 0, outline[len(outline)-1])
	pieces := 1 + 7*(len(controls)-2)
	for piece := range pieces {
		t := float64(piece+1) / float64(pieces)
		p := slices.Clone(controls)
		for n := len(p) - 1; n > 0; n-- {
			for i := range n {
				p[i] = plot.Point{X: p[i].X + t*(p[i+1].X-p[i].X), Y: p[i].Y + t*(p[i+1].Y-p[i].Y)}
			}
		}
		outline = append(outline, p[0])
	}
	return outline
}

func outlineOf(face *font.Face, id font.GID) []font.Segment {
	switch data := face.GlyphData(id).(type) {
	case font.GlyphOutline:
		return data.Segments
	case font.GlyphSVG:
		return data.Outline.Segments
	}
	return nil
}

// fonts are loaded only as they are needed, as that is slow.
type fonts struct {
	own    []*font.Face
	unread [][]byte
	system func() *fontscan.FontMap
}

// readNext adds the next readable file to own, and reports whether there was one.
func (f *fonts) readNext() bool {
	for i, file := range f.unread {
		if face, err := font.ParseTTF(bytes.NewReader(file)); err == nil {
			f.own, f.unread = append(f.own, face), f.unread[i+1:]
			return true
		}
	}
	return false
}

// ResolveFace implements shaping.Fontmap.
func (f *fonts) ResolveFace(r rune) *font.Face {
	for i := 0; i < len(f.own) || f.readNext(); i++ {
		if _, ok := f.own[i].NominalGlyph(r); ok || r < ' ' { // no font has the control characters
			return f.own[i]
		}
	}
	if face := f.system().ResolveFace(r); face != nil {
		// A font of colour bitmaps has no outlines, and would leave a gap where a box says more.
		if id, ok := face.NominalGlyph(r); ok && outlineOf(face, id) != nil {
			return face
		}
	}
	return f.own[0]
}
