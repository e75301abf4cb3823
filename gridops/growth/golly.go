package growth

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/internal/table"
)

var (
	rleHeader    = regexp.MustCompile(`\A((?:\s*#[^\n]*\n)*)\s*[xX]\s*=\s*(\d+)\s*,?\s*[yY]\s*=\s*(\d+)[^\n]*`)
	ruleInHeader = regexp.MustCompile(`(?i)^[\s,]*rule\s*=\s*(\S.*)`)
	// ruleInComment is how XLife and Life 1.05 name a rule. In XLife, #R with numbers after it is a position.
	ruleInComment = regexp.MustCompile(`(?m)^[ \t]*#(?:r[ \t]+(\S+)|R[ \t]+(\S*[/\pL]\S*))`)
	// bareRLE has no header, but a live cell, and then the end of a row or of the pattern.
	bareRLE = regexp.MustCompile(`\A(?:\s*#[^\n]*\n)*[\db$\s]*o[\dbo\s]*[$!]`)
)

const conway = "B3/S23"

func commentedRule(text string) string {
	if found := ruleInComment.FindStringSubmatch(text[:min(len(text), 1<<14)]); found != nil {
		return found[1] + found[2]
	}
	return conway
}

func rleStart(source table.Source) string { return source.Text[:min(len(source.Text), 1<<18)] }

func isRLE(source table.Source) bool {
	return rleHeader.MatchString(rleStart(source)) || bareRLE.MatchString(rleStart(source))
}

// readRLE reads Golly's run-length format, in which b is empty and o is alive.
// Like Golly, it reads cells beyond the size in the header.
func readRLE(source table.Source) (Reading, error) {
	var stated image.Point
	start, rule := 0, commentedRule(source.Text)
	if header := rleHeader.FindStringSubmatchIndex(rleStart(source)); header != nil {
		// A number too large to read comes back as the largest int, which is refused.
		stated.X, _ = strconv.Atoi(source.Text[header[4]:header[5]])
		stated.Y, _ = strconv.Atoi(source.Text[header[6]:header[7]])
		if _, err := NewDish(max(stated.Y, 1), max(stated.X, 1)); err != nil {
			return Reading{}, fmt.Errorf("line %d: %w", source.Line(int32(header[4])), err)
		}
		source.LeaveOutLines(table.Comment, 0, header[3])
		start = header[1]
		if named := ruleInHeader.FindStringSubmatch(source.Text[header[7]:header[1]]); named != nil {
			rule = strings.TrimSpace(named[1])
		}
	}
	dish, err := readRuns(source, start, stated)
	if err != nil {
		_, _, ruleErr := ParseRule(rule) // which may be why the cells make no sense
		return Reading{}, errors.Join(err, ruleErr)
	}
	if start == 0 {
		return Reading{Dish: dish, How: source.Describe("Golly RLE with no header"), Rule: rule}, nil
	}
	how, howUnderRule := "Golly RLE, ignoring its rule", "Golly RLE"
	if dish.Bounds().Max != stated {
		size := fmt.Sprintf("the size in its header, x = %d, y = %d, which is too small", stated.X, stated.Y)
		how += " and " + size
		howUnderRule += ", ignoring " + size
	}
	reading := Reading{Dish: dish, How: source.Describe(how), howUnderRule: source.Describe(howUnderRule), Rule: rule}
	if grid, isBounded := gridOf(rule); isBounded {
		reading.corner = new(rleCorner(source.Text[:start], stated, grid))
	}
	return reading, nil
}

