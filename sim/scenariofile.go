package sim

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/userfile"
	"petrilab/sim/internal/modelfile"
	"petrilab/sim/internal/spelling"
)

const maxScenarioBytes = 1 << 20

// ReadScenario reads a TOML scenario file in any common encoding. Anything
// left out takes the classic default. An error names its line where it can.
func ReadScenario(r io.Reader) (Scenario, error) {
	text, err := userfile.ReadText(r, maxScenarioBytes)
	if err != nil {
		return Scenario{}, err
	}
	if strings.TrimSpace(text.Text) == "" {
		return Scenario{}, errors.New("the file is empty")
	}
	file, err := modelfile.ParseAsTyped(text.Text)
	if err != nil {
		return Scenario{}, err
	}
	return scenarioFrom(file)
}

// ParseScenario reads what [Scenario.TOML] wrote. Unlike [ReadScenario], it
// mends nothing and takes every character as it is.
func ParseScenario(text string) (Scenario, error) {
	if text == "" {
		return Scenario{}, errors.New("the scenario is missing")
	}
	file, err := modelfile.Parse(text)
	if err != nil {
		return Scenario{}, err
	}
	return scenarioFrom(file)
}

func scenarioFrom(file modelfile.File) (Scenario, error) {
	s, problem := interpret(file)
	if problem == nil {
		return s, s.Validate()
	}
	if line := file.Line(problem.Species, problem.Rule, problem.Key); line > 0 {
		return Scenario{}, fmt.Errorf("line %d: %w", line, problem)
	}
	return Scenario{}, problem
}

func interpret(file modelfile.File) (Scenario, *ModelError) {
	var (
		s Scenario
		m Model
	)
	for _, setting := range file.Settings() {
		var err error
		switch key := setting.Key; {
		case !setting.IsParameter:
			s, err = s.withTopLevel(key, setting.Value)
		case key == "seed" || !file.HasSpecies() && (key == "name" || key == "format"):
			err = fmt.Errorf("%s belongs above the line [parameters]", key)
		case file.HasSpecies() && !slices.Contains(inherited, key):
			m.Parameters = append(m.Parameters, Setting{Name: key, Value: setting.Value})
		default:
			s, err = s.With(key, setting.Value)
		}
		if err != nil {
			return s, &ModelError{Key: setting.Key, Err: err}
		}
	}
	if !file.HasSpecies() {
		return s, nil
	}
	all, p := file.Species()
	if p != nil {
		return s, &ModelError{Species: p.Species, Rule: p.Rule, Key: p.Key, Err: p.Err, name: p.SpeciesName}
	}
	for _, species := range all {
		m.Species = append(m.Species, speciesFromFile(species))
	}
	s, err := s.WithModel(m)
	problem, _ := errors.AsType[*ModelError](err)
	return s, problem
}

func (s Scenario) withTopLevel(key, value string) (Scenario, error) {
	switch key {
	case "name":
		return s.WithName(value), nil
	case "seed":
		seed, err := ParseSeed(value)
		return s.WithSeed(seed), err
	case "parameters":
		return s, errors.New("parameters must be a heading, written [parameters]")
	}
	if _, err := s.lookUp(key); err == nil {
		return s, fmt.Errorf("%s belongs below a line that says [parameters]", key)
	}
	return s, spelling.Unknown("key", key, []string{"format", "name", "seed", "parameters", "species"})
}

func speciesFromFile(from modelfile.Species) SpeciesRules {
	species := SpeciesRules{Name: from.Name, Colour: from.Colour, Count: from.Count, Food: from.Food}
	for _, r := range from.Rules {
		species.Rules = append(species.Rules, NewRule(EventKind(r.Kind.Action), r.Values))
	}
	return species
}

func speciesForFile(from SpeciesRules) modelfile.Species {
	species := modelfile.Species{Name: from.Name, Colour: from.Colour, Count: from.Count, Food: from.Food}
	for _, r := range from.Rules {
		species.Rules = append(species.Rules, modelfile.Rule{Kind: r.Do.described(), Values: r.Values()})
	}
	return species
}

// TOML returns the text of a scenario file, with every parameter spelt out.
func (s Scenario) TOML() string {
	contents := modelfile.Contents{Name: s.name}
	if s.seeded {
		contents.Seed = strconv.FormatInt(s.seed, 10)
	}
	for _, p := range s.table() {
		contents.Parameters = append(contents.Parameters, modelfile.Setting{Key: p.Symbol, Value: s.Value(p.Symbol), Comment: p.Meaning})
	}
	if s.own != nil {
		for _, species := range s.own.species {
			contents.Species = append(contents.Species, speciesForFile(species))
		}
	}
	return contents.Text()
}
