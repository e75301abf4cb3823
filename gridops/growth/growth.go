package growth

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"

	"petrilab/gridops/util/memory"
)

// Course is the cycles of a dish, under any kind of rule. [Growth] and [History] are two.
type Course interface {
	// Cycles returns the last cycle that it has.
	Cycles() int
	Population(cycle int) int
	Births(cycle int) int
	At(cycle int) Dish
}

// Growth is every cycle of a dish at once.
//
// Growing only adds cells, so one breadth-first search finds the cycle in which
// each cell is reached, and any cycle is a threshold on that map. The map has a
// one-cell border, which spares the search its bounds checks.
type Growth struct {
	start      Dish
	rule       Rule
	stride     int
	arrival    []int32
	population []int32 // after each cycle
}

// Marks in the map, other than cycles.
const (
	unreached int32 = -1 - iota
	wall
	border
)

// Grow works out the whole future of a dish. It fails only if ctx ends,
// or if the rule is one of birth and survival, which needs [Evolve].
func Grow(ctx context.Context, d Dish, rule Rule) (*Growth, error) {
	if !rule.Life.IsZero() {
		return nil, errors.New("under a birth and survival rule a dish may never finish growing; use Evolve")
	}
	size := d.Bounds().Size()
	g := &Growth{start: d, rule: rule, stride: size.X + 2, arrival: memory.Make[int32]((size.X + 2) * (size.Y + 2))}
	frontier := g.markStart()
	g.population = []int32{int32(len(frontier))}
	var offsets, next []int32
	for _, step := range rule.Spread.Steps() {
		offsets = append(offsets, int32(step.Y*g.stride+step.X))
	}
	for cycle := int32(1); ctx.Err() == nil; cycle++ {
		if next = g.spread(frontier, offsets, cycle, next[:0]); len(next) == 0 {
			return g, nil
		}
		g.population = append(g.population, g.population[cycle-1]+int32(len(next)))
		frontier, next = next, frontier
	}
	return nil, ctx.Err()
}

// markStart fills the map, and returns where the bacteria are in it.
func (g *Growth) markStart() (bacteria []int32) {
	marks := [256]int32(slices.Repeat([]int32{wall}, 256))
	marks[Empty], marks[Bacterium], marks[Newborn] = unreached, 0, 0
	for i := range g.stride {
		g.arrival[i], g.arrival[len(g.arrival)-1-i] = border, border
	}
	empty, open := strings.Repeat(string(Empty), g.stride-2), slices.Repeat([]int32{unreached}, g.stride-2)
	for y, row := range g.start.rows {
		first := g.index(image.Pt(0, y))
		g.arrival[first-1], g.arrival[first+len(row)] = border, border
		arrival := g.arrival[first:][:len(row)]
		if string(row) == empty { // most rows of a large dish are, and copying is several times as fast
			copy(arrival, open)
			continue
		}
		for x, cell := range row {
			if arrival[x] = marks[cell]; arrival[x] == 0 {
				bacteria = append(bacteria, int32(first+x))
			}
		}
	}
	return bacteria
}

func (g *Growth) spread(frontier, offsets []int32, cycle int32, born []int32) []int32 {
	arrival, wrap := g.arrival, g.rule.Wrap
	for _, from := range frontier {
		for _, offset := range offsets {
			to := from + offset
			if wrap && arrival[to] == border {
				to = int32(g.index(image.Pt(int(to)%g.stride-1, int(to)/g.stride-1).Mod(g.start.Bounds())))
			}
			if arrival[to] == unreached {
				arrival[to] = cycle
				born = append(born, to)
			}
		}
	}
	return born
}

func (g *Growth) index(p image.Point) int { return (p.Y+1)*g.stride + p.X + 1 }

// Cycles returns the last cycle in which anything is born.
func (g *Growth) Cycles() int { return len(g.population) - 1 }

// Population returns how many bacteria there are after a cycle.
func (g *Growth) Population(cycle int) int { return int(g.population[min(max(cycle, 0), g.Cycles())]) }

// Births returns how many are born in a cycle.
func (g *Growth) Births(cycle int) int { return g.Population(cycle) - g.Population(cycle-1) }

// Arrivals returns the cycle in which each cell of a row is born: 0 if it is
// there at the start, and negative if never. The caller must not change it.
func (g *Growth) Arrivals(y int) []int32 { return g.arrival[g.index(image.Pt(0, y)):][:g.stride-2] }

// Parent returns whose child a cell is: of the bacteria that could spread to
// it, the first in reading order. It returns false for a cell that is not born.
func (g *Growth) Parent(p image.Point) (parent image.Point, ok bool) {
	return g.parentBy(p, g.rule.Spread.Steps())
}

func (g *Growth) parentBy(p image.Point, steps []image.Point) (parent image.Point, ok bool) {
	born := g.arrival[g.index(p)]
	for _, step := range steps {
		from, inside := g.rule.neighbour(p, step.Mul(-1), g.start.Bounds())
		if born > 0 && inside && g.arrival[g.index(from)] == born-1 && (!ok || g.index(from) < g.index(parent)) {
			parent, ok = from, true
		}
	}
	return parent, ok
}

// At returns the dish after some cycles.
func (g *Growth) At(cycle int) Dish {
	if cycle <= 0 {
		return g.start
	}
	rows, latest := make([][]Cell, len(g.start.rows)), int32(min(cycle, g.Cycles()+1))
	for y := range rows {
		rows[y] = make([]Cell, g.stride-2)
		for x, born := range g.Arrivals(y) {
			switch {
			case born == wall:
				rows[y][x] = Wall
			case born < 0 || born > latest:
				rows[y][x] = Empty
			case born == latest:
				rows[y][x] = Newborn
			default:
				rows[y][x] = Bacterium
			}
		}
	}
	return Dish{rows}
}
