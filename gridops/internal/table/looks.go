package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Kind is what a piece of text would be as a cell.
type Kind int

// The kinds of cell.
const (
	Foreign  Kind = iota // it cannot be a cell
	Constant             // such as True, or B in a dish
	Number
	Words // any other text
)

// An Alphabet says what the cells of a table may be. It is all that a reader tells the guess at which lines are rows.
type Alphabet struct {
	Kind func(text string) Kind
	// Letters are the characters that rows are mostly made of, or "" if a cell may hold any text.
	Letters string
}

func (a Alphabet) isOpen() bool { return a.Letters == "" }

func (a Alphabet) numbers(row []Cell) int {
	return count(row, func(cell Cell) bool { return a.Kind(cell.Text) == Number })
}

// Filled counts the cells that are not blank.
func Filled(row []Cell) int { return len(row) - count(row, Cell.Blank) }

// FirstFilled returns the index of the first cell that is not blank, or -1.
func FirstFilled(row []Cell) int {
	return slices.IndexFunc(row, func(cell Cell) bool { return !cell.Blank() })
}

func count(row []Cell, holds func(Cell) bool) (n int) {
	for _, cell := range row {
		if holds(cell) {
			n++
		}
	}
	return n
}

// commentForms are the ways in which a comment begins. "# . #", "#.." and "#,Name" are none of them.
var commentForms = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`//`,
	`#[ \t]*$`,               // a bare #
	`#(?:[^,;\t].*)?\pL\pL`,  // a word
	`#+ .*\w\w`,              // a space, and then a name or number
	`#+ [-\pL\d ,;=]+$`,      // a space, and then single letters, as in "# x y"
	`#[\d.]+( +[-\d.]+)+ *$`, // a row of numbers that was commented out
}, "|") + `)`)

var (
	// hashValue is a colour or a spreadsheet's error, which only looks like a comment.
	hashValue = regexp.MustCompile(`^#([[:xdigit:]]{6}\b|[A-Z/0]+[!?]|N/A)`)
	// spokenWord is a vowel beside a consonant, or words in capitals. XXX or xox would be a row in the wrong alphabet.
	spokenWord = regexp.MustCompile(`[aeiouy][^\PLaeiouyx]|[^\PLaeiouyx][aeiuy]|[A-Z]{2} [A-Z\d]`)
	truthValue = regexp.MustCompile(`(?i)^[ \t"|]*(true|false)`)

	// HasWord reports whether a text has a small letter after another letter.
	HasWord = regexp.MustCompile(`\pL\p{Ll}`).MatchString
)

// byLooks says what a line is if it is no row, going by its looks alone.
func (a Alphabet) byLooks(line string, _ int) string {
	start := line[:min(len(line), 200)]
	switch {
	case isRuled(line):
		return RuledLine
	case a.isOpen() && resemblesComment(start):
		return Comment
	case a.isOpen() || !a.resemblesProse(start):
		return ""
	case isMarked(line) || strings.HasPrefix(line, "#"):
		return Comment
	}
	return OtherText
}

func resemblesComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return line != "" && (line[0] == '#' || line[0] == '/') && commentForms.MatchString(line) && !hashValue.MatchString(line)
}

// resemblesProse tells a title or comment from a row with a slip in it, even
// when the row begins with a #: prose is mostly letters that no row has.
func (a Alphabet) resemblesProse(line string) bool {
	foreign, own := 0, 0
	for _, r := range line {
		switch {
		case strings.ContainsRune(a.Letters, r):
			own++
		case unicode.IsLetter(r):
			foreign++
		}
	}
	return foreign >= 3 && !truthValue.MatchString(line) && (isMarked(line) || foreign > own && spokenWord.MatchString(line))
}

func isMarked(line string) bool {
	start := strings.TrimLeft(line, " \t")
	return strings.HasPrefix(start, "# ") || strings.HasPrefix(start, "//")
}

