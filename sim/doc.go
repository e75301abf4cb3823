// Package sim runs stochastic models of individuals on a dish of cells, and of reactions in a flask.
// docs/rules.md and docs/flask.md state the rules. Package equations solves those of a flask.
//
// A scenario, a seed and the [record.EngineVersion] fix a run, on any machine and
// however it is paused, stepped or sampled. A model travels one way:
//
//   - Describe it: start from [PresetScenario] or [ReadScenario], and change it with
//     [model.Scenario.With]. For your own species and [Rule]s, use [model.Scenario.WithModel].
//   - Compile it: [Compile] checks it once, and gives a [Program]. [NewWorld] compiles and starts in one go.
//   - Run it: [World.Run] gives samples, [World.Advance] goes at your own pace, and [World.Step] does
//     one event. Look inside with its [Inspector], or change it with [World.Intervene].
//     To run it from many seeds, use a [Sampler], or package experiment.
//   - Record it: [World.Record] returns all that is known of it. [Replay] goes back.
package sim

import (
	"petrilab/sim/model"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// The types that most programs need. Their own packages describe them.
type (
	// Scenario is a model with a name, values and perhaps a seed. The zero Scenario is the classic model.
	Scenario = model.Scenario
	// Layout is the shape of a dish.
	Layout = model.Layout
	// Rule is something that a species or the dish attempts.
	Rule = rulekind.Rule
	// Record is all that is known of a run at one moment.
	Record = record.Record
	// Sample is the counts at one time.
	Sample = record.Sample
	// Event is one event of a run.
	Event = record.Event
)
