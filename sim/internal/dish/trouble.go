package dish

import (
	"errors"
	"fmt"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
	"petrilab/sim/model"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// Trouble says why the run failed, if it did.
func (w *Run) Trouble() record.Trouble {
	for r := range w.engine.Rules {
		if r.Fault != engine.NoFault {
			action, place := actionAt(w.scenario, r.Label)
			return record.Trouble{Failure: place.With("", explainFault(w.scenario, action, r, &w.engine)).Error()}
		}
	}
	return record.Trouble{}
}

func actionAt(s model.Scenario, label engine.Label) (rulekind.Rule, model.Error) {
	place := model.Error{Species: int(label.Species), Rule: int(label.Rule), Step: int(label.Step)}
	rules := s.DishRules()
	if label.Species > 0 {
		species := s.Species()[label.Species-1]
		place.Name = species.Name
		rules = species.Rules
	}
	return rules[label.Rule-1].Actions()[label.Step], place
}

func explainFault(s model.Scenario, action rulekind.Rule, r *engine.Rule, w *engine.World) error {
	const why = "is not a number, as with 0/0 or the root of a negative number"
	chance := fmt.Sprintf("the chance %s for %v", formula.Cite(action.Chance), action.Do)
	advice := "write it as min(1, …) if anything above 1 means certain"
	if r.FaultyChance == r.Mutation {
		chance = fmt.Sprintf("the chance %s of a mutation", formula.Cite(action.Mutate.Chance))
	} else if action.Rate != "" || action.Every != "" {
		advice = "make the rule faster and divide the chance by as much, or " + advice
	}
	switch {
	case r.Fault == engine.Endless:
		return errors.New("rules of the dish set each other off without end")
	case r.Fault == engine.NotANumber && action.When != "":
		return fmt.Errorf("the condition %s %s", formula.Cite(action.When), why)
	case r.Fault == engine.NotANumber:
		return fmt.Errorf("%s %s", chance, why)
	case r.Fault == engine.AboveOne:
		return fmt.Errorf("%s %s, and a chance cannot be above 1; %s", chance, model.ComesTo(r.FaultyValue), advice)
	}
	key, faulty := rulekind.NewValue, r.Value
	switch {
	case r.Fault == engine.BadClock && r.Rate != nil:
		key, faulty = rulekind.Rate, r.Rate
	case r.Fault == engine.BadClock:
		key, faulty = rulekind.Every, r.MeanTime
	case action.Substance != "":
		key = rulekind.HowMuch
	case action.Do == rulekind.Remove:
		key = rulekind.Share
	}
	what := "“" + key.Name + "”"
	if key == rulekind.NewValue {
		what = "the new value of " + action.Parameter
	}
	return s.DomainOf(action, key).OutOfRange(what, action.Text(key), w.Value(faulty))
}
