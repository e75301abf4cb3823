// Package pycheck checks a learner's Python file against the exercises, and
// finds the smallest input that it gets wrong. All code is kept from changing the user's files,
// and a teacher's set or a student's hand-in from reading them too. The package serves only the app.
package pycheck

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
)

// Report is the verdict on one file.
type Report struct {
	Problem  string // why no function could be checked, if none could
	Notes    []string
	Verdicts []Verdict // for the functions that the file defines
	// Unchecked are the other functions that it has.
	Unchecked []Unchecked
	// Causes are those of the notes that may explain a failure: a skipped statement that it needed, or a syntax error elsewhere.
	Causes []string

	ProblemLine int      // of a syntax error, from 1, or 0
	Path        string   // of the file, or empty for code that is in none
	Source      string   // as it was checked
	handIn      *HandIn  // if it is a student's
	fatal       []raised // the statements that had to be left out
}

// Verdict is the verdict on one function.
type Verdict struct {
	Exercise *exercise.Exercise
	Cases    int      // that it passed, if it passed them all
	Failure  *Failure // nil if it did
	Notes    []string
}

// IsUnwritten reports whether the function has no body yet.
func (v Verdict) IsUnwritten() bool { return v.Failure != nil && v.Failure.Mistake == hint.Unwritten }

// AllCases names those that were passed, as "all 120 cases".
func (v Verdict) AllCases() string {
	if v.Exercise.HasOnlyExamples() {
		return "all the examples"
	}
	return fmt.Sprintf("all %d cases", v.Cases)
}

// Failure is a smallest input that a function gets wrong.
type Failure struct {
	Finding
	Input exercise.Case
	Call  string // as Python
	Want  exercise.Result
	Did   string // "returns [[1]]", or the exception and its line

	symptom   string // Did, without the line or the exception's message
	line      int    // that Did names, or 0
	isEndless bool   // the call goes on until it is stopped
	exercise  *exercise.Exercise
}

// Passed reports whether the file defines some of the functions, and all of those are right.
func (r *Report) Passed() bool {
	return len(r.Verdicts) > 0 && len(r.Unchecked) == 0 && !slices.ContainsFunc(r.Verdicts, func(v Verdict) bool { return v.Failure != nil })
}

func (r *Report) lacksPass(function string) bool {
	return !slices.ContainsFunc(r.Verdicts, func(v Verdict) bool { return v.Exercise.Function == function && v.Failure == nil })
}

// For returns the verdict on one exercise, or nil.
func (r *Report) For(e *exercise.Exercise) *Verdict {
	if i := slices.IndexFunc(r.Verdicts, func(v Verdict) bool { return v.Exercise == e }); i >= 0 {
		return &r.Verdicts[i]
	}
	return nil
}

// WhyUnchecked returns why the file's function for an exercise has no verdict. It is nil if that has one, or is not there.
func (r *Report) WhyUnchecked(e *exercise.Exercise) *Unchecked {
	if i := slices.IndexFunc(r.Unchecked, func(u Unchecked) bool { return u.Exercise == e }); i >= 0 {
		return &r.Unchecked[i]
	}
	return nil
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
	alsoWanted   []string // names that must be defined, besides the exercises' functions
	fatal        []raised // the statements outside any function that ended Python, or never returned
	referee      *checker // that runs a teacher's test of a result
}

// CheckFile is [Python.CheckExercises] for a file that is still to be read. One that cannot be read gets a report too.
func (p Python) CheckFile(ctx context.Context, exercises []*exercise.Exercise, path string) (*Report, error) {
	source, err := ReadSource(path)
	if err != nil {
		return &Report{Problem: fmt.Sprintf("The file could not be read: %v.", err)}, nil
	}
	return p.CheckExercises(ctx, exercises, path, source)
}

