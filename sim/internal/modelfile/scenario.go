package modelfile

import (
	"errors"
	"fmt"

	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// Scenario returns what the file says. That is not compiled yet.
func (f File) Scenario() (model.Scenario, error) {
	s, err := f.interpret()
	if err != nil {
		return model.Scenario{}, f.WithLine(err)
	}
	return s.WithComments(f.comments(s)), nil
}

// WithLine adds the line to an error that has a place in the model.
func (f File) WithLine(err error) error {
	if place, hasPlace := errors.AsType[*model.Error](err); hasPlace {
		if line := f.line(*place); line > 0 {
			return onLine(line, err)
		}
	}
	return err
}

func onLine(line int, err error) error { return &model.LineError{Line: line, Err: err} }

func (f File) interpret() (model.Scenario, error) {
	var (
		s model.Scenario
		m model.Model
	)
	for _, setting := range f.settings() {
		var err error
		switch key := setting.Key; {
		case !setting.IsParameter:
			s, err = withTopLevel(s, key, setting.Value)
		case belongsAtTheTop(setting, f.hasSpecies()):
			err = fmt.Errorf("%s belongs above the line [parameters]", key)
		case f.hasSpecies() && !model.IsInherited(key):
			m.Parameters = append(m.Parameters, model.Setting{Name: key, Value: setting.Value})
		default:
			s, err = s.With(key, setting.Value)
		}
		if err != nil {
			return s, &model.Error{Key: setting.Key, Err: err}
		}
	}
	if err := f.readModel(&m); err != nil {
		return s, err
	}
	if !f.hasSpecies() {
		return s.WithClassicSpecies(m)
	}
	return s.WithModel(m)
}

// readModel checks only the shape of the file's tables, and not their sense.
func (f File) readModel(m *model.Model) (problem *model.Error) {
	if m.Species, problem = f.species(); problem != nil {
		return problem
	}
	if m.Substances, problem = f.substances(); problem != nil {
		return problem
	}
	if m.Dish, problem = f.dish(); problem != nil {
		return problem
	}
	m.Step = f.step()
	m.Layout, problem = f.layout()
	return problem
}

// belongsAtTheTop reports whether a setting under [parameters] is one of the file's own keys.
func belongsAtTheTop(s setting, canNameParameters bool) bool {
	switch s.Key {
	case "seed":
		return true
	case "name", "format":
		return !canNameParameters
	case "notes":
		return !canNameParameters || !model.IsNumberOrNever(s.Value)
	}
	return false
}

func withTopLevel(s model.Scenario, key, value string) (model.Scenario, error) {
	switch key {
	case "name":
		return s.WithName(value), nil
	case "notes":
		return s.WithNotes(value)
	case "seed":
		seed, err := model.ParseSeed(value)
		return s.WithSeed(seed), err
	case "parameters":
		return s, errors.New("parameters must be a heading, written [parameters]")
	}
	if s.Value(key) != "" {
		return s, fmt.Errorf("%s belongs below a line that says [parameters]", key)
	}
	return s, spelling.Unknown("key", key, []string{"format", "name", "notes", "seed", "parameters", "species", "substances", "dish"})
}
