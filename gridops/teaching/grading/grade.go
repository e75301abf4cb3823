package grading

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/pycheck"
)

// Grader grades the students of a book.
type Grader struct {
	Python pycheck.Python
	// FindsLines has it find the line at which each failure goes wrong, which takes one more run of the code.
	FindsLines bool
}

// Run grades each student who is not graded yet, and calls done, from any goroutine, with their key and result.
// It first tries the Python, and grades nobody with one that fails right code.
func (g Grader) Run(ctx context.Context, book gradebook.Book, done func(key string, r *gradebook.Result)) error {
	students := book.Ungraded()
	if students == nil {
		return nil
	}
	set, err := SetOf(book.Assignment)
	if err != nil {
		return err
	}
	checker := g.Python.Grader(set.Exercises)
	if err := checker.Try(ctx); err != nil {
		return err
	}
	return forEach(ctx, len(students), func(ctx context.Context, i int) error {
		s := submissionOf(students[i].Work)
		checks, err := s.check(ctx, checker, set.Exercises)
		if err != nil {
			return err
		}
		result := g.resultOf(ctx, s, checks, set.Exercises)
		result.Work, result.Cases = students[i].Work.Digest, book.Cases
		if ctx.Err() == nil { // or a line may be missing
			done(students[i].Key, result)
		}
		return ctx.Err()
	})
}

func (g Grader) resultOf(ctx context.Context, s *submission, checks []Check, exercises []*exercise.Exercise) *gradebook.Result {
	r := &gradebook.Result{Marks: map[string]gradebook.Mark{}, Code: map[string]string{}, Notes: s.notesOn(checks, exercises)}
	for i, e := range exercises {
		mark := g.markOf(ctx, checks[i], e)
		if checks[i].Report != nil {
			r.Code[mark.File] = checks[i].Report.Source
		} else if near := s.nearMiss(e, exercises); near != "" {
			mark.IsNearMiss, mark.Explanation = true, append(mark.Explanation, near)
		}
		r.Marks[e.Function] = mark
	}
	return r
}

func (g Grader) markOf(ctx context.Context, c Check, e *exercise.Exercise) gradebook.Mark {
	m := gradebook.Mark{Outcome: c.Outcome(), File: c.File}
	switch m.Outcome {
	case gradebook.Passed:
		m.Explanation = []string{"It is right in " + c.Verdict.AllCases() + "."}
	case gradebook.Missing:
		m.Explanation = []string{"This " + e.Noun() + " is not written. It should begin with the line " + e.Signature()}
	case gradebook.Unknown:
		m.Explanation, m.Obstacle = []string{c.Unchecked.Why}, cleanName(c.Unchecked.Obstacle)
	case gradebook.Unloadable:
		m.Explanation, m.Line = []string{c.Unchecked.Why}, c.Unchecked.Line
	case gradebook.Failed:
		m.Explanation, m.Mistake = c.Verdict.Failure.Explanation(), strings.ToValidUTF8(c.Verdict.Failure.Summary(), "\ufffd")
		if !g.FindsLines {
			break
		}
		// The verdict stands without its line, so a failure to find that is passed over.
		if run, err := g.Python.TraceFailure(ctx, c.Report, c.Verdict); err == nil && run.Blame != nil {
			m.Explanation, m.Line = append(m.Explanation, run.Blame.Sentence()), run.Blame.Line
		}
	}
	return m
}

// forEach keeps a job going on every core. One that takes long, as an endless loop does, lets the next begin beside it.
func forEach(ctx context.Context, count int, job func(context.Context, int) error) error {
	const turn, mostAtOnce = time.Second, 4 // for each core
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(mostAtOnce * runtime.GOMAXPROCS(0))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := 0; i < count && ctx.Err() == nil; i++ {
		cores <- struct{}{}
		group.Go(func() error {
			stepAside := sync.OnceFunc(func() { <-cores })
			defer stepAside()
			defer time.AfterFunc(turn, stepAside).Stop()
			return job(ctx, i)
		})
	}
	interrupted := context.Cause(ctx)
	if err := group.Wait(); err != nil {
		return err
	}
	return interrupted
}
