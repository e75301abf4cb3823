package storage

import (
	"encoding/binary"
	"errors"

	"petrilab/sim"
	"petrilab/sim/record"
)

type substanceDocument struct {
	record.Substance
	Levels []byte `json:"levels"` // a little-endian float32 for each cell
}

// substancesOf takes a record that has all but its substances.
func substancesOf(documents []substanceDocument, r *sim.Record) (all []record.Substance, err error) {
	errBroken := errors.New("its substances are incomplete")
	if len(documents) != len(r.Scenario.SubstanceNames()) {
		return nil, errBroken
	}
	for _, d := range documents {
		s := d.Substance
		s.Levels = make([]float32, len(r.Dish.Food))
		if read, _ := binary.Decode(d.Levels, binary.LittleEndian, s.Levels); read == 0 || read != len(d.Levels) || len(d.Totals) != len(r.Times) {
			return nil, errBroken
		}
		all = append(all, s)
	}
	return all, nil
}
