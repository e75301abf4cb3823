// Package datum is plain Python data of any shape: the arguments and answers of a teacher's exercises.
package datum

import (
	"math"
	"slices"
	"strings"

	"petrilab/gridops"
)

// Form is the type of a container.
type Form uint8

// The forms.
const (
	Scalar Form = iota
	List
	Tuple
	Set
	Dict // each of its items is a tuple of a key and a value
	// An Object is what a learner's code gave that is no plain data, or is too large. Its Value is a text that describes it.
	Object
)

// Datum is a value, or a container of more data. The zero Datum is None.
type Datum struct {
	Form  Form
	Value gridops.Value
	Items []Datum
	Class string // of an Object, as Python names it
}

var brackets = [...]string{List: "[]", Tuple: "()", Set: "{}", Dict: "{}"}

// String is Python's repr.
func (d Datum) String() string {
	if x, isFloat := d.Value.Any().(float64); isFloat && math.IsInf(x, 0) {
		return map[bool]string{true: "inf", false: "-inf"}[x > 0]
	}
	if d.Form == Scalar {
		return d.Value.Literal()
	}
	if d.Form == Object {
		return d.Value.String()
	}
	if d.Form == Set && len(d.Items) == 0 {
		return "set()"
	}
	items := make([]string, len(d.Items))
	for i, item := range d.Items {
		if d.Form == Dict {
			items[i] = item.Items[0].String() + ": " + item.Items[1].String()
		} else {
			items[i] = item.String()
		}
	}
	inside := strings.Join(items, ", ")
	if d.Form == Tuple && len(items) == 1 {
		inside += ","
	}
	return brackets[d.Form][:1] + inside + brackets[d.Form][1:]
}

// Source is Python that gives the datum. It differs from its repr only for infinity, which has no name.
func (d Datum) Source() string {
	if x, isFloat := d.Value.Any().(float64); isFloat && math.IsInf(x, 0) {
		return "float('" + d.String() + "')"
	}
	return d.String()
}

// IsNone reports whether it is None.
func (d Datum) IsNone() bool { return d.Form == Scalar && d.Value == gridops.Value{} }

// IsList reports whether it is a list.
func (d Datum) IsList() bool { return d.Form == List }

// IsRow reports whether it is a list that holds no containers.
func (d Datum) IsRow() bool {
	return d.IsList() && !slices.ContainsFunc(d.Items, func(item Datum) bool { return item.Form != Scalar })
}

// IsGrid reports whether it is a list of such lists.
func (d Datum) IsGrid() bool {
	return d.IsList() && !slices.ContainsFunc(d.Items, func(item Datum) bool { return !item.IsRow() })
}

// Kind names the type of plain data in words, as "a tuple".
func (d Datum) Kind() string {
	if d.Form != Scalar {
		return [...]string{List: "a list", Tuple: "a tuple", Set: "a set", Dict: "a dictionary"}[d.Form]
	}
	switch d.Value.Any().(type) {
	case nil:
		return "None"
	case bool:
		return "True or False"
	case string:
		return "a string"
	}
	return "a number"
}

// Same reports whether an answer has the right value and type. The order of a set or a dictionary does not matter.
func Same(got, want Datum) bool {
	switch {
	case got.Form != want.Form || len(got.Items) != len(want.Items):
		return false
	case want.Form == Scalar:
		return SameValue(got.Value, want.Value)
	case want.Form == List || want.Form == Tuple:
		return slices.EqualFunc(got.Items, want.Items, Same)
	}
	return !slices.ContainsFunc(want.Items, func(wanted Datum) bool {
		return !slices.ContainsFunc(got.Items, func(item Datum) bool { return Same(item, wanted) })
	})
}

// SameValue takes 1.0 for 1, but not True or '1'. Where a float is wanted it allows for rounding, which depends on the order of a sum.
func SameValue(got, want gridops.Value) bool {
	const tolerance = 1e-9
	if got.Equal(want) {
		return got.IsNumber() == want.IsNumber()
	}
	wanted, isFloat := want.Any().(float64)
	number, isNumber := got.Any().(float64)
	if whole, isWhole := got.Any().(int64); isWhole {
		number, isNumber = float64(whole), true
	}
	return isFloat && isNumber && !math.IsInf(wanted, 0) && math.Abs(number-wanted) <= tolerance*max(math.Abs(wanted), 1e-3)
}

// Cell returns its value in a grid. A container is there as a text that no answer has.
func (d Datum) Cell() gridops.Value {
	if d.Form != Scalar {
		return gridops.Text("<container>")
	}
	return d.Value
}

// Grid returns nil unless it is a list of lists.
func (d Datum) Grid() gridops.Grid[gridops.Value] {
	var rows gridops.Grid[Datum]
	for _, row := range d.Items {
		if !d.IsList() || !row.IsList() {
			return nil
		}
		rows = append(rows, row.Items)
	}
	return Map(rows, func(_, _ int, item Datum) gridops.Value { return item.Cell() })
}

// Picture returns a cell for each character, or nil unless it is a list of strings of one length.
func (d Datum) Picture() (g gridops.Grid[gridops.Value]) {
	for _, item := range d.Items {
		line, _ := item.Value.Any().(string)
		var row []gridops.Value
		for _, character := range line {
			row = append(row, gridops.Text(string(character)))
		}
		if g = append(g, row); !d.IsList() || item.Form != Scalar || row == nil || len(row) != len(g[0]) {
			return nil
		}
	}
	return g
}

// Size counts the values in it.
func (d Datum) Size() (count int) {
	if d.Form == Scalar {
		return 1
	}
	for _, item := range d.Items {
		count += item.Size()
	}
	return count
}

// Map returns a grid of the same shape, whose values are made from those of another.
func Map[From, To any](g gridops.Grid[From], value func(row, column int, old From) To) gridops.Grid[To] {
	var mapped gridops.Grid[To]
	for r, row := range g {
		mapped = append(mapped, make([]To, len(row)))
		for c, old := range row {
			mapped[r][c] = value(r, c, old)
		}
	}
	return mapped
}
