package sim

import (
	"fmt"

	"petrilab/sim/internal/spelling"
)

// A ModelError says where a [Model] is wrong.
type ModelError struct {
	Species, Rule int    // from 1, or 0 if it is in none; a rule of no species is the dish's
	Key           string // as in a scenario file; outside any species or rule, a parameter's name
	Err           error
	Step          int // in the rule's Then, from 1, or 0 for the rule itself
	Substance     int // from 1, or 0 if it is in none
	name          string
	isOfLayout    bool // Key is under [dish]
	mapLine       int  // of the map's text, from 1
}

func (e *ModelError) Error() string {
	var place string
	switch {
	case e.Substance > 0 && e.name != "":
		place = "substance " + spelling.Quote(e.name)
	case e.Substance > 0:
		place = fmt.Sprint("substance ", e.Substance)
	case e.name != "":
		place = "species " + spelling.Quote(e.name)
	case e.Species > 0:
		place = fmt.Sprint("species ", e.Species)
	case e.Rule > 0 || e.isOfLayout:
		place = theDish
	default:
		return e.Err.Error()
	}
	if e.Rule > 0 {
		place += fmt.Sprint(", rule ", e.Rule)
	}
	if e.Step > 0 {
		place += fmt.Sprintf(", action %d of then", e.Step)
	}
	return place + ": " + e.Err.Error()
}

func (e *ModelError) Unwrap() error { return e.Err }

const theDish = "the dish"

// with returns an error at the same place.
func (e ModelError) with(key string, err error) *ModelError {
	e.Key = key
	e.Err = err
	return &e
}
