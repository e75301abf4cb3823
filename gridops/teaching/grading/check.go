package grading

import (
	"context"
	"fmt"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/pycheck"
	"slices"
	"strings"
)

// Check is what Python made of one function of one student. Unlike a [gradebook.Mark], it can be stepped through.
type Check struct {
	File    string
	Report  *pycheck.Report  // on that file, or nil if no file has the function
	Verdict *pycheck.Verdict // nil if the function could not be checked
	// Unchecked says why it could not be.
	Unchecked *pycheck.Unchecked
}

// Outcome returns what became of the function.
func (c Check) Outcome() gradebook.Outcome {
	switch {
	case c.Unchecked != nil && c.Unchecked.Obstacle != "":
		return gradebook.Unknown
	case c.Report == nil || c.Verdict != nil && c.Verdict.IsUnwritten():
		return gradebook.Missing
	case c.Verdict == nil:
		return gradebook.Unloadable
	case c.Verdict.Failure != nil:
		return gradebook.Failed
	}
	return gradebook.Passed
}

// CheckAgain runs a student's work once more, and returns a check for each exercise.
func CheckAgain(ctx context.Context, python pycheck.Python, exercises []*exercise.Exercise, work *gradebook.Work) ([]Check, error) {
	return submissionOf(work).check(ctx, python.Grader(exercises), exercises)
}

// check takes each exercise from the file that does best at it, and of equals from the newest.
func (s *submission) check(ctx context.Context, grader *pycheck.Grader, exercises []*exercise.Exercise) ([]Check, error) {
	checks := make([]Check, len(exercises))
	// Python says what a file defines. Its text only says which files are worth running, and which of them first.
	for _, isWorthRunning := range []func(Check, program, string) bool{
		func(c Check, p program, function string) bool { return p.seemsToDefine(function) && c.givesWayTo(p) },
		func(c Check, p program, function string) bool {
			return c.Report == nil && !p.seemsToDefine(function) && strings.Contains(p.source, function)
		},
	} {
		for _, p := range s.programs {
			var wanted []*exercise.Exercise
			for i, e := range exercises {
				if isWorthRunning(checks[i], p, e.Function) {
					wanted = append(wanted, e)
				}
			}
			if wanted == nil {
				continue
			}
			report, err := grader.Check(ctx, wanted, pycheck.HandIn{Name: p.runAs, Source: p.source, Files: s.files})
			if err != nil {
				return nil, err
			}
			for _, e := range wanted {
				checks[slices.Index(exercises, e)].improve(Check{File: p.name, Report: report, Verdict: report.For(e), Unchecked: report.WhyUnchecked(e)})
			}
		}
	}
	wroteNone := !slices.ContainsFunc(checks, func(c Check) bool { return c.Outcome() != gradebook.Missing })
	for i, e := range exercises {
		if name := s.unreadWork(checks[i], wroteNone); name != "" {
			checks[i].Unchecked = pycheck.Hindered(e, fmt.Sprintf("“%.100s” could not be read as code", name))
		}
	}
	return checks, nil
}

// seemsToDefine is also true of a def in a string, or in another function.
func (p program) seemsToDefine(function string) bool {
	return strings.Contains(p.source, "def "+function+"(") || pycheck.DefinitionLine(p.source, function) > 0
}

// improve takes the other check if that is better, and its file has the function.
func (c *Check) improve(other Check) {
	if (other.Verdict != nil || other.Unchecked != nil) && (c.Report == nil || other.Outcome() > c.Outcome()) {
		*c = other
	}
}

// givesWayTo reports whether an older file should be tried too. Dates say little of which
// file is meant, so only a later upload of the same file stands whatever is in it.
func (c Check) givesWayTo(older program) bool {
	isReplaced := older.upload != 0 && withoutVersion(older.name) == withoutVersion(c.File)
	return c.Outcome() == gradebook.Missing || c.Outcome() != gradebook.Passed && !isReplaced
}
