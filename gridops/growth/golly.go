package growth

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/internal/table"
)

var rleHeader = regexp.MustCompile(`\A(?:\s*#[^\n]*\n)*\s*[xX]\s*=\s*(\d+)\s*,?\s*[yY]\s*=\s*(\d+)[^\n]*`)

// readRLE reads Golly's run-length format, in which b is empty and o is alive.
// The header is given as the indices of rleHeader's match.
func readRLE(source table.Source, header []int) (Reading, error) {
	// A number too large to read comes back as the largest int, which is refused below.
	columns, _ := strconv.Atoi(source.Text[header[2]:header[3]])
	rows, _ := strconv.Atoi(source.Text[header[4]:header[5]])
	d, err := NewDish(rows, columns)
	if err != nil {
		return Reading{}, fmt.Errorf("line %d: %w", source.Line(int32(header[2])), err)
	}
	for y := range d.rows {
		d.rows[y] = slices.Clone(d.rows[y])
	}
	body, _, _ := strings.Cut(source.Text[header[1]:], "!")
	x, y, count, inComment := 0, 0, 0, false
	for i, r := range body {
		offset, run := int32(header[1]+i), max(count, 1)
		inComment = r == '#' || inComment && r != '\n'
		switch {
		case inComment || r == ' ' || r == '\t' || r == '\n':
			continue
		case r >= '0' && r <= '9':
			count = min(10*count+int(r-'0'), 10*MaxSide)
			continue
		case r == '$':
			x, y = 0, y+run
		case r == 'b' || r == '.':
			x += run
		case r != 'o' && r != 'A':
			return Reading{}, source.Errorf(offset, "%q is not a cell; in RLE, b is empty and o is alive", r)
		case y >= rows || x+run > columns:
			return Reading{}, source.Errorf(offset, "this is outside the size in the header, x = %d, y = %d", columns, rows)
		default:
			for ; run > 0; run, x = run-1, x+1 {
				d.rows[y][x] = Bacterium
			}
		}
		count = 0
	}
	return Reading{Dish: d, How: "Golly RLE, ignoring its rule"}, nil
}

func isPlaintextComment(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " \t"), "!")
}

// isPlaintext recognises a .cells file by its comments, or by its alphabet.
func isPlaintext(source table.Source) bool {
	return slices.ContainsFunc(source.Sample(), isPlaintextComment) ||
		strings.ContainsAny(source.Text, "O*") && strings.Trim(source.Text, ".O* \t\n") == ""
}

// readPlaintext reads a .cells file, where a short row or a blank line is padded with empty cells.
func readPlaintext(source table.Source) (Reading, error) {
	var b builder
	offset, width, leading := 0, 0, len(source.Text)-len(strings.TrimLeft(source.Text, " \t\n"))
	for line := range strings.Lines(strings.TrimRight(source.Text, " \t\n")) {
		start := offset
		if offset += len(line); isPlaintextComment(line) || offset <= leading {
			continue
		}
		row, err := b.addRow(len(line) - strings.Count(line, " ") - strings.Count(line, "\t") - strings.Count(line, "\n"))
		if err != nil {
			return Reading{}, err
		}
		width, row = max(width, len(row)), row[:0]
		for i, r := range line {
			switch r {
			case '.':
				row = append(row, Empty)
			case 'O', 'o', '*':
				row = append(row, Bacterium)
			case ' ', '\t', '\n':
			default:
				return Reading{}, source.Errorf(int32(start+i), "%q is not a cell; in a .cells file, . is empty and O or * is alive", r)
			}
		}
	}
	for y, row := range b.rows {
		b.rows[y] = append(row, slices.Repeat([]Cell{Empty}, width-len(row))...)
	}
	return Reading{Dish: Dish(b), How: "a .cells pattern"}, nil
}
