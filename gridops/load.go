package gridops

import (
	"fmt"
	"io"
	"strings"

	"petrilab/gridops/userfile"
)

// maxFileBytes has room for the largest grid as numpy.savetxt writes it.
const maxFileBytes = 64 << 20

// JaggedError means that the rows of a file differ in length.
type JaggedError struct {
	Line, Length           int // of the first odd row
	FirstLine, FirstLength int
	Row                    int         // the odd one, from 0
	Rows                   Grid[Value] // all of them, as they are
}

func (e *JaggedError) Error() string {
	values := "values"
	if e.Length == 1 {
		values = "value"
	}
	return fmt.Sprintf("line %d has %d %s, but line %d has %d", e.Line, e.Length, values, e.FirstLine, e.FirstLength)
}

// checkRegular is given the line of the file that each row is on.
func checkRegular(g Grid[Value], line func(row int) int) error {
	for r, row := range g {
		if len(row) != len(g[0]) {
			return &JaggedError{Line: line(r), Length: len(row), FirstLine: line(0), FirstLength: len(g[0]), Row: r, Rows: g}
		}
	}
	return nil
}

// LoadRegular reads values separated by spaces or tabs, and skips blank lines.
// Whatever is not a number is text. Where Python's exercise returns None, the
// error is a [*JaggedError].
func LoadRegular(r io.Reader) (Grid[Value], error) {
	file, err := userfile.ReadText(r, maxFileBytes)
	if err != nil {
		return nil, err
	}
	var (
		g             Grid[Value]
		lines         []int
		number, cells int
	)
	for line := range strings.Lines(file.Text) {
		number++
		var row []Value
		for field := range strings.FieldsSeq(line) {
			if cells++; cells > MaxCells {
				return nil, errTooLarge
			}
			value, ok := parseNumber(field)
			if !ok {
				value = Text(field)
			}
			row = append(row, value)
		}
		if row != nil {
			g, lines = append(g, row), append(lines, number)
		}
	}
	if err := checkRegular(g, func(row int) int { return lines[row] }); err != nil {
		return nil, err
	}
	return g, nil
}
