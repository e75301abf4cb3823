package rulekind

import (
	"math/bits"
	"slices"

	"petrilab/sim/internal/engine"
)

// Type is what a key holds.
type Type int

// The types of key. Those up to Condition are a number, a parameter or a formula.
const (
	MeanTime    Type = iota // or never
	Frequency               // a rate
	Amount                  // a whole number of cells or units of food
	Headcount               // a whole number of bacteria
	Litter                  // a whole number of children
	Fraction                // from 0 to 1
	Moment                  // a time, or never
	Interval                // a span of time, or never
	AnyNumber               // or never
	Quantity                // of a substance
	Area                    // it looks at a cell's position and zone
	Probability             // it may look at the run
	Condition               // it may look at totals

	Place         // one of PlaceNames
	Switch        // true or false
	Species       // a species' name
	SpeciesList   // any number of them
	ParameterName // of one that can change
	SubstanceName
)

// Key is a setting of a rule. It means the same in every kind that takes it.
type Key struct {
	Name string // as in a file; a point sets a table's name apart from its key's
	Type Type
	Role Role // words a parameter that stands for its number
	// Set gives its value to the engine's rule.
	Set func(*engine.Rule, Value)
}

// IsNumber reports whether a parameter or a formula can stand for the key's value.
func (k *Key) IsNumber() bool { return k.Type <= Condition }

// NamesSpecies reports whether the key's values are species.
func (k *Key) NamesSpecies() bool { return k.Type == Species || k.Type == SpeciesList }

// Role words a parameter by a use of it. In Meaning, {do} stands for the name of the kind.
type Role struct{ Label, Meaning string }

// Value is a key's value as the engine takes it. Only the fields for its type are set.
type Value struct {
	Formula   *engine.Formula
	Number    float64 // the formula's value at the start, if it does not look at the run
	Place     engine.Place
	Species   engine.SpeciesSet
	Substance uint8
	Parameter int
	Allows    func(float64) bool // as that parameter's value
}

func (v Value) oneSpecies() uint8 { return uint8(bits.TrailingZeros16(uint16(v.Species))) }

// The keys that say when a rule acts.
var (
	Every = &Key{
		Name: "every",
		Type: MeanTime,
		Role: Role{Label: "To {do}", Meaning: "How long each {who} waits between attempts to {do}, on average"},
		Set:  func(r *engine.Rule, v Value) { r.MeanTime = v.Formula },
	}
	Rate = &Key{
		Name: "rate",
		Type: Frequency,
		Role: Role{Label: "Rate to {do}", Meaning: "The rate of the rule “{do}”, in attempts per unit of time"},
		Set:  func(r *engine.Rule, v Value) { r.Rate = v.Formula },
	}
	At = &Key{
		Name: "at",
		Type: Moment,
		Role: Role{Label: "Time to {do}", Meaning: "The time at which the rule “{do}” acts"},
		Set:  func(r *engine.Rule, v Value) { r.Timetable = engine.OnceAt(v.Number) },
	}
	Repeat = &Key{
		Name: "repeat",
		Type: Interval,
		Role: Role{Label: "Interval", Meaning: "The time after which the rule “{do}” acts again"},
		Set:  func(r *engine.Rule, v Value) { r.Timetable.Repeat = v.Number },
	}
	When = &Key{
		Name: "when",
		Type: Condition,
		Role: Role{Label: "Condition", Meaning: "The condition of the rule “{do}”"},
		Set:  func(r *engine.Rule, v Value) { r.When = v.Formula },
	}
	Chance = &Key{
		Name: "chance",
		Type: Probability,
		Role: Role{Label: "Chance", Meaning: "The chance that the rule “{do}” goes ahead"},
		Set:  func(r *engine.Rule, v Value) { r.Chance = v.Formula },
	}
)

