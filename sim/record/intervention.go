package record

import (
	"cmp"
	"fmt"

	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// Action is what an [Intervention] does.
type Action string

// The actions. In a dish, all but the first apply to each of a list of cells. A flask has only the first three, and no
// cells: Value is how many of the species to add or remove, and with none, all are removed.
const (
	SetMeanTime    Action = "set"             // or any other parameter that [Scenario.CanChange]
	AddBacteria    Action = "add-bacteria"    // one, where there is room
	RemoveBacteria Action = "remove-bacteria" // all, or all of one species
	AddFood        Action = "add-food"        // one unit, up to food_max
	RemoveFood     Action = "remove-food"     // all of it
	SetLevel       Action = "set-level"       // of a substance, where it is not held
)

// Intervention is a change made by hand during a run. It counts as an event.
type Intervention struct {
	Action  Action `json:"action"`
	Symbol  string `json:"symbol,omitempty"`  // for SetMeanTime
	Value   string `json:"value,omitempty"`   // for SetMeanTime and SetLevel
	Species string `json:"species,omitempty"` // empty removes every species
	Cells   []int  `json:"cells,omitempty"`   // each y·columns + x

	// The world fills in the rest.
	Event    int64   `json:"event"` // its number
	Time     float64 `json:"time"`
	Affected int64   `json:"affected"` // bacteria or units of food, or cells for SetLevel

	Substance string `json:"substance,omitempty"` // for SetLevel
}

// String says what it did, as "set TR to 2" or "added 12 B".
func (i Intervention) String() string {
	verb, what := "added", cmp.Or(i.Species, "of any species")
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
	}
	return fmt.Sprintf("%s %s %s", verb, spelling.Grouped(i.Affected), what)
}

// Current returns the scenario with the values of its parameters that hold at the record's time.
func (r *Record) Current() model.Scenario {
	s := r.Scenario
	for _, i := range r.Interventions {
		if i.Action == SetMeanTime {
			s, _ = s.With(i.Symbol, i.Value) // a refused value leaves s as it is
		}
	}
	for _, setting := range r.SetByDish {
		s, _ = s.With(setting.Name, setting.Value)
	}
	return s
}
