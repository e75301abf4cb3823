package pycheck

import (
	"cmp"
	"image"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/exercise"
)

// No case touches a point that the statements leave open: there are only whole
// numbers and plain text, no surplus items, no odd spacing, and no b or #.

const randomCases = 100

var empty, bacterium, newborn = gridops.Text("."), gridops.Text("B"), gridops.Text("b")

// inTheOpen is the smallest dish in which a B has all its neighbours.
var inTheOpen = exercise.Case{Grids: []exercise.Grid{{{empty, empty, empty}, {empty, bacterium, empty}, {empty, empty, empty}}}}

// casesFor returns the same cases every time, smallest first.
func casesFor(e *exercise.Exercise) []exercise.Case {
	random, cases := rand.New(rand.NewPCG(110, 18)), []exercise.Case{e.Example}
	for _, example := range e.More {
		cases = append(cases, example.Case)
	}
	for rows := 1; rows <= 4; rows++ {
		for columns := 1; columns <= 4; columns++ {
			for range 3 {
				cases = append(cases, generate(e, random, rows, columns))
			}
		}
	}
	for range randomCases {
		cases = append(cases, generate(e, random, 1+random.IntN(7), 1+random.IntN(7)))
	}
	if e == exercise.Growth {
		cases = append(append(cases, everySmallDish()...), inTheOpen)
	}
	slices.SortStableFunc(cases, func(a, b exercise.Case) int { return cmp.Compare(e.Work(a), e.Work(b)) })
	return cases
}

func generate(e *exercise.Exercise, random *rand.Rand, rows, columns int) exercise.Case {
	number := func(low, high int) gridops.Value { return gridops.Int(int64(low + random.IntN(high-low+1))) }
	numbers := func(rows, columns, low, high int) exercise.Grid {
		return exercise.Fill(rows, columns, func(int, int) gridops.Value { return number(low, high) })
	}
	c := exercise.Case{Grids: []exercise.Grid{numbers(rows, columns, -3, 12)}}
	switch e {
	case exercise.Transform:
		c.Numbers = []gridops.Value{number(-9, 9)}
	case exercise.Load:
		if odd := []int{0, rows / 2, rows - 1, rows - 1}[random.IntN(4)]; rows > 1 && random.IntN(2) == 0 {
			c.Grids[0][odd] = numbers(1, columns+1-2*random.IntN(min(columns, 2)), 0, 9)[0]
		}
	case exercise.Headers:
		c.Grids[0] = numbers(rows, columns, 0, 9)
	case exercise.Reshape:
		c.Grids[0] = numbers(1, max(rows*columns-random.IntN(2)*random.IntN(rows*columns), 1), 0, 5)
		c.Numbers = []gridops.Value{gridops.Int(int64(rows)), gridops.Int(int64(columns))}
	case exercise.Compare:
		low := 1000 * random.IntN(2) // Python's "is" happens to work on small numbers
		c.Grids = []exercise.Grid{numbers(rows, columns, low, low+2), numbers(rows, columns, low, low+2)}
	case exercise.Growth:
		c.Grids[0] = exercise.Fill(rows, columns, func(int, int) gridops.Value { return []gridops.Value{bacterium, empty, empty, empty}[random.IntN(4)] })
	}
	return c
}

// everySmallDish has every dish of up to six cells, which is where each known mistake shows.
func everySmallDish() (cases []exercise.Case) {
	const most = 6
	for bacteria := range most + 1 {
		for rows := 1; rows <= most; rows++ {
			for columns := 1; rows*columns <= most; columns++ {
				for pattern := range uint(1) << (rows * columns) {
					if bits.OnesCount(pattern) == bacteria {
						cases = append(cases, exercise.Case{Grids: []exercise.Grid{exercise.Fill(rows, columns, func(r, c int) gridops.Value {
							return []gridops.Value{empty, bacterium}[pattern>>(r*columns+c)&1]
						})}})
					}
				}
			}
		}
	}
	return cases
}

// simpler yields cases that are each one step smaller or plainer than c.
func simpler(e *exercise.Exercise, c exercise.Case) iter.Seq[exercise.Case] {
	return func(yield func(exercise.Case) bool) {
		for _, candidate := range slices.Concat(smallerShapes(e, c), plainerValues(e, c)) {
			if result, err := e.Solve(candidate); err == nil && (e != exercise.Reshape || result.Note == "") && !yield(candidate) {
				return
			}
		}
	}
}

func smallerShapes(e *exercise.Exercise, c exercise.Case) (cases []exercise.Case) {
	remove := func(how exercise.Splice, at image.Point) {
		smaller := c
		for i, input := range e.Inputs {
			g, err := input.Splice(c.Grids[i], how, at)
			if err != nil {
				return
			}
			smaller = smaller.WithGrid(i, g)
		}
		cases = append(cases, smaller)
	}
	rows, columns := c.Grids[0].Size()
	for y := range rows {
		remove(exercise.RemoveRow, image.Pt(0, y))
	}
	for x := range columns {
		remove(exercise.RemoveColumn, image.Pt(x, 0))
	}
	return cases
}

// plainerValues moves numbers towards 1. A value of 0 stays, as it would make
// different mistakes look alike if everything became it.
func plainerValues(e *exercise.Exercise, c exercise.Case) (cases []exercise.Case) {
	plainer := func(v gridops.Value) []gridops.Value {
		n, whole := v.Any().(int64)
		switch {
		case v == bacterium:
			return []gridops.Value{empty}
		case v == empty || whole && (n == 0 || n == 1):
			return nil
		case whole && n > 2:
			return []gridops.Value{gridops.Int(1), gridops.Int(2)}
		}
		return []gridops.Value{gridops.Int(1)}
	}
	for i, v := range c.Numbers {
		for _, value := range plainer(v) {
			cases = append(cases, c.WithNumber(i, value))
		}
	}
	for i, g := range c.Grids {
		for y, row := range g {
			for x, v := range row {
				for _, value := range plainer(v) {
					cases = append(cases, c.WithGrid(i, e.Inputs[i].Set(g, image.Pt(x, y), value)))
				}
			}
		}
	}
	return cases
}
