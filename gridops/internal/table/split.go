// Package table cuts text into rows of cells, for the readers of grids and dishes.
// It hands over one row at a time, so that a large file is never held as cells.
//
// It also makes the guess at which lines are rows: first by a line's looks, and
// then by the [Shape] of the others. A reader only gives it an [Alphabet].
package table

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/internal/workbook"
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
	Alphabet
	Text     string
	MaxCells int  // in a row
	Workbook bool // the text is a sheet's cells, as CSV

	// skip says what the line at an offset is, such as a [Comment], or returns "" for a row. It may be nil.
	skip      func(line string, offset int) string
	origin    string // the encoding or sheet, to follow the name of the form
	leftOut   *omissions
	framed    bool // each row has a bar at either end
	bracketed bool // a separator between brackets is part of its cell
}

// ErrRowTooLong means that a row has more than MaxCells.
var ErrRowTooLong = errors.New("a row is too long")

// Spaces stands for any run of spaces and tabs, as a separator.
const Spaces = ' '

// Line returns the number of the line that an offset is on. It counts on from the last offset, if that was earlier.
func (s Source) Line(offset int32) int {
	o := s.leftOut
	if offset < o.offset {
		o.offset, o.line = 0, 0
	}
	o.line += strings.Count(s.Text[o.offset:offset], "\n")
	o.offset = offset
	return o.line + 1
}

// LineAbove returns the text of the last line before an offset's own that is not blank.
func (s Source) LineAbove(offset int32) string {
	above := strings.TrimRight(s.Text[:strings.LastIndexByte(s.Text[:offset], '\n')+1], " \n")
	return strings.Clone(above[strings.LastIndexByte(above, '\n')+1:])
}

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

// skips reports whether a line is no row, and if so notes that it is left out.
func (s Source) skips(line string, offset int) bool {
	if s.skip == nil {
		return false
	}
	what := s.skip(line, offset)
	if what != "" {
		s.LeaveOut(what, offset)
	}
	return what != ""
}

// cut returns the cells of one line, or none if it has too many.
func (s Source) cut(line string, separator byte) (cells []Cell) {
	s.Text, s.skip = line, nil
	_ = s.Split(separator, func(row []Cell) error { // reading the line itself reports any failure
		cells = row
		return nil
	})
	return cells
}

// Split calls row for each line that is not blank, cut at a separator as CSV is.
// The cells are valid only during the call.
func (s Source) Split(separator byte, row func([]Cell) error) error {
	var cells []Cell
	padding := " \t"
	if separator == '\t' {
		padding = " "
	}
	for at := 0; at < len(s.Text); at++ {
		end := s.lineEnd(at)
		if line := s.Text[at:end]; strings.Trim(line, padding) == "" || s.skips(line, at) {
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
		if s.framed && len(cells) > 2 && cells[0].Blank() && cells[len(cells)-1].Blank() {
			cells = cells[1 : len(cells)-1] // the blanks are outside the outer bars
		}
		if err := row(cells); err != nil {
			return err
		}
	}
	return nil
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
			unquoted := strings.ReplaceAll(strings.ReplaceAll(text[at+1:end], `""`, `"`), workbook.LineBreak, "\n")
			return Cell{Text: unquoted, Offset: int32(at), Quoted: true}, next
		}
	}
	next := at
	for !ends(next) {
		if s.bracketed && strings.IndexByte(openers, text[next]) >= 0 {
			next += s.groupLength(next)
		}
		next++
	}
	end := next
	for end > at && isPadding(end-1) {
		end--
	}
	return Cell{Text: text[at:end], Offset: int32(at)}, next
}

// groupLength returns how far it is from a bracket to the one that closes it, or 0 if that is not nearby on its line.
func (s Source) groupLength(opening int) int {
	const longest = 200
	ahead, _, _ := strings.Cut(s.Text[opening:min(opening+longest, len(s.Text))], "\n")
	return max(strings.IndexAny(ahead, closingBrackets), 0)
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
		if strings.Trim(line, " \t"+ignored) == "" || s.skips(line, at) {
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

// rows returns each line that is neither blank nor skipped, with its offset.
func (s Source) rows() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(s.Text); at = s.lineEnd(at) + 1 {
			line := s.Text[at:s.lineEnd(at)]
			isRow := strings.Trim(line, " ") != "" && (s.skip == nil || s.skip(line, at) == "")
			if isRow && !yield(at, line) {
				return
			}
		}
	}
}

const sampledLines = 60

// Sample returns the first rows, each cut short, for telling what a text is.
func (s Source) Sample() (sample []string) {
	const width = 4096
	for _, line := range s.rows() {
		sample = append(sample, strings.ToValidUTF8(line[:min(len(line), width)], ""))
		if len(sample) == sampledLines {
			break
		}
	}
	return sample
}
