package growth

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/internal/table"
)

var (
	rleHeader = regexp.MustCompile(`\A((?:\s*#[^\n]*\n)*)\s*[xX]\s*=\s*(\d+)\s*,?\s*[yY]\s*=\s*(\d+)[^\n]*`)
	// bareRLE has no header, but a live cell, and then the end of a row or of the pattern.
	bareRLE = regexp.MustCompile(`\A(?:\s*#[^\n]*\n)*[\db$\s]*o[\dbo\s]*[$!]`)
)

func rleStart(source table.Source) string { return source.Text[:min(len(source.Text), 1<<18)] }

func isRLE(source table.Source) bool {
	return rleHeader.MatchString(rleStart(source)) || bareRLE.MatchString(rleStart(source))
}

// readRLE reads Golly's run-length format, in which b is empty and o is alive.
// Like Golly, it reads cells beyond the size in the header.
func readRLE(source table.Source) (Reading, error) {
	var stated image.Point
	start, how := 0, "Golly RLE with no header"
	if header := rleHeader.FindStringSubmatchIndex(rleStart(source)); header != nil {
		// A number too large to read comes back as the largest int, which is refused.
		stated.X, _ = strconv.Atoi(source.Text[header[4]:header[5]])
		stated.Y, _ = strconv.Atoi(source.Text[header[6]:header[7]])
		if _, err := NewDish(max(stated.Y, 1), max(stated.X, 1)); err != nil {
			return Reading{}, fmt.Errorf("line %d: %w", source.Line(int32(header[4])), err)
		}
		source.LeaveOutLines(table.Comment, 0, header[3])
		start, how = header[1], "Golly RLE, ignoring its rule"
	}
	p := pattern{bounds: image.Rectangle{Max: stated}}
	if err := p.readRuns(source, start); err != nil {
		return Reading{}, err
	}
	p.bounds = image.Rect(0, 0, max(p.bounds.Max.X, stated.X), max(p.bounds.Max.Y, stated.Y))
	if start > 0 && p.bounds.Max != stated {
		how += fmt.Sprintf(" and the size in its header, x = %d, y = %d, which is too small", stated.X, stated.Y)
	}
	return Reading{Dish: p.dish(), How: source.Describe(how)}, nil
}

// readRuns reads the cells of an RLE file, from an offset on.
func (p *pattern) readRuns(source table.Source, start int) error {
	var at image.Point
	count, inComment := 0, false
	for i, r := range source.Text[start:] {
		offset, run := start+i, max(count, 1)
		if r == '#' && !inComment {
			source.LeaveOut(table.Comment, offset)
		}
		inComment = r == '#' || inComment && r != '\n'
		switch {
		case inComment || r == ' ' || r == '\t' || r == '\n':
			continue
		case r == '!':
			source.LeaveOutLines(table.OtherText, offset+1, len(source.Text))
			return nil
		case r >= '0' && r <= '9':
			count = min(10*count+int(r-'0'), 10*MaxSide)
			continue
		case r == '$':
			at = image.Pt(0, at.Y+run)
		case r == 'b' || r == '.':
			at.X += run
		case r != 'o' && r != 'A':
			return source.Errorf(int32(offset), "%q is not a cell; in RLE, b is empty and o is alive", r)
		case at.Y >= MaxSide || at.X+run > MaxSide:
			return source.Errorf(int32(offset), "this is too far out: %w", errTooLarge)
		default:
			for range run {
				_ = p.set(at, true) // it is within the limit
				at.X++
			}
		}
		count = 0
	}
	return nil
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
		offset += len(line)
		if isPlaintextComment(line) {
			source.LeaveOut(table.Comment, start)
			continue
		}
		if offset <= leading {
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
	return Reading{Dish: Dish(b), How: source.Describe("a .cells pattern")}, nil
}
