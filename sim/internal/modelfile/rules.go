package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

func readRules(value any, ofDish bool) ([]rulekind.Rule, *model.Error) {
	tables, ok := tablesOf(value)
	if !ok && ofDish {
		return nil, problemWith("rules", errors.New(`rules is a list, such as [{ do = "stop", at = 10 }]`))
	}
	if !ok {
		return nil, problemWith("rules", errors.New(`rules is a list, such as [{ do = "die", every = 1 }]`))
	}
	var rules []rulekind.Rule
	for i, table := range tables {
		rule, problem := readRule(table, ofDish, false)
		if problem != nil {
			problem.Rule = i + 1
			return nil, problem
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

func readRule(table map[string]any, ofDish, isStep bool) (rulekind.Rule, *model.Error) {
	kind, err := kindOf(table, ofDish)
	if problem := checkRuleKeys(table, kind, isStep); problem != nil {
		return rulekind.Rule{}, problem
	}
	if err != nil {
		return rulekind.Rule{}, problemWith("do", err)
	}
	rule := rulekind.Rule{Do: kind.Verb}
	for _, key := range rulekind.Keys {
		if err := readValue(table, key, &rule); err != nil {
			return rulekind.Rule{}, problemWith(key.Name, err)
		}
	}
	if why := kind.NeedsPlace; why != "" && table[rulekind.Where.Name] == nil {
		return rulekind.Rule{}, problemWith("do", fmt.Errorf(`%s needs where, such as where = "four", or %s`, kind.Name, why))
	}
	var problem *model.Error
	rule.Then, problem = readSteps(table[rulekind.Then], ofDish)
	return rule, problem
}

func readSteps(value any, ofDish bool) ([]rulekind.Rule, *model.Error) {
	if table, isOne := value.(map[string]any); isOne {
		value = []any{table}
	}
	tables, ok := tablesOf(value)
	if !ok {
		return nil, problemWith(rulekind.Then, errors.New(`then is a list of actions, such as [{ do = "die" }]`))
	}
	var steps []rulekind.Rule
	for i, table := range tables {
		step, problem := readRule(table, ofDish, true)
		if problem != nil {
			problem.Step += i + 1
			return nil, problem
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func kindOf(table map[string]any, ofDish bool) (*rulekind.Kind, error) {
	kinds := rulekind.For(ofDish)
	names := rulekind.Names(kinds)
	word := wordOf(table["do"])
	switch i := slices.Index(names, word); {
	case i >= 0:
		return kinds[i], nil
	case table["do"] == nil:
		return nil, fmt.Errorf("a rule needs do, one of %s", strings.Join(names, ", "))
	case !slices.Contains(rulekind.Names(rulekind.For(!ofDish)), word):
		return nil, unknown("value of do", word, names)
	case ofDish:
		return nil, fmt.Errorf("only a species can %s; the dish can %s", word, strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("only the dish can %s, under [dish]; a species can %s", word, strings.Join(names, ", "))
}

// checkRuleKeys refuses the keys that no rule has. For a misspelt one it suggests a key of the rule's kind, which may be nil.
func checkRuleKeys(table map[string]any, kind *rulekind.Kind, isStep bool) *model.Error {
	known := []string{"do", rulekind.Then}
	lists := []string{rulekind.Then}
	for _, key := range rulekind.Keys {
		known = append(known, key.FileName())
		if key.Type == rulekind.SpeciesList || key.FileName() != key.Name {
			lists = append(lists, key.FileName())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if kind != nil && !slices.Contains(known, key) {
			return problemWith(key, unknown("key", key, kind.FileKeys(isStep)))
		}
	}
	if problem := checkKeys(table, slices.Compact(known), lists); problem != nil {
		return problem
	}
	return checkMutation(table["mutate"])
}

// synonyms has words that people try in place of ours, and that are spelt quite differently.
var synonyms = map[string]string{
	"probability": "chance", "prob": "chance", "p": "chance", "if": "chance",
	"fraction": "share", "target": "prey", "to": "into",
	"infect": "convert", "recover": "become", "change": "become",
	"divide": "reproduce", "eat": "feed", "end": "stop",
	"cols": "columns", "width": "columns", "height": "rows", "circle": "round", "ellipse": "round", "square": "rectangle",
	"secrete": "release", "produce": "release", "emit": "release", "uptake": "consume", "use": "consume", "level": "start", "d": "diffusion",
	"torus": "wrap", "periodic": "wrap",
}

func unknown(what, word string, known []string) error {
	if ours := synonyms[word]; slices.Contains(known, ours) {
		return fmt.Errorf("unknown %s %s; did you mean %s? The choices are %s", what, spelling.Quote(word), ours, strings.Join(known, ", "))
	}
	return spelling.Unknown(what, word, known)
}

func checkMutation(value any) *model.Error {
	if value == nil {
		return nil
	}
	table, ok := value.(map[string]any)
	if !ok || len(table) == 0 {
		return problemWith("mutate", errors.New(`mutate is a table, such as { into = "R", chance = 0.001 }`))
	}
	problem := checkKeys(table, []string{"into", "chance"}, nil)
	if problem != nil {
		problem.Key = "mutate." + problem.Key
	}
	return problem
}

func readValue(table map[string]any, key *rulekind.Key, rule *rulekind.Rule) error {
	value := table[key.FileName()]
	if inner, isTable := value.(map[string]any); isTable && key.Type != rulekind.SpeciesList {
		value = inner[strings.TrimPrefix(key.Name, key.FileName()+".")]
	}
	switch key.Type {
	case rulekind.Place:
		index, err := choose(key, value, rulekind.PlaceNames)
		rule.Where = rulekind.Neighbourhood(index)
		return err
	case rulekind.Switch:
		index, err := choose(key, value, []string{"false", "true"})
		rule.SetTexts(key, strconv.FormatBool(index == 1))
		return err
	case rulekind.SpeciesList:
		list, isList := value.([]any)
		if !isList && value != nil {
			list = []any{value}
		}
		for _, name := range list {
			rule.SetTexts(key, append(rule.Texts(key), valueText(name))...)
		}
		if isList && len(list) == 0 && key == rulekind.Affected {
			return errors.New("species is an empty list; name at least one")
		}
	default:
		if value == "" && key.IsNumber() && key != rulekind.Every && key != rulekind.Reach {
			return fmt.Errorf("%s is empty; give it a value, or leave it out", key.Name)
		}
		rule.SetTexts(key, valueText(value))
	}
	return nil
}

// choose returns the index of a key's word, or 0 if it has none.
func choose(key *rulekind.Key, value any, choices []string) (int, error) {
	word := cmp.Or(wordOf(value), choices[0])
	if i := slices.Index(choices, word); i >= 0 {
		return i, nil
	}
	return 0, spelling.Unknown("value of "+key.Name, word, choices)
}

// wordOf takes a word in any letter case.
func wordOf(value any) string { return strings.ToLower(strings.TrimSpace(valueText(value))) }