// readRuns reads the cells of an RLE file, from an offset on, into a dish of at least some size.
func readRuns(source table.Source, start int, size image.Point) (Dish, error) {
	var (
		rows  = make([][]Cell, MaxSide)
		at    image.Point
		count int
	)
	offset, text := start, source.Text
	for ; offset < len(text) && text[offset] != '!'; offset++ {
		c, run := text[offset], max(count, 1)
		switch {
		case c >= '0' && c <= '9':
			count = min(10*count+int(c-'0'), 10*MaxSide)
			continue
		case c == 'b' || c == '.':
			at.X += run
		case (c == 'o' || c == 'A') && (at.Y >= MaxSide || at.X+run > MaxSide):
			return Dish{}, source.Errorf(int32(offset), "this is too far out: %w", errTooLarge)
		case c == 'o' || c == 'A':
			rows[at.Y] = widened(rows[at.Y], max(size.X, at.X+run))
			for range run {
				rows[at.Y][at.X] = Bacterium
				at.X++
			}
			size = image.Pt(max(size.X, at.X), max(size.Y, at.Y+1))
		case c == '$':
			at = image.Pt(0, at.Y+run)
		case c == '#':
			source.LeaveOut(table.Comment, offset)
			comment, _, _ := strings.Cut(text[offset:], "\n")
			offset += len(comment)
			continue
		case c == ' ' || c == '\t' || c == '\n':
			continue
		default:
			r, _ := utf8.DecodeRuneInString(text[offset:])
			return Dish{}, source.Errorf(int32(offset), "%q is not a cell; in RLE, b is empty and o is alive", r)
		}
		count = 0
	}
	if offset < len(text) {
		source.LeaveOutLines(table.OtherText, offset+1, len(text))
	}
	return padded(rows[:size.Y], size.X), nil
}

var emptyRow = slices.Repeat([]Cell{Empty}, MaxSide)

// widened adds empty cells to a row that is not so wide yet.
func widened(row []Cell, width int) []Cell {
	return append(row, emptyRow[min(len(row), width):width]...)
}

// padded makes a dish of rows that may be too short. Those that are missing share their cells.
func padded(rows [][]Cell, width int) Dish {
	for y, row := range rows {
		if rows[y] = emptyRow[:width:width]; row != nil {
			rows[y] = widened(row, width)
		}
	}
	return Dish{rows}
}

// WriteRLE writes the dish as Golly reads it, with the rule, the size and the edges. RLE has no walls, so they are left out.
func (d Dish) WriteRLE(w io.Writer, rule Rule) error {
	const longestLine = 70
	out, size := bufio.NewWriter(w), d.Bounds().Size()
	line := fmt.Appendf(nil, "x = %d, y = %d, rule = %s", size.X, size.Y, rule.gollyString(size))
	flush := func() {
		_, _ = out.Write(append(line, '\n')) // Flush returns its error
		line = line[:0]
	}
	flush()
	write := func(run int, symbol byte) {
		if len(line)+len("4096o") > longestLine {
			flush()
		}
		if run > 1 {
			line = strconv.AppendInt(line, int64(run), 10)
		}
		if run > 0 {
			line = append(line, symbol)
		}
	}
	var at image.Point
	for y, row := range d.rows {
		for x := 0; x < len(row); x++ {
			from := x
			for x < len(row) && row[x].Alive() {
				x++
			}
			if x == from {
				continue
			}
			if y > at.Y {
				write(y-at.Y, '$')
				at = image.Pt(0, y)
			}
			write(from-at.X, 'b')
			write(x-from, 'o')
			at.X = x
		}
	}
	write(1, '!')
	flush()
	return out.Flush()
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
	var rows [][]Cell
	offset, width, leading := 0, 0, len(source.Text)-len(strings.TrimLeft(source.Text, " \t\n"))
	for line := range strings.Lines(strings.TrimRight(source.Text, " \t\n")) {
		start := offset
		offset += len(line)
		if isPlaintextComment(line) {
			source.LeaveOut(table.Comment, start)
			continue
		}
		if offset <= leading {
			continue
		}
		cells := len(line) - strings.Count(line, " ") - strings.Count(line, "\t") - strings.Count(line, "\n")
		if cells > MaxSide || len(rows) == MaxSide {
			return Reading{}, errTooLarge
		}
		row := make([]Cell, 0, cells)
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
		rows, width = append(rows, row), max(width, cells)
	}
	return Reading{Dish: padded(rows, width), How: source.Describe("a .cells pattern"), Rule: conway}, nil
}
