package plot

import (
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func wrap(words string, style text.Style, width vg.Length) (lines []string) {
	for word := range strings.FieldsSeq(words) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func cutShort(lines []string, most int) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most-1], lines[most-1]+" …")
}

// writeBlock wraps words along the top or bottom of the page, and returns the rest of it.
func writeBlock(page draw.Canvas, words string, size vg.Length, edge text.YAlignment) draw.Canvas {
	const mostLines = 3
	return writeLines(page, cutShort(wrap(words, sans(size), page.Size().X), mostLines), size, edge)
}

// writeCaptions uses smaller text, and lastly leaves lines out, if they would take over a third of the page.
func writeCaptions(page draw.Canvas, captions []string) draw.Canvas {
	const largest, smallest vg.Length = 9, 7
	for size := largest; ; size-- {
		var lines []string
		for _, caption := range captions {
			lines = append(lines, wrap(caption, sans(size), page.Size().X)...)
		}
		room := max(int(page.Size().Y/3/(size*leading)), 1)
		if len(lines) <= room || size == smallest {
			return writeLines(page, cutShort(lines, room), size, draw.YBottom)
		}
	}
}

// leading is the distance between lines, in text heights.
const leading = 1.25

func writeLines(page draw.Canvas, lines []string, size vg.Length, edge text.YAlignment) draw.Canvas {
	if len(lines) == 0 {
		return page
	}
	height := size * leading * vg.Length(len(lines))
	top, rest := page.Max.Y, draw.Crop(page, 0, 0, 0, -height-size/2)
	if edge == draw.YBottom {
		top, rest = page.Min.Y+height, draw.Crop(page, 0, 0, height+size/2, 0)
	}
	for i, line := range lines {
		page.FillText(sans(size), vg.Point{X: page.Min.X, Y: top - size*leading*vg.Length(i+1)}, line)
	}
	return rest
}
