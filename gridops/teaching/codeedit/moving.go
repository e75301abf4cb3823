package codeedit

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Motion is a way to move the cursor.
type Motion int

// The motions.
const (
	Left Motion = iota
	Right
	WordLeft
	WordRight
	Home // to the start of the code, and from there to that of the line
	End
	Top
	Bottom
)

// Advance returns the column after a character, which may be a tab or twice as wide as most.
func Advance(column int, r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case r == '\t':
		return (column/len(indent) + 1) * len(indent)
	case r < utf8.RuneSelf:
	case unicode.Is(unicode.Mn, r):
		return column
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return column + 2
	}
	return column + 1
}

// Width returns how many columns the start of a line takes.
func Width(text string) (columns int) {
	for _, r := range text {
		columns = Advance(columns, r)
	}
	return columns
}

// PositionAt returns the position nearest to a line and column.
func (b *Buffer) PositionAt(line, column int) Position {
	line = min(max(line, 0), len(b.lines)-1)
	return Row{Line: line, To: len(b.lines[line])}.PositionAt(b.lines[line], column)
}

// MoveTo puts the cursor somewhere, and selects what it passes if asked.
func (b *Buffer) MoveTo(p Position, selecting bool) {
	b.cursor = p
	if !selecting {
		b.anchor = p
	}
	b.run, b.column = noRun, -1
}

// Move is [Buffer.MoveTo] by a motion.
func (b *Buffer) Move(m Motion, selecting bool) {
	switch from, to := b.Selection(); {
	case from != to && !selecting && m == Left:
		b.MoveTo(from, false)
	case from != to && !selecting && m == Right:
		b.MoveTo(to, false)
	default:
		b.MoveTo(b.step(b.cursor, m), selecting)
	}
}

// MoveLines moves down, or for a negative count up. It keeps its column across shorter lines.
func (b *Buffer) MoveLines(count int, selecting bool) {
	column := b.column
	if column < 0 {
		column = Width(b.lines[b.cursor.Line][:b.cursor.Offset])
	}
	b.MoveTo(b.PositionAt(b.cursor.Line+count, column), selecting)
	b.column = column
}

func isWordly(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNotWordly(r rune) bool { return !isWordly(r) }

func (b *Buffer) step(p Position, m Motion) Position {
	line := b.lines[p.Line]
	before, after := line[:p.Offset], line[p.Offset:]
	switch {
	case (m == Left || m == WordLeft) && before == "" && p.Line > 0:
		return Position{Line: p.Line - 1, Offset: len(b.lines[p.Line-1])}
	case (m == Right || m == WordRight) && after == "" && p.Line < len(b.lines)-1:
		return Position{Line: p.Line + 1}
	}
	switch m {
	case Left:
		_, size := utf8.DecodeLastRuneInString(before)
		p.Offset -= size
	case Right:
		_, size := utf8.DecodeRuneInString(after)
		p.Offset += size
	case WordLeft:
		p.Offset = len(strings.TrimRightFunc(strings.TrimRightFunc(before, isNotWordly), isWordly))
	case WordRight:
		p.Offset = len(line) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(after, isNotWordly), isWordly))
	case Home:
		if p.Offset = indentOf(line); len(before) == p.Offset {
			p.Offset = 0
		}
	case End:
		p.Offset = len(line)
	case Top:
		return Position{}
	case Bottom:
		return b.end()
	}
	return p
}

// SelectAll selects the whole text.
func (b *Buffer) SelectAll() {
	b.MoveTo(Position{}, false)
	b.MoveTo(b.end(), true)
}

// SelectWord selects the one at a position.
func (b *Buffer) SelectWord(p Position) {
	line := b.lines[p.Line]
	b.MoveTo(Position{Line: p.Line, Offset: len(strings.TrimRightFunc(line[:p.Offset], isWordly))}, false)
	b.MoveTo(Position{Line: p.Line, Offset: len(line) - len(strings.TrimLeftFunc(line[p.Offset:], isWordly))}, true)
}

// Find selects the first match of some text, in any letter case, from the start of the
// selection or else after its end. It goes round to the top, and reports whether there is one.
func (b *Buffer) Find(text string, afterSelection bool) bool {
	pattern, err := regexp.Compile("(?i)" + regexp.QuoteMeta(text))
	if err != nil || text == "" {
		return false
	}
	start, to := b.Selection()
	if afterSelection {
		start = to
	}
	for i := range len(b.lines) + 1 {
		line := (start.Line + i) % len(b.lines)
		if at := pattern.FindStringIndex(b.lines[line][start.Offset:]); at != nil {
			b.MoveTo(Position{Line: line, Offset: start.Offset + at[0]}, false)
			b.MoveTo(Position{Line: line, Offset: start.Offset + at[1]}, true)
			return true
		}
		start.Offset = 0
	}
	return false
}
