package gridops

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops/internal/table"
)

// Reading is a grid, and how its text was understood.
type Reading struct {
	Grid  Grid[Value]
	How   string   // such as "values separated by commas", with the lines of anything that was left out
	Other *Reading // another plausible reading, if there is one
	Lines []int    // of the file, one for each row
	Above string   // the text of the line above the first row, which was left out, if there is one
}

// String gives the size and the form.
func (r Reading) String() string {
	rows, columns := r.Grid.Size()
	return fmt.Sprintf("a %d×%d grid, as %s", rows, columns, r.How)
}

// Read reads a grid in any of the forms of docs/formats.md. An error names the
// line, and is a [*JaggedError] if the rows differ in length.
func Read(r io.Reader) (Reading, error) {
	source, separator, err := table.Open(r, maxFileBytes, MaxCells+1, anyValue)
	if err != nil {
		return Reading{}, err
	}
	reading, err := read(source, separator)
	if errors.Is(err, table.ErrRowTooLong) {
		err = errTooLarge
	}
	if err != nil {
		return Reading{}, err
	}
	return reading, nil
}

func read(source table.Source, separator byte) (Reading, error) {
	if separator != 0 { // the file states it
		return readDelimited(source, separator)
	}
	if start := source.LiteralStart(); start >= 0 {
		return readBrackets(source, start)
	}
	if blocks, ok := source.Blocks(); ok {
		return readBlocks(source, blocks)
	}
	if drawn, ok := source.Drawn(); ok {
		return readDelimited(drawn, '|')
	}
	if isCharacterMap(source.Sample()) {
		return readCharacters(source)
	}
	separator = likelySeparator(source.PlainRows().Sample())
	reading, err := readDelimited(source, separator)
	if err == nil {
		source, _ = source.ByShape(separator)
		return reconsider(source, separator, reading)
	}
	if _, isJagged := errors.AsType[*JaggedError](err); isJagged && separator == '\t' { // tabs may only be lining things up
		if spaced, err := readDelimited(source, table.Spaces); err == nil {
			return spaced, nil
		}
	}
	return reading, err
}

// readBlocks also offers the reading in which only the bars separate cells.
func readBlocks(source, blocks table.Source) (Reading, error) {
	reading, err := readDelimited(blocks, table.Spaces)
	if drawn, ok := source.Drawn(); ok && err == nil {
		if other, err := readDelimited(drawn, '|'); err == nil {
			other.Other = nil
			reading.Other = &other
		}
	}
	return reading, err
}

// readBrackets reads a literal, unless its lists stand side by side on line after line, as the cells of a table do.
func readBrackets(source table.Source, start int) (Reading, error) {
	literal, literalErr := readLiteral(source, start)
	cells, separator, ok := source.Bracketed(start)
	if !ok {
		return literal, literalErr
	}
	reading, err := readDelimited(cells, separator)
	if err != nil && (separator == ',' || separator == table.Spaces) { // it is a list of rows, wrapped anywhere
		return literal, literalErr
	}
	if err == nil && literalErr == nil {
		reading.Other = &literal
	}
	return reading, err
}

// reconsider looks again at the files that one separator cannot settle.
func reconsider(source table.Source, separator byte, reading Reading) (Reading, error) {
	sample := source.Sample()
	switch _, columns := reading.Grid.Size(); {
	case separator == ',' && columns == 2 && all(sample, decimalComma.MatchString):
		if other, err := readDelimited(source, table.Spaces); err == nil {
			reading.Other = &other
		}
	case separator == table.Spaces && columns == 1:
		characters, err := readCharacters(source)
		if _, width := characters.Grid.Size(); width == 1 || errors.Is(err, table.ErrRowTooLong) {
			break
		}
		if spellsCells(sample, err == nil) {
			characters.Other = &reading
			return characters, err
		}
		if err == nil {
			reading.Other = &characters
		}
	}
	return reading, nil
}

