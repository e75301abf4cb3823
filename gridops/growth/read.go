package growth

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/internal/table"
)

// maxFileBytes has room for the largest dish as a Python literal.
const maxFileBytes = 100 << 20

// Reading is a dish, and how its text was understood.
type Reading struct {
	Dish  Dish
	How   string   // such as "cells separated by commas", with the lines of anything that was left out
	Other *Reading // another plausible reading, if there is one
	// Rule is the one that the file names, for [ParseRule]. In a format that was made for Life it is that, if the file does not say.
	Rule string

	howUnderRule string       // if How says that the rule is ignored
	corner       *image.Point // where the file puts the dish's top left, if its rule has a size
}

// UnderItsRule returns the rule that the file names. If that has a size, the reading's dish is given it, and isBounded is true.
func (r Reading) UnderItsRule() (_ Reading, rule Rule, isBounded bool, err error) {
	if r.Rule == "" {
		return r, rule, false, errors.New("it names no rule")
	}
	rule, size, err := ParseRule(r.Rule)
	if isBounded = size != (image.Point{}); isBounded && r.corner != nil {
		r.Dish, err = r.Dish.placed(*r.corner, size)
		r.corner = nil
	} else if isBounded {
		r.Dish, err = r.Dish.Centred(size)
	}
	r.How = cmp.Or(r.howUnderRule, r.How)
	return r, rule, isBounded, err
}

// String gives the size and the form.
func (r Reading) String() string {
	return fmt.Sprintf("a %d×%d dish, as %s", r.Dish.Bounds().Dy(), r.Dish.Bounds().Dx(), r.How)
}

// Read reads a dish in any of the forms of docs/formats.md. An error names the line.
func Read(r io.Reader) (Reading, error) {
	source, separator, err := table.Open(r, maxFileBytes, MaxSide+3, alphabet)
	if err != nil {
		return Reading{}, err
	}
	reading, err := read(source, separator)
	switch {
	case errors.Is(err, table.ErrRowTooLong):
		return Reading{}, errTooLarge
	case err != nil:
		return Reading{}, err
	case reading.Dish.Bounds().Empty():
		return Reading{}, errors.New("there is no dish in it; a dish is rows of cells, with B for a bacterium and . for empty")
	}
	return reading, nil
}

func read(source table.Source, separator byte) (Reading, error) {
	if source.Workbook {
		return readDelimited(source, separator)
	}
	if name := lifeFormat.FindStringSubmatchIndex(source.Text); name != nil {
		return readLife(source, name[2], name[3])
	}
	if isRLE(source) {
		return readRLE(source)
	}
	if start := source.LiteralStart(); start >= 0 {
		return readLiteral(source, start)
	}
	if isPlaintext(source) {
		return readPlaintext(source)
	}
	if blocks, ok := source.Blocks(); ok {
		source = blocks
	} else if drawn, ok := source.Drawn(); ok {
		return readDelimited(drawn, '|')
	}
	sample := source.ByLooks().Sample()
	for _, line := range sample {
		if i := strings.IndexAny(strings.TrimSpace(line), ",;|\t"); separator == 0 && i >= 0 {
			separator = strings.TrimSpace(line)[i]
		}
	}
	if separator == 0 && strings.Contains(source.Text, "\t") && !strings.Contains(source.Text, " ") {
		separator = '\t' // a spreadsheet's paste with no two filled cells in a row
	}
	if separator != 0 && separator != table.Spaces {
		return readDelimited(source, separator)
	}
	source, _ = source.ByShape(table.EachCharacter)
	c := &collector{source: source}
	if separator == 0 && len(sample) > 0 && spacedWords.MatchString(sample[0]) {
		return c.finish("cells separated by spaces", source.Split(table.Spaces, c.add))
	}
	return c.finish("rows of characters", c.characters())
}

// spacedWords starts a row whose cells are longer than a character, as numpy.savetxt writes them.
var spacedWords = regexp.MustCompile(`^\s*(?:[01]\.0+(?:[eE][+-]0+)?|(?i:true|false))(?:\s|$)`)

// collector turns rows of text into rows of a dish.
type collector struct {
	rows    [][]Cell
	source  table.Source
	offsets []int32 // of each row
	blanks  int     // cells with nothing written in them
}

var alphabet = table.Alphabet{Letters: ".Bb01", Kind: func(text string) table.Kind {
	if cellOf(text) == 0 {
		return table.Foreign
	}
	return table.Constant
}}

func cellOf(text string) Cell {
	switch text {
	case ".", "0", "", " ", "False", "FALSE", "false", "None":
		return Empty
	case "B", "1", "True", "TRUE", "true":
		return Bacterium
	case "b":
		return Newborn
	case "#":
		return Wall
	}
	if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && (number == 0 || number == 1) {
		return cellOf(strconv.Itoa(int(number)))
	}
	return 0
}

