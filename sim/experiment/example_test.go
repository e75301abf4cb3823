package experiment_test

import (
	"context"
	"fmt"
	"log"

	"petrilab/sim"
	"petrilab/sim/experiment"
)

func Example() {
	plan, err := experiment.NewPlan(experiment.Design{
		Scenario: sim.Scenario{}.WithSeed(7), Runs: 100,
		Vary: []experiment.Variation{{Symbol: "TR", Values: []string{"1", "2"}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	results := plan.Begin()
	for replicate := range plan.Run(context.Background(), experiment.Options{}) {
		results.Replicates = append(results.Replicates, replicate)
	}
	for i, point := range plan.Points {
		fmt.Printf("%s: A dies out in %d runs\n", point.Label, results.Outcomes(i)[0].Extinct.Count)
	}
	// Output:
	// TR=1: A dies out in 9 runs
	// TR=2: A dies out in 51 runs
}
