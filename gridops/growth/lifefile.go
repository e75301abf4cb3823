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

var (
	// lifeFormat matches the first line of the formats of Life that name themselves, and of Life 1.05 without its name.
	lifeFormat = regexp.MustCompile(`\A\s*((?i:#Life[ \t]+\d[\d.]*|#MCell|\[M2\])|#Life[ \t]*\n|#P[-\d \t]*\n\s*[.*])`)
	// blockStart tells #P from a comment such as #Period.
	blockStart = regexp.MustCompile(`^#P([^\pL]|$)`)
)

// readLife reads Life 1.05 or 1.06 into the smallest dish that holds the pattern. The format's name is between
// two offsets. Like Golly, it takes the lines of either format in both.
func readLife(source table.Source, from, to int) (Reading, error) {
	name := strings.Join(strings.Fields(strings.Trim(source.Text[from:to], "#")), " ")
	_, body, _ := strings.Cut(source.Text[from:], "\n")
	switch lower := strings.ToLower(name); {
	case lower == "life 1.05" || lower == "life 1.06" || lower == "life":
	case name[0] == 'P':
		name, body = "Life 1.05", source.Text[from:]
	case lower == "[m2]":
		name = "macrocell"
		fallthrough
	default:
		return Reading{}, fmt.Errorf("line %d: it is in the %.20s format, which Petrilab does not read; save it from Golly as RLE", source.Line(int32(from)), name)
	}
	var p pattern
	rule := conway
	offset := len(source.Text) - len(body)
	for line := range strings.Lines(body) {
		var err error
		switch text := strings.TrimSpace(line); {
		case text == "":
		case text == "#P": // with no position, the rows go on from where they were, which at first is 0 0
		case text[0] == '#' && blockStart.MatchString(text):
			p.next, err = parsePosition(text[len("#P"):])
		case text[0] == '#':
			if ruleInComment.MatchString(text) {
				rule = commentedRule(text)
			}
			source.LeaveOut(table.Comment, offset)
		case strings.ContainsAny(text[:1], "+-0123456789"): // a line of Life 1.06: the column and row of a live cell
			var at image.Point
			if at, err = parsePosition(text); err == nil {
				err = p.set(at, true)
			}
		default:
			err = p.readRow(text)
		}
		if err != nil {
			return Reading{}, fmt.Errorf("line %d: %w", source.Line(int32(offset)), err)
		}
		offset += len(line)
	}
	if p.bounds.Empty() {
		return Reading{}, errors.New("there are no cells in it")
	}
	form := "a " + name + " pattern"
	reading := Reading{Dish: p.dish(), How: source.Describe(form + ", ignoring its rule"), howUnderRule: source.Describe(form), Rule: rule}
	if _, isBounded := gridOf(reading.Rule); isBounded {
		reading.corner = new(p.bounds.Min)
	}
	return reading, nil
}

// A pattern gathers cells at any positions. Since it may span no more than a
// dish, each position has a place of its own on a torus of that size.
type pattern struct {
	bounds image.Rectangle
	alive  [MaxSide][MaxSide]bool
	next   image.Point // where the next row of a block begins
}

func onTorus(coordinate int) int { return (coordinate%MaxSide + MaxSide) % MaxSide }

func (p *pattern) set(at image.Point, alive bool) error {
	p.bounds = p.bounds.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	if p.bounds.Dx() > MaxSide || p.bounds.Dy() > MaxSide {
		return errTooLarge
	}
	if alive {
		p.alive[onTorus(at.Y)][onTorus(at.X)] = true
	}
	return nil
}

func (p *pattern) dish() Dish {
	d, _ := Build(p.bounds.Dy(), p.bounds.Dx(), func(at image.Point) Cell { // set has checked the size
		at = at.Add(p.bounds.Min)
		if p.alive[onTorus(at.Y)][onTorus(at.X)] {
			return Bacterium
		}
		return Empty
	})
	return d
}

// readRow reads a row of a block of Life 1.05.
func (p *pattern) readRow(line string) error {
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
