package hint

import (
	"slices"
	"strings"

	"petrilab/gridops"
)

// ReturnedForm is for a result that is not a list of lists, each of its own.
func ReturnedForm(ev Evidence) string {
	c := ev.Smallest
	givesNone := c.Returned.IsNone()
	switch {
	case c.Want == nil:
		return Unknown
	case givesNone && ev.EveryFailure(printsResult):
		return Prints
	case givesNone && !slices.ContainsFunc(ev.All, func(other *Call) bool { return other.Got != nil }):
		return NoResult
	case givesNone:
		return Unknown
	case c.SharesRows && ev.uses("multiplied row"):
		return SharedRows
	case c.SharesRows:
		return ReusesRow
	case c.Got == nil && len(c.Returned.Items) > 0 && c.Returned.Items[0].Class == "ndarray":
		return HoldsArrays
	case c.Got == nil && (!c.Returned.IsList() || len(c.Returned.Items) > 0):
		return NotLists
	}
	return ""
}

// printsResult reports whether the values of the right result were printed, in order.
func printsResult(c *Call) bool {
	rest := c.Printed
	for _, value := range gridops.Flatten(c.Want) {
		var found bool
		if _, rest, found = strings.Cut(rest, value.String()); !found {
			return false
		}
	}
	return true
}

// JaggedFile is for a grid that is returned where the file's lines differ in length.
func JaggedFile(ev Evidence) string {
	switch {
	case ev.Smallest.Want != nil:
		return ""
	case ev.EveryFailure(func(other *Call) bool { return other.Want != nil || other.OddRow > 1 }):
		return JaggedEarly
	}
	return JaggedMissed
}

// UnconvertedText is for numbers that were read from a file and are still text.
func UnconvertedText(ev Evidence) (hint string) {
	for got, want := range ev.Smallest.wrongValues() {
		switch text, isText := got.Any().(string); {
		case text == want.String()+"\n" && ev.uses("split at a space"):
			return KeepsNewline
		case isText && strings.TrimSpace(text) == want.String():
			hint = LeftAsText
		}
	}
	return hint
}

// BooleanLookalikes is for 1 or 'True' in place of True.
func BooleanLookalikes(ev Evidence) string {
	for got, want := range ev.Smallest.wrongValues() {
		if got.Equal(want) || got == gridops.Text(want.String()) {
			return NotBooleans
		}
	}
	return ""
}
