package sim

import (
	"fmt"
	"slices"
	"strings"
)

// Model is a table of species and their rules. Each number in it is text as a
// person types it, or else the name of one of its parameters.
type Model struct {
	Species    []SpeciesRules
	Parameters []Setting
}

// Setting is a named parameter of a model, and its value.
type Setting struct{ Name, Value string }

// SpeciesRules is one species of a [Model].
type SpeciesRules struct {
	Name   string
	Colour string // "#rrggbb"; chosen if empty
	Count  string // at the start; 0 if empty
	Food   string // the store of each new bacterium; 0 if empty
	Rules  []Rule
}

// Rule is something that each bacterium of a species attempts, on a clock of its own.
type Rule struct {
	Do    EventKind // from Move to Die
	Every string    // the clock's mean time, or "never"
	Where Where
	Reach string // of a Box

	Swap       bool     // Move: trade places with an occupant of a full cell
	Partner    bool     // Reproduce: only with another of its species in its own cell
	With, Into string   // Fuse: the species of its mate, and of what they become
	Prey       []string // Kill, and Feed, which without any eats food
}

// Where is how a rule picks its target cell, uniformly.
type Where uint8

// The neighbourhoods. The last two include the bacterium's own cell.
const (
	Here Where = iota
	Four
	Eight
	Anywhere
	Box
)

var whereNames = []string{"here", "four", "eight", "anywhere", "box"}

// String returns the word for it in a scenario file.
func (w Where) String() string {
	if int(w) >= len(whereNames) {
		return fmt.Sprintf("Where(%d)", uint8(w))
	}
	return whereNames[w]
}

// Phrase describes the target cell, as "one of the 4 neighbours".
func (w Where) Phrase() string {
	return [...]string{"its own cell", "one of the 4 neighbours", "one of the 8 neighbours", "any cell of the dish", "any cell within"}[min(w, Box)]
}

// String words the rule, as "every 2 on average, kill B in one of the 4 neighbours".
func (r Rule) String() string {
	target := r.Where.Phrase()
	if r.Where == Box {
		target += " " + r.Reach
	}
	prey, action := strings.Join(r.Prey, " or "), r.Do.String()
	switch {
	case r.Do == Move && r.Swap:
		action += " to " + target + ", swapping places if it is full"
	case r.Do == Move:
		action += " to " + target
	case r.Do == Reproduce && r.Partner:
		action += " into " + target + ", if it has a partner"
	case r.Do == Reproduce:
		action += " into " + target
	case r.Do == Fuse:
		action += " with " + r.With + " in " + target + ", becoming " + r.Into
	case r.Do == Feed && prey == "":
		action += " on food in " + target
	case r.Do == Feed:
		action += " on " + prey + " in " + target
	case r.Do == Kill:
		action += " " + prey + " in " + target
	}
	return "every " + r.Every + " on average, " + action
}

// Sentences words how the species starts, and then each rule, a line each.
func (s SpeciesRules) Sentences() string {
	lines := []string{fmt.Sprintf("Starts with %s, each with %s stored food.", s.Count, s.Food)}
	for _, r := range s.Rules {
		lines = append(lines, "E"+r.String()[1:]+".")
	}
	return strings.Join(lines, "\n")
}

func cloneSpecies(species []SpeciesRules) []SpeciesRules {
	return cloneEach(species, func(s SpeciesRules) SpeciesRules {
		s.Rules = cloneEach(s.Rules, func(r Rule) Rule {
			r.Prey = slices.Clone(r.Prey)
			return r
		})
		return s
	})
}

// HasOwnSpecies reports whether the scenario was given a model. If not, it has the classic one.
func (s Scenario) HasOwnSpecies() bool { return s.own != nil }

// Model returns the scenario's table, which the caller may change. The classic
// one leaves out rounds timing, which no table can express.
func (s Scenario) Model() Model {
	m := Model{Species: cloneSpecies(s.species())}
	for _, p := range s.table() {
		if p.Choices == nil && !slices.Contains(inherited, p.Symbol) {
			m.Parameters = append(m.Parameters, Setting{p.Symbol, s.Value(p.Symbol)})
		}
	}
	return m
}

func (s Scenario) species() []SpeciesRules {
	if s.own != nil {
		return s.own.species
	}
	return classicSpecies[int(s.number("reproduction"))]
}

// classicSpecies has a table for each choice of reproduction. The rules are in the order that a round tries them.
var classicSpecies = [...][]SpeciesRules{classicTable(true), classicTable(false)}

func classicTable(paired bool) []SpeciesRules {
	build := func(name, colour, count, mate string, prey ...string) SpeciesRules {
		rules := []Rule{{Do: Move, Every: "TD", Where: Box, Reach: "K"}, {Do: Reproduce, Every: "TR", Partner: paired}}
		if mate != "" {
			rules = append(rules, Rule{Do: Fuse, Every: "TF", With: mate, Into: "BC"})
		}
		return SpeciesRules{name, colour, count, "F", append(rules, Rule{Do: Feed, Every: "TA", Prey: prey}, Rule{Do: Die, Every: "TM"})}
	}
	return []SpeciesRules{
		build("A", "#d55e00", "NA", "", "B", "C"), build("B", "#0072b2", "NB", "C"), build("C", "#009e73", "NC", "B"), build("BC", "#cc79a7", "0", ""),
	}
}
