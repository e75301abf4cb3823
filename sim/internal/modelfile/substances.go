package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Substance is one substance, as text.
type Substance struct {
	Name, Colour, Start, Diffusion, Decay, Held string
}

// Substances checks only the shape of the file's substances.
func (f File) Substances() ([]Substance, *Problem) {
	tables, ok := tablesOf(f.values["substances"])
	if !ok {
		return nil, problemWith("substances", errors.New("each substance needs a heading with two pairs of brackets, [[substances]]"))
	}
	var all []Substance
	for i, table := range tables {
		problem := checkKeys(table, []string{"name", "start", "diffusion", "decay", "held", "colour", "color"}, nil)
		for _, key := range []string{"start", "diffusion", "decay", "held"} {
			if table[key] == "" {
				problem = problemWith(key, fmt.Errorf("%s is empty; give it a value, or leave it out", key))
			} else if _, isBool := table[key].(bool); isBool && key != "held" {
				problem = problemWith(key, fmt.Errorf("%s must be a number or a formula, not %v", key, table[key]))
			}
		}
		if problem != nil {
			problem.Substance = i + 1
			return nil, problem
		}
		all = append(all, Substance{
			Name:      valueText(table["name"]),
			Colour:    cmp.Or(valueText(table["colour"]), valueText(table["color"])),
			Start:     valueText(table["start"]),
			Diffusion: valueText(table["diffusion"]),
			Decay:     valueText(table["decay"]),
			Held:      valueText(table["held"]),
		})
	}
	return all, nil
}

// Step returns the longest step of the substances that the file allows, or "".
func (f File) Step() string {
	table, _ := f.values["dish"].(map[string]any)
	return valueText(table["step"])
}

func (s Substance) write(text *strings.Builder) {
	text.WriteString("\n[[substances]]\n")
	fmt.Fprintf(text, "name = %s\n", quote(s.Name))
	fmt.Fprintf(text, "colour = %s\n", quote(s.Colour))
	fmt.Fprintf(text, "start = %s\n", number(s.Start))
	fmt.Fprintf(text, "diffusion = %s\n", number(s.Diffusion))
	fmt.Fprintf(text, "decay = %s\n", number(s.Decay))
	if s.Held != "" {
		fmt.Fprintf(text, "held = %s\n", number(s.Held))
	}
}
