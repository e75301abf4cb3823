package gridops

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"petrilab/gridops/internal/charset"
	"petrilab/gridops/internal/table"
	"petrilab/gridops/internal/workbook"
	"petrilab/gridops/util/userfile"
)

// maxFileBytes has room for the largest grid as numpy.savetxt writes it.
const maxFileBytes = 64 << 20

// JaggedError means that the rows of a file differ in length.
type JaggedError struct {
	Line, Length           int // of the first odd row
	FirstLine, FirstLength int
	Row                    int         // the odd one, from 0
	Rows                   Grid[Value] // all of them, as they are
	How                    string      // as in a [Reading]
}

func (e *JaggedError) Error() string {
	values := "values"
	if e.Length == 1 {
		values = "value"
	}
	return fmt.Sprintf("line %d has %d %s, but line %d has %d", e.Line, e.Length, values, e.FirstLine, e.FirstLength)
}

// checkRegular is given the line of the file that each row is on.
func checkRegular(g Grid[Value], lines []int, how string) error {
	for r, row := range g {
		if len(row) != len(g[0]) {
			return &JaggedError{Line: lines[r], Length: len(row), FirstLine: lines[0], FirstLength: len(g[0]), Row: r, Rows: g, How: how}
		}
	}
	return nil
}

// LoadRegular reads values separated by spaces or tabs, or a workbook's cells, and skips blank lines.
// Whatever is not a number is text. Where Python's exercise returns None, the
// error is a [*JaggedError].
func LoadRegular(r io.Reader) (Grid[Value], error) {
	text, err := spacedText(r)
	if err != nil {
		return nil, err
	}
	var (
		g             Grid[Value]
		lines         []int
		number, cells int
	)
	for line := range strings.Lines(text) {
		number++
		var row []Value
		for field := range strings.FieldsSeq(line) {
			if cells++; cells > MaxCells {
				return nil, errTooLarge
			}
			row = append(row, numberOrText(field))
		}
		if row != nil {
			g, lines = append(g, row), append(lines, number)
		}
	}
	if err := checkRegular(g, lines, "values separated by spaces"); err != nil {
		return nil, err
	}
	return g, nil
}

// spacedText returns a file's text, or the cells of a workbook with spaces between them.
func spacedText(r io.Reader) (string, error) {
	data, err := charset.ReadAll(r, maxFileBytes)
	if err != nil {
		return "", err
	}
	if !workbook.Is(data) {
		return userfile.ReadText(bytes.NewReader(data), maxFileBytes)
	}
	source, separator, err := table.Open(bytes.NewReader(data), maxFileBytes, MaxCells, anyValue)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = source.Split(separator, func(row []table.Cell) error {
		for _, cell := range row {
			text.WriteString(strings.ReplaceAll(cell.Text, "\n", " ") + " ")
		}
		return text.WriteByte('\n')
	})
	return text.String(), err
}
