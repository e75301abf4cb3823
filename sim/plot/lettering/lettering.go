// Package lettering outlines text that needs more than one font, such as
// Chinese, Arabic or emoji, with the fonts that the system has. It serves only
// the app.
package lettering

import (
	"bytes"
	"io"
	"log"
	"slices"
	"sync"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// longest is more characters than a screen or a figure has room for.
const longest = 500

// Complex reports whether a character cannot simply be put after the one
// before, even by a font that has it: Hebrew, Arabic and the scripts of South Asia.
func Complex(r rune) bool { return r >= 0x590 && r < 0x1d00 || r >= 0xfb1d && r < 0xff00 }

// Line is text as one shape, in ems from the left end of its baseline, with y upwards.
type Line struct {
	Width   float32
	Outline []font.Segment
}

// Setter sets lines of text. Goroutines may share one.
type Setter struct {
	mu        sync.Mutex
	fonts     fonts
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}

// NewSetter returns a setter that tries the given font files before the system's.
// At least one of them must be readable.
func NewSetter(bold bool, files ...[]byte) *Setter {
	f := fonts{system: fontscan.NewFontMap(log.New(io.Discard, "", 0))}
	for _, file := range files {
		if face, err := font.ParseTTF(bytes.NewReader(file)); err == nil {
			f.own = append(f.own, face)
		}
	}
	query := fontscan.Query{Families: []string{fontscan.SansSerif}}
	if bold {
		query.Aspect.Weight = font.WeightBold
	}
	_ = f.system.UseSystemFonts("") // with none, a missing character is a box
	f.system.SetQuery(query)
	return &Setter{fonts: f}
}

// Set shapes a line that reads from left to right, apart from its words that do not.
func (s *Setter) Set(text string) (line Line) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var runes []rune
	for _, r := range text {
		if runes = append(runes, r); len(runes) == longest {
			break
		}
	}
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
	em := float32(face.Upem())
	ems := func(length fixed.Int26_6) float32 { return float32(length) / 64 / em }
	for _, segment := range outlineOf(face, glyph.GlyphID) {
		for i, point := range segment.ArgsSlice() {
			segment.Args[i] = opentype.SegmentPoint{X: l.Width + ems(glyph.XOffset) + point.X/em, Y: ems(glyph.YOffset) + point.Y/em}
		}
		l.Outline = append(l.Outline, segment)
	}
	l.Width += ems(glyph.XAdvance)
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

type fonts struct {
	own    []*font.Face
	system *fontscan.FontMap
}

// ResolveFace implements shaping.Fontmap.
func (f fonts) ResolveFace(r rune) *font.Face {
	for _, face := range f.own {
		if _, ok := face.NominalGlyph(r); ok {
			return face
		}
	}
	if face := f.system.ResolveFace(r); face != nil {
		// A font of colour bitmaps has no outlines, and would leave a gap where a box says more.
		if id, ok := face.NominalGlyph(r); ok && outlineOf(face, id) != nil {
			return face
		}
	}
	return f.own[0]
}
