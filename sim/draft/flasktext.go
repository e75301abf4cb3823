package draft

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// FlaskText is a flask as its editor shows it. It never changes in place.
type FlaskText struct {
	Lines  string            `json:"lines"` // each a reaction, or a derived quantity such as worst = peak(I)
	Counts map[string]string `json:"counts"`
	Notes  string            `json:"notes,omitempty"`
}

// FlaskTextOf returns that of a scenario that is a flask.
func FlaskTextOf(s sim.Scenario) FlaskText {
	f := FlaskOf(s)
	lines := f.lines()
	for _, d := range f.Derived {
		lines = append(lines, d.Name+" = "+d.Value)
	}
	return FlaskText{Lines: strings.Join(lines, "\n"), Counts: f.Counts, Notes: s.Notes()}
}

// WithCount returns t with another count at the start for one species.
func (t FlaskText) WithCount(species, count string) FlaskText {
	counts := map[string]string{}
	maps.Copy(counts, t.Counts)
	counts[species] = count
	t.Counts = counts
	return t
}

// definition matches a name, its formula and any comment. It leaves the arrow => to the reactions.
var definition = regexp.MustCompile(`^\s*([\pL_][\pL\p{Nd}_]*)\s*:?=([^=>;#][^;#]*)?(#.*)?$`)

// sortedLines are those of a [FlaskText], by what they are. The numbers are those of the text, from 1.
type sortedLines struct {
	reactions       []string
	reactionNumbers []int
	derived         []model.Setting
	derivedNumbers  map[string]int
}

func (t FlaskText) sort() sortedLines {
	sorted := sortedLines{derivedNumbers: map[string]int{}}
	for i, line := range strings.Split(t.Lines, "\n") {
		if parts := definition.FindStringSubmatch(line); parts != nil {
			sorted.derived = append(sorted.derived, model.Setting{Name: parts[1], Value: strings.TrimSpace(parts[2])})
			sorted.derivedNumbers[parts[1]] = i + 1
			if line = parts[3]; line == "" {
				continue
			}
		}
		sorted.reactions = append(sorted.reactions, line)
		sorted.reactionNumbers = append(sorted.reactionNumbers, i+1)
	}
	return sorted
}

// Scenario is [Flask.Scenario]. The rules of base stay as they are.
func (t FlaskText) Scenario(base sim.Scenario) (sim.Scenario, error) {
	sorted := t.sort()
	f := Flask{Reactions: strings.Join(sorted.reactions, "\n"), Counts: t.Counts, Derived: sorted.derived, Rules: base.FlaskRules()}
	if err := checkDefinitions(f, base); err != nil {
		return base, err
	}
	s, err := f.Scenario(base)
	if err != nil {
		return base, err
	}
	return s.WithNotes(t.Notes)
}

// checkDefinitions refuses lines such as S = 762 and beta = 0.3. Other tools have those, but here such values have fields.
func checkDefinitions(f Flask, base sim.Scenario) error {
	species := f.namesIn(base).species
	for _, d := range f.Derived {
		place := model.Error{Table: model.DerivedTable}
		switch _, isNumber := spelling.Number(d.Value); {
		case slices.Contains(species, d.Name):
			return place.With(d.Name, fmt.Errorf("%s is a species, so leave this line out, and type its count at the start in its field", d.Name))
		case isNumber && !slices.Contains(base.Derived(), d):
			return place.With(d.Name, fmt.Errorf("%s is only a number, so leave this line out; it gets a field on the left once a rate names it", d.Name))
		}
	}
	return nil
}

// Locate turns an error of the model into a [*model.LineError], if it is about one of the lines.
func (t FlaskText) Locate(err error) error {
	place, hasPlace := errors.AsType[*model.Error](err)
	if !hasPlace {
		return err
	}
	switch sorted := t.sort(); {
	case place.Reaction > 0 && place.Reaction <= len(sorted.reactionNumbers):
		return &model.LineError{Line: sorted.reactionNumbers[place.Reaction-1], Err: place.Err}
	case place.Table == model.DerivedTable && sorted.derivedNumbers[place.Key] > 0:
		return &model.LineError{Line: sorted.derivedNumbers[place.Key], Err: place.Err}
	}
	return err
}
