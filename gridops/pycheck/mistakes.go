package pycheck

import (
	"image"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/exercise"
	"petrilab/gridops/growth"
)

// Mistake is the likely cause of a failure, worded as a hint that does not give the solution away.
type Mistake string

// The mistakes.
const (
	Unwritten     Mistake = "The function has no body yet."
	Unknown       Mistake = "Work this input through by hand, or watch it, and compare each step with your code."
	Endless       Mistake = "A loop or a recursion never ends. Does everything that its condition tests change on every pass?"
	Hoards        Mistake = "Something grows without end. Is a loop adding to the list that it goes through?"
	Quits         Mistake = "The function should end by returning, not by stopping the program."
	AsksForInput  Mistake = "Everything that the function needs comes through its parameters. It should not call input()."
	Signature     Mistake = "The function must take exactly the parameters in the signature."
	Remembers     Mistake = "It is right the first time and wrong later, so it keeps something between calls, such as a global list or a default argument."
	Swapped       Mistake = "Rows and columns are mixed up, or the grid is assumed to be square. Which index counts rows, and which length is which?"
	OutOfBounds   Mistake = "An index goes past the end. Is it checked before it is used, and is the last valid index one less than the length?"
	EdgeMissed    Mistake = "A neighbour on the edge is missed, so a bound is off by one. Rows and columns start at 0, and the last one counts too."
	Wraps         Mistake = "Growth comes out at the far side. In Python a negative index is no error: it counts from the end."
	SpreadsAtOnce Mistake = "A newborn has spread in the cycle of its birth. Only those that were there at the start should."
	Overwrites    Mistake = "An occupied cell has been overwritten. A newborn needs an empty one."
	NewbornAsB    Mistake = "A newborn is written as a small b."
	NotDiagonal   Mistake = "Only the four diagonal neighbours count."
	SharedRows    Mistake = "Several rows of the result are one and the same list, so changing one changes them all. [row] * n does that."
	LosesZero     Mistake = "A 0 has become None. Python treats 0 as false, so \"or\" and \"if item\" cannot tell it from a missing item."
	KeepsNewline  Mistake = "The values are still text, and the last on each line has kept its newline. split(' ') does not remove it."
	LeftAsText    Mistake = "The values are still text: '1' is not 1. What is read from a file has to be converted."
	JaggedEarly   Mistake = "The file is jagged further down than your check looks. Every line has to be compared."
	JaggedMissed  Mistake = "The lines of this file differ in length, so the result should be None."
	NotBooleans   Mistake = "The cells must be True and False themselves. 1, 0 and 'True' are other values."
	Prints        Mistake = "It prints its result. It has to return it."
	Returns       Mistake = "It returns the table. This function has to print it."
	NoResult      Mistake = "It gives no result. Does every path reach a return, or for a table a print?"
	NotLists      Mistake = "The result has the wrong form. A grid is a list of lists, and a flat list has no lists in it."
	WrongSize     Mistake = "The result has the wrong size. Does a loop stop early, or go on too long?"
	Spacing       Mistake = "The values are right, but the spacing is not. There is one space between values, and the column numbers stand over their columns."
	ExtraLines    Mistake = "Other lines are printed besides the table. Is a debugging print still there?"
)

// diagnose looks at the smallest failure, and at how all the cases went.
func diagnose(e *exercise.Exercise, o *outcome, all []*outcome) Mistake {
	switch {
	case o.Error != nil:
		return diagnoseError(e, o, all)
	case e.Output == exercise.Table:
		if mistake := diagnosePrinting(o); mistake != "" {
			return mistake
		}
	case o.want.Grid == nil && o.want.OddRow > 1:
		return JaggedEarly
	case o.want.Grid == nil:
		return JaggedMissed
	case o.Value.Type == "NoneType" && o.Printed != "":
		return Prints
	case o.Value.Type == "NoneType" && !slices.ContainsFunc(all, func(other *outcome) bool { return other.got != nil }):
		return NoResult
	case o.Value.Type == "NoneType":
		return Unknown
	case o.Value.Shared:
		return SharedRows
	case o.got == nil && (!o.Value.isList() || len(o.Value.Items) > 0):
		return NotLists
	}
	if mistake := diagnoseCells(e, o); mistake != "" {
		return mistake
	}
	if onlyOblongs(all, func(other *outcome) bool { return !other.right }) || isTransposed(e, o) {
		return Swapped
	}
	if !slices.EqualFunc(o.got, o.want.Grid, func(a, b []gridops.Value) bool { return len(a) == len(b) }) {
		return WrongSize
	}
	if e == exercise.Growth {
		return diagnoseGrowth(o, all)
	}
	return Unknown
}

