package storage

import (
	"context"
	"strings"

	"petrilab/sim"
)

// scenarioDocument is a scenario file, with every parameter spelt out.
type scenarioDocument struct {
	TOML string `json:"scenario"`
}

func newScenarioDocument(s sim.Scenario) (scenarioDocument, error) {
	var text strings.Builder
	err := s.WriteTOML(&text)
	return scenarioDocument{text.String()}, err
}

func (d *scenarioDocument) scenario() (sim.Scenario, error) {
	return sim.ReadScenario(strings.NewReader(d.TOML))
}

// SaveScenario keeps a set of parameters under its name, in place of any with that name.
func (s *Store) SaveScenario(ctx context.Context, scenario sim.Scenario) (Item, error) {
	if err := scenario.Validate(); err != nil {
		return Item{}, err
	}
	document, err := newScenarioDocument(scenario)
	if err != nil {
		return Item{}, err
	}
	var changes []string
	for _, p := range scenario.Parameters() {
		if value := scenario.Value(p.Symbol); value != (sim.Scenario{}).Value(p.Symbol) {
			changes = append(changes, p.Symbol+"="+value)
		}
	}
	summary := "The classic parameters"
	if changes != nil {
		summary += " with " + strings.Join(changes, ", ")
	}
	item := Item{Kind: KindScenario, Name: scenario.Name(), Summary: summary, Details: scenario.String()}
	return s.save(ctx, entry{Item: item, document: document, replace: true})
}

// Scenario returns a saved set of parameters, under its item's name.
func (s *Store) Scenario(ctx context.Context, id int64) (sim.Scenario, error) {
	return load(ctx, s, id, KindScenario, func(d *scenarioDocument, name string) (sim.Scenario, error) {
		scenario, err := d.scenario()
		return scenario.WithName(name), err
	})
}
