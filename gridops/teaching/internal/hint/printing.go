package hint

import (
	"slices"
	"strings"
)

// PrintedForm is for a table that is not printed, or is printed with other lines or spaces.
func PrintedForm(ev Evidence) string {
	c := ev.Smallest
	got, want := PrintedLines(c.Printed), PrintedLines(c.WantText)
	switch _, isText := c.Returned.Value.Any().(string); {
	case len(got) == 0 && (isText && c.Returned.Class == "" || c.Returned.IsList()):
		return Returns
	case len(got) == 0:
		return NoResult
	case len(got) > len(want) && !slices.ContainsFunc(want, func(line string) bool { return !slices.Contains(got, line) }):
		return ExtraLines
	case withoutSpaces(c.Printed) == withoutSpaces(c.WantText):
		return Spacing
	case ev.EveryFailure(lacksHeaders):
		return MissingHeaders
	}
	return ""
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// lacksHeaders reports whether the table was printed without its column numbers, its row numbers, or both.
func lacksHeaders(c *Call) bool {
	lines := PrintedLines(c.WantText)
	var values string
	for _, line := range lines[1:] {
		values += strings.Join(strings.Fields(line)[1:], "")
	}
	partial := []string{values, withoutSpaces(lines[0]) + values, withoutSpaces(strings.Join(lines[1:], ""))}
	return slices.Contains(partial, withoutSpaces(c.Printed))
}

// PrintedLines ignores spaces at the ends of lines, and blank lines at the end.
func PrintedLines(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(text, " \r\n")) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}
