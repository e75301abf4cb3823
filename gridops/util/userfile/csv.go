package userfile

import (
	"strings"
)

// SpreadsheetText keeps a spreadsheet from running a CSV field as a formula.
func SpreadsheetText(field string) string {
	if trimmed := strings.TrimLeft(field, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + field
	}
	return field
}
