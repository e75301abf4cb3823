package growth

import (
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
)

// ParseRule reads a rule as Golly writes it: B3/S23, the older 23/3, or a name such as HighLife. It may end in
// the size of a dish, as :P80,60 with closed edges or :T80,60 with edges that wrap. Without that, size is zero.
// A rule that cannot be run is refused by name.
func ParseRule(text string) (rule Rule, size image.Point, err error) {
	text = strings.TrimSpace(text)
	name, grid, isBounded := strings.Cut(text, ":")
	if spread, isSpread := spreadOfMap(name); isSpread {
		rule.Spread = spread
	} else {
		rule.Life, err = parseLife(name)
	}
	if err == nil && isBounded {
		rule.Wrap, size, err = parseGrid(grid)
	}
	if err != nil {
		return Rule{}, image.Point{}, fmt.Errorf("the rule %.60q cannot be run: %w", text, err)
	}
	return rule, size, nil
}

var (
	birthFirst    = regexp.MustCompile(`^b([0-8]*)(?:[/_]?s([0-8]*))?$`)
	survivalFirst = regexp.MustCompile(`^(?:s([0-8]*)[/_]?b([0-8]*)|([0-8]*)/([0-8]*))$`)
)

// otherFamilies are the rules of Golly that Petrilab does not run.
var otherFamilies = []struct {
	pattern *regexp.Regexp
	why     string
}{
	{regexp.MustCompile(`^(r\d+,c\d|\d+,\d+,\d+,\d+,\d+$)`), "it is a Larger than Life rule, which looks beyond the eight neighbours"},
	{regexp.MustCompile(`^map`), "it is a MAP rule, which depends on where the neighbours are"},
	{regexp.MustCompile(`^[bs\d/][^/]*/[^/]*/[cg]?\d+[hv]?$|^g\d+b|^b\d*s\d*[cg]\d+$|history$|super$`), "it has more than two states"},
	{regexp.MustCompile(`^[bs\d/][bs\d/omp-]*h$`), "it is for a hexagonal grid"},
	{regexp.MustCompile(`^[bs\d/]+l[evio]?$`), "it is for a triangular grid"},
	{regexp.MustCompile(`^[bs\d/]+v$`), "it counts only four neighbours"},
	{regexp.MustCompile(`^[bs\d/]*9[bs\d/]*$`), "a cell has only eight neighbours"},
	{regexp.MustCompile(`^[bs]\d[bs\d/cekainyqjrtwz-]*$`), "it is a non-totalistic rule, which depends on where the neighbours are"},
}

func parseLife(text string) (l Life, err error) {
	plain := strings.NewReplacer(" ", "", "&", "and", "conway's", "", "daynight", "dayandnight").Replace(strings.ToLower(text))
	for _, named := range NamedLives {
		if strings.EqualFold(strings.ReplaceAll(named.Name, " ", ""), plain) {
			return named.Life, nil
		}
	}
	if found := birthFirst.FindStringSubmatch(plain); found != nil {
		l = lifeOf(found[1], found[2])
	} else if found := survivalFirst.FindStringSubmatch(plain); found != nil {
		l = lifeOf(found[2]+found[4], found[1]+found[3])
	}
	if l.Lives(false, 0) {
		return Life{}, errors.New("with B0, bacteria are born where there are none")
	}
	if !l.IsZero() {
		return l, nil
	}
	for _, family := range otherFamilies {
		if family.pattern.MatchString(plain) {
			return Life{}, errors.New(family.why)
		}
	}
	return Life{}, errors.New("it is not of the form B3/S23, nor one of Life, HighLife, Seeds, Day and Night, and Maze")
}

var boundedGrid = regexp.MustCompile(`(?i)^\s*([pt])\s*([1-9]\d{0,8})(?:\s*,\s*([1-9]\d{0,8}))?$`)

func parseGrid(text string) (wraps bool, size image.Point, err error) {
	found := boundedGrid.FindStringSubmatch(text)
	if found == nil {
		return false, size, errors.New("its grid is neither a closed rectangle, such as :P80,60, nor one that wraps, such as :T80,60")
	}
	size.X, _ = strconv.Atoi(found[2]) // the pattern lets only numbers through
	if size.Y, _ = strconv.Atoi(found[3]); size.Y == 0 {
		size.Y = size.X
	}
	if max(size.X, size.Y) > MaxSide {
		return false, size, errTooLarge
	}
	return strings.EqualFold(found[1], "t"), size, nil
}

// gollyMap writes a spread as Golly's table of all 512 blocks of 3×3. The top left cell is the highest bit.
func (s Spread) gollyMap() string {
	const middle = 1 << 4
	parents := middle
	for _, step := range s.Steps() {
		parents |= 1 << (8 - 3*(1-step.Y) - (1 - step.X))
	}
	var table [64]byte
	for block := range 512 {
		if block&parents != 0 {
			table[block/8] |= 0x80 >> (block % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(table[:])
}

func spreadOfMap(text string) (Spread, bool) {
	for spread := 0; spread <= int(All) && strings.HasPrefix(text, "MAP"); spread++ {
		if Spread(spread).gollyMap() == strings.TrimRight(text, "=") {
			return Spread(spread), true
		}
	}
	return 0, false
}

// gollyString is what [ParseRule] reads.
func (r Rule) gollyString(size image.Point) string {
	name, grid := r.Life.String(), "P"
	if r.Life.IsZero() {
		name = r.Spread.gollyMap()
	}
	if r.Wrap {
		grid = "T"
	}
	return fmt.Sprintf("%s:%s%d,%d", name, grid, size.X, size.Y)
}
