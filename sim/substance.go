package sim

import (
	"slices"

	"petrilab/sim/internal/engine"
)

// MaxSubstances is how many a model can have.
const MaxSubstances = 8

// SubstanceRules is something in a [Model] that has a level in each cell, such as a nutrient or a drug.
type SubstanceRules struct {
	Name      string
	Colour    string // "#rrggbb"; chosen if empty
	Start     string // the level in each cell: a formula of x, y, zone(…) and parameters; 0 if empty
	Diffusion string // in cells² per unit of time; 0 if empty
	Decay     string // a rate; 0 if empty
	Held      string // a condition that picks the cells which stay at their starting level; none if empty
}

// Sentences words how the substance starts and changes.
func (s SubstanceRules) Sentences() string {
	text := "Starts at a level of " + s.Start + "."
	if s.Diffusion != "0" {
		text += " Diffuses at " + s.Diffusion + " cells² per time unit."
	}
	if s.Decay != "0" {
		text += " Decays at rate " + s.Decay + "."
	}
	if s.Held != "" {
		text += " Is held at its starting level where " + s.Held + "."
	}
	return text
}

// SubstanceNames lists the substances in the order of every total.
func (s Scenario) SubstanceNames() (names []string) {
	for _, substance := range s.substances {
		names = append(names, substance.Name)
	}
	return names
}

// Substance is one substance's part of a [Record].
type Substance struct {
	Name    string
	Colour  string    // "#rrggbb"
	Totals  []float64 // on the whole dish, at each of the record's Times
	Levels  []float32 // in each cell of the record's Dish
	Highest float64   // of those levels, and of those at the start
}

// Totals returns the sum of each substance over the dish.
func (w *World) Totals() []float64 { return slices.Clone(w.engine.Totals()) }

// Level returns that of a substance in a cell, or 0 if there is no such substance or cell.
func (w *World) Level(substance string, x, y int) float64 {
	i := slices.Index(w.substances, substance)
	if i < 0 || !w.engine.Geometry().Contains(x, y) {
		return 0
	}
	return w.engine.Level(uint8(i), uint16(x), uint16(y))
}

func (w *World) recordSubstances(stride int) (all []Substance) {
	for i, s := range w.scenario.substances {
		levels, highest := w.engine.Levels(i, stride)
		all = append(all, Substance{Name: s.Name, Colour: s.Colour, Totals: w.engine.TotalSeries(i), Levels: levels, Highest: highest})
	}
	return all
}

// SubstanceStep returns the time between two steps of diffusion and decay, or 0 if there are none.
func (s Scenario) SubstanceStep() float64 {
	step, _ := s.binder().substanceStep()
	return step
}

// substanceStep also says which setting makes it so short.
func (b *binder) substanceStep() (step float64, cause ModelError) {
	for i, s := range b.scenario.substances {
		rates := engine.Substance{Diffusion: b.number(s.Diffusion), Decay: b.number(s.Decay)}
		if own := rates.LongestStep(); rates.Changes() && (step == 0 || own < step) {
			step, cause = own, ModelError{Substance: i + 1, name: s.Name, Key: "diffusion"}
			if (engine.Substance{Diffusion: rates.Diffusion}).LongestStep() > own {
				cause.Key = "decay"
			}
		}
	}
	if text := b.scenario.step; text != "" && b.number(text) < step {
		return b.number(text), ModelError{Key: "step", isOfLayout: true}
	}
	return step, cause
}

func (b *binder) compileSubstances(m *engine.Model) {
	var compiled []engine.Substance
	for _, s := range b.scenario.substances {
		substance := engine.Substance{Start: b.formula(s.Start), Diffusion: b.number(s.Diffusion), Decay: b.number(s.Decay)}
		if s.Held != "" {
			substance.Held = b.formula(s.Held)
		}
		compiled = append(compiled, substance)
	}
	if step, _ := b.substanceStep(); compiled != nil {
		m.SetSubstances(compiled, step)
	}
}
