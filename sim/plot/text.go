package plot

import (
	"image/color"
	"strings"
	"sync"
	"unicode/utf8"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font/opentype"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"petrilab/sim/plot/lettering"
)

func sans(size vg.Length) text.Style {
	return text.Style{
		Color: color.Gray{Y: 30}, Handler: anyScript{plot.DefaultTextHandler},
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
	}
}

var setter = sync.OnceValue(func() *lettering.Setter { return lettering.NewSetter(false, liberationsansregular.TTF) })

func lacks(face font.Face, line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool {
		index, _ := face.Face.GlyphIndex(nil, r)
		return index == 0 || lettering.Complex(r)
	})
}

// anyScript also measures text that the figures' font cannot write.
type anyScript struct{ text.Handler }

func (h anyScript) Box(line string, f font.Font) (width, height, depth vg.Length) {
	if width, height, depth = h.Handler.Box(line, f); lacks(h.Cache().Lookup(f, f.Size), line) {
		width = f.Size * vg.Length(setter().Set(line).Width)
	}
	return width, height, depth
}

// svgCanvas replaces the characters that XML forbids, even as escapes.
type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) FillString(face font.Face, at vg.Point, line string) {
	c.Canvas.FillString(face, at, strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' || r == 0xfffe || r == 0xffff {
			return utf8.RuneError
		}
		return r // invalid UTF-8 arrives here as RuneError, and is written as that
	}, line))
}

// pngCanvas draws such text as shapes. In an SVG it stays text, and the viewer finds a font.
type pngCanvas struct{ *vgimg.Canvas }

func (c pngCanvas) FillString(face font.Face, at vg.Point, line string) {
	if lacks(face, line) {
		c.Fill(outlineOf(face, at, line))
	} else {
		c.Canvas.FillString(face, at, line)
	}
}

func outlineOf(face font.Face, at vg.Point, line string) (path vg.Path) {
	for _, segment := range setter().Set(line).Outline {
		var p [3]vg.Point
		for i, point := range segment.Args {
			p[i] = at.Add(vg.Point{X: vg.Length(point.X), Y: vg.Length(point.Y)}.Scale(face.Font.Size))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(p[0])
		case opentype.SegmentOpLineTo:
			path.Line(p[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(p[0], p[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(p[0], p[1], p[2])
		}
	}
	return path
}