func diagnoseError(e *exercise.Exercise, o *outcome, all []*outcome) Mistake {
	switch {
	case o.raised(tooSlow, hung, "RecursionError"):
		return Endless
	case o.raised("MemoryError"):
		return Hoards
	case o.raised("SystemExit", crashed):
		return Quits
	case o.raised(askedForInput):
		return AsksForInput
	case o.raised("TypeError") && o.Error.Line == 0:
		return Signature
	case o.raised("IndexError") && e != exercise.Load && onlyOblongs(all, func(other *outcome) bool { return other.raised("IndexError") }):
		return Swapped
	case o.raised("IndexError"):
		return OutOfBounds
	}
	return Unknown
}

// onlyOblongs reports whether something happens on no square case.
func onlyOblongs(all []*outcome, happens func(*outcome) bool) bool {
	squares := 0
	for _, o := range all {
		rows, columns := o.input.Grids[0].Size()
		if len(o.input.Numbers) == 2 { // a list to be reshaped
			rows, columns = o.want.Grid.Size()
		}
		if rows == columns && happens(o) {
			return false
		}
		if rows == columns && rows > 2 {
			squares++
		}
	}
	return squares > 0
}

func transpose(g exercise.Grid) exercise.Grid {
	rows, columns := g.Size()
	return exercise.Fill(columns, rows, func(r, c int) gridops.Value { return g[c][r] })
}

func isTransposed(e *exercise.Exercise, o *outcome) bool {
	if e == exercise.Flatten {
		return len(differences(o.got, exercise.Grid{gridops.Flatten(transpose(o.input.Grids[0]))})) == 0
	}
	if rows, columns := o.want.Grid.Size(); e == exercise.Reshape {
		byColumns, _, _ := gridops.Reshape(o.input.Grids[0][0], columns, rows)
		if len(differences(o.got, transpose(byColumns))) == 0 {
			return true
		}
	}
	return len(differences(o.got, transpose(o.want.Grid))) == 0
}

func diagnosePrinting(o *outcome) Mistake {
	got, want := printedLines(o.Printed), printedLines(o.want.Text())
	switch {
	case len(got) == 0 && o.Value.Type != "NoneType":
		return Returns
	case len(got) == 0:
		return NoResult
	case len(got) > len(want) && !slices.ContainsFunc(want, func(line string) bool { return !slices.Contains(got, line) }):
		return ExtraLines
	case strings.Join(strings.Fields(o.Printed), "") == strings.Join(strings.Fields(o.want.Text()), ""):
		return Spacing
	}
	return ""
}

// diagnoseCells looks for a wrong value that gives its cause away.
func diagnoseCells(e *exercise.Exercise, o *outcome) (mistake Mistake) {
	for _, p := range o.wrong {
		if p.Y >= min(len(o.got), len(o.want.Grid)) || p.X >= min(len(o.got[p.Y]), len(o.want.Grid[p.Y])) {
			continue
		}
		got, want := o.got[p.Y][p.X], o.want.Grid[p.Y][p.X]
		switch text, isText := got.Any().(string); {
		case e == exercise.Load && text == want.String()+"\n":
			return KeepsNewline
		case e == exercise.Load && isText && text == want.String():
			mistake = LeftAsText
		case e == exercise.Compare && (got.Equal(want) || text == want.String()):
			return NotBooleans
		case want == gridops.Int(0) && got == gridops.Value{} && len(o.wrong) == 1 && !isTransposed(e, o):
			return LosesZero
		}
	}
	return mistake
}

func diagnoseGrowth(o *outcome, all []*outcome) Mistake {
	at := o.wrong[0]
	dish, _ := exercise.ToDish(o.input.Grids[0])
	reached := func(from growth.Dish, rule growth.Rule) bool {
		return growth.Cycle(from, rule).At(at) == growth.Newborn
	}
	diagonal := growth.Rule{Spread: growth.Diagonal}
	switch got, want := o.got[at.Y][at.X], o.want.Grid[at.Y][at.X]; {
	case want == bacterium && got == newborn:
		return Overwrites
	case want == newborn && got == bacterium:
		return NewbornAsB
	case want == newborn && !at.In(image.Rectangle{Min: image.Pt(1, 1), Max: dish.Bounds().Max.Sub(image.Pt(1, 1))}):
		return EdgeMissed
	case want != empty || got != newborn && got != bacterium:
		return Unknown
	case slices.ContainsFunc(all, spreadsSideways):
		return NotDiagonal
	case reached(dish, growth.Rule{Spread: growth.Diagonal, Wrap: true}):
		return Wraps
	case reached(growth.Cycle(dish, diagonal), diagonal):
		return SpreadsAtOnce
	}
	return Unknown
}

// spreadsSideways looks at a lone B in the open, as on the smallest dishes it is just like wrapping.
func spreadsSideways(o *outcome) bool {
	return len(differences(o.input.Grids[0], inTheOpen.Grids[0])) == 0 && slices.Contains(o.wrong, image.Pt(1, 0))
}