// The keys that say what it does.
var (
	Where = &Key{
		Name: "where",
		Type: Place,
		Set:  func(r *engine.Rule, v Value) { r.Place = v.Place },
	}
	Reach = &Key{
		Name: "reach",
		Type: Amount,
		Role: Role{Label: "Reach", Meaning: "Farthest cell, along each axis, to {do}"},
		Set:  func(r *engine.Rule, v Value) { r.Reach = int(v.Number) },
	}
	Swap = &Key{
		Name: "swap",
		Type: Switch,
		Set:  func(r *engine.Rule, _ Value) { r.Swap = true },
	}
	Partner = &Key{
		Name: "partner",
		Type: Switch,
		Set:  func(r *engine.Rule, _ Value) { r.Partner = true },
	}
	Free = &Key{
		Name: "free",
		Type: Switch,
		Set:  func(r *engine.Rule, _ Value) { r.Free = true },
	}
	Replace = &Key{
		Name: "replace",
		Type: Switch,
		Set:  func(r *engine.Rule, _ Value) { r.Replace = true },
	}
	With = &Key{
		Name: "with",
		Type: Species,
		Set:  func(r *engine.Rule, v Value) { r.Targets = v.Species },
	}
	Into = &Key{
		Name: "into",
		Type: Species,
		Set:  func(r *engine.Rule, v Value) { r.Into = v.oneSpecies() },
	}
	Prey = &Key{
		Name: "prey",
		Type: SpeciesList,
		Set:  func(r *engine.Rule, v Value) { r.Targets = v.Species },
	}
	Child = &Key{
		Name: "child",
		Type: Species,
		Set:  func(r *engine.Rule, v Value) { r.Into = v.oneSpecies() },
	}
	Count = &Key{
		Name: "count",
		Type: Headcount,
		Role: Role{Label: "How many", Meaning: "How many the rule “{do}” makes at a time"},
		Set:  func(r *engine.Rule, v Value) { r.Count = int(v.Number) },
	}
	MutateInto = &Key{
		Name: "mutate.into",
		Type: Species,
		Set:  func(r *engine.Rule, v Value) { r.Mutant = v.oneSpecies() },
	}
	MutateChance = &Key{
		Name: "mutate.chance",
		Type: Probability,
		Role: Role{Label: "Mutation", Meaning: "The chance that a child is a mutant"},
		Set:  func(r *engine.Rule, v Value) { r.Mutation = v.Formula },
	}
	Affected = &Key{
		Name: "species",
		Type: SpeciesList,
		Set:  func(r *engine.Rule, v Value) { r.Targets = v.Species },
	}
	Region = &Key{
		Name: "region",
		Type: Area,
		Role: Role{Label: "Region", Meaning: "The region in which the rule “{do}” acts"},
		Set:  func(r *engine.Rule, v Value) { r.Region = v.Formula },
	}
	Share = &Key{
		Name: "share",
		Type: Fraction,
		Role: Role{Label: "Share", Meaning: "The share of bacteria that the rule “{do}” takes"},
		Set:  func(r *engine.Rule, v Value) { r.Value = v.Formula },
	}
	Substance = &Key{
		Name: "substance",
		Type: SubstanceName,
		Set:  func(r *engine.Rule, v Value) { r.Substance = v.Substance },
	}
	HowMuch = &Key{
		Name: "amount",
		Type: Quantity,
		Role: Role{Label: "Amount", Meaning: "How much of its substance the rule “{do}” gives or takes at a time"},
		Set:  func(r *engine.Rule, v Value) { r.Value = v.Formula },
	}
	Parameter = &Key{
		Name: "parameter",
		Type: ParameterName,
		Set: func(r *engine.Rule, v Value) {
			r.Parameter = v.Parameter
			r.Allows = v.Allows
		},
	}
	NewValue = &Key{
		Name: "value",
		Type: AnyNumber,
		Role: Role{Label: "New value", Meaning: "The value to which another parameter is set"},
		Set:  func(r *engine.Rule, v Value) { r.Value = v.Formula },
	}
)

// Keys lists every key, in the order in which a file has them and they are checked.
var Keys = []*Key{
	Every, Rate, At, Repeat, When,
	Where, Reach, Swap, Partner, Free, Replace, With, Into, Prey, Child,
	Affected, Count, MutateInto, MutateChance, Substance, HowMuch, Region, Share, Parameter, NewValue,
	Chance,
}

// Clocks lists the keys of which a rule has exactly one, unless it follows another. A species has only the first two.
var Clocks = []*Key{Every, Rate, At, When}

// firstFormat lists the keys of file format 1.
var firstFormat = []*Key{Every, Where, Reach, Swap, Partner, With, Into, Prey}

// IsOfFirstFormat reports whether file format 1 has the key.
func (k *Key) IsOfFirstFormat() bool { return slices.Contains(firstFormat, k) }

// Then is the key, in a file, of the actions that follow a rule.
const Then = "then"

// MaxThen is how many actions may follow a rule.
const MaxThen = 8