func all(lines []string, holds func(string) bool) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return !holds(strings.TrimSpace(line)) })
}

// rowsOf collects rows, and refuses past the limit.
type rowsOf struct {
	rows  [][]table.Cell
	cells int
}

func (c *rowsOf) add(row []table.Cell) error {
	// Blank cells may turn out to be margins, so there is some slack until the grid is known.
	if c.cells += len(row); c.cells > 2*MaxCells+1 {
		return errTooLarge
	}
	c.rows = append(c.rows, slices.Clone(row))
	return nil
}

// readingOf makes the values, and checks the shape.
func readingOf(source table.Source, rows [][]table.Cell, how string, value func(table.Cell) Value) (Reading, error) {
	g, lines, cells := make(Grid[Value], len(rows)), make([]int, len(rows)), 0
	for r, row := range rows {
		if cells += len(row); cells > MaxCells {
			return Reading{}, errTooLarge
		}
		g[r], lines[r] = make([]Value, len(row)), source.Line(row[0].Offset)
		for c, cell := range row {
			g[r][c] = value(cell)
		}
	}
	if cells == 0 {
		return Reading{}, errors.New("there are no values in it")
	}
	reading := Reading{Grid: g, How: how, Lines: lines, Above: source.LineAbove(rows[0][0].Offset)}
	return reading, checkRegular(g, lines, how)
}

func readLiteral(source table.Source, start int) (Reading, error) {
	var c rowsOf
	how, err := source.Fork().Literal(start, c.add)
	if err != nil {
		return Reading{}, err
	}
	return readingOf(source, c.rows, how, func(cell table.Cell) Value {
		if cell.Quoted {
			return Text(cell.Text)
		}
		return parseCell(cell.Text, decimalCommas)
	})
}

func readCharacters(source table.Source) (Reading, error) {
	var c rowsOf
	source = source.Fork()
	ignored := "\t"
	if !isCharacterMap(source.Sample()) {
		ignored += " "
	}
	if err := source.Characters(ignored, c.add); err != nil {
		return Reading{}, err
	}
	return readingOf(source, c.rows, source.Describe("a cell for each character"), func(cell table.Cell) Value { return numberOrText(cell.Text) })
}

var (
	// wallRow begins and ends with a wall, and has no word that would make it a comment.
	wallRow  = regexp.MustCompile(`^[#|+].+[#|+]$`)
	hasGaps  = regexp.MustCompile(`^\S([ \t,;]+\S)*$`)
	plainish = regexp.MustCompile(`^[\pL\d_'"][-\pL\d_'"./:]*$`)
)

// isCharacterMap recognises a walled map, in which spaces, # and | are cells.
func isCharacterMap(sample []string) bool {
	return len(sample) > 0 && !all(sample, hasGaps.MatchString) && !all(sample, markdownRow.MatchString) && all(sample, func(line string) bool {
		return wallRow.MatchString(line) && !table.HasWord(line)
	})
}

// spellsCells tells lines with no separator whose characters are cells from a column of numbers or words.
func spellsCells(sample []string, sameLength bool) bool {
	switch {
	case all(sample, func(line string) bool { return strings.Trim(line, "0123456789") == "" }):
		padded := slices.ContainsFunc(sample, func(line string) bool { return len(line) > 1 && line[0] == '0' })
		return sameLength && (padded || len(sample) > 1 && len(strings.TrimSpace(sample[0])) > 3)
	case slices.ContainsFunc(sample, isNumber):
		return sameLength && slices.ContainsFunc(sample, func(line string) bool { return strings.Contains(line, "..") })
	case all(sample, plainish.MatchString):
		return sameLength && len(sample) > 1 && !slices.ContainsFunc(sample, table.HasWord) &&
			!slices.ContainsFunc(sample, func(line string) bool { return strings.ContainsAny(line, `0123456789"`) })
	}
	return !slices.ContainsFunc(sample, table.HasWord) || sameLength && !slices.ContainsFunc(sample, plainish.MatchString)
}
