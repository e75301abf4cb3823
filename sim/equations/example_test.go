package equations_test

import (
	"context"
	"fmt"
	"log"

	"petrilab/sim"
	"petrilab/sim/equations"
)

const flu = `
	parameters = { TS = 14, N = 763, beta = 1.66, gamma = 0.44 }
	species = [{ name = "S", count = "N - 1" }, { name = "I", count = 1 }]
	flask.reactions = ["S + I -> 2 I; beta * S * I / N", "I -> R; gamma * I"]
	derived.worst = "peak(I)"
`

func ExampleOf() {
	scenario, err := sim.ParseScenario(flu)
	if err != nil {
		log.Fatal(err)
	}
	all, err := equations.Of(scenario)
	if err != nil {
		log.Fatal(err)
	}
	for _, equation := range all {
		fmt.Println(equation)
	}
	// Output:
	// dS/dt = -beta * S * I / N
	// dI/dt = beta * S * I / N - gamma * I
	// dR/dt = gamma * I
	// worst = peak(I)
}

func ExampleSolve() {
	scenario, err := sim.ParseScenario(flu)
	if err != nil {
		log.Fatal(err)
	}
	solution, err := equations.Solve(context.Background(), scenario, 14)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f\n", solution.Of("worst"))
	// Output: [1 292]
}

func ExampleSolver() {
	scenario, err := sim.ParseScenario(flu)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := equations.NewSolver(scenario)
	if err != nil {
		log.Fatal(err)
	}
	for _, beta := range []float64{0, 1.66} {
		if err := solver.Set("beta", beta); err != nil {
			log.Fatal(err)
		}
		solution, err := solver.Solve(context.Background(), []float64{14})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.0f\n", solution.Of("worst"))
	}
	// Output:
	// [1]
	// [292]
}
