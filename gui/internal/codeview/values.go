package codeview

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/teaching/trace"
	"petrilab/gui/internal/paint"
)

// plainVariable takes as many lines as its value needs.
func plainVariable(c *paint.Canvas, v trace.Variable, widest int) item {
	text := v.Name + " = " + v.Text
	if v.IsReturned || v.Name == "" {
		text = strings.TrimSpace(v.Name + " " + v.Text)
	}
	style, height := codeStyle(c.Ink), c.Px(1.4)
	lines := wrapValue(text, max(widest/c.Measure("0", style), 10))
	size := image.Pt(0, height*len(lines))
	for _, line := range lines {
		size.X = max(size.X, c.Measure(line, style))
	}
	made := item{bounds: image.Rectangle{Max: size}}
	if v.Changed {
		made.lit = made.bounds
	}
	made.draw = func(c *paint.Canvas, at image.Point) {
		if v.Changed {
			frame := image.Rect(at.X-c.Px(0.3), at.Y, at.X+size.X+c.Px(0.3), at.Y+size.Y)
			c.Fill(frame, paint.Mix(c.Card, c.Accent, 0.2))
			c.Outline(frame, 1, c.Accent)
		}
		for y, line := range lines {
			c.Text(line, at.Add(image.Pt(0, y*height+height/2)), style)
		}
	}
	return made
}

// linesItem breaks a line only if it is code, or has commas. A table stays whole, and can be scrolled to.
func linesItem(c *paint.Canvas, texts []string, widest int) item {
	const hanging = "    "
	columns := max(widest/c.Measure("0", codeStyle(c.Ink)), 20)
	var lines []string
	for _, text := range texts {
		if len(text) <= columns || !strings.HasPrefix(text, ">>> ") && !strings.Contains(text, ", ") {
			lines = append(lines, text)
			continue
		}
		lines = append(lines, strings.Join(wrapValue(text, columns-len(hanging)), "\n"+hanging))
	}
	lines = strings.Split(strings.Join(lines, "\n"), "\n")
	made := textItem(c, Section{Text: strings.Join(lines[:min(len(lines), mostLines)], "\n")})
	made.lit = image.Rectangle{}
	return made
}

// wrapValue breaks a text after a comma where it can, or else after a space, or else anywhere.
func wrapValue(text string, columns int) (lines []string) {
	var line []rune
	for _, part := range unbrokenParts(text, columns) {
		letters := []rune(part)
		if len(line) > 0 && len(line)+len(letters) > columns && len(letters) <= columns {
			lines, line = append(lines, string(line)), nil
		}
		for line = slices.Concat(line, letters); len(line) > columns; line = line[columns:] {
			lines = append(lines, string(line[:columns]))
		}
	}
	return append(lines, string(line))
}

func unbrokenParts(text string, columns int) (parts []string) {
	for part := range strings.SplitAfterSeq(text, ", ") {
		if utf8.RuneCountInString(part) <= columns {
			parts = append(parts, part)
		} else {
			parts = append(parts, strings.SplitAfter(part, " ")...)
		}
	}
	return parts
}

// cutCells writes out the first cells of a grid that are too long to be read in it.
func cutCells(c *paint.Canvas, v trace.Variable) (cut []trace.Variable) {
	const most = 50
	room := (c.Px(widestCell) - c.Px(0.5)) / c.Measure("0", codeStyle(c.Ink))
	add := func(place, text string) {
		if len(cut) < most {
			cut = append(cut, trace.Variable{Name: v.Name + place, Text: text})
		}
	}
	for y, row := range v.Grid.Rows {
		place := fmt.Sprintf("[%d]", y)
		if v.Grid.IsFlat {
			place = ""
		}
		if len(row.Text) > room {
			add(place, row.Text)
		}
		for x, text := range row.Cells {
			if len(text) > room {
				add(fmt.Sprintf("%s[%d]", place, x), text)
			}
		}
	}
	return cut
}
