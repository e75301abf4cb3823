package hint

import (
	"slices"

	"petrilab/gridops"
)

func isOutOfRange(c *Call) bool {
	return c.Raised == "IndexError" && c.says("out of range", "out of bounds")
}

func indexError(ev Evidence) string {
	if isOutOfRange(ev.Smallest) {
		return OutOfBounds
	}
	return ""
}

// SwappedIndices is for an index that is out of range only where the grid is not square.
func SwappedIndices(ev Evidence) string {
	if isOutOfRange(ev.Smallest) && ev.dependsOnOrientation(func(c *Call) bool { return c.Raised == "IndexError" }) {
		return Swapped
	}
	return ""
}

// Orientation is for rows and columns that are mixed up. isTransposed recognises what that gives.
func Orientation(isTransposed func(*Call) bool) Diagnosis {
	return func(ev Evidence) string {
		if ev.EveryFailure(isTransposed) || ev.dependsOnOrientation(func(c *Call) bool { return !c.Right }) {
			return Swapped
		}
		return ""
	}
}

// dependsOnOrientation reports whether something happens on no square case, and
// on most of the wide ones or most of the tall ones.
func (ev Evidence) dependsOnOrientation(happens func(*Call) bool) bool {
	type tally struct{ cases, happened int }
	var square, wide, tall tally
	for _, c := range ev.All {
		t := &square
		if c.Rows < c.Columns {
			t = &wide
		} else if c.Rows > c.Columns {
			t = &tall
		}
		t.cases++
		if happens(c) {
			t.happened++
		}
	}
	return square.cases > 0 && square.happened == 0 && (2*wide.happened > wide.cases || 2*tall.happened > tall.cases)
}

// Size is for a result of another shape. isCut recognises one whose loop went the wrong distance.
func Size(isCut func(*Call) bool) Diagnosis {
	return func(ev Evidence) string {
		hasValues := func(c *Call) bool { return len(gridops.Flatten(c.Got)) > 0 }
		switch {
		case SameShape(ev.Smallest.Got, ev.Smallest.Want):
			return ""
		case ev.EveryFailure(pilesUp):
			return RowsPileUp
		case ev.EveryFailure(isCut) && slices.ContainsFunc(ev.All, hasValues):
			return WrongSize
		}
		return ""
	}
}

// IsTransposed reports whether the result is the right one with its rows as columns.
func IsTransposed(c *Call) bool { return Equal(c.Got, Transpose(c.Want)) }

// IsCutOrExtended reports whether the result is right as far as it goes, from its top left.
func IsCutOrExtended(c *Call) bool { return !slices.ContainsFunc(c.Wrong, c.isInBoth) }

// pilesUp reports whether each row also holds all the rows before it.
func pilesUp(c *Call) bool {
	var piled Grid
	for y := range c.Want {
		piled = append(piled, gridops.Flatten(c.Want[:y+1]))
	}
	return c.Want == nil || Equal(c.Got, piled)
}
