package modelfile

import (
	"fmt"
	"regexp"
	"strings"

	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// Contents are what a file is written from.
type Contents struct {
	Name       string // or "" for none
	Seed       string // or "" for none
	Parameters []Setting
	Species    []Species
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// Text returns the file, which [Parse] reads back exactly.
func (c Contents) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "format = %d\n", Format)
	if c.Name != "" {
		fmt.Fprintf(&text, "name = %s\n", quote(c.Name))
	}
	if c.Seed != "" {
		fmt.Fprintf(&text, "seed = %s\n", c.Seed)
	}
	text.WriteString("\n[parameters]\n")
	for _, p := range c.Parameters {
		key := p.Key
		if !bareKey.MatchString(key) {
			key = quote(key)
		}
		fmt.Fprintf(&text, "%-24s # %.200s\n", key+" = "+number(p.Value), escapeInvisible.Replace(p.Comment))
	}
	for _, s := range c.Species {
		s.write(&text)
	}
	return text.String()
}

func (s Species) write(text *strings.Builder) {
	text.WriteString("\n[[species]]\n")
	fmt.Fprintf(text, "name = %s\n", quote(s.Name))
	fmt.Fprintf(text, "colour = %s\n", quote(s.Colour))
	fmt.Fprintf(text, "count = %s\n", number(s.Count))
	fmt.Fprintf(text, "food = %s\n", number(s.Food))
	text.WriteString("rules = [\n")
	for _, r := range s.Rules {
		fmt.Fprintf(text, "  { do = %s", quote(r.Kind.Name))
		for _, key := range rulekind.Keys {
			if r.Values.Has(key) || key == rulekind.Where && r.Kind.NeedsPlace != "" {
				fmt.Fprintf(text, ", %s = %s", key.Name, valueOf(key, r.Values))
			}
		}
		text.WriteString(" },\n")
	}
	text.WriteString("]\n")
}

func valueOf(key *rulekind.Key, values rulekind.Values) string {
	switch key.Type {
	case rulekind.MeanTime, rulekind.Amount:
		return number(values.Text(key))
	case rulekind.Place:
		return quote(rulekind.PlaceNames[values.Place()])
	case rulekind.Switch:
		return rulekind.On
	case rulekind.SpeciesList:
		var names []string
		for _, name := range values[key.Name] {
			names = append(names, quote(name))
		}
		return "[" + strings.Join(names, ", ") + "]"
	}
	return quote(values.Text(key))
}

// number quotes a word that stands where a number could.
func number(text string) string {
	if _, ok := spelling.Number(text); ok {
		return text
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
