package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
)

// Trouble is what went wrong with a model as it ran. Each text names its rule.
type Trouble struct {
	Warnings []string // of chances above 1
	Failure  string   // why the run [Failed], or empty
}

// With adds the warnings of another run that are new, and its failure if there is none yet.
func (t Trouble) With(other Trouble) Trouble {
	for _, warning := range other.Warnings {
		if !slices.Contains(t.Warnings, warning) {
			t.Warnings = append(slices.Clip(t.Warnings), warning)
		}
	}
	t.Failure = cmp.Or(t.Failure, other.Failure)
	return t
}

// Sentences words the failure, and then each warning.
func (t Trouble) Sentences() (sentences []string) {
	if t.Failure != "" {
		sentences = append(sentences, "Error in "+t.Failure+".")
	}
	for _, warning := range t.Warnings {
		sentences = append(sentences, "Warning for "+warning+".")
	}
	return sentences
}

func (s Scenario) troubleIn(w *engine.World) (t Trouble) {
	for r := range w.Rules {
		if !r.OverOne && r.Fault == engine.NoFault {
			continue
		}
		action, place := s.actionAt(r.Label)
		if r.OverOne {
			t.Warnings = append(t.Warnings, place.with("", overOne(action)).Error())
		}
		if r.Fault != engine.NoFault && t.Failure == "" {
			t.Failure = place.with("", s.explainFault(action, r, w)).Error()
		}
	}
	return t
}

func (s Scenario) actionAt(label engine.Label) (Rule, ModelError) {
	place := ModelError{Species: int(label.Species), Rule: int(label.Rule), Step: int(label.Step)}
	rules := s.dish
	if label.Species > 0 {
		species := s.species()[label.Species-1]
		place.name = species.Name
		rules = species.Rules
	}
	return rules[label.Rule-1].actions()[label.Step], place
}

// chances quotes an action's chance, and that of its mutation.
func chances(action Rule) string {
	switch {
	case action.Mutate.Chance == "":
		return formula.Cite(action.Chance)
	case action.Chance == "":
		return formula.Cite(action.Mutate.Chance)
	}
	return formula.Cite(action.Chance) + " or " + formula.Cite(action.Mutate.Chance)
}

func overOne(action Rule) error {
	if action.Chance == "" {
		return fmt.Errorf("the chance %s of a mutation went above 1 and counted as 1, so every child was a mutant then", chances(action))
	}
	return fmt.Errorf("the chance %s for %v went above 1 and counted as 1, so it happened less often than was meant; "+
		"raise the rate, and divide the chance by as much", chances(action), action.Do)
}

func (s Scenario) explainFault(action Rule, r *engine.Rule, w *engine.World) error {
	const why = "is not a number, as with 0/0 or the root of a negative number"
	switch {
	case r.Fault == engine.Endless:
		return errors.New("rules of the dish set each other off without end")
	case r.Fault == engine.NotANumber && action.When != "":
		return fmt.Errorf("the condition %s %s", formula.Cite(action.When), why)
	case r.Fault == engine.NotANumber:
		return fmt.Errorf("the chance %s for %v %s", chances(action), action.Do, why)
	case r.Fault == engine.BadClock && r.Rate != nil:
		return outOfRange("“rate”", action.Rate, w.Value(r.Rate), anyRate)
	case r.Fault == engine.BadClock:
		return outOfRange("“every”", action.Every, w.Value(r.MeanTime), meanTime)
	case action.Substance != "":
		return outOfRange("“amount”", action.Amount, w.Value(r.Value), anyLevel)
	case action.Do == Remove:
		return outOfRange("“share”", action.Share, w.Value(r.Value), anyShare)
	}
	p, _ := s.lookUp(action.Parameter)
	return outOfRange("the new value of "+p.Symbol, action.Value, w.Value(r.Value), p.domain)
}
