package sim

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// MaxSide is the most rows or columns that a dish has.
const MaxSide = maxSide

// What a map has in a cell that is in no zone. A letter from a to z or A to Z is a cell of that zone.
const (
	Plain = engine.Plain
	Wall  = engine.Wall
)

// Layout is the shape of a dish. The zero Layout is a square of side N whose edges wrap.
type Layout struct {
	Rows, Columns string // each a number, parameter or formula; N if empty, unless there is a map
	Closed        bool   // nothing crosses its edges
	Round         bool   // the cells outside the inscribed ellipse are walls, and the edges are closed
	Map           string // a line for each row, and a character for each cell
	Overlaps      string // as "1=ab 2=ac": characters of the map for cells that are in several zones
}

// Layout returns the shape of the scenario's dish. Each row of its map has a line end, and no spaces.
func (s Scenario) Layout() Layout { return s.layout }

// WithLayout returns s with a dish of another shape. Its error is a [*ModelError].
func (s Scenario) WithLayout(l Layout) (Scenario, error) {
	m := s.Model()
	if m.Layout = l; s.own == nil {
		return s.withClassicDish(m)
	}
	return s.WithModel(m)
}

// DescribeDish words a dish that is no plain square, as "a 40×60 map with 112 walls and closed edges". For one that is, it returns "".
func (s Scenario) DescribeDish() string {
	l := s.layout
	if l == (Layout{}) {
		return ""
	}
	size := s.Geometry().Bounds().Size()
	shape, edges := "dish", "edges that wrap"
	switch {
	case l.Round:
		shape = "round dish"
	case l.Map != "":
		shape = "map"
	}
	if l.Closed || l.Round {
		edges = "closed edges"
	}
	if walls := strings.Count(l.Map, string(Wall)); walls > 0 {
		edges = fmt.Sprintf("walls in %s of its cells and %s", spelling.Grouped(walls), edges)
	}
	return fmt.Sprintf("a %d×%d %s with %s", size.Y, size.X, shape, edges)
}

// checkMap comes before any formula, as those may name its zones.
func (c *modelChecker) checkMap(l Layout) (err error) {
	c.layout = l
	var marks string
	if c.layout.Overlaps, marks, err = tidyOverlaps(l.Overlaps); err != nil {
		return err
	}
	c.layout.Map, err = tidyMap(l.Map, marks)
	c.zones = c.layout.Zones()
	return err
}

func (c *modelChecker) checkSize() error {
	for _, side := range []struct {
		key  string
		text *string
	}{{"rows", &c.layout.Rows}, {"columns", &c.layout.Columns}} {
		if *side.text == "" {
			continue
		}
		c.place = ModelError{isOfLayout: true}
		role := rulekind.Role{Label: "Number of " + side.key, Meaning: "The number of " + side.key}
		tidied, err := c.number(*side.text, use{who: theDish, key: side.key, domain: anySide, role: role, isFixed: true})
		if err != nil {
			return c.wrong(side.key, err)
		}
		*side.text = tidied
	}
	return nil
}

// tidyMap drops indenting, blank lines at either end, and spaces that stand between all the cells. marks are those of its overlaps.
func tidyMap(text, marks string) (string, error) {
	var tidy strings.Builder
	tidy.Grow(len(text) + 1)
	line := strings.Count(text[:len(text)-len(strings.TrimLeft(text, " \t\r\n"))], "\n")
	rows, columns := 0, 0
	for written := range strings.Lines(strings.TrimSpace(text)) {
		line++
		rows++
		row, err := tidyRow(strings.TrimSpace(written), marks)
		columns = cmp.Or(columns, len(row))
		switch {
		case err != nil:
			err = fmt.Errorf("row %d of the map %w", rows, err)
		case rows > maxSide || len(row) > maxSide:
			err = fmt.Errorf("a map can have up to %d rows and %[1]d columns, and its row %d has %d cells", maxSide, rows, len(row))
		case len(row) != columns:
			err = fmt.Errorf("row %d of the map has a length of %d, and its first row has %d cells", rows, len(row), columns)
		}
		if err != nil {
			return "", &ModelError{Key: "map", Err: err, isOfLayout: true, mapLine: line}
		}
		tidy.WriteString(row)
		tidy.WriteByte('\n')
	}
	return tidy.String(), nil
}

func tidyRow(row, marks string) (string, error) {
	if strings.IndexByte(row, ' ') >= 0 || strings.IndexByte(row, '\t') >= 0 {
		cells := strings.Fields(row)
		if row = strings.Join(cells, ""); utf8.RuneCountInString(row) != len(cells) {
			return "", errors.New("has a space, which is no cell; write . for a plain one")
		}
	}
	for i, c := range []byte(row) {
		if lower := c | ' '; c != Plain && c != Wall && (lower < 'a' || lower > 'z') && strings.IndexByte(marks, c) < 0 {
			wrong, _ := utf8.DecodeRuneInString(row[i:])
			return "", fmt.Errorf("has %s in column %d; a cell is . or # or a letter from a to z", spelling.Quote(string(wrong)), i+1)
		}
	}
	return row, nil
}

// checkSizeOfMap lets a layout give its size twice, if the two agree.
func (b *binder) checkSizeOfMap() error {
	l, g := b.scenario.layout, b.geometry()
	check := func(key, text string, ofMap int) error {
		if l.Map == "" || text == "" || int(b.wholeNumber(text)) == ofMap {
			return nil
		}
		problem := fmt.Sprintf("is %v, but the map has %d; a map gives the size itself, so leave %s out", b.wholeNumber(text), ofMap, key)
		return &ModelError{Key: key, Err: &ParameterError{key, problem}, isOfLayout: true}
	}
	return cmp.Or(check("rows", l.Rows, g.Rows), check("columns", l.Columns, g.Columns))
}

func (b *binder) geometry() engine.Geometry {
	l := b.scenario.layout
	g := engine.Geometry{Closed: l.Closed || l.Round, Round: l.Round, Map: l.Map}
	if l.Map != "" {
		g.Columns = strings.IndexByte(l.Map, '\n')
		g.Rows = len(l.Map) / (g.Columns + 1)
		return g
	}
	side := func(text string) int { // a value out of range is refused elsewhere
		return min(max(int(b.wholeNumber(cmp.Or(text, "N"))), 1), maxSide)
	}
	g.Rows, g.Columns = side(l.Rows), side(l.Columns)
	return g
}

// sideFollowsN reports whether N is the number of rows or of columns.
func (l Layout) sideFollowsN() bool { return l.Map == "" && (l.Rows == "" || l.Columns == "") }
