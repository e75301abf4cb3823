package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"petrilab/sim/internal/spelling"
)

// readSpecies checks only the shape of a file's species. WithModel checks their sense.
func readSpecies(value any) (all []SpeciesRules, _ *ModelError) {
	tables, ok := tablesOf(value)
	if !ok {
		return nil, &ModelError{Key: "species", Err: errors.New("each species needs a heading with two pairs of brackets, [[species]]")}
	}
	for i, table := range tables {
		s := SpeciesRules{
			Name: valueText(table["name"]), Colour: cmp.Or(valueText(table["colour"]), valueText(table["color"])),
			Count: valueText(table["count"]), Food: valueText(table["food"]),
		}
		if key, err := checkKeys(table, "name", "colour", "count", "food", "rules", "color"); err != nil {
			return nil, &ModelError{i + 1, 0, key, err, s.Name}
		}
		rules, ok := tablesOf(table["rules"])
		if !ok {
			return nil, &ModelError{i + 1, 0, "rules", errors.New(`rules is a list, such as [{ do = "die", every = 1 }]`), s.Name}
		}
		for j, table := range rules {
			rule, key, err := readRule(table)
			if err != nil {
				return nil, &ModelError{i + 1, j + 1, key, err, s.Name}
			}
			s.Rules = append(s.Rules, rule)
		}
		all = append(all, s)
	}
	return all, nil
}

func tablesOf(value any) (tables []map[string]any, ok bool) {
	list, isList := value.([]any)
	if tables, ok = value.([]map[string]any); !isList {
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
func checkKeys(table map[string]any, known ...string) (key string, err error) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if !slices.Contains(known, key) {
			return key, spelling.Unknown("key", key, known)
		}
		if isCollection(table[key]) && key != "rules" && key != "prey" {
			return key, fmt.Errorf("%s takes one value, not a list or table", key)
		}
	}
	return "", nil
}

func isCollection(value any) bool {
	switch value.(type) {
	case []any, map[string]any, []map[string]any:
		return true
	}
	return false
}

func readRule(table map[string]any) (r Rule, key string, err error) {
	if key, err := checkKeys(table, "do", "every", "where", "reach", "swap", "partner", "with", "into", "prey"); err != nil {
		return r, key, err
	}
	choose := func(key, standard string, choices ...string) int {
		word := cmp.Or(strings.ToLower(strings.TrimSpace(valueText(table[key]))), standard)
		i := slices.Index(choices, word)
		if i < 0 && err == nil {
			err = spelling.Unknown("value of "+key, word, choices)
		}
		return max(i, 0)
	}
	r = Rule{
		Do: Move + EventKind(choose("do", "", kindNames[Move:Die+1]...)), Where: Where(choose("where", "here", whereNames...)),
		Swap: choose("swap", "false", "false", "true") == 1, Partner: choose("partner", "false", "false", "true") == 1,
		Every: valueText(table["every"]), Reach: valueText(table["reach"]), With: valueText(table["with"]), Into: valueText(table["into"]),
	}
	prey, isList := table["prey"].([]any)
	if !isList && table["prey"] != nil {
		prey = []any{table["prey"]}
	}
	for _, name := range prey {
		r.Prey = append(r.Prey, valueText(name))
	}
	switch {
	case table["do"] == nil:
		err = fmt.Errorf("a rule needs do, one of %s", strings.Join(kindNames[Move:Die+1], ", "))
	case err == nil && r.Do == Move && table["where"] == nil:
		err = errors.New(`move needs where, such as where = "four", or it would never leave its cell`)
	}
	return r, "do", err
}

func appendSpecies(text []byte, s SpeciesRules) []byte {
	text = fmt.Appendf(text, "\n[[species]]\nname = %s\ncolour = %q\ncount = %s\nfood = %s\nrules = [\n",
		quoteTOML(s.Name), s.Colour, numberTOML(s.Count), numberTOML(s.Food))
	for _, r := range s.Rules {
		text = fmt.Appendf(text, "  { do = %q, every = %s", r.Do, numberTOML(r.Every))
		for _, field := range []struct {
			given     bool
			key, text string
		}{
			{r.Where != Here || r.Do == Move, "where", quoteTOML(r.Where.String())}, {r.Where == Box, "reach", numberTOML(r.Reach)},
			{r.Swap, "swap", "true"}, {r.Partner, "partner", "true"},
			{r.Do == Fuse, "with", quoteTOML(r.With)}, {r.Do == Fuse, "into", quoteTOML(r.Into)},
			{len(r.Prey) > 0, "prey", "[" + strings.Join(cloneEach(r.Prey, quoteTOML), ", ") + "]"},
		} {
			if field.given {
				text = fmt.Appendf(text, ", %s = %s", field.key, field.text)
			}
		}
		text = append(text, " },\n"...)
	}
	return append(text, "]\n"...)
}

// numberTOML quotes a word that stands where a number could.
func numberTOML(text string) string {
	if _, ok := spelling.Number(text); ok {
		return text
	}
	return quoteTOML(text)
}
