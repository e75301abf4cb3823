package plot

import (
	"fmt"
	"slices"
	"strings"

	"petrilab/sim"
	"petrilab/sim/experiment"
)

// OfRun returns a run's chart, captioned with all that is needed to repeat it.
func OfRun(title string, r *sim.Record) Figure {
	return Figure{Title: title, Chart: Populations(r), Captions: append([]string{r.Outcome() + "."}, Recipe(r)...)}
}

// Recipe says how to repeat a run: its model, parameters and seed, and what was changed by hand.
func Recipe(r *sim.Record) []string {
	seed, _ := r.Scenario.Seed()
	captions := []string{fmt.Sprintf("%s, seed=%d, engine=%d", settingsOf(r.Scenario, nil), seed, r.Engine)}
	var changes []string
	for _, steps := range gestures(r) {
		first, last := steps[0], steps[len(steps)-1]
		if len(steps) == 1 {
			changes = append(changes, fmt.Sprintf("%s at t = %.4g", last, last.Time))
		} else {
			changes = append(changes, fmt.Sprintf("%s in %d steps, from t = %.4g to %.4g", last, len(steps), first.Time, last.Time))
		}
	}
	if changes != nil {
		captions = append(captions, "By hand: "+strings.Join(changes, "; ")+".")
	}
	return slices.Concat(captions, r.Trouble.Sentences(), describeModel(r.Scenario))
}

// OfExperiment captions a chart of an experiment with all that is needed to repeat it.
func OfExperiment(title string, r experiment.Results, chart Chart) Figure {
	return Figure{Title: title, Chart: chart, Captions: slices.Concat([]string{r.Summary() + ".", ExperimentSettings(r)}, describeModel(r.Scenario))}
}

// ExperimentSettings names an experiment's model, and lists its parameters, seed and runs.
func ExperimentSettings(r experiment.Results) string {
	seed, _ := r.Scenario.Seed()
	return fmt.Sprintf("%s, seed=%d, runs=%d, engine=%d", settingsOf(r.Scenario, r.Vary), seed, r.Runs, r.Engine)
}

// settingsOf leaves out the parameters that play no part.
func settingsOf(s sim.Scenario, varied []experiment.Variation) string {
	var settings []string
	for _, p := range s.Parameters() {
		if i := slices.IndexFunc(varied, func(v experiment.Variation) bool { return v.Symbol == p.Symbol }); i >= 0 {
			settings = append(settings, p.Symbol+"="+varied[i].Outline("|"))
		} else if s.Uses(p.Symbol) {
			settings = append(settings, p.Symbol+"="+s.Value(p.Symbol))
		}
	}
	return fmt.Sprintf("Model: %s. %s", s.Name(), strings.Join(settings, ", "))
}

// describeModel words what the parameters do not show. The classic species need no words.
func describeModel(s sim.Scenario) (captions []string) {
	if dish := s.DescribeDish(); dish != "" {
		captions = append(captions, "On "+dish+".")
	}
	m := s.Model()
	var rules []string
	for _, species := range m.Species {
		if s.HasOwnSpecies() {
			sentences := strings.Replace(species.Sentences(), ", each with 0 stored food", "", 1)
			rules = append(rules, species.Name+": "+sentences)
		}
	}
	if len(m.Dish) > 0 {
		rules = append(rules, "The dish: "+m.DishSentences())
	}
	if rules != nil {
		captions = append(captions, strings.ReplaceAll(strings.Join(rules, " "), "\n", " "))
	}
	return captions
}

// gestures groups a run's changes by hand, so that the steps of one drag of a slider count as one.
func gestures(r *sim.Record) (groups [][]sim.Intervention) {
	soon := r.Scenario.Duration() / 12
	for i, change := range r.Interventions {
		if i > 0 {
			before := r.Interventions[i-1]
			if change.Action == sim.SetMeanTime && change.Symbol == before.Symbol && change.Time-before.Time <= soon {
				groups[len(groups)-1] = append(groups[len(groups)-1], change)
				continue
			}
		}
		groups = append(groups, []sim.Intervention{change})
	}
	return groups
}
