// Package pycheck checks a learner's Python file against the exercises, and
// finds the smallest input that it gets wrong. The user's own code runs with
// their rights, and a teacher's set or a student's hand-in is confined. The package serves only the app.
package pycheck

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"petrilab/gridops/exercise"
)

// Report is the verdict on one file.
type Report struct {
	Problem  string // why no function could be checked, if none could
	Notes    []string
	Verdicts []Verdict // for the functions that the file defines

	ProblemLine int     // of a syntax error, from 1, or 0
	Path        string  // of the file, or empty for code that is in none
	Source      string  // as it was checked
	handIn      *HandIn // if it is a student's
}

// Verdict is the verdict on one function.
type Verdict struct {
	Exercise *exercise.Exercise
	Cases    int      // that it passed, if it passed them all
	Failure  *Failure // nil if it did
	Notes    []string
}

// IsUnwritten reports whether the function has no body yet.
func (v Verdict) IsUnwritten() bool { return v.Failure != nil && v.Failure.Mistake == Unwritten }

// Failure is a smallest input that a function gets wrong.
type Failure struct {
	Mistake Mistake
	Input   exercise.Case
	Call    string // as Python
	Want    exercise.Result
	Got     exercise.Grid // nil if what it gave cannot be drawn as one
	Wrong   []image.Point // where Got and Want differ
	Did     string        // "returns [[1]]", or the exception and its line

	symptom  string // Did, without the line or the exception's message
	exercise *exercise.Exercise
}

// Passed reports whether the file defines some of the functions, and all of those are right.
func (r *Report) Passed() bool {
	return len(r.Verdicts) > 0 && !slices.ContainsFunc(r.Verdicts, func(v Verdict) bool { return v.Failure != nil })
}

// For returns the verdict on one exercise, or nil.
func (r *Report) For(e *exercise.Exercise) *Verdict {
	if i := slices.IndexFunc(r.Verdicts, func(v Verdict) bool { return v.Exercise == e }); i >= 0 {
		return &r.Verdicts[i]
	}
	return nil
}

