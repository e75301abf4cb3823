package pycheck

import (
	"image"
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/exercise"
	"petrilab/gridops/growth"
)

// diagnoseGrowth first tries a lone B far from any edge, since on the smallest
// dishes every cell is on an edge and most mistakes look alike.
func (ev evidence) diagnoseGrowth() Mistake {
	const side = 7
	centre := image.Pt(side/2, side/2)
	lone := ev.try(exercise.Case{Grids: []exercise.Grid{exercise.Fill(side, side, func(r, c int) gridops.Value {
		if image.Pt(c, r) == centre {
			return bacterium
		}
		return empty
	})}})
	if lone.Error != nil || !sameShape(lone.got, lone.want.Grid) {
		return Unknown
	}
	switch {
	case !lone.right && everyWrongCell(lone, isNewbornAsB):
		return NewbornAsB
	case isOccupied(lone.got[centre.Y][centre.X+1]) || isOccupied(lone.got[centre.Y+1][centre.X]) ||
		isOccupied(lone.got[centre.Y][centre.X-1]) || isOccupied(lone.got[centre.Y-1][centre.X]):
		return NotDiagonal
	case !lone.right && len(lone.wrong) < 4 && everyWrongCell(lone, isMissed):
		return missesNeighbour
	case ev.explains(isChained):
		return SpreadsAtOnce
	case !lone.right:
		return Unknown
	case ev.explains(isOverwritten):
		return Overwrites
	case ev.explains(isMissed) && ev.explains(isNearEdge):
		return EdgeMissed
	case ev.explains(isWrapped):
		return Wraps
	}
	return Unknown
}

// A symptom is a way for one cell of a result to be wrong.
type symptom func(o *outcome, at image.Point) bool

// explains reports whether every wrong cell of every case has the symptom.
func (ev evidence) explains(has symptom) bool {
	return ev.everyFailure(func(o *outcome) bool { return everyWrongCell(o, has) })
}

func everyWrongCell(o *outcome, has symptom) bool {
	return sameShape(o.got, o.want.Grid) && !slices.ContainsFunc(o.wrong, func(at image.Point) bool { return !has(o, at) })
}

func (o *outcome) cell(at image.Point) (got, want gridops.Value) {
	return o.got[at.Y][at.X], o.want.Grid[at.Y][at.X]
}

func (o *outcome) dish() growth.Dish {
	dish, _ := exercise.ToDish(o.input.Grids[0]) // every case is a dish
	return dish
}

func isOccupied(cell gridops.Value) bool { return cell == newborn || cell == bacterium }

func isNewbornAsB(o *outcome, at image.Point) bool {
	got, want := o.cell(at)
	return want == newborn && got == bacterium
}

func isOverwritten(o *outcome, at image.Point) bool {
	got, want := o.cell(at)
	return want == bacterium && got == newborn
}

func isMissed(o *outcome, at image.Point) bool {
	got, want := o.cell(at)
	return want == newborn && got == empty
}

// isNearEdge holds for a cell on the edge, and for one whose parent may be.
func isNearEdge(o *outcome, at image.Point) bool {
	rows, columns := o.want.Grid.Size()
	return at.X < 2 || at.Y < 2 || at.X >= columns-2 || at.Y >= rows-2
}

func isWrapped(o *outcome, at image.Point) bool {
	got, want := o.cell(at)
	wrapped := growth.Cycle(o.dish(), growth.Rule{Spread: growth.Diagonal, Wrap: true})
	return want == empty && isOccupied(got) && wrapped.At(at) == growth.Newborn
}

// isChained holds for a newborn that should have come only in a later cycle, from a neighbour that is itself new.
func isChained(o *outcome, at image.Point) bool {
	got, want := o.cell(at)
	if want != empty || !isOccupied(got) {
		return isNewbornAsB(o, at)
	}
	dish := o.dish()
	return slices.ContainsFunc([]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}, func(step image.Point) bool {
		from := at.Add(step)
		return from.In(dish.Bounds()) && dish.At(from) == growth.Empty && isOccupied(o.got[from.Y][from.X])
	}) && isReachable(dish, at)
}

func isReachable(dish growth.Dish, at image.Point) bool {
	size := dish.Bounds().Size()
	for range max(size.X, size.Y) {
		dish = growth.Cycle(dish, growth.Rule{Spread: growth.Diagonal})
	}
	return dish.At(at) != growth.Empty
}
