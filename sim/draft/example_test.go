package draft_test

import (
	"fmt"
	"log"

	"petrilab/sim/draft"
)

func ExampleFlask() {
	base := draft.BlankFlask()
	flask := draft.FlaskOf(base)
	flask.Reactions = "S + I → 2I; beta * S * I\n\nI => R; gamma * I"
	flask.Counts["S"] = "N - 1"
	sir, err := flask.Scenario(base)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sir.SpeciesNames(), sir)

	flask.Reactions = "S + I → 2I; beta * S * I"
	si, err := flask.Scenario(sir)
	fmt.Println(si.SpeciesNames(), si, err)

	flask.Reactions += "\nI -> R"
	_, err = flask.Scenario(sir)
	fmt.Println(err)
	// Output:
	// [S I R] TS=20, beta=1, gamma=1, N=1
	// [S I] TS=20, beta=1, N=1 <nil>
	// reaction 2: it needs a rate after a semicolon, as in I -> R; k * I
}
