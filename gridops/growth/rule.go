package growth

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// Rule says how a dish grows.
type Rule struct {
	Spread Spread
	Wrap   bool // opposite edges touch
	Life   Life // unless it is zero, it takes the place of Spread
}

// Spread is the set of neighbours that a bacterium spreads to.
type Spread uint8

// The eight neighbours, in reading order, and the usual sets of them.
const (
	NorthWest Spread = 1 << iota
	North
	NorthEast
	West
	East
	SouthWest
	South
	SouthEast

	Diagonal   = NorthWest | NorthEast | SouthWest | SouthEast
	Orthogonal = North | West | East | South
	All        = Diagonal | Orthogonal
)

var (
	steps       = []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}
	stepNames   = []string{"nw", "n", "ne", "w", "e", "sw", "s", "se"}
	spreadNames = map[Spread]string{Diagonal: "diagonal", Orthogonal: "orthogonal", All: "all", 0: "none"}
)

// Steps returns the offsets of the neighbours, in reading order.
func (s Spread) Steps() []image.Point { return chosen(s, steps) }

func chosen[T any](s Spread, all []T) (some []T) {
	for i, item := range all {
		if s>>i&1 != 0 {
			some = append(some, item)
		}
	}
	return some
}

// String returns "diagonal", "orthogonal", "all", "none", or a list such as "n,se".
func (s Spread) String() string {
	if name, ok := spreadNames[s]; ok {
		return name
	}
	return strings.Join(chosen(s, stepNames), ",")
}

// ParseSpread reads what [Spread.String] returns.
func ParseSpread(text string) (Spread, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for spread, name := range spreadNames {
		if name == text {
			return spread, nil
		}
	}
	var spread Spread
	for name := range strings.SplitSeq(text, ",") {
		i := slices.Index(stepNames, strings.TrimSpace(name))
		if i < 0 {
			return 0, fmt.Errorf("a spread is diagonal, orthogonal, all, or compass points such as n,se; not %.40q", text)
		}
		spread |= 1 << i
	}
	return spread, nil
}

// neighbour returns the position a step away, and whether that is on the dish.
func (r Rule) neighbour(p, step image.Point, bounds image.Rectangle) (image.Point, bool) {
	if p = p.Add(step); r.Wrap {
		p = p.Mod(bounds)
	}
	return p, p.In(bounds)
}

// Cycle returns the dish one cycle later. It follows the rule literally, and is
// what [Grow] and [Evolve] are tested against.
func Cycle(d Dish, rule Rule) Dish {
	bounds, steps := d.Bounds(), rule.Spread.Steps()
	lives := func(p image.Point) bool {
		if !rule.Life.IsZero() {
			return rule.Life.Lives(d.At(p).Alive(), rule.LiveNeighbours(d, p))
		}
		return d.At(p).Alive() || slices.ContainsFunc(steps, func(step image.Point) bool { return rule.hasBacterium(d, p, step.Mul(-1)) })
	}
	next, _ := Build(bounds.Dy(), bounds.Dx(), func(p image.Point) Cell { // it has the size of a dish
		switch cell := d.At(p); {
		case cell == Wall:
			return Wall
		case !lives(p):
			return Empty
		case cell.Alive():
			return Bacterium
		}
		return Newborn
	})
	return next
}

// hasBacterium reports whether there is one a step away.
func (r Rule) hasBacterium(d Dish, p, step image.Point) bool {
	p, inside := r.neighbour(p, step, d.Bounds())
	return inside && d.At(p).Alive()
}

// LiveNeighbours counts the bacteria among a cell's eight neighbours.
func (r Rule) LiveNeighbours(d Dish, p image.Point) (count int) {
	for _, step := range steps {
		if r.hasBacterium(d, p, step) {
			count++
		}
	}
	return count
}
