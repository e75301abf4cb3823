package dish

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"petrilab/gridops/util/lists"
	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

const (
	maxInterventions = 1000
	maxPaintedCells  = 5_000_000 // in all of a run's interventions
)

// script holds a run's interventions: those done, then those that a replay has yet to reach.
type script struct {
	all     []record.Intervention // never changed in place, so clones share it
	done    int
	removed []int64 // the IDs that the latest one took away
}

func (s *script) numbered(event int64) *record.Intervention {
	i, _ := slices.BinarySearchFunc(s.all, event, func(i record.Intervention, event int64) int { return cmp.Compare(i.Event, event) })
	return &s.all[i]
}

func (w *Run) cueNextIntervention() {
	if w.script.done == len(w.script.all) {
		w.engine.ClearCue()
		return
	}
	next := &w.script.all[w.script.done]
	w.engine.Cue(next.Event-1, next.Time, w.interveneAsScripted)
}

// setByDish returns the value now of each parameter that a rule of the dish can set.
func (w *Run) setByDish() []model.Setting {
	return lists.Map(w.scenario.SetByTheDish(), func(symbol string) model.Setting {
		value := w.engine.Parameter(slices.Index(w.changeable, symbol))
		return model.Setting{Name: symbol, Value: model.FormatValue(value)}
	})
}

// Intervene makes a change now, as the next event. It can revive a dish that
// has died out. In a replay, it cancels the interventions still to come.
func (w *Run) Intervene(i record.Intervention) error {
	now := w.Progress()
	i.Event = now.Events + 1
	i.Time = now.Time
	i.Cells = slices.Clone(i.Cells)
	all := append(slices.Clip(w.script.all[:w.script.done]), i)
	switch err := w.checkScript(all); {
	case err != nil:
		return err
	case now.Placing:
		return fmt.Errorf("the starting %s are not all placed yet", w.scenario.Individuals())
	case now.Ending == record.Overgrown:
		return errors.New("the run has hit the population limit; rewind it first")
	case now.Ending == record.Halted || now.Ending == record.Failed:
		return errors.New("a rule has ended the run; rewind it first")
	case i.Action == record.SetMeanTime:
		soFar := record.Record{Scenario: w.scenario, Interventions: all, SetByDish: w.setByDish()}
		changed, _ := soFar.Current().With(i.Symbol, i.Value)
		if err := changed.CheckValues(); err != nil {
			return err
		}
	}
	w.script.all = all
	w.engine.ChangeNow(w.interveneAsScripted)
	return nil
}

// Follow makes the run repeat some interventions, of which those so far are the first.
func (w *Run) Follow(interventions []record.Intervention) error {
	if err := w.checkScript(interventions); err != nil {
		return err
	}
	w.script.all = slices.Clone(interventions)
	w.cueNextIntervention()
	w.engine.Revive() // an empty dish may be about to be filled by hand
	return nil
}

func (w *Run) checkScript(all []record.Intervention) error {
	painted, previous := 0, record.Intervention{}
	for _, i := range all {
		if err := w.checkIntervention(i); err != nil {
			return err
		}
		if i.Event <= previous.Event || i.Time < previous.Time {
			return errors.New("the interventions are out of order")
		}
		painted, previous = painted+len(i.Cells), i
	}
	if len(all) > maxInterventions || painted > maxPaintedCells {
		return fmt.Errorf("a run can have up to %d interventions, which paint up to %s cells in all", maxInterventions, spelling.Grouped(maxPaintedCells))
	}
	return nil
}

func (w *Run) checkIntervention(i record.Intervention) error {
	switch i.Action {
	case record.SetMeanTime:
		_, refused := w.scenario.With(i.Symbol, i.Value)
		if err := cmp.Or(refused, w.scenario.CheckCanChange(i.Symbol)); err != nil {
			return err
		}
	case record.AddBacteria, record.RemoveBacteria:
		if w.speciesNumber(i.Species) < 0 && (i.Species != "" || i.Action == record.AddBacteria) {
			return spelling.Unknown("species", i.Species, w.scenario.SpeciesNames())
		}
	case record.SetLevel:
		if !slices.Contains(w.substances, i.Substance) {
			return formula.UnknownSubstance(i.Substance, w.substances)
		}
		if _, err := model.ParseLevel(i.Value); err != nil {
			return err
		}
	case record.AddFood, record.RemoveFood:
	default:
		return fmt.Errorf("%s is no kind of intervention", spelling.Quote(string(i.Action)))
	}
	if slices.ContainsFunc(i.Cells, func(cell int) bool { return cell < 0 || cell >= w.engine.Geometry().Cells() }) {
		return errors.New("a cell is off the dish")
	}
	return nil
}

// interveneAsScripted is an [engine.Change].
func (w *Run) interveneAsScripted() (affected int64) {
	i := w.script.all[w.script.done]
	w.script.done++
	w.script.removed = nil
	if i.Action == record.SetMeanTime {
		changed, _ := w.scenario.With(i.Symbol, i.Value) // it has been checked
		i.Value = changed.Value(i.Symbol)
		w.engine.SetParameter(slices.Index(w.changeable, i.Symbol), changed.Number(i.Symbol))
	}
	i.Affected = 0
	if i.Action == record.SetLevel {
		w.paintLevel(&i)
	}
	for _, cell := range i.Cells {
		i.Affected += w.paint(&i, cell)
	}
	w.script.all = slices.Clone(w.script.all)
	w.script.all[w.script.done-1] = i
	w.cueNextIntervention()
	return i.Affected
}

func (w *Run) paintLevel(i *record.Intervention) {
	level, _ := model.ParseLevel(i.Value) // it has been checked
	i.Value = model.FormatValue(level)
	substance, g := uint8(slices.Index(w.substances, i.Substance)), w.engine.Geometry()
	for _, cell := range i.Cells {
		if x, y := g.Position(cell); g.At(int(x), int(y)) != model.Wall && w.engine.SetLevel(substance, x, y, level) {
			i.Affected++
		}
	}
}

// paint returns how many bacteria or units of food it added or removed.
func (w *Run) paint(i *record.Intervention, cell int) (affected int64) {
	species := w.speciesNumber(i.Species)
	switch i.Action {
	case record.AddBacteria:
		return w.engine.AddBacterium(cell, uint8(species))
	case record.RemoveBacteria:
		wanted := engine.EverySpecies
		if species >= 0 {
			wanted = 1 << species
		}
		before := len(w.script.removed)
		w.script.removed = w.engine.RemoveBacteria(w.script.removed, cell, wanted)
		return int64(len(w.script.removed) - before)
	case record.AddFood:
		if w.engine.AddFood(cell) {
			return 1
		}
	case record.RemoveFood:
		return w.engine.RemoveFood(cell)
	}
	return 0
}
