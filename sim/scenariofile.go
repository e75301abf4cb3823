package sim

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops/userfile"
	"petrilab/sim/internal/spelling"
)

const scenarioFormat = 1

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
	file, err := decodeTOML(text.Text, mend)
	if err != nil {
		return Scenario{}, err
	}
	return file.scenario()
}

// ParseScenario reads what [Scenario.TOML] wrote. Unlike [ReadScenario], it
// mends nothing and takes every character as it is.
func ParseScenario(text string) (Scenario, error) {
	if text == "" {
		return Scenario{}, errors.New("the scenario is missing")
	}
	file, err := decodeTOML(text, func(line string) string { return line })
	if err != nil {
		return Scenario{}, err
	}
	return file.scenario()
}

func (f tomlFile) scenario() (Scenario, error) {
	if format, ok := f.values["format"]; ok && valueText(format) != fmt.Sprint(scenarioFormat) {
		return Scenario{}, fmt.Errorf("the file has format %s, and this version of Petrilab reads only format %d",
			spelling.Quote(valueText(format)), scenarioFormat)
	}
	s, misplaced := scenarioIn(f)
	if misplaced != nil {
		return Scenario{}, f.locate(misplaced)
	}
	return s, s.Validate()
}

func scenarioIn(file tomlFile) (s Scenario, misplaced *ModelError) {
	var m Model
	_, ownSpecies := file.values["species"]
	for _, key := range file.keys {
		var err error
		table, _ := file.values["parameters"].(map[string]any)
		switch name := key[min(len(key)-1, 1)]; {
		case key[0] != "parameters" || table == nil:
			s, err = s.withTopLevel(key[0], file.values[key[0]])
		case len(key) == 1:
		case name == "seed" || !ownSpecies && (name == "name" || name == "format"):
			err = fmt.Errorf("%s belongs above the line [parameters]", name)
		case ownSpecies && !slices.Contains(inherited, name):
			m.Parameters = append(m.Parameters, Setting{name, valueText(table[name])})
		default:
			s, err = s.With(name, valueText(table[name]))
		}
		if err != nil {
			return s, &ModelError{Key: key[min(len(key)-1, 1)], Err: err}
		}
	}
	if !ownSpecies {
		return s, nil
	}
	if m.Species, misplaced = readSpecies(file.values["species"]); misplaced != nil {
		return s, misplaced
	}
	s, err := s.WithModel(m)
	errors.As(err, &misplaced)
	return s, misplaced
}

func (s Scenario) withTopLevel(key string, value any) (Scenario, error) {
	switch key {
	case "format", "species":
		return s, nil
	case "name":
		return s.WithName(valueText(value)), nil
	case "seed":
		seed, err := ParseSeed(valueText(value))
		return s.WithSeed(seed), err
	case "parameters":
		return s, errors.New("parameters must be a heading, written [parameters]")
	}
	if _, err := s.lookUp(key); err == nil {
		return s, fmt.Errorf("%s belongs below a line that says [parameters]", key)
	}
	return s, spelling.Unknown("key", key, []string{"format", "name", "seed", "parameters", "species"})
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// TOML returns the text of a scenario file, with every parameter spelt out.
func (s Scenario) TOML() string {
	text := fmt.Appendf(nil, "format = %d\n", scenarioFormat)
	if s.name != "" {
		text = fmt.Appendf(text, "name = %s\n", quoteTOML(s.name))
	}
	if s.seeded {
		text = fmt.Appendf(text, "seed = %d\n", s.seed)
	}
	text = append(text, "\n[parameters]\n"...)
	for _, p := range s.table() {
		key := p.Symbol
		if !bareKey.MatchString(key) {
			key = quoteTOML(key)
		}
		text = fmt.Appendf(text, "%-24s # %.200s\n", key+" = "+numberTOML(s.Value(p.Symbol)), escapeInvisible.Replace(p.Meaning))
	}
	if s.own != nil {
		for _, species := range s.own.species {
			text = appendSpecies(text, species)
		}
	}
	return string(text)
}
