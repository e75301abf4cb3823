package datatable

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/util/lists"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// A Match says what the columns of a table stand for.
type Match struct {
	Time  int      // the column
	Names []string // the model's name for each column, or "" for none; several with one name are replicates
	// DateOrder settles dates such as 3/4/2024, where the table itself does not.
	DateOrder DateOrder
	// Mark settles numbers such as 1,500, where the table itself does not.
	Mark Mark
	// Only has, for the column of a [Group], the value whose rows are taken, or [AllRows].
	Only map[int]string
	// FromFirst counts the time from that of the earliest row, as suits years. Dates always count from there.
	FromFirst bool
}

// Match guesses from the headings alone. It never goes by the order of the columns, as a wrong guess would give a wrong fit.
func (t Table) Match(s model.Scenario) Match {
	m := Match{Time: t.TimeColumn(), Names: t.NamesAmong(s.DataNames())}
	for column, heading := range t.Names {
		isMeant := func(name string) bool { return strings.EqualFold(s.Sentence(name), heading) }
		if i := slices.IndexFunc(s.DataNames(), isMeant); i >= 0 && m.Names[column] == "" && column != m.Time {
			m.Names[column] = s.DataNames()[i]
		}
	}
	if values := t.measuredColumns(m.Time); len(values) == 1 && len(s.DataNames()) == 1 && !otherMeasure.MatchString(t.Names[values[0]]) {
		m.Names[values[0]] = s.DataNames()[0]
	}
	m.FromFirst = t.hasYears(m.Time, s.Duration())
	return m
}

// ValueColumns lists those that have numbers, apart from the time's.
func (t Table) ValueColumns(timeColumn int) (columns []int) {
	for column := range t.Names {
		hasValue := false
		for row := 0; row < len(t.rows) && !hasValue; row++ {
			hasValue = !math.IsNaN(t.Number(row, column))
		}
		if hasValue && column != timeColumn {
			columns = append(columns, column)
		}
	}
	return columns
}

// hasYears reports whether every time could be a year of history, and none is within a run.
func (t Table) hasYears(column int, duration float64) bool {
	const earliest, latest = 1000, 2200
	for row := range t.Rows(column) {
		if year := t.Number(row, column); !(year > max(earliest, duration) && year < latest) {
			return false
		}
	}
	return true
}

// Column finds one by its heading, which may be typed without its unit.
func (t Table) Column(heading string) (int, error) {
	column := slices.Index(t.Names, heading)
	if column < 0 {
		column = slices.IndexFunc(t.Names, func(own string) bool {
			return strings.EqualFold(own, strings.TrimSpace(fmt.Sprintf("%.40s", heading))) || strings.EqualFold(withoutUnit(own), heading)
		})
	}
	if column < 0 {
		return 0, spelling.Unknown("column", heading, t.Names)
	}
	return column, nil
}

// With takes the names that the user gives to some columns, and "" for the others. A guess gives way to them.
func (m Match) With(s model.Scenario, given []string) (Match, error) {
	m.Names = slices.Clone(m.Names)
	for column, name := range given {
		switch {
		case name == "" && slices.Contains(given, m.Names[column]):
			m.Names[column] = ""
		case name == "":
		case column == m.Time:
			return m, fmt.Errorf("column %d has the time, so it cannot stand for %s", column+1, spelling.Quote(name))
		case !slices.Contains(s.DataNames(), name):
			return m, spelling.Unknown("species or derived name", name, s.DataNames())
		default:
			m.Names[column] = name
		}
	}
	return m, nil
}

var (
	// trimmings surround a species' name, as in n_A, count(A) or "A bacteria".
	trimmings = regexp.MustCompile(`(?i)^(n|num|number( of)?|count|pop|population|total|species|bacteria|#)[ _.(\[]*|[ _.]*(count|pop|population|total|bacteria|[)\]])$`)
	unit      = regexp.MustCompile(`\s*(\(.*\)|\[.*\]|[/,] ?\S.*)$`)
	replicate = regexp.MustCompile(`(?i)[ _.-]+\(?(rep(licate)?|run|trial)?[ _.]*(\d+)\)?$`)
	// otherMeasure is in a heading such as "Cells (SD)" or "Cells, log10", whose numbers are not those of the cells.
	otherMeasure = regexp.MustCompile(`(?i)\b(sd|se|sem|std|stdev|error|ci|log\d*|ln)\b`)
)

// usualLetters are those of the compartments of an epidemic.
var usualLetters = map[string]string{
	"susceptible": "S", "exposed": "E", "infected": "I", "infectious": "I", "infective": "I", "recovered": "R", "removed": "R",
}

// NamesAmong returns, for each column, the name that its heading has in it, or "".
// A heading that is closer to a name keeps it from those that are less close.
func (t Table) NamesAmong(names []string) []string {
	found, timeColumn := make([]string, len(t.Names)), t.TimeColumn()
	for _, means := range []func(heading, name string) bool{
		func(heading, name string) bool { return heading == name },
		strings.EqualFold,
		func(heading, name string) bool {
			return strings.EqualFold(trimmings.ReplaceAllString(heading, ""), name)
		},
		func(heading, name string) bool {
			return isWordFor(withoutUnit(heading), name) && !otherMeasure.MatchString(heading)
		},
	} {
		for _, name := range lists.Filter(names, func(name string) bool { return !slices.Contains(found, name) }) {
			if column := t.freeColumn(found, timeColumn, func(heading string) bool { return means(heading, name) }); column >= 0 {
				found[column] = name
			}
		}
	}
	for _, name := range names {
		for _, column := range t.replicatesOf(name) {
			if found[column] == "" && column != timeColumn {
				found[column] = name
			}
		}
	}
	return found
}

// replicatesOf returns columns such as "OD 1" and "OD 2". Those of "OD 25" and "OD 37" are more likely to be treatments.
func (t Table) replicatesOf(name string) (columns []int) {
	highest := 0
	for column, heading := range t.Names {
		stem := withoutUnit(heading)
		if parts := replicate.FindStringSubmatch(stem); parts != nil && isWordFor(strings.TrimSuffix(stem, parts[0]), name) && !otherMeasure.MatchString(heading) {
			number, _ := strconv.Atoi(parts[len(parts)-1]) // they are digits
			columns, highest = append(columns, column), max(highest, number)
		}
	}
	if len(columns) > 1 && highest > len(t.Names) {
		return nil
	}
	return columns
}

func (t Table) freeColumn(found []string, timeColumn int, matches func(heading string) bool) int {
	for column, heading := range t.Names {
		if found[column] == "" && column != timeColumn && matches(heading) {
			return column
		}
	}
	return -1
}

func withoutUnit(heading string) string { return unit.ReplaceAllString(heading, "") }

// isWordFor allows either to be a plural.
func isWordFor(word, name string) bool {
	word, lower := strings.ToLower(word), strings.ToLower(name)
	isPlural := func(many, one string) bool { return len(one) > 2 && (many == one+"s" || many == one+"es") }
	return word == lower || isPlural(word, lower) || isPlural(lower, word) || usualLetters[strings.TrimSuffix(word, "s")] == name ||
		usualLetters[word] == name
}
