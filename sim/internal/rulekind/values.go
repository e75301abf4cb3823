package rulekind

import (
	"slices"

	"petrilab/sim/internal/engine"
)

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
var PlacePhrases = []string{"its own cell", "one of the 4 neighbours", "one of the 8 neighbours", "any cell, even across walls", "any cell within"}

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

// Clock returns the first of [Clocks] that is given, or nil.
func (v Values) Clock() *Key {
	if i := slices.IndexFunc(Clocks, v.Has); i >= 0 {
		return Clocks[i]
	}
	return nil
}
