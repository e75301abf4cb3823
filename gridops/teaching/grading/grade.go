package grading

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
)

// Results are a class and its grades so far.
type Results struct {
	*Class
	Title     string // of the set
	Exercises []*exercise.Exercise
	Grades    []*Grade // for each student, or nil until they are graded
}

// Grade is how one student did.
type Grade struct {
	Marks []Mark // for each exercise
	Notes []string
}

// Mark is how one student did in one exercise.
type Mark struct {
	File    string
	Report  *pycheck.Report  // on that file, or nil if no file has the function
	Verdict *pycheck.Verdict // nil if the function could not be checked
	// Unchecked says why it could not be.
	Unchecked *pycheck.Unchecked
}

// Outcome is what became of one function. The further the code got, the greater it is.
type Outcome int

// The outcomes.
const (
	Missing    Outcome = iota // the student has not written it
	Unloadable                // Python could not load it
	Failed
	Unknown // it could not be checked, for a reason that is not the student's, such as a missing package
	Passed
)

func (o Outcome) String() string {
	return [...]string{"missing", "error", "fail", "unknown", "pass"}[o]
}

// Outcome returns what became of the function.
func (m Mark) Outcome() Outcome {
	switch {
	case m.Unchecked != nil && m.Unchecked.Obstacle != "":
		return Unknown
	case m.Report == nil || m.Verdict != nil && m.Verdict.IsUnwritten():
		return Missing
	case m.Verdict == nil:
		return Unloadable
	case m.Verdict.Failure != nil:
		return Failed
	}
	return Passed
}

func (g *Grade) count(o Outcome) (marks int) {
	for _, m := range g.Marks {
		if m.Outcome() == o {
			marks++
		}
	}
	return marks
}

// IsUnknown reports whether any mark is, so that the student has no total.
func (g *Grade) IsUnknown() bool { return g.count(Unknown) > 0 }

// IsPerfect reports whether every exercise is passed.
func (g *Grade) IsPerfect() bool { return g.count(Passed) == len(g.Marks) }

// Total adds up the points of the exercises that are passed. It is no grade if [Grade.IsUnknown].
func (r Results) Total(g *Grade) (total Points) {
	for i, e := range r.Exercises {
		if g.Marks[i].Outcome() == Passed {
			total += Points(e.Points())
		}
	}
	return total
}

// Possible adds up the points of all the exercises.
func (r Results) Possible() (total Points) {
	for _, e := range r.Exercises {
		total += Points(e.Points())
	}
	return total
}

// Begin returns the results before anyone is graded.
func (c *Class) Begin(title string, exercises []*exercise.Exercise) Results {
	return Results{Class: c, Title: title, Exercises: exercises, Grades: make([]*Grade, len(c.Students))}
}

// Defines counts the functions of some exercises that the students have written, which tells which set they were given.
func (c *Class) Defines(exercises []*exercise.Exercise) (count int) {
	const sample = 50 // students
	for _, s := range c.Students[:min(len(c.Students), sample)] {
		for _, e := range exercises {
			if s.mentions("def "+e.Function+"(") || e.IsClass() && s.mentions("class "+e.Function) {
				count++
			}
		}
	}
	return count
}

// Graded counts the students who have their grade.
func (r Results) Graded() int {
	return len(slices.DeleteFunc(slices.Clone(r.Grades), func(g *Grade) bool { return g == nil }))
}

// Unknown returns an error if any student has no total, which tells of each cause once.
func (r Results) Unknown() error {
	const mostCauses = 10
	var causes []string
	students := 0
	for _, g := range r.Grades {
		if g == nil || !g.IsUnknown() {
			continue
		}
		students++
		for _, m := range g.Marks {
			if m.Outcome() == Unknown && len(causes) < mostCauses && !slices.Contains(causes, cleanName(m.Unchecked.Obstacle)) {
				causes = append(causes, cleanName(m.Unchecked.Obstacle))
			}
		}
	}
	if students == 0 {
		return nil
	}
	return fmt.Errorf("the total is left empty for %d of %d students, whose code could not be checked because %s. "+
		"Grade them by hand, or install any package that is missing and grade again", students, len(r.Students), strings.Join(causes, "; or because "))
}

// Run grades every student, and calls done, from any goroutine, for each. It does not change the results.
// It first tries the Python, and grades nobody with one that fails right code.
func (r Results) Run(ctx context.Context, python pycheck.Python, done func(student int, g *Grade)) error {
	grader := python.Grader(r.Exercises)
	if err := grader.Try(ctx); err != nil {
		return err
	}
	return forEach(ctx, len(r.Students), func(ctx context.Context, i int) error {
		grade, err := r.Students[i].grade(ctx, grader, r.Exercises)
		if err == nil {
			done(i, grade)
		}
		return err
	})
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

// grade takes each exercise from the file that does best at it, and of equals from the newest.
func (s *Student) grade(ctx context.Context, grader *pycheck.Grader, exercises []*exercise.Exercise) (*Grade, error) {
	g := &Grade{Marks: make([]Mark, len(exercises))}
	// Python says what a file defines. Its text only says which files are worth running, and which of them first.
	for _, isWorthRunning := range []func(Mark, program, string) bool{
		func(m Mark, p program, function string) bool { return p.seemsToDefine(function) && m.givesWayTo(p) },
		func(m Mark, p program, function string) bool {
			return m.Report == nil && !p.seemsToDefine(function) && strings.Contains(p.source, function)
		},
	} {
		for _, p := range s.programs {
			var wanted []*exercise.Exercise
			for i, e := range exercises {
				if isWorthRunning(g.Marks[i], p, e.Function) {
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
				g.Marks[slices.Index(exercises, e)].improve(Mark{File: p.name, Report: report, Verdict: report.For(e), Unchecked: report.WhyUnchecked(e)})
			}
		}
	}
	wroteNone := g.count(Missing) == len(g.Marks)
	for i, e := range exercises {
		if name := s.unreadWork(g.Marks[i], wroteNone); name != "" {
			g.Marks[i].Unchecked = pycheck.Hindered(e, fmt.Sprintf("“%.100s” could not be read as code", name))
		}
	}
	g.Notes = s.notesOn(g, exercises)
	return g, nil
}

// seemsToDefine is also true of a def in a string, or in another function.
func (p program) seemsToDefine(function string) bool {
	return strings.Contains(p.source, "def "+function+"(") || pycheck.DefinitionLine(p.source, function) > 0
}

// improve takes the other mark if that is better, and its file has the function.
func (m *Mark) improve(other Mark) {
	if (other.Verdict != nil || other.Unchecked != nil) && (m.Report == nil || other.Outcome() > m.Outcome()) {
		*m = other
	}
}

// givesWayTo reports whether an older file should be tried too. Dates say little of which
// file is meant, so only a later upload of the same file stands whatever is in it.
func (m Mark) givesWayTo(older program) bool {
	isReplaced := older.upload != 0 && withoutVersion(older.name) == withoutVersion(m.File)
	return m.Outcome() == Missing || m.Outcome() != Passed && !isReplaced
}
