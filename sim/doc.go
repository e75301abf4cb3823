// Package sim simulates bacteria that move, reproduce, fuse, feed and die on a
// square dish whose edges wrap. docs/model.md states the rules.
//
// A scenario, a seed and the [EngineVersion] fix a run, on any machine and
// however it is paused, stepped or sampled.
//
//   - To describe a run, start from [PresetScenario] or [ReadScenario], and
//     change it with [Scenario.With]. For your own species, use [Scenario.WithModel].
//     A [Rule] can hold formulas, and the dish can have rules too.
//   - To run it, call [NewWorld], then [World.Run] for samples, [World.Advance]
//     to go at your own pace, or [World.Step] for one event.
//   - To run it from many seeds, use a [Sampler], or package experiment.
//   - To see the result, take a [World.Record].
//   - To look inside, use [World.Log], [World.Pending] and [World.Occupants].
//   - To change it on the way, call [World.Intervene]. To go back, use
//     [Record.Replay], or a [World.Clone] kept from earlier.
package sim
