// Package rulekind describes each kind of rule once: its keys, its checks, its
// sentence and its action. Files, the Species editor, logs and reports all
// follow from the descriptions, which are in kinds.go.
package rulekind

import (
	"slices"
	"strings"

	"petrilab/sim/internal/engine"
)

// Kind describes a kind of event. Those that a model can have as rules are in [Rules].
type Kind struct {
	Name   string      // as in a file, and the verb of its sentence
	Action engine.Kind // what the engine does, and the kind's number
	// Sentence is what follows the verb. It has every key that the kind takes, apart from [Every].
	Sentence []Part
	// NeedsPlace, if set, says why a file must say where.
	NeedsPlace string
	// MeanTime words a parameter that is the rule's mean time, if "To" and its name will not do.
	MeanTime Role
	Outcomes map[engine.Outcome]Outcome
}

// Part is a stretch of a rule's sentence that holds one key.
type Part struct {
	Words string // before the value; for a switch, all that is said while it is on
	Key   *Key
	Needs string // what the value is, if the rule must have one
	Empty string // said in place of an empty list, or in the editor if that is not allowed
	Label string // of a switch, in the editor
}

// Type is what a key holds.
type Type int

// The types of key.
const (
	MeanTime    Type = iota // a number, never, or a parameter
	Amount                  // a whole number, or a parameter
	Place                   // one of PlaceNames
	Switch                  // true or false
	Species                 // a species' name
	SpeciesList             // any number of them
)

// Key is a setting of a rule. It means the same in every kind that takes it.
type Key struct {
	Name string // as in a file
	Type Type
	Role Role // words a parameter that stands for its number
	// Set gives its value to the engine's rule.
	Set func(*engine.Rule, Value)
}

// IsNumber reports whether a parameter can stand for the key's value.
func (k *Key) IsNumber() bool { return k.Type == MeanTime || k.Type == Amount }

// NamesSpecies reports whether the key's values are species.
func (k *Key) NamesSpecies() bool { return k.Type == Species || k.Type == SpeciesList }

// Role words a parameter by a use of it. In Meaning, {do} stands for the name of the kind.
type Role struct{ Label, Meaning string }

// Value is a key's value as numbers. Only the field for its type is set.
type Value struct {
	Number  float64
	Place   engine.Place
	On      bool
	Species []uint8
}

func (v Value) set() (species engine.SpeciesSet) {
	for _, s := range v.Species {
		species |= 1 << s
	}
	return species
}

// Values are a rule's settings as text, by the names of their keys. A key that
// is not given has none: so it is with a switch that is off, and with "here".
type Values map[string][]string

// Text returns a key's first value, or "".
func (v Values) Text(key *Key) string {
	if len(v[key.Name]) == 0 {
		return ""
	}
	return v[key.Name][0]
}

// Has reports whether a key is given.
func (v Values) Has(key *Key) bool { return len(v[key.Name]) > 0 }

// SetText gives a key one value, or with "" none.
func (v Values) SetText(key *Key, text string) {
	delete(v, key.Name)
	if text != "" {
		v[key.Name] = []string{text}
	}
}

// On is the value of a switch that is on.
const On = "true"

// SetSwitch turns a switch on or off.
func (v Values) SetSwitch(key *Key, on bool) {
	delete(v, key.Name)
	if on {
		v.SetText(key, On)
	}
}

// PlaceNames has the word in a file for each engine.Place.
var PlaceNames = []string{"here", "four", "eight", "anywhere", "box"}

// PlacePhrases describes the target cell of each engine.Place.
var PlacePhrases = []string{"its own cell", "one of the 4 neighbours", "one of the 8 neighbours", "any cell of the dish", "any cell within"}

// Place returns where the rule acts.
func (v Values) Place() engine.Place {
	return engine.Place(max(slices.Index(PlaceNames, v.Text(Where)), 0))
}

// SetPlace says where the rule acts. It takes any number past the last place as the last.
func (v Values) SetPlace(place engine.Place) {
	delete(v, Where.Name)
	if place != engine.Here {
		v.SetText(Where, PlaceNames[min(int(place), len(PlaceNames)-1)])
	}
}

// Of returns the kind with a number, or nil.
func Of(action engine.Kind) *Kind {
	for _, kinds := range [][]*Kind{Rules, others} {
		if i := slices.IndexFunc(kinds, func(k *Kind) bool { return k.Action == action }); i >= 0 {
			return kinds[i]
		}
	}
	return nil
}

// IsRule reports whether a model can have a rule of this kind, which may be nil.
func (k *Kind) IsRule() bool { return slices.Contains(Rules, k) }

// RuleNames lists the names of [Rules].
func RuleNames() (names []string) {
	for _, k := range Rules {
		names = append(names, k.Name)
	}
	return names
}

// Part returns the part of the sentence that holds a key, or nil.
func (k *Kind) Part(key *Key) *Part {
	if i := slices.IndexFunc(k.Sentence, func(p Part) bool { return p.Key == key }); i >= 0 {
		return &k.Sentence[i]
	}
	return nil
}

// Takes reports whether a key goes with a rule of this kind that has these values.
func (k *Kind) Takes(key *Key, v Values) bool {
	switch key {
	case Every:
		return true
	case Reach:
		return k.Part(Where) != nil && v.Place() == engine.Box
	}
	return k.Part(key) != nil
}

// Say words a rule, as "every 2 on average, kill B in one of the 4 neighbours".
func (k *Kind) Say(v Values) string {
	text := "every " + v.Text(Every) + " on average, " + k.Name
	for _, part := range k.Sentence {
		switch values := v[part.Key.Name]; {
		case part.Key.Type == Switch && len(values) == 0:
		case part.Key.Type == Switch:
			text += part.Words
		case part.Key == Where && v.Place() == engine.Box:
			text += part.Words + PlacePhrases[engine.Box] + " " + v.Text(Reach)
		case part.Key == Where:
			text += part.Words + PlacePhrases[v.Place()]
		case len(values) == 0 && part.Needs == "":
			text += part.Words + part.Empty
		default:
			text += part.Words + strings.Join(values, " or ")
		}
	}
	return text
}

// RoleOf words a parameter that stands for a key's number in a rule of this kind.
func (k *Kind) RoleOf(key *Key) Role {
	role := key.Role
	if key == Every && k.MeanTime != (Role{}) {
		role = k.MeanTime
	}
	fill := strings.NewReplacer("{do}", k.Name).Replace
	return Role{Label: fill(role.Label), Meaning: fill(role.Meaning)}
}

// Compile turns a checked rule into the engine's. number reads a number or parameter, and species lists the model's names.
func (k *Kind) Compile(v Values, number func(text string) float64, species []string) engine.Rule {
	rule := engine.Rule{Kind: k.Action}
	for _, key := range Keys {
		if !v.Has(key) {
			continue
		}
		var value Value
		switch key.Type {
		case MeanTime, Amount:
			value.Number = number(v.Text(key))
		case Place:
			value.Place = v.Place()
		case Switch:
			value.On = true
		case Species, SpeciesList:
			for _, name := range v[key.Name] {
				value.Species = append(value.Species, uint8(slices.Index(species, name)))
			}
		}
		key.Set(&rule, value)
	}
	return rule
}