// CheckExercises runs the source of the file at path, which may be empty. Whatever the code does
// ends in the report: an error means that ctx ended, or that Python could not be started.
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
	loaded := c.load()
	report := &Report{Path: c.path, Source: c.source, handIn: c.handIn, fatal: c.fatal}
	passed := c.passQuickly(quick, loaded)
	for _, e := range c.exercises {
		if passed[e] {
			report.Verdicts = append(report.Verdicts, Verdict{Exercise: e, Cases: len(quick[e].texts)})
		} else {
			c.addTo(report, e, loaded)
		}
	}
	if len(report.Verdicts) == 0 {
		report.Problem, report.ProblemLine = c.problem(loaded, report.Unchecked)
	}
	onSyntax := c.notesOnSyntax(loaded, report.Unchecked)
	report.Notes = slices.Clone(onSyntax)
	for _, skipped := range loaded.Skipped {
		note := "A statement outside your functions was skipped. It " + c.describe(&skipped)
		report.Notes = append(report.Notes, note)
		if slices.ContainsFunc(skipped.Functions, report.lacksPass) {
			report.Causes = append(report.Causes, note)
		}
	}
	report.Causes = append(report.Causes, onSyntax...)
	if c.stop(); c.err == nil && !report.Passed() {
		c.err = checkRoom() // the disk may have filled meanwhile
	}
	if c.err != nil {
		return nil, fmt.Errorf("cannot run Python: %w", c.err)
	}
	return report, c.ctx.Err()
}

// addTo gives the report a verdict on one function, or else the reason why there is none.
func (c *checker) addTo(report *Report, e *exercise.Exercise, loaded reply) {
	if !slices.Contains(loaded.Functions, e.Function) {
		if unchecked := c.whyUnchecked(e, loaded); unchecked != nil {
			report.Unchecked = append(report.Unchecked, *unchecked)
		}
	} else if verdict, obstacle := c.check(e, loaded); obstacle != "" {
		report.Unchecked = append(report.Unchecked, *Hindered(e, obstacle))
	} else {
		report.Verdicts = append(report.Verdicts, verdict)
	}
}

func (c *checker) stop() {
	if c.session != nil {
		c.session.close()
	}
	c.dismissReferee()
}

// ask starts Python again if the last request ended it.
func (c *checker) ask(request map[string]any, patience time.Duration) reply {
	if c.session == nil || !c.session.alive {
		if loaded := c.load(); loaded.Error != nil {
			return loaded
		}
	}
	return c.session.ask(c.ctx, request, patience)
}

func (c *checker) try(e *exercise.Exercise, input exercise.Case) *outcome {
	seconds := c.seconds
	if input.IsLarge() {
		seconds = min(seconds, largeLimit)
	}
	o := c.judge(e, input, c.ask(request(e, input, seconds), callPatience))
	if o.raised(tooSlow) && !input.IsLarge() {
		c.seconds = repeatLimit
	}
	return o
}

func (o *outcome) raised(types ...string) bool { return slices.Contains(types, o.Raised) }

// costly outcomes take too long to collect many of.
func (o *outcome) costly() bool { return o.raised(tooSlow, "MemoryError") || o.endedPython() }

// gaveUp reports that the code ran out of time or room.
func (o *outcome) gaveUp() bool { return o.costly() || o.raised("RecursionError") }

func (o *outcome) endedPython() bool { return o.Error != nil && o.Error.endedPython() }

// check tries every case, since the pattern of failures tells some mistakes apart.
// A function that fails after meeting an obstacle gets no verdict, since it might be right without that.
func (c *checker) check(e *exercise.Exercise, loaded reply) (_ Verdict, obstacle string) {
	const patience = 30 * time.Second // for code that is right but slow, such as code that sleeps
	c.seconds = firstLimit
	if slices.Contains(loaded.Remembering, e.Function) {
		c.seconds = tableLimit
	}
	verdict, began := Verdict{Exercise: e}, time.Now()
	var all []*outcome
	var first *outcome
	obstacle = loaded.Obstacles[e.Function]
	isTooSlowForLarge := false
	for _, input := range e.AllCases() {
		if input.IsLarge() && isTooSlowForLarge {
			continue
		}
		o := c.try(e, input)
		if input.IsLarge() && o.gaveUp() {
			isTooSlowForLarge = true
			continue
		}
		obstacle = cmp.Or(obstacle, o.Obstacle)
		if o.Right {
			began = began.Add(o.importTime)
		}
		overdue := time.Since(began) > patience && c.session != nil && c.session.clock().Sub(began) > patience
		if o.Right && overdue {
			o = judgeCall(e, input, reply{Error: &raised{Type: hung}})
		}
		if all = append(all, o); !o.Right && first == nil {
			first = o
		}
		if o.costly() || overdue || c.ctx.Err() != nil {
			break
		}
	}
	verdict.Notes = notes(e, all)
	if first == nil {
		verdict.Cases = len(all)
		return verdict, ""
	}
	if obstacle != "" {
		return Verdict{}, obstacle
	}
	smallest := c.shrink(e, first)
	verdict.Failure = &Failure{
		Finding:   c.diagnose(e, smallest, all, loaded),
		Input:     smallest.given,
		Call:      Call(e, smallest.given),
		Want:      smallest.expected,
		Did:       c.did(e, smallest),
		symptom:   c.symptom(e, smallest),
		isEndless: smallest.raised(tooSlow, "RecursionError", "MemoryError"),
		exercise:  e,
	}
	if smallest.Error != nil {
		verdict.Failure.line = smallest.Error.Line
	}
	return verdict, ""
}

