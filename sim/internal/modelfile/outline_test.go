package modelfile

import (
	"testing"

	"petrilab/sim/model"
)

func TestEachPlaceOfAModelIsFoundOnItsLine(t *testing.T) {
	f, err := Parse(`name = "[[species]] in a text is no heading"
[[species]]
name = "A"
[[species]]
name = "B"
rules = [
  { do = "die", rate = 1 },
  { do = "move", where = "four",
    rate = 2, then = [
      { do = "die" }] },
]
[dish]
map = """
..
.#
"""`)
	if err != nil {
		t.Fatal(err)
	}
	for want, place := range map[int]model.Error{
		3:  {Species: 1, Key: "name"},
		7:  {Species: 2, Rule: 1, Key: "rate"},
		9:  {Species: 2, Rule: 2, Key: "rate"},
		10: {Species: 2, Rule: 2, Step: 1, Key: "do"},
		15: {IsOfLayout: true, Key: "map", MapLine: 2},
		0:  {Species: 3, Key: "name"},
	} {
		if got := f.line(place); got != want {
			t.Errorf("the key %s of species %d, rule %d is put on line %d, and not %d", place.Key, place.Species, place.Rule, got, want)
		}
	}
}

func TestARuleWithAHeadingOfItsOwnIsFoundOnItsLine(t *testing.T) {
	f, err := Parse(`[[species]]
name = "A"
[[species.rules]]
do = "reproduce"
rate = 1
mutate.into = "A"
mutate.chance = 0.1
[[species.rules.then]]
do = "reproduce"
then = { do = "die" }
[[dish.rules]]
do = "stop"
at = 1`)
	if err != nil {
		t.Fatal(err)
	}
	for want, place := range map[int]model.Error{
		3:  {Species: 1, Rule: 1, Key: "every"},
		7:  {Species: 1, Rule: 1, Key: "mutate.chance"},
		9:  {Species: 1, Rule: 1, Step: 1, Key: "do"},
		10: {Species: 1, Rule: 1, Step: 2, Key: "do"},
		13: {Rule: 1, Key: "at"},
	} {
		if got := f.line(place); got != want {
			t.Errorf("the key %s of rule %d, step %d is put on line %d, and not %d", place.Key, place.Rule, place.Step, got, want)
		}
	}
}
