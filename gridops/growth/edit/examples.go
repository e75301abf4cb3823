package edit

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"strings"

	"petrilab/gridops/growth"
)

// Example is a built-in dish.
type Example struct {
	State
	About    string
	ByColony bool // it makes its point only when it is coloured by colony
}

var diagonal, orthogonal = growth.Rule{Spread: growth.Diagonal}, growth.Rule{Spread: growth.Orthogonal}

func example(name string, d growth.Dish, rule growth.Rule, about string) Example {
	return Example{State: State{Name: name, Dish: d, Rule: rule}, About: about}
}

// WorkedExamples lists the three examples of the Jutge.org problem.
func WorkedExamples() []Example {
	return []Example{
		example("Worked example 1", written(".....B. ...B... B...... .....B. ......."), diagonal,
			"Step forward once: each B gives a newborn b to every empty diagonal neighbour."),
		example("Worked example 2", written("........ ...B.... ....B... B......."), diagonal,
			"Two of the bacteria are diagonal neighbours. Neither overwrites the other."),
		example("Worked example 3", written("...... .B.B.. B..... .....B .....B ......"), diagonal,
			"The problem's published picture lacks the b in row 3, column 4. Its sample output and the rule both have it."),
	}
}

// Examples lists the built-in dishes that spread.
func Examples() []Example {
	twoColours := example("Two colours", seeded(image.Pt(61, 35), image.Pt(16, 12), image.Pt(43, 22)), diagonal,
		"These colonies are on opposite colours of the checkerboard, so they grow through each other.")
	rivals := example("Rival colonies", seeded(image.Pt(120, 72), image.Pt(14, 12), image.Pt(70, 8), image.Pt(52, 40), image.Pt(104, 50), image.Pt(24, 62)),
		orthogonal, "Each cell goes to the colony that reaches it first. Which will be the largest? Draw a wall at cycle 0 to change that.")
	twoColours.ByColony, rivals.ByColony = true, true
	return append(WorkedExamples(),
		example("One bacterium", seeded(image.Pt(41, 25), image.Pt(20, 12)), diagonal,
			"Run to the end, and see which cells it never reaches."),
		twoColours,
		example("Maze", maze(image.Pt(81, 49)), orthogonal,
			"Growth finds the shortest way to everywhere. Colour by cycle of arrival to see the distances."),
		example("Spiral", spiral(image.Pt(181, 121)), orthogonal, "The only way out is the long way round."),
		example("Wind", seeded(image.Pt(90, 54), image.Pt(3, 50), image.Pt(30, 20), image.Pt(70, 40)),
			growth.Rule{Spread: growth.NorthEast | growth.East, Wrap: true},
			"Only two neighbours are ticked and the edges wrap, so plumes blow off one side and in at the other."),
		rivals,
	)
}

func written(rows string) (d growth.Dish) {
	if err := d.UnmarshalText([]byte(strings.ReplaceAll(rows, " ", "\n"))); err != nil {
		panic(err) // the table above is wrong
	}
	return d
}

func seeded(size image.Point, bacteria ...image.Point) growth.Dish {
	d := build(size, func(image.Point) growth.Cell { return growth.Empty })
	for _, p := range bacteria {
		d = changed(d, shape{Span(p, p)}, func(image.Point) growth.Cell { return growth.Bacterium })
	}
	return d
}

// maze digs passages by a depth-first search, the same each time. Its sides must be odd.
func maze(size image.Point) growth.Dish {
	start := image.Pt(1, 1)
	random, open := rand.New(rand.NewPCG(72212, 5)), map[image.Point]growth.Cell{start: growth.Bacterium}
	var dig func(image.Point)
	dig = func(from image.Point) {
		steps := growth.Orthogonal.Steps()
		for _, i := range random.Perm(len(steps)) {
			if to := from.Add(steps[i].Mul(2)); to.In(image.Rectangle{Max: size}) && open[to] == 0 {
				open[from.Add(steps[i])], open[to] = growth.Empty, growth.Empty
				dig(to)
			}
		}
	}
	dig(start)
	return build(size, func(p image.Point) growth.Cell { return cmp.Or(open[p], growth.Wall) })
}

func spiral(size image.Point) growth.Dish {
	const pitch, thickness = 11, 2
	middle := size.Div(2)
	return build(size, func(p image.Point) growth.Cell {
		x, y := float64(p.X-middle.X), float64(p.Y-middle.Y)
		radius := math.Hypot(x, y)
		switch along := radius - pitch*math.Atan2(y, x)/(2*math.Pi); {
		case p == middle:
			return growth.Bacterium
		case radius > 3 && radius < float64(middle.Y-3) && math.Mod(along+pitch, pitch) < thickness:
			return growth.Wall
		}
		return growth.Empty
	})
}