// Starter returns a file for a learner to begin with.
func Starter(e *exercise.Exercise) string {
	var text strings.Builder
	text.WriteString(e.Signature() + "\n    \"\"\"")
	width := 7
	for i, word := range strings.Fields(strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`).Replace(e.Statement)) {
		if width += 1 + len(word); width > 76 {
			text.WriteString("\n   ")
			width = 4 + len(word)
		}
		text.WriteString(strings.Repeat(" ", min(i, 1)) + word)
	}
	return text.String() + "\n    \"\"\"\n    pass\n"
}

// checker checks one file. It starts Python again when the learner's code has ended it.
type checker struct {
	ctx          context.Context
	python       Python
	exercises    []*exercise.Exercise
	path, source string
	session      *session
	err          error
	seconds      float64 // the limit for a call
	module       string  // of the harness, if not main
	handIn       *HandIn
}

// Check runs the source of the file at path. Whatever the code does ends in the
// report: an error means that ctx ended, or that Python could not be started.
func (p Python) Check(ctx context.Context, path, source string) (*Report, error) {
	return p.CheckExercises(ctx, exercise.All(), path, source)
}

// CheckExercises is [Python.Check] for any exercises. The path may be empty.
func (p Python) CheckExercises(ctx context.Context, exercises []*exercise.Exercise, path, source string) (*Report, error) {
	if path != "" {
		var err error
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	c := &checker{ctx: ctx, python: p, exercises: exercises, path: path, source: source}
	return c.checkAll(nil)
}

// checkAll first tries any quick checks that it is given.
func (c *checker) checkAll(quick map[*exercise.Exercise]*quickCheck) (*Report, error) {
	defer c.stop()
	loaded, report := c.load(), &Report{Path: c.path, Source: c.source, handIn: c.handIn}
	passed := c.passQuickly(quick, loaded)
	for _, skipped := range loaded.Skipped {
		what := "A statement outside your functions"
		if isNotebook(c.path) && !skipped.Entered {
			what = "A cell that is not valid Python"
		}
		report.Notes = append(report.Notes, what+" was skipped. It "+c.describe(&skipped))
	}
	for _, e := range c.exercises {
		switch {
		case passed[e]:
			report.Verdicts = append(report.Verdicts, Verdict{Exercise: e, Cases: len(quick[e].texts)})
		case slices.Contains(loaded.Functions, e.Function):
			report.Verdicts = append(report.Verdicts, c.check(e, loaded))
		case slices.Contains(loaded.Defined, e.Function):
			report.Notes = append(report.Notes, e.Function+" was not checked, because it is no function by the end of the file. Is its name used for something else?")
		}
	}
	if len(report.Verdicts) == 0 {
		report.Problem = c.problem(loaded)
	}
	if loaded.Error != nil {
		report.ProblemLine = loaded.Error.Line
	}
	if c.err != nil {
		return nil, fmt.Errorf("cannot run Python: %w", c.err)
	}
	return report, c.ctx.Err()
}

func (c *checker) problem(loaded reply) string {
	if loaded.Error != nil {
		return "The file could not be loaded. It " + c.describe(loaded.Error)
	}
	problem := "The file defines none of the functions. They must be called " + strings.Join(exercise.FunctionsOf(c.exercises), ", ") + "."
	if own := loaded.Functions; len(own) > 0 {
		problem += fmt.Sprintf(" It has %.200s.", strings.Join(own, ", "))
	}
	return problem
}

func (c *checker) stop() {
	if c.session != nil {
		c.session.close()
	}
}

func (c *checker) load() reply {
	c.stop()
	if c.ctx.Err() == nil && c.err == nil {
		c.session, c.err = startSession(c.ctx, c.python, cmp.Or(c.module, "main"), c.path, c.handIn)
	}
	if c.session == nil || !c.session.alive {
		return reply{Error: &raised{Type: crashed}}
	}
	request := map[string]any{"source": c.source, "notebook": isNotebook(c.path), "wanted": exercise.FunctionsOf(c.exercises), "seconds": firstLimit}
	return c.session.ask(c.ctx, request, loadPatience)
}

func (c *checker) try(e *exercise.Exercise, input exercise.Case) *outcome {
	if c.session == nil || !c.session.alive {
		if loaded := c.load(); loaded.Error != nil {
			return judge(e, input, loaded)
		}
	}
	o := judge(e, input, c.session.ask(c.ctx, request(e, input, c.seconds), callPatience))
	if o.raised(tooSlow) {
		c.seconds = repeatLimit
	}
	return o
}

func (o *outcome) raised(types ...string) bool {
	return o.Error != nil && slices.Contains(types, o.Error.Type)
}

// costly outcomes take too long to collect many of.
func (o *outcome) costly() bool { return o.raised(tooSlow, hung, stuckImport, crashed, "MemoryError") }

// check tries every case, since the pattern of failures tells some mistakes apart.
func (c *checker) check(e *exercise.Exercise, loaded reply) Verdict {
	const patience = 30 * time.Second // for code that is right but slow, such as code that sleeps
	c.seconds = firstLimit
	verdict, began := Verdict{Exercise: e}, time.Now()
	var all []*outcome
	var first *outcome
	for _, input := range e.AllCases() {
		o := c.try(e, input)
		if o.right {
			began = began.Add(o.importTime)
		}
		overdue := time.Since(began) > patience && c.session != nil && c.session.clock().Sub(began) > patience
		if o.right && overdue {
			o = judge(e, input, reply{Error: &raised{Type: hung}})
		}
		if all = append(all, o); !o.right && first == nil {
			first = o
		}
		if o.costly() || overdue || c.ctx.Err() != nil {
			break
		}
	}
	verdict.Notes = notes(e, all)
	if first == nil {
		verdict.Cases = len(all)
		return verdict
	}
	smallest := c.shrink(e, first)
	mistake := c.diagnose(e, smallest, all, loaded.Idioms[e.Function])
	if slices.Contains(loaded.Unwritten, e.Function) {
		mistake = Unwritten
	} else if smallest.Error == nil && all[0].right && c.passesAfresh(e, smallest.input) {
		mistake = Remembers
	}
	verdict.Failure = &Failure{
		Mistake: mistake, Input: smallest.input, Call: Call(e, smallest.input),
		Want: smallest.want, Got: smallest.got, Wrong: smallest.wrong, Did: c.did(e, smallest),
		symptom: c.symptom(e, smallest), exercise: e,
	}
	return verdict
}

// shrink simplifies a failing case for as long as it fails in the same way.
func (c *checker) shrink(e *exercise.Exercise, failing *outcome) *outcome {
	const mostCostlyCalls = 20
	errorType := func(o *outcome) string {
		if o.Error == nil {
			return ""
		}
		return o.Error.Type
	}
	costly := 0
	for progress := !failing.raised(hung, stuckImport, crashed, "MemoryError"); progress; {
		progress = false
		for candidate := range simpler(e, failing.input) {
			o := c.try(e, candidate)
			if o.costly() {
				costly++
			}
			if progress = !o.right && errorType(o) == errorType(failing); progress {
				failing = o
			}
			if costly >= mostCostlyCalls || o.raised(hung, stuckImport) || c.ctx.Err() != nil {
				return failing
			}
			if progress {
				break
			}
		}
	}
	return failing
}

func (c *checker) passesAfresh(e *exercise.Exercise, input exercise.Case) bool {
	c.stop()
	return c.try(e, input).right
}

func notes(e *exercise.Exercise, all []*outcome) (notes []string) {
	if !e.IsTaught() && slices.ContainsFunc(all, func(o *outcome) bool { return o.Value != nil && o.Value.Mutated }) {
		notes = append(notes, "It changes the list that it is given. That is allowed here, but may surprise its caller.")
	}
	if e.IsTaught() && slices.ContainsFunc(all, func(o *outcome) bool { return o.right && o.Value.Shared }) {
		notes = append(notes, "Several rows of its result are one and the same list, so changing one would change them all.")
	}
	if !e.Prints() && slices.ContainsFunc(all, func(o *outcome) bool { return o.right && o.Printed != "" }) {
		notes = append(notes, "It also prints, which is ignored.")
	}
	return notes
}

func (c *checker) did(e *exercise.Exercise, o *outcome) string {
	switch {
	case o.Error != nil:
		return c.describe(o.Error)
	case e.Prints() && o.Printed == "":
		return "prints nothing."
	case e.Prints():
		return fmt.Sprintf("prints %.300q.", o.Printed)
	case e.Changes() != "":
		return fmt.Sprintf("leaves %s as %.300s.", e.Changes(), o.Value)
	}
	return fmt.Sprintf("returns %.300s.", o.Value)
}

// symptom is the same for two programs that fail in the same way.
func (c *checker) symptom(e *exercise.Exercise, o *outcome) string {
	if o.Error != nil {
		return whatHappened(&raised{Type: o.Error.Type}) + "."
	}
	return c.did(e, o)
}

// unusualErrors words those whose names would mean nothing to a learner.
var unusualErrors = map[string]string{
	tooSlow:       "does not finish",
	hung:          "does not finish",
	stuckImport:   "does not finish importing a module",
	crashed:       "makes Python itself stop",
	askedForInput: "waits for input()",
	"SystemExit":  "calls exit",
	"MemoryError": "runs out of memory",
}

func whatHappened(r *raised) string {
	if what, ok := unusualErrors[r.Type]; ok {
		return what
	}
	return "raises " + strings.TrimSuffix(r.Type+": "+strings.Join(strings.Fields(r.Message), " "), ": ")
}

// describe completes a sentence that begins "It".
func (c *checker) describe(r *raised) string {
	what := whatHappened(r)
	if place, text, ok := c.place(r.Line); ok {
		return fmt.Sprintf("%s, at %s:  %.120s", what, place, text)
	}
	return what + "."
}
