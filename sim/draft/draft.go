// Package draft is a model as it is being edited, which need not make sense
// yet. It serves only the app.
package draft

import (
	"petrilab/sim"
	"petrilab/sim/internal/palette"
)

// Blank returns a model to start from nothing with.
func Blank() sim.Scenario {
	var m Model
	m.AddSpecies()
	s, _ := m.Scenario(sim.Scenario{}.WithName("My model")) // a new species makes sense
	return s
}

// Colours returns the colours that have names.
func Colours() []palette.Colour { return palette.Colours }

// ParseColour reads a colour as a person types it, and returns "#rrggbb".
func ParseColour(text string) (string, error) { return palette.Parse(text) }
