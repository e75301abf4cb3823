package table

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/internal/charset"
	"petrilab/gridops/internal/workbook"
)

var (
	oddSpaces     = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2007", " ", "\u2009", " ", "\u3000", " ", "\u200b", "")
	separatorLine = regexp.MustCompile(`(?i)^\s*"?sep=([^\n])[^\n]*`)
)

// Open reads a text in any common encoding, or a workbook, of up to limit
// bytes. Lines keep their numbers. It also returns the separator, if the file states one.
func Open(r io.Reader, limit, maxCells int, cells Alphabet) (s Source, separator byte, err error) {
	data, err := charset.ReadAll(r, limit)
	if err != nil {
		return Source{}, 0, err
	}
	s = Source{Alphabet: cells, MaxCells: maxCells, leftOut: &omissions{}}
	if workbook.Is(data) {
		sheet, err := workbook.Read(data)
		s.Text = plainSpaces(sheet.CSV)
		s.Workbook = true
		s.origin = fmt.Sprintf(" in the sheet “%s”", sheet.Name)
		if len(sheet.Others) > 0 {
			s.origin += fmt.Sprintf(" (not in the workbook's other sheets: %.200s)", strings.Join(sheet.Others, ", "))
		}
		return s, ',', err
	}
	text, encoding, err := charset.Decode(data)
	if err != nil {
		return Source{}, 0, err
	}
	if encoding != "UTF-8" {
		s.origin = " in " + encoding
	}
	text, fences := charset.WithoutFences(charset.PlainLineEnds(text))
	for _, line := range fences {
		s.leftOut.add("code fence", line)
	}
	s.Text = plainSpaces(text)
	if found := separatorLine.FindStringSubmatch(s.Text[:min(len(s.Text), 1<<16)]); found != nil && len(found[1]) == 1 {
		above := strings.Count(found[0], "\n")
		s.leftOut.add("sep= setting", above+1)
		s.Text = strings.Repeat("\n", above) + s.Text[len(found[0]):]
		separator = found[1][0]
	}
	return s, separator, nil
}

func plainSpaces(text string) string {
	if strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) >= 0 {
		return oddSpaces.Replace(text)
	}
	return text
}

// SeparatedBy words a separator, to follow "values" or "cells".
func (s Source) SeparatedBy(separator byte) string {
	switch name, known := separatorNames[separator]; {
	case s.Workbook:
		return ""
	case s.framed:
		return " in a drawn table"
	case known:
		return " separated by " + name
	}
	return fmt.Sprintf(" separated by %q", separator)
}

var separatorNames = map[byte]string{Spaces: "spaces", '\t': "tabs", ',': "commas", ';': "semicolons", '|': "bars"}
