package experiment

import (
	"fmt"
	"iter"
	"slices"

	"petrilab/sim"
	"petrilab/sim/internal/spelling"
)

// Results are a plan and its first so many replicates. Replicates are only ever
// appended, so a copy of a Results stays valid while the original grows.
//
// An unfinished sweep may also have the first few replicates of later points. Those
// are not in Replicates, but [Results.At], [Results.All] and the statistics have them.
type Results struct {
	*Plan
	Engine     int // the sim.EngineVersion that made them
	Replicates []Replicate

	// ahead has the first replicates of each point that Replicates has yet to reach.
	ahead [][]Replicate
}

// Begin returns the plan's results before any replicate has run.
func (p *Plan) Begin() Results { return Results{Plan: p, Engine: sim.EngineVersion} }

// Done reports whether every replicate is there.
func (r Results) Done() bool { return len(r.Replicates) >= r.Total() }

// Repeatable says why the replicates cannot be resumed or opened as runs, or returns nil.
func (r Results) Repeatable() error {
	if r.Engine != sim.EngineVersion {
		return fmt.Errorf("this experiment was made by engine version %d, and version %d would give other runs from its seeds", r.Engine, sim.EngineVersion)
	}
	return nil
}

// At returns the replicates of a point.
func (r Results) At(point int) []Replicate {
	inOrder := r.Replicates[min(point*r.Runs, len(r.Replicates)):min((point+1)*r.Runs, len(r.Replicates))]
	if r.ahead != nil && len(r.ahead[point]) > len(inOrder) {
		return r.ahead[point]
	}
	return inOrder
}

// All yields every finished replicate, point after point.
func (r Results) All() iter.Seq[Replicate] {
	return func(yield func(Replicate) bool) {
		for point := range r.Points {
			for _, replicate := range r.At(point) {
				if !yield(replicate) {
					return
				}
			}
		}
	}
}

// Finished counts the replicates that are done, at every point.
func (r Results) Finished() (count int) {
	if r.ahead == nil {
		return len(r.Replicates)
	}
	for point := range r.Points {
		count += len(r.At(point))
	}
	return count
}

// With returns the results with more replicates. It leaves out any that is not the next of its point.
func (r Results) With(replicates ...Replicate) Results {
	ahead := make([][]Replicate, len(r.Points))
	copy(ahead, r.ahead)
	r.ahead = ahead
	for _, next := range replicates {
		switch have := r.At(next.Point); {
		case next.Run != len(have)+1:
		case next.Point*r.Runs+len(have) == len(r.Replicates):
			r.Replicates = append(r.Replicates, next)
			r.catchUp()
		default:
			r.ahead[next.Point] = append(have, next)
		}
	}
	if r.Finished() == len(r.Replicates) {
		r.ahead = nil
	}
	return r
}

// catchUp moves to Replicates those that were ahead, and now come next.
func (r *Results) catchUp() {
	for !r.Done() && len(r.Replicates)%r.Runs == 0 {
		point := len(r.Replicates) / r.Runs
		if len(r.ahead[point]) == 0 {
			return
		}
		r.Replicates = append(r.Replicates, r.ahead[point]...)
		r.ahead[point] = nil
	}
}

// Final returns a replicate's counts at TS, or nil if it hit the population limit or failed first.
func (p *Plan) Final(r Replicate) []int32 {
	start := (len(p.Points[r.Point].Times) - 1) * len(p.Species)
	if len(r.Counts) <= start {
		return nil
	}
	return r.Counts[start:]
}

// Summary says in a line how far the experiment has got, and how many runs were cut short.
func (r Results) Summary() string {
	text := spelling.Grouped(r.Total()) + " runs"
	if r.Total() == 1 {
		text = "1 run"
	}
	if len(r.Points) > 1 {
		text += fmt.Sprintf(" over %s points", spelling.Grouped(len(r.Points)))
	}
	if !r.Done() {
		text = "Unfinished: " + spelling.Grouped(r.Finished()) + " of " + text
	}
	var overgrown, failed, warned int
	for replicate := range r.All() {
		if replicate.Trouble.Failure != "" {
			failed++
		} else if r.Final(replicate) == nil {
			overgrown++
		}
		if len(replicate.Trouble.Warnings) > 0 {
			warned++
		}
	}
	if overgrown > 0 {
		text += fmt.Sprintf("; the statistics lose %s at the population limit", spelling.Grouped(overgrown))
	}
	if failed > 0 {
		text += fmt.Sprintf("; an error ended %s of them", spelling.Grouped(failed))
	}
	if warned > 0 {
		text += fmt.Sprintf("; a chance went above 1 in %s of them", spelling.Grouped(warned))
	}
	if !slices.ContainsFunc(r.Points, func(p Point) bool { return !p.Scenario.IsLifeless() }) {
		text += "; the dish is empty from the start, so nothing can die out"
	}
	return text
}

// Trouble gathers what went wrong in the replicates: each warning once, and the first failure.
func (r Results) Trouble() (all sim.Trouble) {
	for replicate := range r.All() {
		all = all.With(replicate.Trouble)
	}
	return all
}

// Curves returns the statistics of a point, by species and then by time. They
// stop at the first time that no replicate has reached.
func (r Results) Curves(point int) [][]Statistics {
	var s summariser
	curves, replicates := make([][]Statistics, len(r.Species)), r.At(point)
	for column := range len(r.Points[point].Times) * len(curves) {
		statistics := s.summarise(replicates, column)
		if statistics.Runs == 0 {
			break
		}
		curves[column%len(curves)] = append(curves[column%len(curves)], statistics)
	}
	return curves
}

// Outcome is how one species ends, over the replicates of a point.
type Outcome struct {
	Statistics
	Largest Share // it outnumbers every other species; a tie counts for none
}

// Outcomes returns each species' outcome at a point.
func (r Results) Outcomes(point int) []Outcome {
	var s summariser
	outcomes, replicates := make([]Outcome, len(r.Species)), r.At(point)
	for i := range outcomes {
		outcomes[i].Statistics = s.summarise(replicates, (len(r.Points[point].Times)-1)*len(outcomes)+i)
		outcomes[i].Largest.Of = outcomes[i].Runs
	}
	for _, replicate := range replicates {
		if final := r.Final(replicate); final != nil {
			most := slices.Max(final)
			if first := slices.Index(final, most); most > 0 && !slices.Contains(final[first+1:], most) {
				outcomes[first].Largest.Count++
			}
		}
	}
	return outcomes
}
