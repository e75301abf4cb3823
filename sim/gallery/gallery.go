// Package gallery presents the presets, and knows the answers that theory gives
// for them. It serves only the app.
package gallery

import (
	"embed"

	"petrilab/sim"
)

//go:generate go run ./portraits

//go:embed pictures
var pictures embed.FS

// Exhibit is a preset as the gallery shows it.
type Exhibit struct {
	sim.Preset
	Picture []byte // a PNG
	Try     []string
	Source  string
}

const (
	assignment = "A university assignment in stochastic simulation, published with the solution “FUFU bacteria” in the repository yassirscreed/CP_22-23."
	contrast   = "The classic model, with one change."
	colicin    = "Durrett and Levin 1997, by way of the author's summary."
)

var exhibits = map[string]Exhibit{
	"classic": {Source: assignment, Try: []string{
		"Run 200 replicates in the Experiments tab, and see how often each species wins.", "Raise TR to 1.5, and watch the dish dwindle.",
	}},
	"rounds": {Source: "The README of the solution “FUFU bacteria”, in the repository yassirscreed/CP_22-23.", Try: []string{
		"Switch Timing to events. The same numbers give another process.", "Open Pending, to see whose turn is next.",
	}},
	"collapse":  {Source: contrast, Try: []string{"Switch Reproduction to solo: is it the lack of partners?", "Sweep TR from 1 to 2."}},
	"no-fusion": {Source: contrast, Try: []string{"Lower TA, so that A hunts more often.", "Compare 200 replicates of it with 200 of Classic."}},
	"islands":   {Source: contrast, Try: []string{"Set K to 1: a little travel rescues empty cells.", "Raise Q, so that each island is larger."}},
	"colonies": {Source: "The classic model, a hundred times as large and with short moves.", Try: []string{
		"Raise K to 50, and the patches dissolve.", "Under What if, paint a stripe of A across the dish.",
	}},
	"birth-death": {Source: "Case 001-01 of the SBML discrete stochastic test suite (Evans, Gillespie and Wilkinson 2008).", Try: []string{
		"Run 1,000 replicates, and chart their mean against the formula.", "Set start to 10, and then to 10000: chance matters less in a crowd.",
	}},
	"logistic": {Source: "Verhulst's logistic equation, with a birth that needs an empty cell.", Try: []string{
		"Set start to 2. The curve keeps its shape, but chance shifts it in time.", "Under Species, make it reproduce in one of the 4 neighbours: growth slows to a spreading front.",
	}},
	"predator-prey": {Source: "Made for Petrilab, in the spirit of the Lotka–Volterra equations.", Try: []string{
		"Set store to 0. Predators starve at once, and the cycles die down.", "Set N to 20, prey to 330 and predators to 70: a trough can end in extinction.",
	}},
	"contact": {Source: "Harris's contact process. The threshold is a constant found in public code.", Try: []string{
		"Raise TB to 0.7, past the threshold, and it dies out.", "Sweep TB as 0.5:0.7:0.02, to find the threshold yourself.",
	}},
	"rock-paper-scissors": {Source: "Reichenbach, Mobilia and Frey 2007, by way of two public reproductions.", Try: []string{
		"Raise swap to 2, and the spirals shrink.", "Set N to 40, start to 400 and swap to 0.2. The spirals outgrow the dish, and only one species survives.",
	}},
	"colicin":       {Source: colicin, Try: []string{"Compare it with Colicin, well mixed.", "Sweep poison, to find how weak a poison still pays."}},
	"colicin-mixed": {Source: colicin, Try: []string{"Start with 3000 producers. When they are common, poison pays even here."}},
}

// Exhibits lists every preset.
func Exhibits() (all []Exhibit) {
	for _, p := range sim.Presets() {
		e := exhibits[p.Key]
		e.Preset = p
		e.Picture, _ = pictures.ReadFile("pictures/" + p.Key + ".png") // a test sees that each has one
		all = append(all, e)
	}
	return all
}