// shrink simplifies a failing case for as long as it fails in the same way.
func (c *checker) shrink(e *exercise.Exercise, failing *outcome) *outcome {
	const mostCostlyCalls = 20
	costly := 0
	for progress := !failing.endedPython() && !failing.raised("MemoryError"); progress; {
		progress = false
		for _, candidate := range simpler(e, failing.given) {
			o := c.try(e, candidate)
			if o.costly() {
				costly++
			}
			if progress = !o.Right && o.Raised == failing.Raised; progress {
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
	return c.try(e, input).Right
}

func notes(e *exercise.Exercise, all []*outcome) (notes []string) {
	if e.KeepsArguments() && !e.MustKeepArguments() && slices.ContainsFunc(all, func(o *outcome) bool { return o.Value != nil && o.Value.Mutated }) {
		notes = append(notes, "It changes the list that it is given. That is allowed here, but may surprise its caller.")
	}
	if e.IsTaught() && slices.ContainsFunc(all, func(o *outcome) bool { return o.Right && o.SharesRows }) {
		notes = append(notes, "Several rows of its result are one and the same list, so changing one would change them all.")
	}
	if !e.Prints() && slices.ContainsFunc(all, func(o *outcome) bool { return o.Right && o.Printed != "" }) {
		notes = append(notes, "It also prints, which is ignored.")
	}
	return notes
}

func (c *checker) did(e *exercise.Exercise, o *outcome) string {
	switch {
	case o.Error != nil:
		return c.describe(o.Error)
	case o.misuse != nil:
		return "gets that right, but " + o.misuse.did + "."
	case o.given.IsScript():
		return fmt.Sprintf("gives %s.", quotedIfLong(o.Returned.String()))
	case e.Prints() && o.Printed == "":
		return "prints nothing."
	case e.Prints():
		return fmt.Sprintf("prints %.300q.", o.Printed)
	case e.Changes() != "":
		return fmt.Sprintf("leaves %s as %.300s.", e.Changes(), o.Returned)
	}
	return fmt.Sprintf("returns %.300s.", o.Returned)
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
	brokenImport:  "makes Python stop while importing a module",
	crashed:       "makes Python itself stop",
	crowded:       "starts too many processes",
	overfull:      "writes too much to files",
	askedForInput: "waits for input()",
	"SystemExit":  "calls exit",
	"MemoryError": "runs out of memory",
}

func whatHappened(r *raised) string {
	if what, ok := unusualErrors[r.Type]; ok {
		return what
	}
	if words := strings.Fields(r.Message); len(words) > 0 {
		return "raises " + r.Type + ": " + strings.Join(words, " ")
	}
	return "raises " + r.Type
}

// describe completes a sentence that begins "It".
func (c *checker) describe(r *raised) string { return c.describeWith(r, ".") }

// describeWith is given the full stop, which an error goes without. None follows a line of code.
func (c *checker) describeWith(r *raised, stop string) string {
	what := whatHappened(r)
	if meaning := r.explain(c.source); meaning != "" && r.isSyntaxError() {
		what = "raises " + r.Type + ". " + meaning
	}
	switch at, ok := c.place(r.Line); {
	case ok && endsSentence(what):
		return fmt.Sprintf("%s Look at %s:  %.120s", what, at, at.code)
	case ok:
		return fmt.Sprintf("%s, at %s:  %.120s", what, at, at.code)
	case endsSentence(what):
		return what
	}
	return what + stop
}
