package sim

import (
	"slices"
	"strings"

	"petrilab/sim/internal/spelling"
)

// Model is a table of species and their rules. Each number in it is text as a
// person types it, the name of one of its parameters, or a formula of them.
type Model struct {
	Species    []SpeciesRules
	Parameters []Setting
	Dish       []Rule // what the dish does by itself: [Add], [Remove], [Set], [Stop] and [Release]
	Layout     Layout
	Substances []SubstanceRules
	Step       string // if set, the substances take steps no longer than this
}

// Setting is a named parameter of a model, and its value.
type Setting struct{ Name, Value string }

// SpeciesRules is one species of a [Model].
type SpeciesRules struct {
	Name   string
	Colour string // "#rrggbb"; chosen if empty
	Count  string // at the start, or "the rest"; if empty, one in each cell of its region, or with no region 0
	Food   string // the store of each new bacterium; 0 if empty
	Rules  []Rule
	Region string // a condition on x, y and zone(…) that picks the cells in which it starts; all if empty
}

func (s SpeciesRules) fillsItsRegion() bool { return s.Region != "" && s.Count == "" }

func (s SpeciesRules) takesTheRest() bool { return s.Count == spelling.TheRest }

// Sentences words how the species starts, and then each rule, a line each.
func (s SpeciesRules) Sentences() string {
	start := s.Count
	if s.fillsItsRegion() {
		start = "one in each cell"
	}
	if s.takesTheRest() {
		start = "one in each place that the others leave"
	}
	if s.Region != "" {
		start += " where " + s.Region
	}
	if s.Food != "0" && s.Food != "" {
		start += ", each with " + s.Food + " stored food"
	}
	lines := []string{"Starts with " + start + "."}
	return strings.Join(append(lines, sentences(s.Rules)...), "\n")
}

// DishSentences words each rule of the dish, a line each.
func (m Model) DishSentences() string { return strings.Join(sentences(m.Dish), "\n") }

func sentences(rules []Rule) (lines []string) {
	for _, r := range rules {
		text := r.String()
		if clock := "every " + r.Every + " on average, "; strings.HasPrefix(text, clock) {
			text = "on average once every " + r.Every + " time units, " + text[len(clock):]
			text = strings.Replace(text, "every 1 time units,", "every time unit,", 1)
		}
		lines = append(lines, strings.ToUpper(text[:1])+text[1:]+".")
	}
	return lines
}

func (s SpeciesRules) eatsFood() bool {
	return slices.ContainsFunc(s.Rules, func(r Rule) bool {
		return slices.ContainsFunc(r.actions(), func(action Rule) bool { return action.Do == Feed && len(action.Prey) == 0 })
	})
}

func cloneSpecies(species []SpeciesRules) []SpeciesRules {
	return cloneEach(species, func(s SpeciesRules) SpeciesRules {
		s.Rules = cloneEach(s.Rules, Rule.clone)
		return s
	})
}

func cloneEach[T any](items []T, clone func(T) T) []T {
	clones := make([]T, len(items))
	for i, item := range items {
		clones[i] = clone(item)
	}
	return clones
}

// HasOwnSpecies reports whether the scenario was given a model. If not, it has the classic one.
func (s Scenario) HasOwnSpecies() bool { return s.own != nil }

// Model returns the scenario's table, which the caller may change. The classic
// one leaves out rounds timing, which no table can express.
func (s Scenario) Model() Model {
	m := Model{Species: cloneSpecies(s.species()), Dish: cloneRules(s.dish), Layout: s.layout, Substances: slices.Clone(s.substances), Step: s.step}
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
		rules = append(rules, Rule{Do: Feed, Every: "TA", Prey: prey}, Rule{Do: Die, Every: "TM"})
		return SpeciesRules{Name: name, Colour: colour, Count: count, Food: "F", Rules: rules}
	}
	return []SpeciesRules{
		build("A", "#d55e00", "NA", "", "B", "C"), build("B", "#0072b2", "NB", "C"), build("C", "#009e73", "NC", "B"), build("BC", "#cc79a7", "0", ""),
	}
}
