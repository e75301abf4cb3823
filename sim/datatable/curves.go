package datatable

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/util/lists"
	"petrilab/sim/model"
)

const curvesNotes = "Logistic growth, with first guesses taken from the table: r is the rate of growth, and K is the level at which growth stops. " +
	"For another kind of model, press Reactions."

// Outline is for a table that has no model yet. It returns a flask with a species for each column of measurements, and a guess at which are wanted.
func (t Table) Outline() (model.Scenario, Match, error) {
	const mostGuessed = 3
	match := Match{Time: t.TimeColumn(), Names: make([]string, len(t.Names))}
	match.FromFirst = t.hasYears(match.Time, 0)
	columns := t.measuredColumns(match.Time)
	isGuessed := len(columns) > 0 && len(columns) <= mostGuessed
	if len(columns) == 0 {
		columns = t.ValueColumns(match.Time)
	}
	if len(columns) == 0 {
		return model.Scenario{}, match, errors.New("the table needs a column of times, and another of counts")
	}
	m := model.Model{Flask: &model.Flask{}}
	headings := lists.Map(columns, func(column int) string { return t.Names[column] })
	for i, name := range speciesNames(headings) {
		m.Species = append(m.Species, model.SpeciesRules{Name: name, Count: "0"})
		if isGuessed && !otherMeasure.MatchString(headings[i]) {
			match.Names[columns[i]] = name
		}
	}
	s, err := model.Scenario{}.WithModel(m)
	return s, match, err
}

// Curves is [Table.Data] for an outline. The flask that it returns has logistic growth for each name that is matched, and is ready to be fitted.
func (t Table) Curves(outline model.Scenario, match Match, source string) (_ model.Scenario, remarks []string, err error) {
	s, remarks, err := t.Data(outline, match, source)
	if err != nil {
		return s, nil, err
	}
	data := s.Data()
	end := slices.Max(data.Times)
	if end <= 0 {
		return s, nil, errors.New("a curve needs counts at some times after 0")
	}
	m := model.Model{Flask: &model.Flask{}, Parameters: []model.Setting{{Name: "TS", Value: model.FormatValue(end)}}}
	m.Labels.Time = unitIn(t.Names[match.Time]).plural
	for i, column := range data.Columns {
		if err = addCurve(&m, column, suffixOf(data.Names(), i), end); err != nil {
			return s, nil, err
		}
	}
	grown, err := model.Scenario{}.WithModel(m)
	if err != nil {
		return s, nil, err
	}
	s, err = grown.WithDataOf(s).WithName("Logistic growth of " + strings.Join(data.Names(), " and ")).WithNotes(curvesNotes)
	return s, remarks, err
}

// suffixOf tells the parameters of one curve from those of the others: by its name, or by its number if names are too long for that.
func suffixOf(names []string, i int) string {
	const longestParameter = 24
	isTooLong := func(name string) bool { return utf8.RuneCountInString("start_"+name) > longestParameter }
	switch {
	case len(names) == 1:
		return ""
	case slices.ContainsFunc(names, isTooLong):
		return fmt.Sprint("_", i+1)
	}
	return "_" + names[i]
}

// addCurve guesses that a column goes from its first value above 0 to its last, in half of the time.
func addCurve(m *model.Model, column model.DataColumn, suffix string, end float64) error {
	values := lists.Filter(column.Values, func(value float64) bool { return value > 0 })
	if len(values) == 0 {
		return fmt.Errorf("%s is never above 0, so it has no curve of growth", column.Name)
	}
	add := func(symbol, meaning string, guess float64) string {
		const reach = 100 // how many times too small or too large a guess may be
		symbol += suffix
		guess, _ = strconv.ParseFloat(strconv.FormatFloat(guess, 'g', 2, 64), 64) // it is a number
		m.Parameters = append(m.Parameters, model.Setting{Name: symbol, Value: model.FormatValue(guess)})
		m.Labels.Sentences = append(m.Labels.Sentences, model.Setting{Name: symbol, Value: meaning})
		m.Ranges = append(m.Ranges, model.Range{Name: symbol, Low: guess / reach, High: guess * reach})
		return symbol
	}
	first, last := values[0], values[len(values)-1]
	r := add("r", "Rate of growth", 2*(1+math.Abs(math.Log(last/first)))/end)
	k := add("K", "Level at which growth stops", last)
	m.Species = append(m.Species, model.SpeciesRules{Name: column.Name, Count: add("start", "Count at time 0", first)})
	m.Flask.Reactions = append(m.Flask.Reactions,
		fmt.Sprintf("%[1]s -> 2 %[1]s; %[2]s * %[1]s", column.Name, r),
		fmt.Sprintf("%[1]s -> ; %[2]s * %[1]s^2 / %[3]s", column.Name, r, k))
	return nil
}
