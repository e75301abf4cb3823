package sim

import (
	"fmt"
	"slices"
	"strings"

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
	Become    = EventKind(engine.Become)
	Convert   = EventKind(engine.Convert)
	Release   = EventKind(engine.Release)
	Consume   = EventKind(engine.Consume)
)

// The kinds of rule that the dish can have.
const (
	Add    = EventKind(engine.Add)
	Remove = EventKind(engine.Remove)
	Set    = EventKind(engine.Set)
	Stop   = EventKind(engine.Stop)
	// ReleaseByDish is what [Release] becomes in a rule of the dish. It has the same name.
	ReleaseByDish = EventKind(engine.Supply)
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

// Rule is something that each bacterium of a species, or the dish, attempts on a
// clock of its own. Each number in it may be a parameter's name or a formula.
type Rule struct {
	Do    EventKind // any kind but Place, Replenish and Intervene
	Every string    // the clock's mean time, or "never"
	Where Where
	Reach string // of a Box

	Swap    bool     // Move: trade places with an occupant of a full cell
	Partner bool     // Reproduce: only with another of its species in its own cell
	With    string   // Fuse: the species of its mate
	Into    string   // Fuse, Become and Convert: the species that results; for Convert, its own if empty
	Prey    []string // Kill, Convert, and Feed, which without any eats food

	Rate   string // in place of Every, of which it is the inverse
	Chance string // the probability that an attempt goes ahead; it may count bacteria
	Then   []Rule // further actions, with no clock; each happens if the one before succeeded

	Free    bool     // Move and Reproduce: the target is a cell that has room
	Replace bool     // Reproduce: in a full cell, the child displaces another
	Child   string   // Reproduce: the children's species; its own if empty
	Count   string   // Reproduce and Add: how many; 1 if empty
	Mutate  Mutation // Reproduce

	Substance string // Release and Consume
	Amount    string // Release and Consume; 1 if empty

	// The rest are for rules of the dish.
	At, Repeat string   // in place of Every: at this time, and then at this interval
	When       string   // in place of Every: whenever this condition turns true
	Species    []string // Add, which takes one, and Remove, which without any takes all
	Share      string   // Remove: the probability that each goes; 1 if empty
	Parameter  string   // Set
	Value      string   // Set
	Region     string   // Add, Remove and Release: a condition on x, y and zone(…) that picks the cells; all if empty
}

// Mutation makes each child one of another species, with some probability.
type Mutation struct{ Into, Chance string }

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
		{rulekind.Rate, &r.Rate},
		{rulekind.Chance, &r.Chance},
		{rulekind.Free, &r.Free},
		{rulekind.Replace, &r.Replace},
		{rulekind.Child, &r.Child},
		{rulekind.Count, &r.Count},
		{rulekind.MutateInto, &r.Mutate.Into},
		{rulekind.MutateChance, &r.Mutate.Chance},
		{rulekind.At, &r.At},
		{rulekind.Repeat, &r.Repeat},
		{rulekind.When, &r.When},
		{rulekind.Affected, &r.Species},
		{rulekind.Region, &r.Region},
		{rulekind.Substance, &r.Substance},
		{rulekind.HowMuch, &r.Amount},
		{rulekind.Share, &r.Share},
		{rulekind.Parameter, &r.Parameter},
		{rulekind.NewValue, &r.Value},
	}
}

// clone returns a rule that shares no list with r.
func (r Rule) clone() Rule {
	r.Prey = slices.Clone(r.Prey)
	r.Species = slices.Clone(r.Species)
	r.Then = cloneRules(r.Then)
	return r
}

// cloneRules returns nil for none.
func cloneRules(rules []Rule) (clones []Rule) {
	for _, r := range rules {
		clones = append(clones, r.clone())
	}
	return clones
}

// actions returns the rule and those that follow it.
func (r Rule) actions() []Rule { return append([]Rule{r}, r.Then...) }

// Values returns the rule's settings as text, by their keys in a scenario file.
// It leaves out those that are empty or off, a Where that is [Here], and Then.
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
	var actions []string
	for _, action := range r.actions() {
		kind := action.Do.described()
		if kind == nil {
			kind = &rulekind.Kind{Name: action.Do.String()}
		}
		actions = append(actions, kind.Say(action.Values()))
	}
	return rulekind.SayClock(r.Values()) + ", " + strings.Join(actions, ", then ")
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
