package exercise

import (
	"cmp"
	"fmt"
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gridops/teaching/internal/hint"
)

// Growth is growth_cycle.
var Growth = &Exercise{
	Function: "growth_cycle",
	Title:    "One growth cycle",
	Statement: "'B' is a bacterium and '.' is empty. Return the dish after each B has put a newborn 'b' in each of its four diagonal " +
		"neighbours that is inside the dish and empty. Newborns do not spread yet. A helper inside(grid, p, q) is useful.",
	Inputs:  []Input{{Name: "grid", Kind: Dish}},
	Output:  Dish,
	Example: workedExample(0).Case, More: []Example{workedExample(1), workedExample(2)},
	Levels: []Level{
		growthLevel("In the open", 4, 5, func(r *rand.Rand) []image.Point { return []image.Point{{between(r, 1, 3), between(r, 1, 2)}} }),
		growthLevel("Edges and corners", 4, 5, func(r *rand.Rand) []image.Point {
			return []image.Point{{0, 3 * r.IntN(2)}, {4, between(r, 1, 2)}}
		}),
		growthLevel("Neighbours", 4, 6, func(r *rand.Rand) []image.Point {
			x := between(r, 1, 2)
			return []image.Point{{x, 1}, {x + 1, 2}, {x + 2, 2 * r.IntN(2)}}
		}),
		growthLevel("One row", 1, 6, func(r *rand.Rand) []image.Point { return []image.Point{{0, 0}, {between(r, 2, 5), 0}} }),
		growthLevel("One column", 5, 1, func(r *rand.Rand) []image.Point { return []image.Point{{0, r.IntN(5)}} }),
		growthLevel("Tall and crowded", 6, 3, func(r *rand.Rand) []image.Point {
			return []image.Point{{r.IntN(3), 0}, {1, between(r, 1, 2)}, {2 * r.IntN(2), 3}, {r.IntN(3), 4}, {r.IntN(3), 5}}
		}),
	},
	Cases: Cases{Random: randomDish, Fixed: smallDishes},
	Hints: hint.Set{
		Error: []hint.Diagnosis{hint.SwappedIndices},
		Result: []hint.Diagnosis{
			hint.ReturnedForm,
			hint.Orientation(hint.IsTransposed),
			hint.Size(hint.IsCutOrExtended),
			diagnoseGrowth,
		},
	},

	Reference: func(c Case) (Result, error) {
		d, err := ToDish(c.Grids[0])
		if err != nil {
			return Result{}, err
		}
		return Result{Grid: fromDish(growth.Cycle(d, growth.Rule{Spread: growth.Diagonal}))}, nil
	},
	Plan: []string{
		"copy the dish",
		"turn each old b into a B",
		"for each cell of the old dish:",
		"    if it holds a bacterium:",
		"        for each diagonal neighbour:",
		"            if it is inside and empty:",
		"                put a b there",
		"return the copy",
	},
	trace: traceGrowth,
	nudge: func(c Case, row, column int) string {
		if c.Grids[0][row][column] != empty {
			return fmt.Sprintf("Row %d, column %d is occupied, and nothing is ever overwritten.", row, column)
		}
		return fmt.Sprintf("Row %d, column %d gets a b only if a B of the original dish touches it at a corner. The edges do not wrap.", row, column)
	},
}

var empty, bacterium, newborn = gridops.Text("."), gridops.Text("B"), gridops.Text("b")

func workedExample(index int) Example {
	example := edit.WorkedExamples()[index]
	return Example{caseOf(fromDish(example.Dish)), example.About}
}

func isCell(text string) bool { return len(text) == 1 && strings.ContainsAny(text, "Bb#.") }

// ToDish converts a grid of B, b, # and . to a dish.
func ToDish(g Grid) (growth.Dish, error) {
	var problem error
	rows, columns := g.Size()
	d, err := growth.Build(rows, columns, func(p image.Point) growth.Cell {
		if p.X < len(g[p.Y]) {
			if text := g[p.Y][p.X].String(); isCell(text) {
				return growth.Cell(text[0])
			}
		}
		problem = fmt.Errorf("row %d, column %d is not one of . B b #", p.Y, p.X)
		return growth.Empty
	})
	return d, cmp.Or(err, problem)
}

