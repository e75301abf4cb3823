package pycheck

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"petrilab/gridops"
	"petrilab/gridops/growth"
	"petrilab/gridops/teaching/exercise"
)

// The limits of growing a dish with a learner's code.
const (
	MaxGrownSide   = 128
	MaxGrownCycles = 500
)

// Grown is a dish as a learner's growth_cycle grows it. It is a [growth.Course].
type Grown struct {
	// FirstWrong is the first cycle that departs from the rule or fails, or 0 if none does.
	FirstWrong int
	// Input is what the function was given for that cycle, cut down if that is too large to step through.
	Input exercise.Case
	// Failure says why the cycle after the last could not be made, if it could not. It follows the word "It".
	Failure string

	dishes, expected []growth.Dish
}

// Ungrown returns a course that has only its start.
func Ungrown(start growth.Dish) *Grown {
	return &Grown{dishes: []growth.Dish{start}, expected: []growth.Dish{start}}
}

// Cycles implements [growth.Course].
func (g *Grown) Cycles() int { return len(g.dishes) - 1 }

// At implements [growth.Course].
func (g *Grown) At(cycle int) growth.Dish { return g.dishes[min(max(cycle, 0), g.Cycles())] }

// Expected returns what the rule makes of the dish that the code gave in the cycle before.
func (g *Grown) Expected(cycle int) growth.Dish { return g.expected[min(max(cycle, 0), g.Cycles())] }

// Population implements [growth.Course].
func (g *Grown) Population(cycle int) int { return g.At(cycle).Population() }

// Births implements [growth.Course].
func (g *Grown) Births(cycle int) int {
	if cycle <= 0 {
		return 0
	}
	return count(g.At(cycle), g.At(cycle-1), func(now, before growth.Cell) bool { return now.Alive() && !before.Alive() })
}

func count(a, b growth.Dish, counts func(inA, inB growth.Cell) bool) (cells int) {
	for y := range a.Bounds().Dy() {
		for x, cell := range a.Row(y) {
			if counts(cell, b.Row(y)[x]) {
				cells++
			}
		}
	}
	return cells
}

// Remark says how the code has done, to someone who is looking at a cycle.
func (g *Grown) Remark(cycle int) string {
	wrong := count(g.At(cycle), g.Expected(cycle), func(got, want growth.Cell) bool { return got != want })
	switch {
	case g.Failure != "" && (cycle == g.Cycles() || g.FirstWrong > g.Cycles()):
		return fmt.Sprintf("Your code fails in cycle %d. It %s", g.Cycles()+1, g.Failure)
	case wrong == 1:
		return "In this cycle your code departs from the rule in the one marked cell. Point at it to see what belongs there."
	case wrong > 1:
		return fmt.Sprintf("In this cycle your code departs from the rule in %d marked cells. Point at one to see what belongs there.", wrong)
	case g.FirstWrong > 0:
		return fmt.Sprintf("Your code first departs from the rule in cycle %d.", g.FirstWrong)
	case g.Cycles() == MaxGrownCycles:
		return fmt.Sprintf("Your code follows the rule for %d cycles, which is as far as it is run.", MaxGrownCycles)
	}
	return "Your code follows the rule in every cycle of this dish."
}

// Grow calls the growth_cycle of some code again and again, until the dish stops changing. The path may be empty.
// As the exercise promises, the function is given only B and '.'. So it sees a wall as empty, and what it puts there is ignored.
func (p Python) Grow(ctx context.Context, path, source string, start growth.Dish, progress func(cycle int)) (*Grown, error) {
	if size := start.Bounds().Size(); max(size.X, size.Y) > MaxGrownSide {
		return nil, fmt.Errorf("your code can grow a dish of up to %d×%d cells, and this one is %d×%d", MaxGrownSide, MaxGrownSide, size.Y, size.X)
	}
	c := &checker{ctx: ctx, python: p, exercises: []*exercise.Exercise{exercise.Growth}, path: path, source: source}
	defer c.stop()
	loaded, function := c.load(), exercise.Growth.Function
	switch {
	case c.err != nil:
		return nil, fmt.Errorf("cannot run Python: %w", c.err)
	case loaded.Error != nil:
		return nil, errors.Join(ctx.Err(), errors.New("your code could not be loaded. It "+c.describeWith(loaded.Error, "")))
	case !slices.Contains(loaded.Functions, function) && c.whyUnchecked(exercise.Growth, loaded) != nil:
		return nil, errors.New(c.whyNotCallable(exercise.Growth, loaded))
	case !slices.Contains(loaded.Functions, function) || slices.Contains(loaded.Unwritten, function):
		return nil, errors.New("you have not written " + function + " yet")
	}
	return c.grow(start, progress), ctx.Err()
}

