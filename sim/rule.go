package sim

import (
	"fmt"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/rulekind"
)

// EventKind is what an event attempts.
type EventKind uint8

// The kinds of event. Starving is an outcome of Feed.
const (
	Place     = EventKind(engine.Placement)
	Move      = EventKind(engine.Move)
	Reproduce = EventKind(engine.Reproduce)
	Fuse      = EventKind(engine.Fuse)
	Feed      = EventKind(engine.Feed)
	Kill      = EventKind(engine.Kill)
	Die       = EventKind(engine.Die)
	Replenish = EventKind(engine.Replenish)
	Intervene = EventKind(engine.Intervene)
)

// EventKinds lists every kind of event, in order of number.
func EventKinds() (kinds []EventKind) {
	for k := EventKind(0); k.described() != nil; k++ {
		kinds = append(kinds, k)
	}
	return kinds
}

// described returns nil if there is no such kind.
func (k EventKind) described() *rulekind.Kind { return rulekind.Of(engine.Kind(k)) }

func (k EventKind) String() string {
	if kind := k.described(); kind != nil {
		return kind.Name
	}
	return fmt.Sprintf("EventKind(%d)", uint8(k))
}

// Rule is something that each bacterium of a species attempts, on a clock of its own.
type Rule struct {
	Do    EventKind // any kind but Place, Replenish and Intervene
	Every string    // the clock's mean time, or "never"
	Where Where
	Reach string // of a Box

	Swap       bool     // Move: trade places with an occupant of a full cell
	Partner    bool     // Reproduce: only with another of its species in its own cell
	With, Into string   // Fuse: the species of its mate, and of what they become
	Prey       []string // Kill, and Feed, which without any eats food
}

// A ruleField points to where a [Rule] holds a key.
type ruleField struct {
	key     *rulekind.Key
	pointer any
}

func (r *Rule) fields() []ruleField {
	return []ruleField{
		{rulekind.Every, &r.Every},
		{rulekind.Where, &r.Where},
		{rulekind.Reach, &r.Reach},
		{rulekind.Swap, &r.Swap},
		{rulekind.Partner, &r.Partner},
		{rulekind.With, &r.With},
		{rulekind.Into, &r.Into},
		{rulekind.Prey, &r.Prey},
	}
}

// clone returns a rule that shares no list with r.
func (r Rule) clone() Rule {
	r.Prey = slices.Clone(r.Prey)
	return r
}

// Values returns the rule's settings as text, by their keys in a scenario file.
// It leaves out those that are empty or off, and a Where that is [Here].
func (r Rule) Values() map[string][]string {
	values := rulekind.Values{}
	for _, f := range r.fields() {
		switch field := f.pointer.(type) {
		case *string:
			values.SetText(f.key, *field)
		case *bool:
			values.SetSwitch(f.key, *field)
		case *Where:
			values.SetPlace(engine.Place(*field))
		case *[]string:
			if len(*field) > 0 {
				values[f.key.Name] = slices.Clone(*field)
			}
		}
	}
	return values
}

// NewRule returns the rule that has these [Rule.Values]. It checks nothing, as [Scenario.WithModel] does that.
func NewRule(do EventKind, settings map[string][]string) Rule {
	r, values := Rule{Do: do}, rulekind.Values(settings)
	for _, f := range r.fields() {
		switch field := f.pointer.(type) {
		case *string:
			*field = values.Text(f.key)
		case *bool:
			*field = values.Text(f.key) == rulekind.On
		case *Where:
			*field = Where(values.Place())
		case *[]string:
			*field = slices.Clone(values[f.key.Name])
		}
	}
	return r
}

// String words the rule, as "every 2 on average, kill B in one of the 4 neighbours".
func (r Rule) String() string {
	kind := r.Do.described()
	if kind == nil {
		kind = &rulekind.Kind{Name: r.Do.String()}
	}
	return kind.Say(r.Values())
}

// Where is how a rule picks its target cell, uniformly.
type Where uint8

// The neighbourhoods. The last two include the bacterium's own cell.
const (
	Here     = Where(engine.Here)
	Four     = Where(engine.Four)
	Eight    = Where(engine.Eight)
	Anywhere = Where(engine.Anywhere)
	Box      = Where(engine.Box)
)

// String returns the word for it in a scenario file.
func (w Where) String() string {
	if w > Box {
		return fmt.Sprintf("Where(%d)", uint8(w))
	}
	return rulekind.PlaceNames[w]
}

// Phrase describes the target cell, as "one of the 4 neighbours".
func (w Where) Phrase() string { return rulekind.PlacePhrases[min(w, Box)] }
