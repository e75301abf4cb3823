package exercise

import (
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
)

// CaseOf makes a case of a built-in exercise from the arguments of a call. It is not ok unless the statement settles that case.
func (e *Exercise) CaseOf(arguments []datum.Datum) (c Case, ok bool) {
	if e.IsTaught() || len(arguments) != len(e.Inputs)+len(e.Numbers) {
		return Case{}, false
	}
	for i, input := range e.Inputs {
		g := GridOf(arguments[i], input.Kind)
		if input.Kind == File || !isRectangle(g) {
			return Case{}, false
		}
		c.Grids = append(c.Grids, g)
	}
	for i, name := range e.Numbers {
		number := arguments[len(e.Inputs)+i]
		if _, err := e.ParseNumber(name, number.String()); err != nil {
			return Case{}, false
		}
		c.Numbers = append(c.Numbers, number.Value)
	}
	return c, e.Allows(c)
}

func isRectangle(g Grid) bool {
	return len(g) > 0 && !slices.ContainsFunc(g, func(row []gridops.Value) bool { return len(row) == 0 || len(row) != len(g[0]) })
}
