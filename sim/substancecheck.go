package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/palette"
	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// The limits on the work of diffusion and decay in one run.
const (
	MaxSubstanceSteps = 10_000_000
	maxCellSteps      = 1e12 // for each cell of each substance
)

// nameSubstances comes before any formula, as those may name them.
func (c *modelChecker) nameSubstances(substances []SubstanceRules) error {
	if len(substances) > MaxSubstances {
		return &ModelError{Substance: MaxSubstances + 1, Key: "name", Err: fmt.Errorf("a model can have up to %d substances, not %d", MaxSubstances, len(substances))}
	}
	for i, s := range substances {
		name := strings.TrimSpace(s.Name)
		err := checkSpeciesName(name, nil)
		if slices.Contains(c.names, name) {
			err = fmt.Errorf("a species is called %s already", spelling.Quote(name))
		} else if earlier := slices.Index(c.substanceNames, name); earlier >= 0 {
			err = fmt.Errorf("substance %d is called %s already", earlier+1, spelling.Quote(name))
		}
		if err != nil {
			return &ModelError{Substance: i + 1, Key: "name", Err: err}
		}
		c.substanceNames = append(c.substanceNames, name)
	}
	return nil
}

// checkSubstances keeps a tidy copy of them, and of the step.
func (c *modelChecker) checkSubstances(substances []SubstanceRules, step string) (err error) {
	var colours []string
	for i, s := range substances {
		s.Name, s.Colour = c.substanceNames[i], cmp.Or(s.Colour, palette.ForSubstance(colours))
		c.place = ModelError{Substance: i + 1, name: s.Name}
		if key, err := c.checkSubstance(&s); err != nil {
			return c.wrong(key, err)
		}
		c.substances, colours = append(c.substances, s), append(colours, s.Colour)
	}
	if step == "" {
		return nil
	}
	c.place = ModelError{isOfLayout: true}
	role := rulekind.Role{Label: "Step", Meaning: "The longest time between two steps of diffusion"}
	if c.step, err = c.number(step, use{who: theDish, key: "step", domain: anyStep, role: role, isFixed: true}); err != nil {
		return c.wrong("step", err)
	}
	return nil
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
		{&s.Start, use{key: startKey, domain: anyLevel, sight: formula.Position, role: rulekind.Role{Label: "Starting level", Meaning: "The level at the start"}}},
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

// checkSteps refuses a run whose substances would take too long.
func (b *binder) checkSteps() error {
	step, cause := b.substanceStep()
	if step == 0 {
		return nil
	}
	g := b.geometry()
	steps := math.Floor(engine.Tidy(b.scenario.Duration() / step))
	most := min(MaxSubstanceSteps, math.Floor(maxCellSteps/float64(g.Cells()*len(b.scenario.substances))))
	if steps <= most {
		return nil
	}
	remedy := "lower " + cause.Key + " or TS"
	switch {
	case cause.isOfLayout:
		remedy = "raise step, or lower TS"
	case step == 1:
		remedy = "lower TS"
	}
	if most < MaxSubstanceSteps {
		remedy += ", or make the dish smaller"
	}
	problem := fmt.Sprintf("would need %s steps to reach TS, and the limit for this dish is %s; %s",
		spelling.Grouped(int64(min(steps, 1e18))), spelling.Grouped(int64(most)), remedy)
	return cause.with(cause.Key, &ParameterError{cause.Key, problem})
}

// checkStarts goes over the dish, unless it last did so with the same size and values.
func (b *binder) checkStarts() error {
	s, g := b.scenario, b.geometry()
	var sites []formulaSite
	settings := fmt.Sprint(g.Columns, g.Rows)
	for _, site := range s.formulas.sites {
		if site.use.key != startKey {
			continue
		}
		sites = append(sites, site)
		for _, name := range s.formulas.parsed[site.text].Names() {
			settings += " " + s.Value(name)
		}
	}
	if sites == nil || s.goodStarts.Load() == settings {
		return nil
	}
	for _, site := range sites {
		start := b.formula(site.text)
		for x, y := range g.OpenPositions {
			if level := g.ValueAt(start, x, y); !anyLevel.allows(level) {
				return site.place.with(startKey, outOfRange(fmt.Sprintf("the level in cell (%d, %d)", x, y), site.text, level, anyLevel))
			}
		}
	}
	s.goodStarts.Store(settings)
	return nil
}
