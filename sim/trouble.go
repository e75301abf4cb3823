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
	Warnings []string // of chances above 1, which only a run that release 0.2 saved has gone on from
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

func (s Scenario) troubleIn(w *engine.World) Trouble {
	for r := range w.Rules {
		if r.Fault != engine.NoFault {
			action, place := s.actionAt(r.Label)
			return Trouble{Failure: place.with("", s.explainFault(action, r, w)).Error()}
		}
	}
	return Trouble{}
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

// faultyChance returns the text of the chance that ended the run, and what it is the chance of.
func faultyChance(action Rule, r *engine.Rule) (text, of string) {
	if r.FaultyChance == r.Mutation {
		return action.Mutate.Chance, "of a mutation"
	}
	return action.Chance, fmt.Sprint("for ", action.Do)
}

func aboveOne(action Rule, r *engine.Rule) error {
	text, of := faultyChance(action, r)
	advice := "write it as min(1, …) if anything above 1 means certain"
	if r.FaultyChance != r.Mutation && (action.Rate != "" || action.Every != "") {
		advice = "make the rule faster and divide the chance by as much, or " + advice
	}
	return fmt.Errorf("the chance %s %s %s, and a chance cannot be above 1; %s", formula.Cite(text), of, comesTo(r.FaultyValue), advice)
}

func (s Scenario) explainFault(action Rule, r *engine.Rule, w *engine.World) error {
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
