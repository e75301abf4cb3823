package sim

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/util/userfile"
	"petrilab/sim/internal/modelfile"
	"petrilab/sim/internal/spelling"
)

// maxScenarioBytes has room for the largest map, with spaces between its cells and in UTF-16.
const maxScenarioBytes = 20 << 20

// ReadScenario reads a TOML scenario file in any common encoding. Anything
// left out takes the classic default. An error names its line where it can.
func ReadScenario(r io.Reader) (Scenario, error) {
	file, err := readModelFile(r)
	if err != nil {
		return Scenario{}, err
	}
	return scenarioFrom(file)
}

// ReadUnchecked is [ReadScenario] without [Scenario.Validate], which takes seconds for a large dish.
func ReadUnchecked(r io.Reader) (Scenario, error) {
	file, err := readModelFile(r)
	if err != nil {
		return Scenario{}, err
	}
	return uncheckedFrom(file)
}

func readModelFile(r io.Reader) (modelfile.File, error) {
	text, err := userfile.ReadText(r, maxScenarioBytes)
	if err != nil {
		return modelfile.File{}, err
	}
	if strings.TrimSpace(text.Text) == "" {
		return modelfile.File{}, errors.New("the file is empty")
	}
	return modelfile.ParseAsTyped(text.Text)
}

// ParseScenario reads what [Scenario.TOML] wrote. Unlike [ReadScenario], it
// mends nothing and takes every character as it is.
func ParseScenario(text string) (Scenario, error) {
	file, err := parseModelFile(text)
	if err != nil {
		return Scenario{}, err
	}
	return scenarioFrom(file)
}

// ParseUnchecked is [ParseScenario] without [Scenario.Validate].
func ParseUnchecked(text string) (Scenario, error) {
	file, err := parseModelFile(text)
	if err != nil {
		return Scenario{}, err
	}
	return uncheckedFrom(file)
}

func parseModelFile(text string) (modelfile.File, error) {
	if text == "" {
		return modelfile.File{}, errors.New("the model is missing")
	}
	return modelfile.Parse(text)
}

func scenarioFrom(file modelfile.File) (Scenario, error) {
	s, err := uncheckedFrom(file)
	if err != nil {
		return Scenario{}, err
	}
	return s, withLine(file, s.Validate())
}

func uncheckedFrom(file modelfile.File) (Scenario, error) {
	s, err := interpret(file)
	if err != nil {
		return Scenario{}, withLine(file, err)
	}
	s.comments = file.Comments(s.contents())
	return s, nil
}

