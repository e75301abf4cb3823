package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/palette"
	"petrilab/sim/rulekind"
)

// nameSubstances comes before any formula, as those may name them.
func (c *modelChecker) nameSubstances(substances []SubstanceRules) error {
	if len(substances) > MaxSubstances {
		return &Error{Substance: MaxSubstances + 1, Key: "name", Err: fmt.Errorf("a model can have up to %d substances, not %d", MaxSubstances, len(substances))}
	}
	for i, s := range substances {
		name := strings.TrimSpace(s.Name)
		err := checkName("substance", name, c.substanceNames)
		if slices.Contains(c.names, name) {
			err = fmt.Errorf("a species is called %s already", spelling.Quote(name))
		}
		if err != nil {
			return &Error{Substance: i + 1, Key: "name", Err: err}
		}
		c.substanceNames = append(c.substanceNames, name)
	}
	return nil
}

// checkSubstances keeps a tidy copy of them, and of the step.
func (c *modelChecker) checkSubstances(substances []SubstanceRules, step string) error {
	var colours []string
	for i, s := range substances {
		s.Name, s.Colour = c.substanceNames[i], cmp.Or(s.Colour, palette.ForSubstance(colours))
		c.place = Error{Substance: i + 1, Name: s.Name}
		if key, err := c.checkSubstance(&s); err != nil {
			return c.place.With(key, err)
		}
		c.Substances, colours = append(c.Substances, s), append(colours, s.Colour)
	}
	c.Step = step
	return c.checkOfDish(&c.Step, "step", anyStep, rulekind.Role{Label: "Step", Meaning: "The longest time between two steps of diffusion"})
}

const startKey = "start"

func (c *modelChecker) checkSubstance(s *SubstanceRules) (key string, err error) {
	if s.Colour, err = palette.Parse(s.Colour); err != nil {
		return "colour", err
	}
	for _, field := range []struct {
		text *string
		use
	}{
		{&s.Start, use{key: startKey, domain: AnyLevel, sight: formula.Position, role: rulekind.Role{Label: "Starting level", Meaning: "The level at the start"}}},
		{&s.Diffusion, use{key: "diffusion", domain: anyPace, role: rulekind.Role{Label: "Diffusion", Meaning: "How fast {who} spreads, in cells² per time unit"}}},
		{&s.Decay, use{key: "decay", domain: anyPace, role: rulekind.Role{Label: "Decay", Meaning: "The rate at which {who} decays"}}},
	} {
		field.who, field.isFixed = s.Name, true
		if *field.text, err = c.number(cmp.Or(*field.text, "0"), field.use); err != nil {
			return field.key, err
		}
	}
	if s.Held != "" {
		held := useAsRegion(s.Name)
		held.key, held.role.Meaning = "held", "The region in which the level is held"
		s.Held, err = c.number(s.Held, held)
	}
	return "held", err
}
