package pycheck

import (
	"encoding/json"
	"math"
	"slices"

	"petrilab/gridops/teaching/exercise"
)

// A suspect is a place in a learner's code that looks like a slip. The harness knows the change that would mend it.
// It is named only if the mended code does better on the cases, so that a hint is never a guess.
type suspect struct {
	Line    int    `json:"line"`
	Did     string `json:"did"`     // follows "Line 5"
	General string `json:"general"` // follows "A line"
	// Share is how many of the failures the change has to mend. It is 0 for code that is never right.
	Share float64 `json:"share"`
}

func (c *checker) findingOf(s *suspect) Finding {
	at, _ := c.place(s.Line) // the harness found it in the source
	return Finding{Mistake: Mistake("A line " + s.General), Hint: at.capitalised() + " " + s.Did, insight: namedCause, slip: s}
}

// findSlip returns a common slip that the cases prove, or nil.
func (q inquiry) findSlip() *suspect { return q.firstGuilty(false) }

// findNearMiss returns a line where one small change makes the function right, or nil.
func (q inquiry) findNearMiss() *suspect {
	const fewestCases = 20 // with fewer, some change may pass them all by chance
	if len(q.all) < fewestCases {
		return nil
	}
	return q.firstGuilty(true)
}

func (q inquiry) firstGuilty(nearMisses bool) *suspect {
	const mostCostlyTrials = 2 // a change may make a loop endless
	if q.smallest.endedPython() || q.smallest.raised("MemoryError") {
		return nil
	}
	var suspects []suspect
	listed := q.askMender(map[string]any{"mender": "list", "function": q.exercise.Function, "nearMisses": nearMisses})
	if json.Unmarshal(listed, &suspects) != nil || len(suspects) == 0 {
		return nil
	}
	defer q.askMender(map[string]any{"mender": "restore"})
	witnesses, costlyTrials := q.witnesses(), 0
	for i, s := range suspects {
		if string(q.askMender(map[string]any{"mender": "mend", "suspect": i})) != "true" {
			continue
		}
		isGuilty, wasCostly := q.tryMended(s, witnesses)
		if isGuilty {
			return &s
		}
		if wasCostly {
			costlyTrials++
		}
		if costlyTrials == mostCostlyTrials || !q.session.alive {
			break
		}
	}
	return nil
}

// askMender does not start Python again, since the mended code would be lost.
func (q inquiry) askMender(request map[string]any) json.RawMessage {
	if q.session == nil || !q.session.alive {
		return nil
	}
	request["seconds"] = firstLimit
	return q.session.ask(q.ctx, request, callPatience).Made
}

// witnesses are the smallest failure, and then an even spread of the failures and of the passes.
type witnesses struct {
	cases    []exercise.Case
	failures int
}

func (q inquiry) witnesses() witnesses {
	const mostOfEach = 150
	var failed, passed []exercise.Case
	all := slices.DeleteFunc(slices.Clone(q.all), func(o *outcome) bool { return o.given.IsLarge() })
	for i, input := range slices.DeleteFunc(q.exercise.AllCases(), exercise.Case.IsLarge) { // mended code may be too slow for those
		if i < len(all) && all[i].Right {
			passed = append(passed, input)
		} else { // or the check stopped before it, at a call that never ended
			failed = append(failed, input)
		}
	}
	failed = slices.Concat([]exercise.Case{q.smallest.given}, spread(failed, mostOfEach))
	return witnesses{cases: slices.Concat(failed, spread(passed, mostOfEach)), failures: len(failed)}
}

func spread[T any](items []T, most int) (chosen []T) {
	count := min(len(items), most)
	for i := range count {
		chosen = append(chosen, items[i*len(items)/count])
	}
	return chosen
}

// tryMended reports whether the mended code gets enough more cases right. It stops as soon as that cannot be.
func (q inquiry) tryMended(s suspect, w witnesses) (isGuilty, wasCostly bool) {
	needed := max(int(math.Ceil(s.Share*float64(w.failures))), 1)
	spare := w.failures - needed // cases that it may still get wrong
	for i, input := range w.cases {
		o := q.judge(q.exercise, input, q.session.ask(q.ctx, request(q.exercise, input, repeatLimit), callPatience))
		if o.Right {
			continue
		}
		spare--
		mustBeMended := i == 0 && s.Share > 0 // the hint has to fit the input that is shown
		if spare < 0 || mustBeMended || o.costly() {
			return false, o.costly()
		}
	}
	return true, false
}