func (c *checker) grow(dish growth.Dish, progress func(cycle int)) *Grown {
	g := Ungrown(dish)
	for cycle := 1; cycle <= MaxGrownCycles; cycle++ {
		progress(cycle)
		next, expected, failure := c.cycle(dish)
		isRight := failure == "" && next.Equal(expected)
		if !isRight && g.FirstWrong == 0 {
			g.FirstWrong = cycle
		}
		if g.Failure = failure; failure != "" {
			break
		}
		hasStopped := count(next, dish, func(now, before growth.Cell) bool { return now.Alive() != before.Alive() }) == 0
		if !hasStopped || !isRight {
			g.dishes, g.expected = append(g.dishes, next), append(g.expected, expected)
		}
		if dish = next; hasStopped {
			break
		}
	}
	if g.FirstWrong > 0 {
		g.Input = inputOf(c.cutDown(g.At(g.FirstWrong - 1)))
	}
	return g
}

func inputOf(d growth.Dish) exercise.Case {
	g := exercise.DishWith(d.Bounds().Dy(), d.Bounds().Dx(), func(p image.Point) bool { return d.At(p).Alive() })
	return exercise.Case{Grids: []exercise.Grid{g}}
}

// cycle returns what the code and the rule make of a dish, or else how the code fails.
func (c *checker) cycle(d growth.Dish) (got, expected growth.Dish, failure string) {
	if !c.session.alive {
		c.load()
	}
	if c.session == nil || !c.session.alive {
		return got, expected, "could not be started again."
	}
	call, size := request(exercise.Growth, inputOf(d), 2*firstLimit), d.Bounds().Size()
	call["most"] = MaxGrownSide
	answer := c.session.ask(c.ctx, call, callPatience)
	if answer.Error != nil {
		return got, expected, c.describe(answer.Error)
	}
	grid := answer.Value.Data.Grid()
	if grid == nil {
		return got, expected, fmt.Sprintf("returns %.60s, which is not a list of lists.", answer.Value.Data)
	}
	if len(grid) != size.Y || slices.ContainsFunc(grid, func(row []gridops.Value) bool { return len(row) != size.X }) {
		return got, expected, fmt.Sprintf("returns a grid that does not have %d rows of %d cells, as the dish has.", size.Y, size.X)
	}
	got, err := exercise.ToDish(grid)
	if err != nil {
		return got, expected, "returns a grid in which " + err.Error() + "."
	}
	return withWallsOf(d, got), growth.Cycle(d, growth.Rule{Spread: growth.Diagonal}), ""
}

func withWallsOf(walled, d growth.Dish) growth.Dish {
	merged, _ := growth.Build(d.Bounds().Dy(), d.Bounds().Dx(), func(p image.Point) growth.Cell { // it has the size of a dish
		if walled.At(p) == growth.Wall {
			return growth.Wall
		}
		return d.At(p)
	})
	return merged
}

// cutDown makes a dish small if it is too large to step through. It takes out ever
// thinner bands of rows or columns, for as long as the code still gets it wrong.
func (c *checker) cutDown(d growth.Dish) growth.Dish {
	const patience, fewCells = 10 * time.Second, 48
	if d.Bounds().Dx()*d.Bounds().Dy() <= MaxTracedCells {
		return d
	}
	began := time.Now()
	isDone := func() bool {
		return d.Bounds().Dx()*d.Bounds().Dy() <= fewCells || time.Since(began) > patience || c.ctx.Err() != nil
	}
	for width := MaxGrownSide / 2; width > 0; width /= 2 {
		for _, axis := range []image.Point{{Y: 1}, {X: 1}} {
			for from := 0; !isDone() && from+width <= along(axis, d.Bounds().Max) && width < along(axis, d.Bounds().Max); {
				smaller := withoutBand(d, axis, from, width)
				if got, expected, failure := c.cycle(smaller); failure != "" || !got.Equal(expected) {
					d = smaller
				} else {
					from += width
				}
			}
		}
	}
	return d
}

func along(axis, p image.Point) int { return axis.X*p.X + axis.Y*p.Y }

func withoutBand(d growth.Dish, axis image.Point, from, width int) growth.Dish {
	size := d.Bounds().Max.Sub(axis.Mul(width))
	smaller, _ := growth.Build(size.Y, size.X, func(p image.Point) growth.Cell { // some of the dish is left
		if along(axis, p) >= from {
			p = p.Add(axis.Mul(width))
		}
		return d.At(p)
	})
	return smaller
}
