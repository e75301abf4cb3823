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
	"strings"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// Format is the version of the file format.
const Format = 1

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
	Name, Colour, Count, Food string
	Rules                     []Rule
}

// Rule is one rule, as text.
type Rule struct {
	Kind   *rulekind.Kind
	Values rulekind.Values
}

// Problem is something wrong with the shape of a file's species.
type Problem struct {
	Species, Rule int // from 1, or 0 if it is in none
	SpeciesName   string
	Key           string
	Err           error
}

// Settings lists everything in the file but its format and its species, in order.
func (f File) Settings() []Setting {
	var settings []Setting
	parameters, _ := f.values["parameters"].(map[string]any)
	for _, key := range f.keys {
		switch {
		case key[0] == "format" || key[0] == "species":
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
	if ok && valueText(format) != fmt.Sprint(Format) {
		return fmt.Errorf("the file has format %s, and this version of Petrilab reads only format %d", spelling.Quote(valueText(format)), Format)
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
		return nil, &Problem{Key: "species", Err: errors.New("each species needs a heading with two pairs of brackets, [[species]]")}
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
	}
	if problem := checkKeys(table, []string{"name", "colour", "count", "food", "rules", "color"}, []string{"rules"}); problem != nil {
		return s, problem
	}
	rules, ok := tablesOf(table["rules"])
	if !ok {
		return s, &Problem{Key: "rules", Err: errors.New(`rules is a list, such as [{ do = "die", every = 1 }]`)}
	}
	for i, table := range rules {
		rule, problem := readRule(table)
		if problem != nil {
			problem.Rule = i + 1
			return s, problem
		}
		s.Rules = append(s.Rules, rule)
	}
	return s, nil
}

func readRule(table map[string]any) (Rule, *Problem) {
	known := []string{"do"}
	var lists []string
	for _, key := range rulekind.Keys {
		known = append(known, key.Name)
		if key.Type == rulekind.SpeciesList {
			lists = append(lists, key.Name)
		}
	}
	if problem := checkKeys(table, known, lists); problem != nil {
		return Rule{}, problem
	}
	rule, err := ruleOf(table)
	if err != nil {
		return Rule{}, &Problem{Key: "do", Err: err} // every rule has a do, so its line can be found
	}
	return rule, nil
}

func ruleOf(table map[string]any) (Rule, error) {
	if table["do"] == nil {
		return Rule{}, fmt.Errorf("a rule needs do, one of %s", strings.Join(rulekind.RuleNames(), ", "))
	}
	index, err := choose(table, "do", "", rulekind.RuleNames())
	if err != nil {
		return Rule{}, err
	}
	rule := Rule{Kind: rulekind.Rules[index], Values: rulekind.Values{}}
	for _, key := range rulekind.Keys {
		if err := readValue(table, key, rule.Values); err != nil {
			return Rule{}, err
		}
	}
	if why := rule.Kind.NeedsPlace; why != "" && table[rulekind.Where.Name] == nil {
		return Rule{}, fmt.Errorf(`%s needs where, such as where = "four", or %s`, rule.Kind.Name, why)
	}
	return rule, nil
}

func readValue(table map[string]any, key *rulekind.Key, values rulekind.Values) error {
	switch value := table[key.Name]; key.Type {
	case rulekind.Place:
		index, err := choose(table, key.Name, rulekind.PlaceNames[engine.Here], rulekind.PlaceNames)
		values.SetPlace(engine.Place(index))
		return err
	case rulekind.Switch:
		index, err := choose(table, key.Name, "false", []string{"false", "true"})
		values.SetSwitch(key, index == 1)
		return err
	case rulekind.SpeciesList:
		list, isList := value.([]any)
		if !isList && value != nil {
			list = []any{value}
		}
		for _, name := range list {
			values[key.Name] = append(values[key.Name], valueText(name))
		}
	default:
		values.SetText(key, valueText(value))
	}
	return nil
}

// choose returns the index of a key's word, in any letter case, or of the standard one if it has none.
func choose(table map[string]any, key, standard string, choices []string) (int, error) {
	word := cmp.Or(strings.ToLower(strings.TrimSpace(valueText(table[key]))), standard)
	if i := slices.Index(choices, word); i >= 0 {
		return i, nil
	}
	return 0, spelling.Unknown("value of "+key, word, choices)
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
			return &Problem{Key: key, Err: spelling.Unknown("key", key, known)}
		}
		if isCollection(table[key]) && !slices.Contains(lists, key) {
			return &Problem{Key: key, Err: fmt.Errorf("%s takes one value, not a list or table", key)}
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
