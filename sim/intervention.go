package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
	"petrilab/sim/internal/spelling"
)

// Action is what an [Intervention] does.
type Action string

// The actions. All but the first apply to each of a list of cells.
const (
	SetMeanTime    Action = "set"             // or any other parameter that [Scenario.CanChange]
	AddBacteria    Action = "add-bacteria"    // one, where there is room
	RemoveBacteria Action = "remove-bacteria" // all, or all of one species
	AddFood        Action = "add-food"        // one unit, up to food_max
	RemoveFood     Action = "remove-food"     // all of it
	SetLevel       Action = "set-level"       // of a substance, where it is not held
)

const (
	maxInterventions = 1000
	maxPaintedCells  = 5_000_000 // in all of a run's interventions
)

// Intervention is a change made by hand during a run. It counts as an event.
type Intervention struct {
	Action        Action
	Symbol, Value string // for SetMeanTime; SetLevel has a Value too
	Species       string // empty removes every species
	Cells         []int  // each y·columns + x

	// The world fills in the rest.
	Event    int64 // its number
	Time     float64
	Affected int64 // bacteria or units of food, or cells for SetLevel

	Substance string // for SetLevel
}

// String says what it did, as "set TR to 2" or "added 12 B".
func (i Intervention) String() string {
	verb, what := "added", cmp.Or(i.Species, "bacteria")
	if i.Action == RemoveBacteria || i.Action == RemoveFood {
		verb = "removed"
	}
	switch {
	case i.Action == SetMeanTime:
		return fmt.Sprintf("set %s to %s", i.Symbol, i.Value)
	case i.Action == SetLevel && i.Affected == 1:
		return fmt.Sprintf("set %s to %s in 1 cell", i.Substance, i.Value)
	case i.Action == SetLevel:
		return fmt.Sprintf("set %s to %s in %s cells", i.Substance, i.Value, spelling.Grouped(i.Affected))
	case i.Action == AddFood || i.Action == RemoveFood:
		what = "food"
	case i.Species == "" && i.Affected == 1:
		what = "bacterium"
	}
	return fmt.Sprintf("%s %s %s", verb, spelling.Grouped(i.Affected), what)
}

// script holds a run's interventions: those done, then those that a replay has yet to reach.
type script struct {
	all     []Intervention // never changed in place, so clones share it
	done    int
	removed []int64 // the IDs that the latest one took away
}

func (s *script) numbered(event int64) *Intervention {
	i, _ := slices.BinarySearchFunc(s.all, event, func(i Intervention, event int64) int { return cmp.Compare(i.Event, event) })
	return &s.all[i]
}

func (w *World) cueNextIntervention() {
	if w.script.done == len(w.script.all) {
		w.engine.ClearCue()
		return
	}
	next := &w.script.all[w.script.done]
	w.engine.Cue(next.Event-1, next.Time, w.interveneAsScripted)
}

// Current returns the scenario with the values of its parameters that hold at the record's time.
func (r *Record) Current() Scenario { return withChanges(r.Scenario, r.Interventions, r.SetByDish) }

func withChanges(s Scenario, interventions []Intervention, setByDish []Setting) Scenario {
	for _, i := range interventions {
		if i.Action == SetMeanTime {
			s, _ = s.With(i.Symbol, i.Value) // a refused value leaves s as it is
		}
	}
	for _, setting := range setByDish {
		s, _ = s.With(setting.Name, setting.Value)
	}
	return s
}

// setByDish returns the value now of each parameter that a rule of the dish can set.
func (w *World) setByDish() (settings []Setting) {
	for _, symbol := range w.scenario.setByTheDish() {
		p, _ := w.scenario.lookUp(symbol)
		value := w.engine.Parameter(slices.Index(w.changeable, symbol))
		settings = append(settings, Setting{Name: symbol, Value: p.format(value)})
	}
	return settings
}

