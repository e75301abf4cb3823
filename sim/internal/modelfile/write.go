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
	Format     int
	Name       string // or "" for none
	Notes      string // or "" for none
	Seed       string // or "" for none
	Parameters []Setting
	Species    []Species
	Substances []Substance
	Step       string
	Dish       []Rule
	Layout     Layout
	Comments   []Comment
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// Text returns the file, which [Parse] reads back exactly.
func (c Contents) Text() string {
	if len(c.Comments) == 0 {
		return c.text()
	}
	const standIn = "\x00\n" // for the rows of the map, which may be long
	rows := c.Layout.Map
	if rows != "" {
		c.Layout.Map = standIn
	}
	return strings.Replace(c.withComments(c.text()), standIn, rows, 1)
}

func (p Setting) comment() string { return fmt.Sprintf("# %.200s", escapeInvisible.Replace(p.Comment)) }

func (c Contents) text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "format = %d\n", c.Format)
	if c.Name != "" {
		fmt.Fprintf(&text, "name = %s\n", quote(c.Name))
	}
	if c.Seed != "" {
		fmt.Fprintf(&text, "seed = %s\n", c.Seed)
	}
	if c.Notes != "" {
		fmt.Fprintf(&text, "notes = %s\n", quoteLines(c.Notes))
	}
	text.WriteString("\n[parameters]\n")
	for _, p := range c.Parameters {
		key := p.Key
		if !bareKey.MatchString(key) {
			key = quote(key)
		}
		fmt.Fprintf(&text, "%-24s %s\n", key+" = "+number(p.Value), p.comment())
	}
	for _, s := range c.Species {
		s.write(&text)
	}
	for _, s := range c.Substances {
		s.write(&text)
	}
	if len(c.Dish) > 0 || c.Layout != (Layout{}) || c.Step != "" {
		text.WriteString("\n[dish]\n")
	}
	if c.Step != "" {
		fmt.Fprintf(&text, "step = %s\n", number(c.Step))
	}
	if len(c.Dish) > 0 {
		writeRules(&text, c.Dish)
	}
	c.Layout.write(&text)
	return text.String()
}

func (s Species) write(text *strings.Builder) {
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

func writeRules(text *strings.Builder, rules []Rule) {
	text.WriteString("rules = [\n")
	for _, r := range rules {
		fmt.Fprintf(text, "  %s,\n", r.table())
	}
	text.WriteString("]\n")
}

func (r Rule) table() string {
	fields := []string{"do = " + quote(r.Kind.Name)}
	for _, key := range rulekind.Keys {
		isWritten := r.Values.Has(key) || key == rulekind.Where && r.Kind.NeedsPlace != ""
		switch {
		case !isWritten || key == rulekind.MutateChance:
		case key == rulekind.MutateInto:
			fields = append(fields, fmt.Sprintf("mutate = { into = %s, chance = %s }", r.value(key), r.value(rulekind.MutateChance)))
		default:
			fields = append(fields, key.Name+" = "+r.value(key))
		}
	}
	var steps []string
	for _, step := range r.Then {
		steps = append(steps, step.table())
	}
	if steps != nil {
		fields = append(fields, "then = ["+strings.Join(steps, ", ")+"]")
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

func (r Rule) value(key *rulekind.Key) string {
	switch {
	case key.IsNumber():
		return number(r.Values.Text(key))
	case key.Type == rulekind.Place:
		return quote(rulekind.PlaceNames[r.Values.Place()])
	case key.Type == rulekind.Switch:
		return rulekind.On
	case key.Type == rulekind.SpeciesList && !r.Kind.Part(key).Single:
		var names []string
		for _, name := range r.Values[key.Name] {
			names = append(names, quote(name))
		}
		return "[" + strings.Join(names, ", ") + "]"
	}
	return quote(r.Values.Text(key))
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
