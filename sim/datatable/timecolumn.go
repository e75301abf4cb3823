package datatable

import (
	"regexp"
	"slices"
)

var (
	timeName = regexp.MustCompile(`(?i)^#?\s*(t|time|tempo|tiempo|temps|zeit|clock|now|tick|step|round|sim_?time|current_?time)\b`)
	unitName = regexp.MustCompile(`(?i)^#?\s*(date|datum|fecha|(second|minute|hour|day|week|month|year)s?)\b`)
	// elapsedName is a heading such as "hours", "time_h" or "Days since infection". It is not "Hours of sun", nor "T", which may be a temperature.
	elapsedName = regexp.MustCompile(`(?i)^((elapsed|incubation)[ _.]*)?` +
		`(elapsed|(?-i:t)|time|tempo|tiempo|temps|zeit|hrs?|mins|(second|minute|hour|day|week)s?)` +
		`([ _.]+(s|min|h|hrs?|d|(second|minute|hour|day)s|(in|elapsed|since|after|post|from)([ _.].*)?))?$`)
)

// TimeColumn guesses which has the time. Dates yield to a column such as "hours", which counts from the start of the experiment.
func (t Table) TimeColumn() int {
	first := t.firstTimeColumn()
	if t.HasPlainTimes(first) {
		return first
	}
	for column := range t.Names {
		if t.namesElapsedTime(column) && t.countsFromStart(column, first) {
			return column
		}
	}
	return first
}

// firstTimeColumn returns the first with numbers. If that one does not say that it is time, it yields to one that does, as row numbers must.
func (t Table) firstTimeColumn() int {
	first := 0
	for first < len(t.Names)-1 && !t.HasNumbers(first) {
		first++
	}
	if !t.HasNumbers(first) || !t.HasNumbers(0) && hasDigit(t.rows[0][0]) && unitName.MatchString(t.Names[0]) {
		first = 0 // whose cells are such as "Day 3"
	}
	if unitName.MatchString(t.Names[first]) {
		return first
	}
	for _, name := range []*regexp.Regexp{timeName, unitName, elapsedName} {
		if named := slices.IndexFunc(t.Names, name.MatchString); named >= 0 {
			return named
		}
	}
	return first
}

func (t Table) namesElapsedTime(column int) bool {
	return elapsedName.MatchString(withoutUnit(t.Names[column]))
}

// countsFromStart tells the time since the start from a part of the date, such as the hour of the day or the week of the year.
func (t Table) countsFromStart(column, dateColumn int) bool {
	times, _, err := t.plainTimes(Match{Time: column}, timeUnit{})
	if err != nil || !t.HasPlainTimes(column) {
		return false
	}
	dates, startsAgain := map[string]bool{}, false
	for row, time := range times {
		date := t.Text(row, dateColumn)
		startsAgain = startsAgain || row > 0 && time < times[row-1] && !dates[date]
		dates[date] = true
	}
	slices.Sort(times)
	switch earliest := times[0]; {
	case len(slices.Compact(times)) < len(dates): // the dates say more
		return false
	case unitIn(t.Names[column]).seconds >= days.seconds && earliest > 1:
		return false
	default:
		return earliest == 0 || !startsAgain
	}
}