// withLine adds the line to an error that has a place in the model.
func withLine(file modelfile.File, err error) error {
	e, hasPlace := errors.AsType[*ModelError](err)
	if !hasPlace {
		return err
	}
	place := modelfile.Place{Species: e.Species, Rule: e.Rule, Step: e.Step, Substance: e.Substance, Key: e.Key, MapLine: e.mapLine}
	if e.isOfLayout {
		place.Key = "dish." + e.Key
	}
	if line := file.Line(place); line > 0 {
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

func interpret(file modelfile.File) (Scenario, error) {
	var (
		s Scenario
		m Model
	)
	for _, setting := range file.Settings() {
		var err error
		switch key := setting.Key; {
		case !setting.IsParameter:
			s, err = s.withTopLevel(key, setting.Value)
		case belongsAtTheTop(setting, file.HasSpecies()):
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
	all, problem := file.Species()
	if problem != nil {
		return s, errorOf(problem)
	}
	substances, problem := file.Substances()
	if problem != nil {
		return s, errorOf(problem)
	}
	dish, problem := file.Dish()
	if problem != nil {
		return s, errorOf(problem)
	}
	layout, problem := file.Layout()
	if problem != nil {
		return s, errorOf(problem)
	}
	m.Dish, m.Layout, m.Step = rulesFromFile(dish), Layout(layout), file.Step()
	for _, substance := range substances {
		m.Substances = append(m.Substances, SubstanceRules(substance))
	}
	for _, species := range all {
		m.Species = append(m.Species, speciesFromFile(species))
	}
	if !file.HasSpecies() {
		return s.withClassicDish(m)
	}
	return s.WithModel(m)
}

// belongsAtTheTop reports whether a setting under [parameters] is one of the file's own keys.
func belongsAtTheTop(setting modelfile.Setting, canNameParameters bool) bool {
	switch setting.Key {
	case "seed":
		return true
	case "name", "format":
		return !canNameParameters
	case "notes":
		return !canNameParameters || !isNumberOrNever(setting.Value)
	}
	return false
}

func errorOf(p *modelfile.Problem) *ModelError {
	return &ModelError{Species: p.Species, Rule: p.Rule, Step: p.Step, Substance: p.Substance, Key: p.Key, Err: p.Err, name: p.SpeciesName}
}

func (s Scenario) withTopLevel(key, value string) (Scenario, error) {
	switch key {
	case "name":
		return s.WithName(value), nil
	case "notes":
		return s.WithNotes(value)
	case "seed":
		seed, err := ParseSeed(value)
		return s.WithSeed(seed), err
	case "parameters":
		return s, errors.New("parameters must be a heading, written [parameters]")
	}
	if _, err := s.lookUp(key); err == nil {
		return s, fmt.Errorf("%s belongs below a line that says [parameters]", key)
	}
	return s, spelling.Unknown("key", key, []string{"format", "name", "notes", "seed", "parameters", "species", "substances", "dish"})
}

func speciesFromFile(from modelfile.Species) SpeciesRules {
	return SpeciesRules{Name: from.Name, Colour: from.Colour, Count: from.Count, Food: from.Food, Region: from.Region, Rules: rulesFromFile(from.Rules)}
}

func rulesFromFile(from []modelfile.Rule) (rules []Rule) {
	for _, r := range from {
		rule := NewRule(EventKind(r.Kind.Action), r.Values)
		rule.Then = rulesFromFile(r.Then)
		rules = append(rules, rule)
	}
	return rules
}

func speciesForFile(from SpeciesRules) modelfile.Species {
	return modelfile.Species{Name: from.Name, Colour: from.Colour, Count: from.Count, Food: from.Food, Region: from.Region, Rules: rulesForFile(from.Rules)}
}

func rulesForFile(from []Rule) (rules []modelfile.Rule) {
	for _, r := range from {
		rules = append(rules, modelfile.Rule{Kind: r.Do.described(), Values: r.Values(), Then: rulesForFile(r.Then)})
	}
	return rules
}

// fileFormat returns the oldest format that can hold the scenario, so that as many versions as possible can read it.
func (s Scenario) fileFormat() int {
	needsNewer := func(r Rule) bool { return r.Then != nil || !r.Do.described().FitsFirstFormat(r.Values()) }
	isNewer := slices.ContainsFunc(s.species(), func(species SpeciesRules) bool {
		return species.takesTheRest() || slices.ContainsFunc(species.Rules, needsNewer)
	})
	if isNewer || s.notes != "" || s.dish != nil || s.formulas.parsed != nil || s.layout != (Layout{}) || s.substances != nil || s.step != "" {
		return modelfile.NewestFormat
	}
	return 1
}

// TOML returns the text of a scenario file, with every parameter spelt out, and the comments of the file that it came from.
func (s Scenario) TOML() string { return s.contents().Text() }

func (s Scenario) contents() modelfile.Contents {
	contents := modelfile.Contents{Format: s.fileFormat(), Name: s.name, Notes: s.notes, Dish: rulesForFile(s.dish), Layout: modelfile.Layout(s.layout)}
	contents.Step, contents.Comments = s.step, s.comments
	for _, substance := range s.substances {
		contents.Substances = append(contents.Substances, modelfile.Substance(substance))
	}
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
	return contents
}