func fromDish(d growth.Dish) Grid {
	values := [256]gridops.Value{growth.Empty: empty, growth.Bacterium: bacterium, growth.Newborn: newborn, growth.Wall: gridops.Text("#")}
	return Fill(d.Bounds().Dy(), d.Bounds().Dx(), func(r, c int) gridops.Value { return values[d.Row(r)[c]] })
}

func cellOf(isAlive bool) gridops.Value {
	if isAlive {
		return bacterium
	}
	return empty
}

// DishWith returns a dish that has a B wherever isAlive holds. That is asked in reading order.
func DishWith(rows, columns int, isAlive func(image.Point) bool) Grid {
	return Fill(rows, columns, func(r, c int) gridops.Value { return cellOf(isAlive(image.Pt(c, r))) })
}

func growthLevel(name string, rows, columns int, place func(*rand.Rand) []image.Point) Level {
	return Level{name, func(r *rand.Rand) Case {
		places := place(r)
		return caseOf(DishWith(rows, columns, func(p image.Point) bool { return slices.Contains(places, p) }))
	}}
}

func traceGrowth(c Case, t *Trace) {
	g := c.Grids[0]
	rows, columns := g.Size()
	t.begin(rows, columns, "Start from a copy of the dish, and scan it left to right, top down.")
	now := Fill(rows, columns, func(r, column int) gridops.Value {
		t.start[r][column] = &g[r][column]
		return g[r][column]
	})
	for r, row := range g {
		for column, value := range row {
			if value == newborn {
				now[r][column] = bacterium
				t.say(2, at(r, column), "The b in row %d, column %d is from the cycle before, and becomes a B.", r, column).writes(r, column, bacterium)
			}
		}
	}
	for r, row := range g {
		for column, value := range row {
			if isOccupied(value) {
				traceSpread(t, now, r, column)
			} else {
				t.say(4, at(r, column), "Row %d, column %d held no bacterium when the cycle began. Move on.", r, column)
			}
		}
	}
}

func traceSpread(t *Trace, now Grid, row, column int) {
	directions := []string{"Up and left", "Up and right", "Down and left", "Down and right"}
	for i, step := range growth.Diagonal.Steps() {
		r, c := row+step.Y, column+step.X
		neighbour := fmt.Sprintf("%s of the B in row %d, column %d is row %d, column %d", directions[i], row, column, r, c)
		switch from := at(row, column); {
		case r < 0 || c < 0:
			t.say(6, from, "%s: outside the dish. Python would take -1 as the far side, so check first.", neighbour).Look = at(r, c)
		case r >= len(now) || c >= len(now[r]):
			t.say(6, from, "%s: outside the dish.", neighbour).Look = at(r, c)
		case now[r][c] != empty:
			t.say(6, from, "%s: occupied by %v, so it stays.", neighbour, now[r][c]).Look = at(r, c)
		default:
			now[r][c] = newborn
			t.say(7, from, "%s: empty, so a b is born.", neighbour).writes(r, c, newborn)
		}
	}
}

func randomDish(r *rand.Rand, numbers Grid) Case {
	rows, columns := numbers.Size()
	return caseOf(DishWith(rows, columns, func(image.Point) bool { return r.IntN(4) == 0 }))
}

// smallDishes has every dish of up to six cells, which is where each known
// mistake shows, and the smallest in which a B has all its neighbours.
func smallDishes() (cases []Case) {
	const most = 6
	for bacteria := range most + 1 {
		for rows := 1; rows <= most; rows++ {
			for columns := 1; rows*columns <= most; columns++ {
				cases = append(cases, everyDish(rows, columns, bacteria)...)
			}
		}
	}
	return append(cases, caseOf(written(". . .|. B .|. . .")))
}

func everyDish(rows, columns, bacteria int) (cases []Case) {
	for pattern := range uint(1) << (rows * columns) {
		if bits.OnesCount(pattern) == bacteria {
			dish := DishWith(rows, columns, func(p image.Point) bool { return pattern>>(p.Y*columns+p.X)&1 == 1 })
			cases = append(cases, caseOf(dish))
		}
	}
	return cases
}
