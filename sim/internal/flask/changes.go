package flask

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"petrilab/sim/internal/bytecode"
	"petrilab/sim/internal/network"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// act is the event of one of the flask's rules.
func (r *Run) act(event step) {
	r.events++
	amounts, err := r.state.Ring(int(event.index), r.now)
	r.fail(err)
	for i, amount := range amounts {
		if r.ending == record.Unfinished {
			r.do(&r.Rules[event.index].Actions[i], amount)
		}
	}
	r.concludeChange(event)
}

func (r *Run) do(action *network.Action, amount float64) {
	if action.Do == rulekind.Stop {
		r.ending = record.Halted
	}
	for _, target := range action.Targets {
		before := r.state.Values[target]
		switch count, isCount := asCount(amount); {
		case !r.IsSpecies(target):
			r.state.Set(target, amount)
		case action.Do == rulekind.Remove:
			r.setCount(target, before-float64(r.random.Binomial(int64(before), amount)))
		case !isCount:
			r.fail(action.Place.With("", needsEquations("its amount %s, and %s", model.ComesTo(amount), wholeCounts)))
		case action.Do == rulekind.Add:
			r.setCount(target, before+count)
		default:
			r.setCount(target, count)
		}
	}
}

func (r *Run) setCount(species bytecode.Register, count float64) {
	if r.history != nil {
		rise, c := int64(count-r.state.Values[species]), &r.history.species[species]
		c.Added += max(rise, 0)
		c.Removed += max(-rise, 0)
	}
	r.state.Set(species, count)
	if count > model.MaxCount {
		r.ending = record.Overgrown
	}
}

// concludeChange follows an event that is no reaction. Only the counts at its end reach the peaks.
func (r *Run) concludeChange(event step) {
	for i, count := range r.state.Values[:len(r.Species)] {
		if count > r.peaks[i].Height {
			r.peaks[i] = record.Peak{Height: count, Time: r.now}
		}
		if r.history != nil {
			r.history.species[i].note(count, r.now)
		}
	}
	r.conclude(event)
	r.resume()
}

// conclude follows every event that is watched.
func (r *Run) conclude(event step) {
	r.state.FollowPeaks(r.now)
	if r.history != nil {
		r.history.noteEvent(event)
	}
	for _, l := range r.logs {
		l.consider(event)
	}
}

const maxInterventions = 1000

// script holds a run's interventions: those done, then those that a replay has yet to reach.
type script struct {
	all  []record.Intervention // never changed in place, so clones share it
	done int
}

// cued returns the next, or nil.
func (s *script) cued() *record.Intervention {
	if s.done == len(s.all) {
		return nil
	}
	return &s.all[s.done]
}

// lastBefore returns the number of an event, or of the last before the next intervention if that is less.
func (s *script) lastBefore(event int64) int64 {
	if cued := s.cued(); cued != nil {
		return min(event, cued.Event-1)
	}
	return event
}

// Intervene makes a change now, as the next event. In a replay, it cancels the interventions still to come.
func (r *Run) Intervene(i record.Intervention) error {
	i.Event, i.Time = r.events+1, r.now
	all := append(slices.Clip(r.script.all[:r.script.done]), i)
	switch err := r.checkScript(all); {
	case err != nil:
		return err
	case r.ending == record.Overgrown:
		return errors.New("the run has hit the population limit; rewind it first")
	case r.ending == record.Halted || r.ending == record.Failed:
		return errors.New("a rule or an error has ended the run; rewind it first")
	}
	r.script.all, r.ending = all, record.Unfinished
	r.interveneAsScripted()
	return nil
}

// Follow makes the run repeat some interventions, of which those so far are the first.
func (r *Run) Follow(interventions []record.Intervention) error {
	if err := r.checkScript(interventions); err != nil {
		return err
	}
	r.script.all = slices.Clone(interventions)
	return nil
}

func (r *Run) checkScript(all []record.Intervention) error {
	if len(all) > maxInterventions {
		return fmt.Errorf("a run can have up to %d interventions", maxInterventions)
	}
	var previous record.Intervention
	for _, i := range all {
		if _, err := r.amountOf(i); err != nil {
			return err
		}
		if i.Event <= previous.Event || i.Time < previous.Time {
			return errors.New("the interventions are out of order")
		}
		previous = i
	}
	return nil
}

// amountOf checks an intervention, and returns the value that it sets or how many it adds or removes.
func (r *Run) amountOf(i record.Intervention) (float64, error) {
	switch {
	case i.Action == record.SetMeanTime:
		changed, refused := r.scenario.With(i.Symbol, i.Value)
		return changed.Number(i.Symbol), cmp.Or(refused, r.scenario.CheckCanChange(i.Symbol))
	case i.Action != record.AddBacteria && i.Action != record.RemoveBacteria || len(i.Cells) > 0:
		return 0, errors.New("a flask has no cells; you can set a parameter, or add or remove some of a species")
	case !slices.Contains(r.Species, i.Species):
		return 0, spelling.Unknown("species", i.Species, r.Species)
	case i.Action == record.RemoveBacteria && i.Value == "":
		return model.MaxCount, nil
	}
	return model.ParseCount(i.Value)
}

func (r *Run) interveneAsScripted() {
	event := step{r.now, byHand, int32(r.script.done)}
	r.script.all = slices.Clone(r.script.all)
	i := r.script.cued()
	r.script.done++
	r.events++
	amount, _ := r.amountOf(*i) // it has been checked
	if i.Action == record.SetMeanTime {
		changed, _ := r.scenario.With(i.Symbol, i.Value)
		i.Value = changed.Value(i.Symbol)
		r.state.Set(r.Register(i.Symbol), amount)
	} else {
		species := r.Register(i.Species)
		before := r.state.Values[species]
		if i.Action == record.RemoveBacteria {
			amount = -min(amount, before)
		}
		i.Affected = int64(max(amount, -amount))
		r.setCount(species, before+amount)
	}
	r.concludeChange(event)
}

// setByRules returns the value now of each parameter that a rule can set.
func (r *Run) setByRules() (settings []model.Setting) {
	isSet := map[bytecode.Register]bool{}
	for _, rule := range r.Rules {
		for _, action := range rule.Actions {
			if action.Do == rulekind.Set {
				isSet[action.Targets[0]] = true
			}
		}
	}
	for i, register := range r.Parameters {
		if isSet[register] {
			settings = append(settings, model.Setting{Name: r.Symbols[i], Value: model.FormatValue(r.state.Values[register])})
		}
	}
	return settings
}