// cutMark removes the # or // before a comment, and reports whether a space follows it.
func cutMark(text string) (rest string, apart bool) {
	rest = strings.TrimLeft(strings.TrimSpace(text), "#/")
	return strings.TrimSpace(rest), rest == "" || rest[0] == ' '
}

// ByLooks returns a source that skips every line that does not look like a row.
func (s Source) ByLooks() Source {
	s.skip = s.byLooks
	return s
}

// PlainRows returns a source whose sample has only lines that are surely rows.
// If there are none, such as when every row is numbered #1, #2, it has those that may be.
func (s Source) PlainRows() Source {
	s.skip = s.byLooks
	if s.isOpen() && len(s.Sample()) == 0 {
		s.skip = func(line string, offset int) string {
			if _, apart := cutMark(line); apart && s.byLooks(line, offset) == Comment {
				return Comment
			}
			return ""
		}
	}
	return s
}

// WithoutTrimmings drops a comment that follows the values, and the punctuation
// that people put after numbers which spaces already separate.
func (a Alphabet) WithoutTrimmings(row []Cell, separator byte) (trimmed []Cell, commented bool) {
	for i := range row {
		cell := &row[i]
		if cell.Quoted || cell.Blank() {
			continue
		}
		if separator == Spaces && cell.Text == "#" && i > 0 && i+1 < len(row) && HasWord(row[i+1].Text) {
			return row[:i], true
		}
		end := strings.Index(cell.Text, " # ")
		if last := len(cell.Text) - 1; separator == Spaces && (cell.Text[last] == ',' || cell.Text[last] == ';') {
			end = last
		}
		if end < 0 {
			continue
		}
		if value := strings.TrimSpace(cell.Text[:end]); a.Kind(value) == Number {
			if cell.Text = value; separator != Spaces {
				return row[:i+1], true
			}
		}
	}
	return row, false
}

var hasCapitals = regexp.MustCompile(`\p{Lu}{3}`)

// CountTitles counts the leading lines that are about the grid and not in it.
// It is not sure when the first row begins with text, over nothing but numbers.
func (a Alphabet) CountTitles(rows [][]Cell, separator byte) (titles int, sure bool) {
	const mostTitles = 8
	if len(rows) < 2 {
		return 0, true
	}
	// The fullest of the last few rows stands for the grid.
	typical := slices.MaxFunc(rows[max(len(rows)/2, len(rows)-3):], func(a, b []Cell) int { return Filled(a) - Filled(b) })
	isNumeric := a.numbers(typical) == Filled(typical)
	isTitle := func(row []Cell) bool {
		hasWords := slices.ContainsFunc(row, func(cell Cell) bool {
			_, err := strconv.ParseFloat(cell.Text, 64) // numpy writes nan and inf
			return err != nil && (HasWord(cell.Text) || !cell.Quoted && hasCapitals.MatchString(cell.Text))
		})
		first := row[FirstFilled(row)].Text
		switch {
		case !hasWords || a.Kind(first) != Words:
			return false
		case len(row) == len(typical) && 2*a.numbers(row) > len(row): // a row with a slip or a label in it
			return false
		case separator == Spaces:
			return isNumeric || strings.HasSuffix(row[len(row)-1].Text, ":")
		case Filled(row) == 1:
			return Filled(typical) > 1 && (isNumeric || len(row) == 1 || strings.Contains(first, " "))
		}
		return isNumeric && Filled(row) != Filled(typical) && a.numbers(row) <= 1
	}
	for titles < min(len(rows)-1, mostTitles) && isTitle(rows[titles]) {
		titles++
	}
	headed := isNumeric && titles <= 1 && a.numbers(rows[0][:FirstFilled(rows[0])+1]) == 0 && Filled(rows[0]) == Filled(typical) && a.numbers(rows[1]) == Filled(rows[1])
	return titles, !headed
}
