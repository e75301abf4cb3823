package growth

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"petrilab/gridops/internal/table"
)

// lifeFormat matches the first line of the formats of Life that name themselves.
var lifeFormat = regexp.MustCompile(`(?i)\A\s*(#Life[ \t]+\d[\d.]*|#MCell|\[M2\])`)

// readLife reads Life 1.05 or 1.06 into the smallest dish that holds the
// pattern. The format's name is between two offsets.
func readLife(source table.Source, from, to int) (Reading, error) {
	var (
		p        pattern
		readLine func(line string) error
	)
	name := strings.Join(strings.Fields(strings.Trim(source.Text[from:to], "#")), " ")
	switch strings.ToLower(name) {
	case "life 1.05":
		readLine = p.readBlocks
	case "life 1.06":
		readLine = p.readPosition
	case "[m2]":
		name = "macrocell"
		fallthrough
	default:
		return Reading{}, fmt.Errorf("line %d: it is in the %.20s format, which Petrilab does not read; save it from Golly as RLE", source.Line(int32(from)), name)
	}
	_, body, _ := strings.Cut(source.Text[to:], "\n")
	offset := len(source.Text) - len(body)
	for line := range strings.Lines(body) {
		switch text := strings.TrimSpace(line); {
		case text == "":
		case strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "#P"):
			source.LeaveOut(table.Comment, offset)
		default:
			if err := readLine(text); err != nil {
				return Reading{}, fmt.Errorf("line %d: %w", source.Line(int32(offset)), err)
			}
		}
		offset += len(line)
	}
	if p.bounds.Empty() {
		return Reading{}, errors.New("there are no cells in it")
	}
	return Reading{Dish: p.dish(), How: source.Describe("a " + name + " pattern, ignoring its rule"), Rule: commentedRule(source.Text)}, nil
}

// A pattern gathers cells at any positions. Since it may span no more than a
// dish, each position has a place of its own on a torus of that size.
type pattern struct {
	bounds image.Rectangle
	alive  [MaxSide][]bool
	next   image.Point // where the next row of a block begins
}

func onTorus(coordinate int) int { return (coordinate%MaxSide + MaxSide) % MaxSide }

func (p *pattern) set(at image.Point, alive bool) error {
	p.bounds = p.bounds.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	if p.bounds.Dx() > MaxSide || p.bounds.Dy() > MaxSide {
		return errTooLarge
	}
	if alive {
		row := &p.alive[onTorus(at.Y)]
		if *row == nil {
			*row = make([]bool, MaxSide)
		}
		(*row)[onTorus(at.X)] = true
	}
	return nil
}

func (p *pattern) dish() Dish {
	d, _ := Build(p.bounds.Dy(), p.bounds.Dx(), func(at image.Point) Cell { // set has checked the size
		at = at.Add(p.bounds.Min)
		if row := p.alive[onTorus(at.Y)]; row != nil && row[onTorus(at.X)] {
			return Bacterium
		}
		return Empty
	})
	return d
}

// readPosition reads a line of Life 1.06: the column and row of a live cell.
func (p *pattern) readPosition(line string) error {
	at, err := parsePosition(line)
	if err != nil {
		return err
	}
	return p.set(at, true)
}

// readBlocks reads a line of Life 1.05: #P and the position of a block, or one of the block's rows.
func (p *pattern) readBlocks(line string) (err error) {
	if position, ok := strings.CutPrefix(line, "#P"); ok {
		p.next, err = parsePosition(position)
		return err
	}
	for x, r := range line {
		if r != '.' && r != '*' {
			return fmt.Errorf("%q is not a cell; in Life 1.05, . is empty and * is alive", r)
		}
		if err := p.set(p.next.Add(image.Pt(x, 0)), r == '*'); err != nil {
			return err
		}
	}
	p.next.Y++
	return nil
}

func parsePosition(text string) (image.Point, error) {
	if fields := strings.Fields(text); len(fields) == 2 {
		x, xErr := strconv.ParseInt(fields[0], 10, 32)
		y, yErr := strconv.ParseInt(fields[1], 10, 32)
		if xErr == nil && yErr == nil {
			return image.Pt(int(x), int(y)), nil
		}
	}
	return image.Point{}, fmt.Errorf("%.30q is not a position; write the column and the row, as two whole numbers", strings.TrimSpace(text))
}
