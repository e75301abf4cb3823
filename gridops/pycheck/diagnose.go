package pycheck

import (
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/exercise"
)

// evidence is what a hint may rest on. The smallest failure alone fits too many
// mistakes, so a hint must also agree with the other cases, with further calls
// that test it, or with what the code contains. Otherwise the hint is [Unknown].
type evidence struct {
	exercise *exercise.Exercise
	smallest *outcome
	all      []*outcome
	idioms   []string // that the function and its helpers use
	try      func(exercise.Case) *outcome
}

func (ev evidence) uses(idiom string) bool { return slices.Contains(ev.idioms, idiom) }

// everyFailure reports whether something is true of each case that failed without an error.
func (ev evidence) everyFailure(holds func(*outcome) bool) bool {
	return !slices.ContainsFunc(ev.all, func(o *outcome) bool { return !o.right && o.Error == nil && !holds(o) })
}

func (ev evidence) diagnose() Mistake {
	if ev.smallest.Error != nil {
		return ev.diagnoseError()
	}
	for _, diagnose := range []func() Mistake{ev.diagnoseForm, ev.diagnoseCells, ev.diagnoseValues, ev.diagnoseShape} {
		if mistake := diagnose(); mistake != "" {
			return mistake
		}
	}
	if ev.exercise == exercise.Growth && sameShape(ev.smallest.got, ev.smallest.want.Grid) {
		return ev.diagnoseGrowth()
	}
	return Unknown
}

func (ev evidence) diagnoseError() Mistake {
	o := ev.smallest
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(o.Error.Message, phrase) })
	}
	switch {
	case o.raised(tooSlow, "RecursionError"):
		return Endless
	case o.raised(hung):
		return waits
	case o.raised("MemoryError"):
		return Hoards
	case o.raised("SystemExit"):
		return Quits
	case o.raised(askedForInput):
		return AsksForInput
	case o.raised("TypeError") && !o.Error.Entered:
		return Signature
	case o.raised("TypeError") && ev.exercise.Output == exercise.Table && says("expected str instance", "concatenate str", "'int' and 'str'", "must be str, not int"):
		return joinsNumbers
	case !o.raised("IndexError") || !says("out of range", "out of bounds"):
		return Unknown
	case ev.exercise != exercise.Load && ev.dependsOnOrientation(func(other *outcome) bool { return other.raised("IndexError") }):
		return Swapped
	}
	return OutOfBounds
}

// diagnoseForm is for a result that is not the kind of thing that was asked for.
func (ev evidence) diagnoseForm() Mistake {
	o := ev.smallest
	givesNone := func(o *outcome) bool { return o.Value.Type == "NoneType" }
	switch {
	case o.Value.Type == "generator" && ev.uses("yield"):
		return yields
	case ev.exercise.Output == exercise.Table:
		return ev.diagnosePrinting()
	case o.want.Grid == nil && ev.everyFailure(func(other *outcome) bool { return other.want.Grid != nil || other.want.OddRow > 1 }):
		return JaggedEarly
	case o.want.Grid == nil:
		return JaggedMissed
	case givesNone(o) && ev.everyFailure(printsResult):
		return Prints
	case givesNone(o) && !slices.ContainsFunc(ev.all, func(other *outcome) bool { return other.got != nil }):
		return NoResult
	case givesNone(o):
		return Unknown
	case o.Value.Shared && ev.uses("multiplied row"):
		return SharedRows
	case o.Value.Shared:
		return reusesRow
	case o.got == nil && (!o.Value.isList() || len(o.Value.Items) > 0):
		return NotLists
	}
	return ""
}

// printsResult reports whether the values of the right result were printed, in order.
func printsResult(o *outcome) bool {
	rest := o.Printed
	for _, value := range gridops.Flatten(o.want.Grid) {
		var found bool
		if _, rest, found = strings.Cut(rest, value.String()); !found {
			return false
		}
	}
	return true
}

