package draft

import (
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/rulekind"
)

// Input is how a key's value is entered.
type Input int

// The kinds of input, and the field of a [Choice] that each uses.
const (
	NumberInput      Input = iota // Text
	PlaceInput                    // Index, which is a sim.Where
	SwitchInput                   // On
	SpeciesInput                  // Index
	SpeciesListInput              // List
)

var inputs = map[rulekind.Type]Input{
	rulekind.MeanTime:    NumberInput,
	rulekind.Amount:      NumberInput,
	rulekind.Place:       PlaceInput,
	rulekind.Switch:      SwitchInput,
	rulekind.Species:     SpeciesInput,
	rulekind.SpeciesList: SpeciesListInput,
}

// Part is one input in a rule's sentence.
type Part struct {
	Key   string
	Input Input
	Words string // before the input, or the label of a switch
	// Empty stands for a list with no species, which is a choice only if MayBeEmpty.
	Empty      string
	MayBeEmpty bool
}

// Kinds lists the kinds of rule that a species can have.
func Kinds() (kinds []sim.EventKind) {
	for _, kind := range rulekind.Rules {
		kinds = append(kinds, sim.EventKind(kind.Action))
	}
	return kinds
}

// Sentence returns the inputs that follow the rule's verb.
func (r Rule) Sentence() (parts []Part) {
	for _, p := range r.kind().Sentence {
		part := Part{
			Key:        p.Key.Name,
			Input:      inputs[p.Key.Type],
			Words:      strings.Trim(p.Words, ", "),
			Empty:      p.Empty,
			MayBeEmpty: p.Needs == "",
		}
		if part.Input == SwitchInput {
			part.Words = p.Label
		}
		parts = append(parts, part)
		if p.Key == rulekind.Where && r.Where == sim.Box {
			parts = append(parts, Part{Key: rulekind.Reach.Name, Input: NumberInput})
		}
	}
	return parts
}
