package table

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// EachCharacter stands for no separator: each character is a cell, though spaces may set them apart.
const EachCharacter = 0

// A Shape is what a text's plain rows have in common. A line that looks like a
// title, a comment or a rule, but has this shape, is read as a row or refused.
type Shape struct {
	// Rescued means that some line that does not look like a row was taken as one.
	Rescued bool

	source      Source
	separator   byte
	columns     []texture // the most that each holds
	typical     string    // row
	spelt       bool      // cells are longer than a character, as True is
	commented   bool      // some line is surely a comment
	first, last int       // the offsets of the first and last plain rows, or -1
}

// ByShape returns a source that skips the lines that neither look like rows nor have their shape.
func (s Source) ByShape(separator byte) (Source, *Shape) {
	shape := &Shape{source: s, separator: separator, first: -1}
	measure := sync.OnceFunc(shape.measure) // most files have no line that is in doubt
	s.skip = func(line string, offset int) string {
		what := s.byLooks(line, offset)
		if what == "" {
			return ""
		}
		measure()
		return shape.reconsider(what, line, offset)
	}
	return s, shape
}

func (s *Shape) measure() {
	var sample []string
	for offset, line := range s.source.PlainRows().rows() {
		if !s.source.isOpen() && strings.TrimSpace(line) == "" { // tabs alone do not tell how rows are written
			continue
		}
		if s.first < 0 {
			s.first = offset
		}
		s.last = offset
		if len(sample) < sampledLines {
			sample = append(sample, line)
		}
		s.typical = line
	}
	if s.source.isOpen() && sample != nil { // a total or a remark at the end would pass for a row
		s.typical = sample[len(sample)-1]
	}
	if s.separator == EachCharacter && strings.Contains(strings.TrimSpace(s.typical), " ") {
		s.separator = Spaces
	}
	typical := s.cut(s.typical)
	s.spelt = slices.ContainsFunc(typical, func(cell Cell) bool { return len(cell.Text) > 1 })
	s.columns = make([]texture, len(typical))
	for _, line := range sample[len(sample)/2:] { // titles are in the first half
		cells := s.cut(line)
		for i := range min(len(cells), len(s.columns)) {
			s.columns[i] = max(s.columns[i], s.textureOf(cells[i].Text))
		}
	}
	s.source.skip = nil
	s.commented = slices.ContainsFunc(s.source.Sample(), func(line string) bool {
		return resemblesComment(line) && !s.fitsButForMark(line)
	})
}

func (s *Shape) cut(line string) (cells []Cell) {
	if s.separator == EachCharacter {
		for _, character := range strings.SplitN(strings.TrimSpace(line), "", s.source.MaxCells) {
			cells = append(cells, Cell{Text: character})
		}
		return cells
	}
	cells = s.source.cut(line, s.separator)
	if s.source.isOpen() {
		cells, _ = s.source.WithoutTrimmings(cells, s.separator)
	}
	return cells
}

// reconsider is given what a line looks like, and returns what it is, or "" for a row.
func (s *Shape) reconsider(what, line string, offset int) string {
	isOpen := s.source.isOpen()
	switch {
	case what == RuledLine:
		mayBeCells := s.separator == EachCharacter || isOpen && s.separator != '|'
		if mayBeCells && len(s.cut(line)) == len(s.columns) {
			return ""
		}
	case isOpen && s.fitsButForMark(line), !isOpen && s.fitsButForSlips(line, offset):
		s.Rescued = true
		return ""
	case what == OtherText && offset < s.first:
		return Title
	}
	return what
}

// A texture orders what a cell may hold, from the least like prose to the most.
type texture int

const (
	numeric texture = iota
	lettered
	wordy
)

var twoLetters = regexp.MustCompile(`\pL\pL`)

func (s *Shape) textureOf(text string) texture {
	switch {
	case s.source.Kind(text) != Words || !strings.ContainsFunc(text, unicode.IsLetter):
		return numeric
	case twoLetters.MatchString(text):
		return wordy
	}
	return lettered
}

// fitsButForMark reports whether a line that begins like a comment goes on like a row.
func (s *Shape) fitsButForMark(line string) bool {
	cells := s.cut(line)
	if len(cells) == 0 || len(cells) != len(s.columns) {
		return false
	}
	first, apart := cutMark(cells[0].Text)
	cells[0].Text = first
	numbers := s.source.numbers(cells)
	onlyNumbers := numbers == Filled(cells)
	typical := strings.TrimSpace(s.typical)
	switch {
	case apart && (strings.Contains(line, "//") || Filled(cells) <= 1 || onlyNumbers && s.separator != Spaces):
		return false
	case !apart && onlyNumbers: // it is commented out, if the file has comments
		return !s.commented
	case !apart && numbers > 0:
		return true
	case len(cells) == 1 && utf8.RuneCountInString(strings.TrimSpace(line)) == utf8.RuneCountInString(typical): // a row of a map
		return s.source.Kind(typical) != Number
	}
	for i, cell := range cells {
		if s.textureOf(cell.Text) > s.columns[i] {
			return false
		}
	}
	return true
}

// fitsButForSlips reports whether a line that looks like prose is rather a row with mistakes in it, which must be named.
func (s *Shape) fitsButForSlips(line string, offset int) bool {
	cells := s.cut(line)
	right := count(cells, s.isRight)
	delimited := s.separator != EachCharacter && s.separator != Spaces
	switch {
	case s.beginsWithRow(cells):
		return true
	case len(cells) != len(s.columns):
		return false
	case isMarked(line) && offset < s.first && !delimited: // a title's # is no sign of a row
		return 2*(right-1) > len(cells)
	case 2*right > len(cells):
		return true
	case isMarked(line):
		return false
	case s.first < offset && offset < s.last:
		return true
	}
	return right > 0 && (delimited || s.spelt) || s.spelt && Filled(cells) == len(cells) && offset > s.first
}

func (s *Shape) isRight(cell Cell) bool { return !cell.Blank() && s.source.Kind(cell.Text) != Foreign }

// beginsWithRow recognises a whole row with a remark after it. A row of # alone may be how a comment begins.
func (s *Shape) beginsWithRow(cells []Cell) bool {
	width := len(s.columns)
	if len(cells) < width || width == 0 || s.separator == EachCharacter && (len(cells) == width || cells[width].Text != " ") {
		return false
	}
	row := slices.Clone(cells[:width])
	row[width-1].Text, _, _ = strings.Cut(row[width-1].Text, " ")
	return count(row, s.isRight) == width && slices.ContainsFunc(row, func(cell Cell) bool { return cell.Text != "#" })
}