func (c *collector) add(cells []table.Cell) error {
	if len(c.rows) == MaxSide {
		return errTooLarge
	}
	row := make([]Cell, len(cells))
	for x, cell := range cells {
		if row[x] = cellOf(cell.Text); row[x] == 0 {
			return c.source.Errorf(cell.Offset, "%.20q is not a cell; write B for a bacterium, b for a newborn, # for a wall and . for empty", cell.Text)
		}
		if cell.Blank() {
			c.blanks++
		}
	}
	c.rows, c.offsets = append(c.rows, row), append(c.offsets, cells[len(cells)-1].Offset)
	if first := len(c.rows[0]); len(row) != first {
		return c.source.Errorf(cells[min(first, len(cells)-1)].Offset, "this row is %d long, but the one on line %d is %d",
			len(row), c.source.Line(c.offsets[0]), first)
	}
	return nil
}

// sizeLine is how the input of the Jutge.org problem begins.
var sizeLine = regexp.MustCompile(`^\s*(\d+)[ \t]+(\d+)[ \t]*\n\s*[.B]`)

func (c *collector) characters() error {
	size := sizeLine.FindStringSubmatch(c.source.Text)
	if size != nil {
		rowsStart := strings.LastIndexByte(size[0], '\n') + 1
		above := strings.Count(size[0], "\n")
		c.source.Text = strings.Repeat(" ", rowsStart-above) + strings.Repeat("\n", above) + c.source.Text[rowsStart:] // offsets stay as they are
	}
	if err := c.source.Characters(" \t`\"'", c.add); err != nil || size == nil || len(c.rows) == 0 {
		return err
	}
	if rows, columns := strconv.Itoa(len(c.rows)), strconv.Itoa(len(c.rows[0])); size[1] != rows || size[2] != columns {
		return fmt.Errorf("the first line gives the size %.9s×%.9s, but the dish below it is %s×%s", size[1], size[2], rows, columns)
	}
	return nil
}

func (c *collector) finish(how string, err error) (Reading, error) {
	if err == nil && len(c.rows) > 0 && len(c.rows[0]) > MaxSide {
		err = errTooLarge
	}
	return Reading{Dish: Dish{c.rows}, How: c.source.Describe(how)}, err
}

func readDelimited(source table.Source, separator byte) (Reading, error) {
	source, _ = source.ByShape(separator)
	c := &collector{source: source.Fork()}
	how := "cells" + source.SeparatedBy(separator)
	// Where empty cells are written out, a blank is padding, not a cell.
	padded, paddedErr := withoutBlanks(source, separator)
	writesEmpties := paddedErr == nil && slices.ContainsFunc(padded.rows, func(row []Cell) bool { return slices.Contains(row, Empty) })

	reading, err := c.finish(how+", with blanks as empty cells", c.source.Split(separator, c.add))
	switch {
	case err == nil && c.blanks == 0:
		reading.How = c.source.Describe(how)
	case writesEmpties:
		other := reading
		if reading, paddedErr = padded.finish(how, nil); err == nil {
			reading.Other = &other
		}
		return reading, paddedErr
	}
	return reading, err
}

// withoutBlanks reads only the cells that have something in them.
func withoutBlanks(source table.Source, separator byte) (*collector, error) {
	c := &collector{source: source.Fork()}
	if c.source.Characters(" \t`\"'"+string(separator), c.add) == nil {
		return c, nil
	}
	c = &collector{source: source.Fork()} // its cells may be longer than a character, as True is
	return c, c.source.Split(separator, func(cells []table.Cell) error {
		if cells = slices.DeleteFunc(cells, table.Cell.Blank); len(cells) == 0 {
			return nil
		}
		return c.add(cells)
	})
}

func readLiteral(source table.Source, start int) (Reading, error) {
	c := &collector{source: source}
	spelt := func(cell table.Cell) (cells []table.Cell) {
		for i, r := range cell.Text {
			if r != ' ' && len(cells) <= MaxSide {
				cells = append(cells, table.Cell{Text: string(r), Offset: min(cell.Offset+1+int32(i), int32(len(source.Text)))})
			}
		}
		return cells
	}
	how, err := source.Literal(start, func(cells []table.Cell) error {
		if !cells[0].Quoted || len(cells[0].Text) < 2 || len(c.rows) > 0 && len(cells) > 1 {
			return c.add(cells)
		}
		for _, cell := range cells { // a list of strings, one for each row
			if row := spelt(cell); len(row) == 0 {
				return source.Errorf(cell.Offset, "this row is empty")
			} else if err := c.add(row); err != nil {
				return err
			}
		}
		return nil
	})
	reading, err := c.finish("", err)
	reading.How = how
	return reading, err
}