// Intervene makes a change now, as the next event. It can revive a dish that
// has died out. In a replay, it cancels the interventions still to come.
func (w *World) Intervene(i Intervention) error {
	i.Event = w.Events() + 1
	i.Time = w.Time()
	i.Cells = slices.Clone(i.Cells)
	all := append(slices.Clip(w.script.all[:w.script.done]), i)
	switch err := w.checkScript(all); {
	case err != nil:
		return err
	case w.Placing():
		return errors.New("the starting bacteria are not all placed yet")
	case w.Ending() == Overgrown:
		return errors.New("the run has hit the population limit; rewind it first")
	case w.Ending() == Halted || w.Ending() == Failed:
		return errors.New("a rule has ended the run; rewind it first")
	case i.Action == SetMeanTime:
		changed, _ := withChanges(w.scenario, all, w.setByDish()).With(i.Symbol, i.Value)
		if err := changed.binder().checkFormulas(); err != nil {
			return err
		}
	}
	w.script.all = all
	w.engine.ChangeNow(w.interveneAsScripted)
	return nil
}

func (w *World) checkScript(all []Intervention) error {
	painted, previous := 0, Intervention{}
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

func (w *World) checkIntervention(i Intervention) error {
	switch i.Action {
	case SetMeanTime:
		if _, err := w.scenario.With(i.Symbol, i.Value); err != nil {
			return err
		}
		if err := w.scenario.checkCanChange(i.Symbol); err != nil {
			return err
		}
	case AddBacteria, RemoveBacteria:
		if w.speciesNumber(i.Species) < 0 && (i.Species != "" || i.Action == AddBacteria) {
			return spelling.Unknown("species", i.Species, w.scenario.SpeciesNames())
		}
	case SetLevel:
		if !slices.Contains(w.substances, i.Substance) {
			return formula.UnknownSubstance(i.Substance, w.substances)
		}
		if _, err := ParseLevel(i.Value); err != nil {
			return err
		}
	case AddFood, RemoveFood:
	default:
		return fmt.Errorf("%s is no kind of intervention", spelling.Quote(string(i.Action)))
	}
	if slices.ContainsFunc(i.Cells, func(cell int) bool { return cell < 0 || cell >= w.engine.Geometry().Cells() }) {
		return errors.New("a cell is off the dish")
	}
	return nil
}

// interveneAsScripted is an [engine.Change].
func (w *World) interveneAsScripted() (affected int64) {
	i := w.script.all[w.script.done]
	w.script.done++
	w.script.removed = nil
	if i.Action == SetMeanTime {
		changed, _ := w.scenario.With(i.Symbol, i.Value) // it has been checked
		i.Value = changed.Value(i.Symbol)
		w.engine.SetParameter(slices.Index(w.changeable, i.Symbol), changed.number(i.Symbol))
	}
	i.Affected = 0
	if i.Action == SetLevel {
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

func (w *World) paintLevel(i *Intervention) {
	level, _ := ParseLevel(i.Value) // it has been checked
	i.Value = formatNumber(level)
	substance, g := uint8(slices.Index(w.substances, i.Substance)), w.engine.Geometry()
	for _, cell := range i.Cells {
		if x, y := g.Position(cell); g.At(int(x), int(y)) != Wall && w.engine.SetLevel(substance, x, y, level) {
			i.Affected++
		}
	}
}

// paint returns how many bacteria or units of food it added or removed.
func (w *World) paint(i *Intervention, cell int) (affected int64) {
	species := w.speciesNumber(i.Species)
	switch i.Action {
	case AddBacteria:
		if w.engine.AddBacterium(cell, uint8(species)) {
			return 1
		}
	case RemoveBacteria:
		wanted := engine.EverySpecies
		if species >= 0 {
			wanted = 1 << species
		}
		before := len(w.script.removed)
		w.script.removed = w.engine.RemoveBacteria(w.script.removed, cell, wanted)
		return int64(len(w.script.removed) - before)
	case AddFood:
		if w.engine.AddFood(cell) {
			return 1
		}
	case RemoveFood:
		return w.engine.RemoveFood(cell)
	}
	return 0
}
