// Package modelfile reads and writes the text of scenario files. It knows their
// shape, and on which line each thing is. Package sim knows what they mean.
package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// NewestFormat is the latest version of the file format. Each can say all that the one before can.
const NewestFormat = 2

// Setting is a key and its value, as text.
type Setting struct {
	Key   string
	Value string
	// IsParameter means that it is under [parameters], and not at the top of the file.
	IsParameter bool
	Comment     string // written after a parameter
}

// Species is one species, as text.
type Species struct {
	Name, Colour, Count, Food, Region string
	Rules                             []Rule
}

// Rule is one rule, as text.
type Rule struct {
	Kind   *rulekind.Kind
	Values rulekind.Values
	Then   []Rule
}

// Place is where something is in a model.
type Place struct {
	Species, Rule, Step int // from 1, or 0 if it is in none; a rule of no species is the dish's
	Substance           int // from 1, or 0
	Key                 string
	MapLine             int // of the map's text, from 1, or 0
}

// Problem is something wrong with the shape of a file's species or dish.
type Problem struct {
	Place
	SpeciesName string
	Err         error
}

func problemWith(key string, err error) *Problem { return &Problem{Place: Place{Key: key}, Err: err} }

// Settings lists everything in the file but its format, its species, substances and dish, in order.
func (f File) Settings() []Setting {
	var settings []Setting
	parameters, _ := f.values["parameters"].(map[string]any)
	for _, key := range f.keys {
		switch {
		case key[0] == "format" || key[0] == "species" || key[0] == "substances" || key[0] == "dish":
		case key[0] != "parameters" || parameters == nil:
			settings = append(settings, Setting{Key: key[0], Value: valueText(f.values[key[0]])})
		case len(key) > 1:
			settings = append(settings, Setting{Key: key[1], Value: valueText(parameters[key[1]]), IsParameter: true})
		}
	}
	return settings
}

func (f File) checkFormat() error {
	format, ok := f.values["format"]
	if text := valueText(format); ok && text != "1" && text != fmt.Sprint(NewestFormat) {
		return fmt.Errorf("the file has format %s, and this version of Petrilab reads only formats 1 and %d", spelling.Quote(text), NewestFormat)
	}
	if isCollection(f.values["notes"]) {
		return fmt.Errorf("line %d: notes takes one text, not a list or table", f.Line(Place{Key: "notes"}))
	}
	return nil
}

// HasSpecies reports whether the file has species of its own.
func (f File) HasSpecies() bool {
	_, ok := f.values["species"]
	return ok
}

// Species checks only the shape of the file's species, and not their sense.
func (f File) Species() ([]Species, *Problem) {
	tables, ok := tablesOf(f.values["species"])
	if !ok {
		return nil, problemWith("species", errors.New("each species needs a heading with two pairs of brackets, [[species]]"))
	}
	var all []Species
	for i, table := range tables {
		s, problem := readSpecies(table)
		if problem != nil {
			problem.Species = i + 1
			problem.SpeciesName = s.Name
			return nil, problem
		}
		all = append(all, s)
	}
	return all, nil
}

func readSpecies(table map[string]any) (Species, *Problem) {
	s := Species{
		Name:   valueText(table["name"]),
		Colour: cmp.Or(valueText(table["colour"]), valueText(table["color"])),
		Count:  valueText(table["count"]),
		Food:   valueText(table["food"]),
		Region: valueText(table["region"]),
	}
	if problem := checkKeys(table, []string{"name", "colour", "count", "food", "region", "rules", "color"}, []string{"rules"}); problem != nil {
		return s, problem
	}
	var problem *Problem
	s.Rules, problem = readRules(table["rules"], false)
	return s, problem
}

// Dish checks only the shape of the rules of the dish.
func (f File) Dish() ([]Rule, *Problem) {
	table, ok := f.values["dish"].(map[string]any)
	if !ok && f.values["dish"] != nil {
		return nil, problemWith("dish", errors.New("dish must be a heading with one pair of brackets, [dish]"))
	}
	if problem := checkKeys(table, []string{"rules", "rows", "columns", "shape", "edges", "map", "overlaps", "step"}, []string{"rules", "map"}); problem != nil {
		problem.Err = fmt.Errorf("under [dish]: %w", problem.Err)
		problem.Key = "dish." + problem.Key
		return nil, problem
	}
	rules, problem := readRules(table["rules"], true)
	if problem != nil && problem.Rule == 0 {
		problem.Key = "dish." + problem.Key
	}
	return rules, problem
}

func tablesOf(value any) (tables []map[string]any, ok bool) {
	list, isList := value.([]any)
	if !isList {
		tables, ok = value.([]map[string]any)
		return tables, ok || value == nil
	}
	for _, item := range list {
		table, ok := item.(map[string]any)
		if !ok {
			return nil, false
		}
		tables = append(tables, table)
	}
	return tables, true
}

// checkKeys also refuses a list or table where one value belongs.
func checkKeys(table map[string]any, known, lists []string) *Problem {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if !slices.Contains(known, key) {
			return problemWith(key, unknown("key", key, known))
		}
		if isCollection(table[key]) && !slices.Contains(lists, key) {
			return problemWith(key, fmt.Errorf("%s takes one value, not a list or table", key))
		}
	}
	return nil
}

func isCollection(value any) bool {
	switch value.(type) {
	case []any, map[string]any, []map[string]any:
		return true
	}
	return false
}

func valueText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}
