package userfile

import (
	"fmt"
	"slices"
	"strings"
)

// SpreadsheetText keeps a spreadsheet from running a CSV field as a formula.
func SpreadsheetText(field string) string {
	if trimmed := strings.TrimLeft(field, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + field
	}
	return field
}

// Header returns a CSV header with users' names before and after our fixed
// ones. Many readers keep only one of two columns that share a name, so a
// name that is taken gets the ending _2.
func Header(before, fixed, after []string) []string {
	names, taken := slices.Concat(before, after), slices.Clone(fixed)
	for i, name := range names {
		names[i] = SpreadsheetText(name)
	}
	for i, name := range names {
		for n := 2; slices.Contains(taken, names[i]) || names[i] != name && slices.Contains(names[i+1:], names[i]); n++ {
			names[i] = fmt.Sprintf("%s_%d", name, n)
		}
		taken = append(taken, names[i])
	}
	return slices.Insert(names, len(before), fixed...)
}
