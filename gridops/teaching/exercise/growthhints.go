package exercise

import (
	"image"
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/growth"
	"petrilab/gridops/teaching/internal/hint"
)

// diagnoseGrowth first tries a lone B far from any edge, since on the smallest
// dishes every cell is on an edge and most mistakes look alike.
func diagnoseGrowth(ev hint.Evidence) string {
	if !hint.SameShape(ev.Smallest.Got, ev.Smallest.Want) {
		return ""
	}
	const side = 7
	centre := image.Pt(side/2, side/2)
	lone := ev.Try(DishWith(side, side, func(p image.Point) bool { return p == centre }))
	if lone.Raised != "" || !hint.SameShape(lone.Got, lone.Want) {
		return hint.Unknown
	}
	switch {
	case !lone.Right && everyWrongCell(lone, isNewbornAsB):
		return hint.NewbornAsB
	case isOccupied(lone.Got[centre.Y][centre.X+1]) || isOccupied(lone.Got[centre.Y+1][centre.X]) ||
		isOccupied(lone.Got[centre.Y][centre.X-1]) || isOccupied(lone.Got[centre.Y-1][centre.X]):
		return hint.NotDiagonal
	case !lone.Right && len(lone.Wrong) < 4 && everyWrongCell(lone, isMissed):
		return hint.MissesNeighbour
	case explains(ev, isChained):
		return hint.SpreadsAtOnce
	case !lone.Right:
		return hint.Unknown
	case explains(ev, isOverwritten):
		return hint.Overwrites
	case explains(ev, isMissed) && explains(ev, isNearEdge):
		return hint.EdgeMissed
	case explains(ev, isWrapped):
		return hint.Wraps
	}
	return hint.Unknown
}

// A symptom is a way for one cell of a result to be wrong.
type symptom func(c *hint.Call, at image.Point) bool

// explains reports whether every wrong cell of every case has the symptom.
func explains(ev hint.Evidence, has symptom) bool {
	return ev.EveryFailure(func(c *hint.Call) bool { return everyWrongCell(c, has) })
}

func everyWrongCell(c *hint.Call, has symptom) bool {
	return hint.SameShape(c.Got, c.Want) && !slices.ContainsFunc(c.Wrong, func(at image.Point) bool { return !has(c, at) })
}

// isExtra holds for a bacterium in a cell that should be empty.
func isExtra(c *hint.Call, at image.Point) bool {
	return c.Want[at.Y][at.X] == empty && isOccupied(c.Got[at.Y][at.X])
}

func dishOf(c *hint.Call) growth.Dish {
	dish, _ := ToDish(c.Input) // every case is a dish
	return dish
}

func isOccupied(cell gridops.Value) bool { return cell == newborn || cell == bacterium }

var (
	isNewbornAsB  = inPlaceOf(bacterium, newborn)
	isOverwritten = inPlaceOf(newborn, bacterium)
	isMissed      = inPlaceOf(empty, newborn)
)

func inPlaceOf(got, want gridops.Value) symptom {
	return func(c *hint.Call, at image.Point) bool { return c.Got[at.Y][at.X] == got && c.Want[at.Y][at.X] == want }
}

// isNearEdge holds for a cell on the edge, and for one whose parent may be.
func isNearEdge(c *hint.Call, at image.Point) bool {
	rows, columns := c.Want.Size()
	return at.X < 2 || at.Y < 2 || at.X >= columns-2 || at.Y >= rows-2
}

func isWrapped(c *hint.Call, at image.Point) bool {
	wrapped := growth.Cycle(dishOf(c), growth.Rule{Spread: growth.Diagonal, Wrap: true})
	return isExtra(c, at) && wrapped.At(at) == growth.Newborn
}

// isChained holds for a newborn that should have come only in a later cycle, from a neighbour that is itself new.
func isChained(c *hint.Call, at image.Point) bool {
	if !isExtra(c, at) {
		return isNewbornAsB(c, at)
	}
	dish := dishOf(c)
	return slices.ContainsFunc(growth.Diagonal.Steps(), func(step image.Point) bool {
		from := at.Add(step)
		return from.In(dish.Bounds()) && dish.At(from) == growth.Empty && isOccupied(c.Got[from.Y][from.X])
	}) && isReachable(dish, at)
}

func isReachable(dish growth.Dish, at image.Point) bool {
	size := dish.Bounds().Size()
	for range max(size.X, size.Y) {
		dish = growth.Cycle(dish, growth.Rule{Spread: growth.Diagonal})
	}
	return dish.At(at) != growth.Empty
}
