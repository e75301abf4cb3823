// Package table cuts text into rows of cells, for the readers of grids and dishes.
// It hands over one row at a time, so that a large file is never held as cells.
package table

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Cell is a piece of the text.
type Cell struct {
	Text   string
	Offset int32 // in bytes
	Quoted bool
}

// Blank reports whether nothing was written in the cell.
func (c Cell) Blank() bool { return c.Text == "" }

// Source is a text being read.
type Source struct {
	Text     string
	MaxCells int // in a row
	// Skip says which lines are not rows. It may be nil.
	Skip func(line string) bool
}

// ErrRowTooLong means that a row has more than MaxCells.
var ErrRowTooLong = errors.New("a row is too long")

// Spaces stands for any run of spaces and tabs, as a separator.
const Spaces = ' '

var (
	oddSpaces     = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2007", " ", "\u2009", " ", "\u3000", " ", "\u200b", "")
	separatorLine = regexp.MustCompile(`(?i)^\s*"?sep=([^\n])[^\n]*`)
)

// Clean makes unusual spaces plain, and blanks Excel's "sep=" line, whose
// separator it returns. Lines keep their numbers.
func Clean(text string) (cleaned string, separator byte) {
	if strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) >= 0 {
		text = oddSpaces.Replace(text)
	}
	if found := separatorLine.FindStringSubmatch(text[:min(len(text), 1<<16)]); found != nil && len(found[1]) == 1 {
		return strings.Repeat("\n", strings.Count(found[0], "\n")) + text[len(found[0]):], found[1][0]
	}
	return text, 0
}

// Line returns the number of the line that an offset is on.
func (s Source) Line(offset int32) int { return strings.Count(s.Text[:offset], "\n") + 1 }

// Errorf returns an error that begins with the line and column of an offset.
func (s Source) Errorf(offset int32, format string, args ...any) error {
	column := utf8.RuneCountInString(s.Text[strings.LastIndexByte(s.Text[:offset], '\n')+1:offset]) + 1
	return fmt.Errorf("line %d, column %d: %w", s.Line(offset), column, fmt.Errorf(format, args...))
}

func (s Source) lineEnd(from int) int {
	if n := strings.IndexByte(s.Text[from:], '\n'); n >= 0 {
		return from + n
	}
	return len(s.Text)
}

// Split calls row for each line that is not blank, cut at a separator as CSV is.
// The cells are valid only during the call.
func (s Source) Split(separator byte, row func([]Cell) error) error {
	var cells []Cell
	for at := 0; at < len(s.Text); at++ {
		end := s.lineEnd(at)
		if line := s.Text[at:end]; strings.Trim(line, padding(separator)) == "" || s.Skip != nil && s.Skip(line) {
			at = end
			continue
		}
		for cells = cells[:0]; ; at++ {
			cell, next := s.field(at, separator)
			if at = next; separator != Spaces || !cell.Blank() || cell.Quoted {
				cells = append(cells, cell)
			}
			if len(cells) > s.MaxCells {
				return ErrRowTooLong
			}
			if at == len(s.Text) || s.Text[at] == '\n' {
				break
			}
		}
		if err := row(cells); err != nil {
			return err
		}
	}
	return nil
}

func padding(separator byte) string {
	if separator == '\t' {
		return " "
	}
	return " \t"
}

// field reads one cell, and returns the offset of the separator or line end after it.
func (s Source) field(at int, separator byte) (Cell, int) {
	text := s.Text
	isPadding := func(i int) bool { return text[i] == ' ' || text[i] == '\t' && separator != '\t' }
	ends := func(i int) bool {
		return i == len(text) || text[i] == separator || text[i] == '\n' || text[i] == '\t' && separator == Spaces
	}
	for at < len(text) && isPadding(at) {
		at++
	}
	if at < len(text) && text[at] == '"' {
		end := closingQuote(text, at)
		next := end + 1
		for end > 0 && !ends(next) && isPadding(next) {
			next++
		}
		if end > 0 && ends(next) { // otherwise the quote is only a character
			return Cell{Text: strings.ReplaceAll(text[at+1:end], `""`, `"`), Offset: int32(at), Quoted: true}, next
		}
	}
	next := at
	for !ends(next) {
		next++
	}
	end := next
	for end > at && isPadding(end-1) {
		end--
	}
	return Cell{Text: text[at:end], Offset: int32(at)}, next
}

// closingQuote returns 0 if there is none.
func closingQuote(text string, opening int) int {
	for i := opening + 1; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if i+1 == len(text) || text[i+1] != '"' {
			return i
		}
		i++
	}
	return 0
}

// Characters calls row for each line that is not blank, with a cell for every character not in ignored.
func (s Source) Characters(ignored string, row func([]Cell) error) error {
	var cells []Cell
	var isIgnored [utf8.RuneSelf]bool
	for _, r := range ignored {
		isIgnored[r] = true
	}
	for at := 0; at < len(s.Text); at = s.lineEnd(at) + 1 {
		line := s.Text[at:s.lineEnd(at)]
		if strings.Trim(line, " \t"+ignored) == "" || s.Skip != nil && s.Skip(line) {
			continue
		}
		cells = cells[:0]
		for i, r := range strings.TrimRight(line, " ") {
			if r < utf8.RuneSelf && isIgnored[r] {
				continue
			}
			if len(cells) == s.MaxCells {
				return ErrRowTooLong
			}
			cells = append(cells, Cell{Text: line[i : i+utf8.RuneLen(r)], Offset: int32(at + i)})
		}
		if err := row(cells); err != nil {
			return err
		}
	}
	return nil
}

// Sample returns the first lines that are neither blank nor skipped, each cut short, for telling what a text is.
func (s Source) Sample() []string {
	const lines, width = 60, 4096
	var sample []string
	for line := range strings.SplitSeq(s.Text, "\n") {
		if strings.Trim(line, " ") != "" && (s.Skip == nil || !s.Skip(line)) {
			if sample = append(sample, strings.ToValidUTF8(line[:min(len(line), width)], "")); len(sample) == lines {
				break
			}
		}
	}
	return sample
}

// SeparatorName words a separator for "separated by …".
func SeparatorName(separator byte) string {
	if name, ok := map[byte]string{Spaces: "spaces", '\t': "tabs", ',': "commas", ';': "semicolons", '|': "bars"}[separator]; ok {
		return name
	}
	return fmt.Sprintf("%q", separator)
}
