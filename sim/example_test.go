package sim_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"petrilab/sim"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

func ExampleWorld_Run() {
	scenario, err := sim.Scenario{}.With("TF", "never")
	if err != nil {
		log.Fatal(err)
	}
	world, err := sim.NewWorld(scenario.WithSeed(7))
	if err != nil {
		log.Fatal(err)
	}
	for sample := range world.Run(context.Background(), 10) {
		fmt.Println(sample.Time, sample.Counts)
	}
	fmt.Println(world.Record().Outcome())
	// Output:
	// 0 [30 50 50 0]
	// 10 [37 48 32 0]
	// 20 [108 87 16 0]
	// Reached TS = 20 with A 108, B 87, C 16, BC 0
}

func ExampleWorld_Step() {
	world, err := sim.NewWorld(sim.Scenario{}.WithSeed(7))
	if err != nil {
		log.Fatal(err)
	}
	for world.Placing() {
		world.Step()
	}
	event, _ := world.Step()
	fmt.Printf("t = %.4f: %s %d, %v: %s\n", event.Time, event.Species, event.ID, event.Kind, event.Outcome)
	// Output:
	// t = 0.0005: C 87, fuse: fused with B 48 into BC 131
}

func ExampleReadScenario() {
	scenario, err := sim.ReadScenario(strings.NewReader(`
		[[species]]
		name = "Yeast"

		[[substances]]
		name = "sugar"
		start = "x"
	`))
	if err != nil {
		log.Fatal(err)
	}
	world, err := sim.NewWorld(scenario)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Level("sugar", 3, 0))
	// Output: 3
}

func ExampleRule() {
	scenario, err := sim.Scenario{}.WithSeed(7).WithModel(model.Model{
		Species: []model.SpeciesRules{{
			Name:  "Yeast",
			Count: "1",
			Rules: []sim.Rule{{Do: rulekind.Reproduce, Rate: "1", Where: rulekind.Four}},
		}},
		Layout: sim.Layout{Map: "..\n.#"},
	})
	if err != nil {
		log.Fatal(err)
	}
	world, err := sim.NewWorld(scenario)
	if err != nil {
		log.Fatal(err)
	}
	if err := sim.WriteCSV(os.Stdout, scenario.SpeciesNames(), world.Run(context.Background(), 20)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// time,Yeast
	// 0,1
	// 20,12
}
