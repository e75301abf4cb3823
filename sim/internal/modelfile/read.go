// Package modelfile reads and writes the text of model files. It knows their
// shape, and on which line each thing is. Package model knows what they mean.
package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// newestFormat is the latest version of the file format. Each can say all that the one before can.
const newestFormat = 2

// setting is a key and its value, as text.
type setting struct {
	Key   string
	Value string
	// IsParameter means that it is under [parameters], and not at the top of the file.
	IsParameter bool
}

func problemWith(key string, err error) *model.Error { return &model.Error{Key: key, Err: err} }

// settings lists everything in the file but its format, its species, substances and dish, in order.
func (f File) settings() []setting {
	var settings []setting
	parameters, _ := f.values["parameters"].(map[string]any)
	for _, key := range f.keys {
		switch {
		case key[0] == "format" || key[0] == "species" || key[0] == "substances" || key[0] == "dish":
		case key[0] != "parameters" || parameters == nil:
			settings = append(settings, setting{Key: key[0], Value: valueText(f.values[key[0]])})
		case len(key) > 1:
			settings = append(settings, setting{Key: key[1], Value: valueText(parameters[key[1]]), IsParameter: true})
		}
	}
	return settings
}

func (f File) checkFormat() error {
	format, ok := f.values["format"]
	if text := valueText(format); ok && text != "1" && text != fmt.Sprint(newestFormat) {
		return fmt.Errorf("the file has format %s, and this version of Petrilab reads only formats 1 and %d", spelling.Quote(text), newestFormat)
	}
	if isCollection(f.values["notes"]) {
		return onLine(f.line(model.Error{Key: "notes"}), errors.New("notes takes one text, not a list or table"))
	}
	return nil
}

// hasSpecies reports whether the file has species of its own.
func (f File) hasSpecies() bool {
	_, ok := f.values["species"]
	return ok
}

// species checks only the shape of the file's species, and not their sense.
func (f File) species() ([]model.SpeciesRules, *model.Error) {
	tables, ok := tablesOf(f.values["species"])
	if !ok {
		return nil, problemWith("species", errors.New("each species needs a heading with two pairs of brackets, [[species]]"))
	}
	var all []model.SpeciesRules
	for i, table := range tables {
		s, problem := readSpecies(table)
		if problem != nil {
			problem.Species = i + 1
			problem.Name = s.Name
			return nil, problem
		}
		all = append(all, s)
	}
	return all, nil
}

func readSpecies(table map[string]any) (model.SpeciesRules, *model.Error) {
	s := model.SpeciesRules{
		Name:   valueText(table["name"]),
		Colour: cmp.Or(valueText(table["colour"]), valueText(table["color"])),
		Count:  valueText(table["count"]),
		Food:   valueText(table["food"]),
		Region: valueText(table["region"]),
	}
	if problem := checkKeys(table, []string{"name", "colour", "count", "food", "region", "rules", "color"}, []string{"rules"}); problem != nil {
		return s, problem
	}
	var problem *model.Error
	s.Rules, problem = readRules(table["rules"], false)
	return s, problem
}

// dish checks only the shape of the rules of the dish.
func (f File) dish() ([]rulekind.Rule, *model.Error) {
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
func checkKeys(table map[string]any, known, lists []string) *model.Error {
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
