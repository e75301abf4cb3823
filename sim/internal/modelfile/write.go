package modelfile

import (
	"fmt"
	"regexp"
	"strings"

	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// Text returns a scenario's file, which [Parse] reads back exactly. Every parameter is spelt out.
func Text(s model.Scenario) string {
	m := s.Model()
	if len(s.Comments()) == 0 {
		return text(s, m)
	}
	const standIn = "\x00\n" // for the rows of the map, which may be long
	rows := m.Layout.Map
	if rows != "" {
		m.Layout.Map = standIn
	}
	return strings.Replace(withComments(s, text(s, m)), standIn, rows, 1)
}

func commentOn(p model.Parameter) string {
	return fmt.Sprintf("# %.200s", escapeInvisible.Replace(p.Meaning))
}

func text(s model.Scenario, m model.Model) string {
	var text strings.Builder
	fmt.Fprintf(&text, "format = %d\n", newestFormat)
	if s.HasName() {
		fmt.Fprintf(&text, "name = %s\n", quote(s.Name()))
	}
	if seed, ok := s.Seed(); ok {
		fmt.Fprintf(&text, "seed = %d\n", seed)
	}
	if s.Notes() != "" {
		fmt.Fprintf(&text, "notes = %s\n", quoteLines(s.Notes()))
	}
	text.WriteString("\n[parameters]\n")
	for _, p := range s.Parameters() {
		key := p.Symbol
		if !bareKey.MatchString(key) {
			key = quote(key)
		}
		fmt.Fprintf(&text, "%-24s %s\n", key+" = "+number(s.Value(p.Symbol)), commentOn(p))
	}
	if s.HasOwnSpecies() {
		for _, species := range m.Species {
			writeSpecies(&text, species)
		}
	}
	for _, substance := range m.Substances {
		writeSubstance(&text, substance)
	}
	if len(m.Dish) > 0 || m.Layout != (model.Layout{}) || m.Step != "" {
		text.WriteString("\n[dish]\n")
	}
	if m.Step != "" {
		fmt.Fprintf(&text, "step = %s\n", number(m.Step))
	}
	if len(m.Dish) > 0 {
		writeRules(&text, m.Dish)
	}
	writeLayout(&text, m.Layout)
	return text.String()
}

func writeSpecies(text *strings.Builder, s model.SpeciesRules) {
	text.WriteString("\n[[species]]\n")
	fmt.Fprintf(text, "name = %s\n", quote(s.Name))
	fmt.Fprintf(text, "colour = %s\n", quote(s.Colour))
	if s.Count != "" {
		fmt.Fprintf(text, "count = %s\n", number(s.Count))
	}
	if s.Region != "" {
		fmt.Fprintf(text, "region = %s\n", number(s.Region))
	}
	fmt.Fprintf(text, "food = %s\n", number(s.Food))
	writeRules(text, s.Rules)
}

func writeRules(text *strings.Builder, rules []rulekind.Rule) {
	text.WriteString("rules = [\n")
	for _, r := range rules {
		fmt.Fprintf(text, "  %s,\n", tableOf(r))
	}
	text.WriteString("]\n")
}

func tableOf(r rulekind.Rule) string {
	fields := []string{"do = " + quote(r.Do.Kind().Name)}
	for _, key := range rulekind.Keys {
		isWritten := r.Has(key) || key == rulekind.Where && r.Do.Kind().NeedsPlace != ""
		switch {
		case !isWritten || key == rulekind.MutateChance:
		case key == rulekind.MutateInto:
			fields = append(fields, fmt.Sprintf("mutate = { into = %s, chance = %s }", valueOf(r, key), valueOf(r, rulekind.MutateChance)))
		default:
			fields = append(fields, key.Name+" = "+valueOf(r, key))
		}
	}
	var steps []string
	for _, step := range r.Then {
		steps = append(steps, tableOf(step))
	}
	if steps != nil {
		fields = append(fields, "then = ["+strings.Join(steps, ", ")+"]")
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

func valueOf(r rulekind.Rule, key *rulekind.Key) string {
	switch {
	case key.IsNumber():
		return number(r.Text(key))
	case key.Type == rulekind.Place:
		return quote(r.Where.String())
	case key.Type == rulekind.Switch:
		return rulekind.On
	case key.Type == rulekind.SpeciesList && !r.Do.Kind().Part(key).Single:
		var names []string
		for _, name := range r.Texts(key) {
			names = append(names, quote(name))
		}
		return "[" + strings.Join(names, ", ") + "]"
	}
	return quote(r.Text(key))
}

// number quotes a word or formula that stands where a number could.
func number(text string) string {
	if _, ok := spelling.Number(text); ok {
		return text
	}
	if strings.Contains(text, `"`) && !strings.Contains(text, "'") && escapeInvisible.Replace(text) == text {
		return "'" + text + "'" // a formula with a quoted name is easier to read so
	}
	return quote(text)
}

var (
	escapeQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	// escapeInvisible spells out the characters that reading a file would take for a line end or a byte order mark.
	escapeInvisible = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`, "\ufeff", `\uFEFF`)
)

// quote takes text that has no control characters.
func quote(text string) string {
	return `"` + escapeInvisible.Replace(escapeQuotes.Replace(text)) + `"`
}

// quoteLines takes text whose only control characters are line ends and tabs.
func quoteLines(text string) string {
	if !strings.Contains(text, "\n") {
		return quote(text)
	}
	return `""` + strings.Replace(quote(text), `"`, "\"\n", 1) + `""`
}
