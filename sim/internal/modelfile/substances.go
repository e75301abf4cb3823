package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"petrilab/sim/model"
)

// substances checks only the shape of the file's substances.
func (f File) substances() ([]model.SubstanceRules, *model.Error) {
	tables, ok := tablesOf(f.values["substances"])
	if !ok {
		return nil, problemWith("substances", errors.New("each substance needs a heading with two pairs of brackets, [[substances]]"))
	}
	var all []model.SubstanceRules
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
		all = append(all, model.SubstanceRules{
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

// step returns the longest step of the substances that the file allows, or "".
func (f File) step() string {
	table, _ := f.values["dish"].(map[string]any)
	return valueText(table["step"])
}

func writeSubstance(text *strings.Builder, s model.SubstanceRules) {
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
