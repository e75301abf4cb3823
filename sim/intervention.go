package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"petrilab/sim/internal/chain"
	"petrilab/sim/internal/spelling"
)

// Action is what an [Intervention] does.
type Action string

// The actions. All but the first apply to each of a list of cells.
const (
	SetMeanTime    Action = "set"
	AddBacteria    Action = "add-bacteria"    // one, where there is room
	RemoveBacteria Action = "remove-bacteria" // all, or all of one species
	AddFood        Action = "add-food"        // one unit, up to food_max
	RemoveFood     Action = "remove-food"     // all of it
)

const (
	maxInterventions = 1000
	maxPaintedCells  = 5_000_000 // in all of a run's interventions
)

// Intervention is a change made by hand during a run. It counts as an event.
type Intervention struct {
	Action        Action
	Symbol, Value string // for SetMeanTime
	Species       string // empty removes every species
	Cells         []int  // each y·N + x

	// The world fills in the rest.
	Event    int64 // its number
	Time     float64
	Affected int64 // bacteria or units of food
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
	case i.Action == AddFood || i.Action == RemoveFood:
		what = "food"
	case i.Species == "" && i.Affected == 1:
		what = "bacterium"
	}
	return fmt.Sprintf("%s %s %s", verb, spelling.Grouped(i.Affected), what)
}

// script holds a run's interventions: those done, then those that a replay has yet to reach.
type script struct {
	all      []Intervention // never changed in place, so clones share it
	done     int
	dueAfter int64   // how many events come before the next one
	removed  []int64 // the IDs that the latest one took away
}

const never = -1

func (s *script) next() *Intervention { return &s.all[s.done] }

func (s *script) numbered(event int64) *Intervention {
	i, _ := slices.BinarySearchFunc(s.all, event, func(i Intervention, event int64) int { return cmp.Compare(i.Event, event) })
	return &s.all[i]
}

func (s *script) cue() {
	if s.dueAfter = never; s.done < len(s.all) {
		s.dueAfter = s.next().Event - 1
	}
}

// Current returns the scenario with the mean times that hold at the record's time.
func (r *Record) Current() Scenario { return withMeanTimes(r.Scenario, r.Interventions) }

func withMeanTimes(s Scenario, interventions []Intervention) Scenario {
	for _, i := range interventions {
		if i.Action == SetMeanTime {
			s, _ = s.With(i.Symbol, i.Value) // a refused value leaves s as it is
		}
	}
	return s
}

// Intervene makes a change now, as the next event. It can revive a dish that
// has died out. In a replay, it cancels the interventions still to come.
func (w *World) Intervene(i Intervention) error {
	i.Event, i.Time, i.Cells = w.events+1, w.now, slices.Clone(i.Cells)
	all := append(slices.Clip(w.script.all[:w.script.done]), i)
	switch err := w.checkScript(all); {
	case err != nil:
		return err
	case w.Placing():
		return errors.New("the starting bacteria are not all placed yet")
	case w.ending == Overgrown:
		return errors.New("the run has hit the population limit; rewind it first")
	}
	w.script.all, w.ending = all, Unfinished
	w.script.cue()
	w.processOffChain()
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
		if p, _ := w.scenario.lookUp(i.Symbol); !p.IsMeanTime() {
			return fmt.Errorf("%s is not a mean time, so it cannot change during a run", i.Symbol)
		}
	case AddBacteria, RemoveBacteria:
		if w.model.index(i.Species) < 0 && (i.Species != "" || i.Action == AddBacteria) {
			return spelling.Unknown("species", i.Species, w.scenario.SpeciesNames())
		}
	case AddFood, RemoveFood:
	default:
		return fmt.Errorf("%s is no kind of intervention", spelling.Quote(string(i.Action)))
	}
	if slices.ContainsFunc(i.Cells, func(cell int) bool { return cell < 0 || cell >= len(w.cells) }) {
		return errors.New("a cell is off the dish")
	}
	return nil
}

func (w *World) interveneAsScripted() {
	i := *w.script.next()
	w.script.done++
	w.script.cue()
	w.script.removed, i.Affected = nil, 0
	if i.Action == SetMeanTime {
		changed := withMeanTimes(w.scenario, w.script.all[:w.script.done])
		i.Value = changed.Value(i.Symbol)
		w.changeModel(compile(changed))
	}
	for _, cell := range i.Cells {
		i.Affected += w.paint(&i, cell)
	}
	if w.model.inRounds {
		w.resumeRounds()
	}
	w.script.all = slices.Clone(w.script.all)
	w.script.all[w.script.done-1] = i
	w.last = happening{kind: Intervene, outcome: intervened}
	w.digest += uint64(i.Affected)
}

// paint returns how many bacteria or units of food it added or removed.
func (w *World) paint(i *Intervention, number int) (affected int64) {
	c, species := &w.cells[number], w.model.index(i.Species)
	switch i.Action {
	case AddBacteria:
		if !w.isFull(c) && !w.atLimit() {
			w.spawn(uint8(species), uint16(number%w.model.side), uint16(number/w.model.side))
			w.history.species[species].Added++
			return 1
		}
	case RemoveBacteria:
		for _, s := range w.occupants(c) {
			if b := w.bacteria.at(s); species < 0 || int(b.species) == species {
				w.script.removed = append(w.script.removed, b.id())
				w.remove(b, c).Removed++
				affected++
			}
		}
	case AddFood:
		if w.pantry.add(&c.larder, 1) {
			return 1
		}
	case RemoveFood:
		affected = w.pantry.food(c.larder)
		w.pantry.add(&c.larder, -affected)
	case SetMeanTime:
	}
	return affected
}

// changeModel draws every affected entry again, in order of ID. Exponential
// clocks have no memory, so the new rates hold from this instant.
func (w *World) changeModel(m model) {
	old := w.model
	if w.model = m; m.inRounds {
		return
	}
	var changed speciesSet
	for i := range m.species {
		if !slices.Equal(m.rulesOf(&m.species[i]), old.rulesOf(&old.species[i])) {
			changed |= 1 << i
		}
	}
	w.chain.DeleteFunc(func(e chain.Entry) bool {
		if e.Key == dishKey {
			return m.refillEvery != old.refillEvery
		}
		b := w.bacteria.find(e.Key)
		return b == nil || changed.has(b.species)
	})
	if m.refillEvery != old.refillEvery {
		w.scheduleRefill()
	}
	var keys []key
	for b := range w.bacteria.all {
		if changed.has(b.species) {
			keys = append(keys, b.key)
		}
	}
	slices.Sort(keys)
	for _, k := range keys {
		w.schedule(w.bacteria.find(k))
	}
}
