package pycheck

import (
	"image"
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
)

// simpler returns cases that are each one step smaller or plainer than c.
func simpler(e *exercise.Exercise, c exercise.Case) []exercise.Case {
	if e.IsTaught() { // its only answers are those of its cases, and they come smallest first
		return nil
	}
	cases := slices.Concat(smallerShapes(e, c), plainerValues(e, c))
	return slices.DeleteFunc(cases, func(each exercise.Case) bool { return !e.Allows(each) })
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
	plainer := func(kind exercise.Kind, v gridops.Value) []gridops.Value {
		empty := gridops.Text(".")
		n, whole := v.Any().(int64)
		switch {
		case kind == exercise.Dish && v != empty:
			return []gridops.Value{empty}
		case kind == exercise.Dish || whole && (n == 0 || n == 1):
			return nil
		case whole && n > 2:
			return []gridops.Value{gridops.Int(1), gridops.Int(2)}
		}
		return []gridops.Value{gridops.Int(1)}
	}
	for i, v := range c.Numbers {
		for _, value := range plainer(exercise.Values, v) {
			cases = append(cases, c.WithNumber(i, value))
		}
	}
	for i, g := range c.Grids {
		for y, row := range g {
			for x, v := range row {
				for _, value := range plainer(e.Inputs[i].Kind, v) {
					cases = append(cases, c.WithGrid(i, e.Inputs[i].Set(g, image.Pt(x, y), value)))
				}
			}
		}
	}
	return cases
}