func (ev evidence) diagnosePrinting() Mistake {
	o := ev.smallest
	got, want := printedLines(o.Printed), printedLines(o.want.Text())
	switch {
	case len(got) == 0 && (o.Value.Type == "str" || o.Value.isList()):
		return Returns
	case len(got) == 0:
		return NoResult
	case len(got) > len(want) && !slices.ContainsFunc(want, func(line string) bool { return !slices.Contains(got, line) }):
		return ExtraLines
	case withoutSpaces(o.Printed) == withoutSpaces(o.want.Text()):
		return Spacing
	case ev.everyFailure(lacksHeaders):
		return missingHeaders
	}
	return ""
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// lacksHeaders reports whether the table was printed without its column numbers, its row numbers, or both.
func lacksHeaders(o *outcome) bool {
	lines := printedLines(o.want.Text())
	var values string
	for _, line := range lines[1:] {
		values += strings.Join(strings.Fields(line)[1:], "")
	}
	partial := []string{values, withoutSpaces(lines[0]) + values, withoutSpaces(strings.Join(lines[1:], ""))}
	return slices.Contains(partial, withoutSpaces(o.Printed))
}

// diagnoseCells looks for a wrong value that gives its cause away.
func (ev evidence) diagnoseCells() (mistake Mistake) {
	o, e := ev.smallest, ev.exercise
	for _, p := range o.wrong {
		if p.Y >= min(len(o.got), len(o.want.Grid)) || p.X >= min(len(o.got[p.Y]), len(o.want.Grid[p.Y])) {
			continue
		}
		got, want := o.got[p.Y][p.X], o.want.Grid[p.Y][p.X]
		switch text, isText := got.Any().(string); {
		case e == exercise.Load && text == want.String()+"\n" && ev.uses("split at a space"):
			return KeepsNewline
		case e == exercise.Load && isText && strings.TrimSpace(text) == want.String():
			mistake = LeftAsText
		case e == exercise.Compare && (got.Equal(want) || text == want.String()):
			return NotBooleans
		}
	}
	return mistake
}

// hasFreeValues is false where the numbers in the input decide what the code must do.
func (ev evidence) hasFreeValues() bool {
	return ev.exercise != exercise.Compare && ev.exercise != exercise.Growth
}

// tryWith tries the smallest failure with other values in the same places.
func (ev evidence) tryWith(replace func(index int, old gridops.Value) gridops.Value) *outcome {
	var changed exercise.Grid
	index := 0
	for _, row := range ev.smallest.input.Grids[0] {
		row = slices.Clone(row)
		for x := range row {
			row[x] = replace(index, row[x])
			index++
		}
		changed = append(changed, row)
	}
	return ev.try(ev.smallest.input.WithGrid(0, changed))
}

func (ev evidence) tryDistinctValues() *outcome {
	return ev.tryWith(func(index int, _ gridops.Value) gridops.Value { return gridops.Int(int64(index + 1)) })
}

// diagnoseValues is for a function that is right on the same shape with the values 1, 2, 3 and so on.
func (ev evidence) diagnoseValues() Mistake {
	if !ev.hasFreeValues() || !ev.tryDistinctValues().right {
		return ""
	}
	zero := gridops.Int(0)
	withoutZeros := ev.tryWith(func(_ int, old gridops.Value) gridops.Value {
		if old == zero {
			return gridops.Int(7)
		}
		return old
	})
	if withoutZeros.right && slices.Contains(gridops.Flatten(ev.smallest.got), gridops.Value{}) && ev.exercise == exercise.Reshape {
		return LosesZero
	}
	if withoutZeros.right {
		return treatsZeroApart
	}
	values := gridops.Flatten(ev.smallest.input.Grids[0])
	withRepeats := ev.tryWith(func(_ int, old gridops.Value) gridops.Value { return gridops.Int(int64(slices.Index(values, old) + 1)) })
	switch {
	case withRepeats.right:
		return Unknown
	case ev.uses("index"):
		return findsFirstEqual
	}
	return tripsOnRepeats
}

func (ev evidence) diagnoseShape() Mistake {
	o := ev.smallest
	switch {
	case ev.everyFailure(ev.isTransposed) || ev.dependsOnOrientation(func(other *outcome) bool { return !other.right }):
		return Swapped
	case sameShape(o.got, o.want.Grid):
		return ""
	case ev.everyFailure(pilesUp):
		return rowsPileUp
	case ev.everyFailure(ev.isCutOrExtended) && slices.ContainsFunc(ev.all, func(other *outcome) bool { return len(gridops.Flatten(other.got)) > 0 }):
		return WrongSize
	}
	return ""
}

func sameShape(a, b exercise.Grid) bool {
	return slices.EqualFunc(a, b, func(x, y []gridops.Value) bool { return len(x) == len(y) })
}

// dependsOnOrientation reports whether something happens on no square case, and
// on most of the wide ones or most of the tall ones.
func (ev evidence) dependsOnOrientation(happens func(*outcome) bool) bool {
	type tally struct{ cases, happened int }
	var square, wide, tall tally
	for _, o := range ev.all {
		rows, columns := o.input.Grids[0].Size()
		if ev.exercise == exercise.Reshape {
			rows, columns = o.want.Grid.Size()
		}
		t := &square
		if rows < columns {
			t = &wide
		} else if rows > columns {
			t = &tall
		}
		t.cases++
		if happens(o) {
			t.happened++
		}
	}
	return square.cases > 0 && square.happened == 0 && (2*wide.happened > wide.cases || 2*tall.happened > tall.cases)
}

func transpose(g exercise.Grid) exercise.Grid {
	rows, columns := g.Size()
	return exercise.Fill(columns, rows, func(r, c int) gridops.Value { return g[c][r] })
}

func equal(a, b exercise.Grid) bool { return len(differences(a, b)) == 0 }

func (ev evidence) isTransposed(o *outcome) bool {
	switch ev.exercise {
	case exercise.Flatten:
		return equal(o.got, exercise.Grid{gridops.Flatten(transpose(o.input.Grids[0]))})
	case exercise.Reshape:
		rows, columns := o.want.Grid.Size()
		byColumns, _, _ := gridops.Reshape(o.input.Grids[0][0], columns, rows)
		if equal(o.got, transpose(byColumns)) || equal(o.got, byColumns) {
			return true
		}
	}
	return equal(o.got, transpose(o.want.Grid))
}

// pilesUp reports whether each row also holds all the rows before it.
func pilesUp(o *outcome) bool {
	var piled exercise.Grid
	for y := range o.want.Grid {
		piled = append(piled, gridops.Flatten(o.want.Grid[:y+1]))
	}
	return o.want.Grid == nil || equal(o.got, piled)
}

// isCutOrExtended reports whether the result is right as far as it goes, from its top left.
func (ev evidence) isCutOrExtended(o *outcome) bool {
	agrees := true
	for _, p := range o.wrong {
		inBoth := p.Y < min(len(o.got), len(o.want.Grid)) && p.X < min(len(o.got[p.Y]), len(o.want.Grid[p.Y]))
		agrees = agrees && !inBoth
	}
	if agrees || ev.exercise != exercise.Flatten {
		return agrees
	}
	var withoutLastColumn []gridops.Value
	for _, row := range o.input.Grids[0] {
		withoutLastColumn = append(withoutLastColumn, row[:len(row)-1]...)
	}
	return equal(o.got, exercise.Grid{withoutLastColumn})
}
