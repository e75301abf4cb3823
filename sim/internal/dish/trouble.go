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

// faultyChance returns the text of the chance that ended the run, and what it is the chance of.
func faultyChance(action rulekind.Rule, r *engine.Rule) (text, of string) {
	if r.FaultyChance == r.Mutation {
		return action.Mutate.Chance, "of a mutation"
	}
	return action.Chance, fmt.Sprint("for ", action.Do)
}

func aboveOne(action rulekind.Rule, r *engine.Rule) error {
	text, of := faultyChance(action, r)
	advice := "write it as min(1, …) if anything above 1 means certain"
	if r.FaultyChance != r.Mutation && (action.Rate != "" || action.Every != "") {
		advice = "make the rule faster and divide the chance by as much, or " + advice
	}
	return fmt.Errorf("the chance %s %s %s, and a chance cannot be above 1; %s", formula.Cite(text), of, model.ComesTo(r.FaultyValue), advice)
}

func explainFault(s model.Scenario, action rulekind.Rule, r *engine.Rule, w *engine.World) error {
	const why = "is not a number, as with 0/0 or the root of a negative number"
	switch {
	case r.Fault == engine.Endless:
		return errors.New("rules of the dish set each other off without end")
	case r.Fault == engine.NotANumber && action.When != "":
		return fmt.Errorf("the condition %s %s", formula.Cite(action.When), why)
	case r.Fault == engine.NotANumber:
		text, of := faultyChance(action, r)
		return fmt.Errorf("the chance %s %s %s", formula.Cite(text), of, why)
	case r.Fault == engine.AboveOne:
		return aboveOne(action, r)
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
