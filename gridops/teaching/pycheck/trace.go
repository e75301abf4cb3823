package pycheck

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
	"petrilab/gridops/teaching/trace"
)

// The limits of a recording.
const (
	MaxSteps       = 100_000
	MaxTracedCells = 400 // of the input
	// endlessSteps are enough to see a loop go round, where it is known never to end.
	endlessSteps  = 3000
	tracePatience = 25 * time.Second
)

// Run is one call of a learner's function, recorded line by line.
type Run struct {
	*trace.Recording
	// IsJudged means that the right answer is known. Otherwise Input, Want, Right and Wrong are empty.
	IsJudged bool
	Input    exercise.Case
	Call     string // as Python
	Want     exercise.Result
	Right    bool
	Did      string        // "returns [[1]].", or the exception and its line
	Hint     string        // a plain explanation of the exception, for a call that is not judged
	Wrong    []image.Point // where what it returned differs from Want
	Printed  string
	// CutShort says why the steps end before the call did, if they do.
	CutShort string
	Blame    *Blame // nil if it is right, or no line can be named
}

// Mismatches returns, for each line of the printed and of the expected text, the byte from which the two differ, or else -1.
func (r *Run) Mismatches() (from []int) {
	got, want := hint.PrintedLines(r.Printed), hint.PrintedLines(r.Want.Text())
	for y := range max(len(got), len(want)) {
		x := 0
		if y < len(got) && y < len(want) {
			for x < min(len(got[y]), len(want[y])) && got[y][x] == want[y][x] {
				x++
			}
			if got[y] == want[y] {
				x = -1
			}
		}
		from = append(from, x)
	}
	return from
}

// File returns the text of the file that the function was given, if it was given one.
func (r *Run) File(e *exercise.Exercise) (text string, ok bool) {
	if !r.IsJudged || !takesFile(e) {
		return "", false
	}
	return exercise.FileText(r.Input.Grids[0]), true
}

// recordingSummary comes with the reply to a call that was recorded.
type recordingSummary struct {
	Stopped string      `json:"stopped"`
	Changed trace.Value `json:"changed"` // the first argument, if that is the result
	Raised  *struct {
		Step      int      `json:"step"`
		Variables []string `json:"variables"`
	} `json:"raised"`
	// Earlier has the lists that were there before the call, and the lines that made them.
	Earlier []struct {
		Value trace.Value `json:"value"`
		Line  int         `json:"line"`
	} `json:"earlier"`
}

// whyStopped returns "" if every step was kept.
func (s recordingSummary) whyStopped(steps int) string {
	return map[string]string{
		"steps": fmt.Sprintf("Only the first %d steps are kept.", steps),
		"depth": "The steps stop where the calls are 100 deep.",
		"size":  "The steps stop where the values become too large to record.",
		"time":  "The steps stop here, as recording them took too long.",
	}[s.Stopped]
}

// Trace records one of a report's functions on any input. It uses a Python of its own, so it cannot change a verdict.
func (p Python) Trace(ctx context.Context, r *Report, e *exercise.Exercise, input exercise.Case) (*Run, error) {
	return p.trace(ctx, r, e, input, nil)
}

// TraceFailure is [Python.Trace] on the input that a function has failed on.
func (p Python) TraceFailure(ctx context.Context, r *Report, v *Verdict) (*Run, error) {
	return p.trace(ctx, r, v.Exercise, v.Failure.Input, v.Failure)
}

func (p Python) trace(ctx context.Context, r *Report, e *exercise.Exercise, input exercise.Case, known *Failure) (*Run, error) {
	if err := checkTraceable(e, input); err != nil {
		return nil, err
	}
	c := &checker{ctx: ctx, python: p, exercises: []*exercise.Exercise{e}, path: r.Path, source: r.Source, seconds: firstLimit, module: "traced", handIn: r.handIn, fatal: slices.Clone(r.fatal)}
	defer c.stop()
	loaded := c.load()
	switch {
	case c.err != nil:
		return nil, fmt.Errorf("cannot run Python: %w", c.err)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case !slices.Contains(loaded.Functions, e.Function):
		return nil, errors.New(c.whyNotCallable(e, loaded))
	}
	return c.record(e, input, known), ctx.Err()
}

func checkTraceable(e *exercise.Exercise, input exercise.Case) error {
	if _, err := e.Solve(input); err != nil {
		return err
	}
	if e.Work(input) > MaxTracedCells && !e.IsTaught() {
		return fmt.Errorf("your code can be stepped through on up to %d cells, as in 20×20; make the grid smaller in Try", MaxTracedCells)
	}
	if _, err := json.Marshal(request(e, input, 0)); err != nil {
		return errors.New("your code cannot be given a number that is infinite or not a number; change it in Try")
	}
	return nil
}

func newRecording(e *exercise.Exercise) *trace.Recording {
	return &trace.Recording{TakesBoard: e.TakesPicture(), GivesBoard: e.Output == exercise.Picture}
}

// record spends no more time on a failure that is known than it takes to show it.
func (c *checker) record(e *exercise.Exercise, input exercise.Case, known *Failure) *Run {
	r, patience := request(e, input, firstLimit), tracePatience
	r["steps"], r["patient"] = MaxSteps, true
	switch {
	case known == nil:
	case known.Mistake == hint.Remembers:
		c.try(e, input)
	case known.isEndless:
		r["steps"], r["patient"], r["seconds"] = endlessSteps, false, firstLimit/2
	case known.Mistake == hint.Waits:
		patience = time.Second
	}
	recording := newRecording(e)
	c.session.onStep = recording.Add
	o := c.judge(e, input, c.session.ask(c.ctx, r, patience))
	run := &Run{
		Recording: recording,
		IsJudged:  true,
		Input:     o.given,
		Call:      Call(e, o.given),
		Want:      o.expected,
		Right:     o.Right,
		Did:       c.did(e, o),
		Wrong:     o.Wrong,
		Printed:   o.Printed,
		CutShort:  o.Recording.whyStopped(recording.Len()),
	}
	if !o.Right && recording.Len() > 0 {
		run.Blame = blamer{checker: c, Recording: recording, exercise: e, outcome: o}.blame(known)
	}
	return run
}
