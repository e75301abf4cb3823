package storage

import (
	"encoding/binary"
	"errors"

	"petrilab/sim"
	"petrilab/sim/record"
)

type substanceDocument struct {
	Name    string    `json:"name"`
	Colour  string    `json:"colour"`
	Totals  []float64 `json:"totals"`
	Levels  []byte    `json:"levels"` // a little-endian float32 for each cell
	Highest float64   `json:"highest"`
}

func newSubstanceDocument(s record.Substance) substanceDocument {
	levels, _ := binary.Append(nil, binary.LittleEndian, s.Levels) // it takes any slice of numbers
	return substanceDocument{Name: s.Name, Colour: s.Colour, Totals: s.Totals, Levels: levels, Highest: s.Highest}
}

// substancesOf takes a record that has all but its substances.
func substancesOf(documents []substanceDocument, r *sim.Record) (all []record.Substance, err error) {
	errBroken := errors.New("its substances are incomplete")
	if len(documents) != len(r.Scenario.SubstanceNames()) {
		return nil, errBroken
	}
	for _, d := range documents {
		s := record.Substance{Name: d.Name, Colour: d.Colour, Totals: d.Totals, Levels: make([]float32, len(r.Dish.Food)), Highest: d.Highest}
		if read, _ := binary.Decode(d.Levels, binary.LittleEndian, s.Levels); read == 0 || read != len(d.Levels) || len(d.Totals) != len(r.Times) {
			return nil, errBroken
		}
		all = append(all, s)
	}
	return all, nil
}
