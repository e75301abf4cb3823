package table

import (
	"slices"
	"strings"
)

// plainStroke turns a box-drawing character into -, | or +.
func plainStroke(r rune) rune {
	switch {
	case r < '─' || r > '╰':
		return r
	case strings.ContainsRune("─━═", r):
		return '-'
	case strings.ContainsRune("│┃║", r):
		return '|'
	}
	return '+'
}

// isRuled reports whether a line is only a stroke across the page, such as -----, |---|:-:| or +===+.
func isRuled(line string) bool {
	line = strings.TrimSpace(line)
	if line == "" || line[0] < 0x80 && !strings.ContainsAny(line[:1], "-=+|:") { // the usual case
		return false
	}
	line = strings.ReplaceAll(strings.Map(plainStroke, line), "=", "-")
	return strings.Trim(line, "-+|: \t") == "" && (strings.Contains(line, "---") || isBorder(line))
}

func isBorder(line string) bool {
	return strings.HasPrefix(line, "+-") && strings.HasSuffix(line, "-+") && strings.Trim(line, "+-") == ""
}

// Drawn returns the source for reading a table that is drawn with borders and
// bars, if it is one. A maze is none, as its walls have gaps.
func (s Source) Drawn() (drawn Source, ok bool) {
	var borders, rows []string
	for _, line := range s.Sample() {
		switch line = strings.TrimSpace(strings.Map(plainStroke, line)); {
		case isBorder(strings.NewReplacer("=", "-", ":", "-").Replace(line)):
			borders = append(borders, line)
		case strings.HasPrefix(line, "+"):
			return s, false
		case strings.HasPrefix(line, "|") && !isRuled(line):
			rows = append(rows, line)
		}
	}
	if borders == nil || rows == nil || strings.Count(rows[0], "|") != strings.Count(borders[0], "+") {
		return s, false
	}
	isEmpty := func(row string) bool { return strings.Trim(row, "| ") == "" }
	isUnpadded := func(row string) bool { return !strings.HasPrefix(row, "| ") || !strings.HasSuffix(row, " |") }
	isRoom := strings.Count(rows[0], "|") == 2 && (slices.ContainsFunc(rows, isEmpty) || slices.ContainsFunc(rows, isUnpadded))
	if isRoom || !slices.ContainsFunc(rows, func(row string) bool { return !isEmpty(row) }) {
		return s, false
	}
	s.Text = strings.Map(plainStroke, s.Text)
	s.framed = true
	return s.Fork(), true
}

// withoutFrame drops the blanks outside a row's outer bars.
func withoutFrame(cells []Cell) []Cell {
	if len(cells) > 2 && cells[0].Blank() && cells[len(cells)-1].Blank() {
		return cells[1 : len(cells)-1]
	}
	return cells
}
