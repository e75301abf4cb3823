package grading

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/agnivade/levenshtein"
	"golang.org/x/sync/errgroup"

	"petrilab/gridops/exercise"
	"petrilab/gridops/pycheck"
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
}

// Passed reports whether the function is right.
func (m Mark) Passed() bool { return m.Verdict != nil && m.Verdict.Failure == nil }

// IsMissing reports whether the student has not written the function.
func (m Mark) IsMissing() bool { return m.Report == nil || m.Verdict != nil && m.Verdict.IsUnwritten() }

// Word is "pass", "fail", "missing", or "error" for a file that could not be loaded.
func (m Mark) Word() string {
	switch {
	case m.Passed():
		return "pass"
	case m.IsMissing():
		return "missing"
	case m.Verdict == nil:
		return "error"
	}
	return "fail"
}

// Total counts the exercises that are passed.
func (g *Grade) Total() (passed int) {
	for _, m := range g.Marks {
		if m.Passed() {
			passed++
		}
	}
	return passed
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
			if slices.ContainsFunc(s.programs, func(p program) bool { return strings.Contains(p.source, "def "+e.Function+"(") }) {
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

// Run grades every student, and calls done, from any goroutine, for each. It does not change the results.
func (r Results) Run(ctx context.Context, python pycheck.Python, done func(student int, g *Grade)) error {
	grader := python.Grader(r.Exercises)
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
	for _, p := range s.programs {
		var wanted []*exercise.Exercise
		for i, e := range exercises {
			if g.Marks[i].givesWayTo(p) && pycheck.DefinitionLine(p.source, e.Function) > 0 {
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
			mark, earlier := Mark{File: p.name, Report: report, Verdict: report.For(e)}, &g.Marks[slices.Index(exercises, e)]
			if earlier.Report == nil || mark.rank() > earlier.rank() {
				*earlier = mark
			}
		}
	}
	g.Notes = s.notesOn(g, exercises)
	return g, nil
}

// givesWayTo reports whether an older file should be tried too. Dates say little of which
// file is meant, so only a later upload of the same file stands whatever is in it.
func (m Mark) givesWayTo(older program) bool {
	isReplaced := older.upload != 0 && withoutVersion(older.name) == withoutVersion(m.File)
	return m.IsMissing() || !m.Passed() && !isReplaced
}

// rank orders marks by how far the code got.
func (m Mark) rank() int { return slices.Index([]string{"missing", "error", "fail", "pass"}, m.Word()) }

func (s *Student) notesOn(g *Grade, exercises []*exercise.Exercise) (notes []string) {
	const mostOnFiles = 10
	if s.IsLate {
		notes = append(notes, "Handed in late.")
	}
	if len(s.programs) == 0 && len(s.notes) == 0 {
		return append(notes, "Nothing was handed in.")
	}
	onFiles := slices.Clone(s.notes)
	for _, p := range s.programs {
		if note := s.noteOnProgram(p, g, exercises); note != "" {
			onFiles = append(onFiles, note)
		}
	}
	if more := len(onFiles) - mostOnFiles; more > 1 {
		onFiles = append(onFiles[:mostOnFiles], fmt.Sprintf("%d more files were not graded.", more))
	}
	if notes = append(notes, onFiles...); len(s.programs) == 0 {
		return notes
	}
	var missing []string
	for i, e := range exercises {
		if near := s.nearMiss(e, exercises); g.Marks[i].Report == nil && near != "" {
			notes = append(notes, near)
		} else if g.Marks[i].IsMissing() {
			missing = append(missing, e.Function)
		}
	}
	if missing != nil {
		notes = append(notes, "Not written: "+strings.Join(missing, ", ")+".")
	}
	return notes
}

func (s *Student) noteOnProgram(p program, g *Grade, exercises []*exercise.Exercise) string {
	if i := slices.IndexFunc(g.Marks, func(m Mark) bool { return m.File == p.name && m.Verdict == nil }); i >= 0 {
		report := g.Marks[i].Report
		return fmt.Sprintf("%.100s: %.600s", p.name, cleanName(cmp.Or(strings.Join(report.Notes, " "), report.Problem, "a function could not be found.")))
	}
	isUsed := slices.ContainsFunc(g.Marks, func(m Mark) bool { return m.File == p.name })
	for i, e := range exercises {
		switch taken := g.Marks[i].File; {
		case taken == p.name || pycheck.DefinitionLine(p.source, e.Function) == 0:
		case isUsed:
			return fmt.Sprintf("%s is in %.100s too, but was taken from %.100s.", e.Function, p.name, taken)
		default:
			return fmt.Sprintf("%.100s was not graded: %s was taken from %.100s.", p.name, e.Function, taken)
		}
	}
	if isUsed {
		return ""
	}
	module := regexp.QuoteMeta(stemOf(path.Base(withoutVersion(p.runAs))))
	imports := regexp.MustCompile(`(?m)^\s*(import|from)\b.*[\s.,]` + module + `\b`)
	if slices.ContainsFunc(s.programs, func(user program) bool { return imports.MatchString(user.source) }) {
		return ""
	}
	return fmt.Sprintf("%.100s was not graded: it has none of the functions.", p.name)
}

// nearMiss tells of a function that was surely meant to be this one.
func (s *Student) nearMiss(e *exercise.Exercise, exercises []*exercise.Exercise) string {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	slips := min(len(plain(e.Function))/5, 2)
	for _, p := range s.programs {
		for _, found := range definition.FindAllStringSubmatch(p.source, 500) {
			switch name := found[1]; {
			case name == e.Function:
				return fmt.Sprintf("%s in %.100s is indented, so it is inside something else and cannot be called.", name, p.name)
			case len(name) > 100 || slices.Contains(exercise.FunctionsOf(exercises), name):
			case levenshtein.ComputeDistance(plain(name), plain(e.Function)) <= slips:
				return fmt.Sprintf("%.100s has %s, which should be called %s.", p.name, name, e.Function)
			}
		}
	}
	return ""
}
