package pycheck

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"

	"golang.org/x/sync/errgroup"
)

const (
	authorModule = "author"
	// setPatience is the real time that making the cases of one exercise may take.
	setPatience = 2 * time.Minute
)

// SetReport is what a teacher's file holds.
type SetReport struct {
	Source   string
	Set      *exercise.Set // the exercises that have no problem, with the cases for grading too; nil if there are none
	Problems []SetProblem
	Warnings []SetProblem // which do not keep the set from being used
	// Strengths are for each exercise of the set, unless that is a draft.
	Strengths []Strength
}

// Strength says what the cases of an exercise cover, and how they do against small changes to its solution.
type Strength struct {
	Function  string
	Covers    string       `json:"covers"` // a sentence
	Changes   int          `json:"changes"`
	Survivors []SetProblem `json:"survivors"` // each as "with <= for < in “i < n”"
	Smallest  []string     `json:"smallest"`  // a few cases, each as "f(0) gives 1"
	Questions []Question   `json:"questions"`
}

// Sentence tells how many of the changes are caught, or is empty if none could be made.
func (s Strength) Sentence() string {
	if s.Changes == 0 {
		return ""
	}
	return fmt.Sprintf("Your cases catch %d of %s to your solution.", s.Changes-len(s.Survivors), hint.Plural(s.Changes, "small change"))
}

// SmallestAdvice introduces the smallest cases.
const SmallestAdvice = "These are some of the smallest cases. Would a student expect each answer?"

// Summary is the Sentence, and then what the cases cover.
func (s Strength) Summary() string { return strings.TrimSpace(s.Sentence() + " " + s.Covers) }

// StrengthOf is empty if the report has none for the exercise.
func (r *SetReport) StrengthOf(function string) Strength {
	if i := slices.IndexFunc(r.Strengths, func(s Strength) bool { return s.Function == function }); i >= 0 {
		return r.Strengths[i]
	}
	return Strength{}
}

// SetProblem is something that the teacher must mend.
type SetProblem struct {
	Line    int    `json:"line"` // from 1, or 0
	Message string `json:"message"`
}

func (p SetProblem) String() string {
	if p.Line == 0 {
		return p.Message
	}
	return fmt.Sprintf("line %d: %s", p.Line, p.Message)
}

// Lines says all of it.
func (s Strength) Lines() []string {
	lines := []string{s.Covers, s.Sentence()}
	for _, survivor := range s.Survivors {
		lines = append(lines, fmt.Sprintf("Line %d passes %s.", survivor.Line, survivor.Message))
	}
	if len(s.Smallest) > 0 {
		lines = append(lines, SmallestAdvice)
	}
	for _, shown := range s.Smallest {
		lines = append(lines, "- "+shown)
	}
	for _, question := range s.Questions {
		lines = append(lines, question.Lines()...)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// outline is what the harness says of a whole set.
type outline struct {
	Title     string       `json:"title"`
	About     string       `json:"about"`
	Functions []string     `json:"functions"`
	Warnings  []SetProblem `json:"warnings"`
}

// madeExercise is what it makes of one function. With neither an exercise nor a problem, the function is left out.
type madeExercise struct {
	Strength
	Exercise json.RawMessage `json:"exercise"`
	Warnings []SetProblem    `json:"warnings"`
	Problem  *SetProblem     `json:"problem"`
}

// DraftSet is a quick [Python.MakeSet], in which the examples are the only cases.
func (p Python) DraftSet(ctx context.Context, path, source string) (*SetReport, error) {
	return p.makeSet(ctx, path, source, func(c *checker, functions []string) (made []madeExercise, _ error) {
		for _, function := range functions {
			made = append(made, c.draft(function))
		}
		return made, nil
	})
}

// MakeSet runs a teacher's file, confined, and makes its cases. It tells progress, from any goroutine, how many exercises are done.
// Whatever the code does ends in the report: an error means that ctx ended, or that Python could not be started.
func (p Python) MakeSet(ctx context.Context, path, source string, progress func(done, total int)) (*SetReport, error) {
	return p.RemakeSet(ctx, path, source, &Searches{}, progress)
}

// RemakeSet gives what [Python.MakeSet] does. It uses the past searches that still hold, and adds its own.
func (p Python) RemakeSet(ctx context.Context, path, source string, past *Searches, progress func(done, total int)) (*SetReport, error) {
	return p.makeSet(ctx, path, source, func(first *checker, functions []string) ([]madeExercise, error) {
		first.stop()
		past.keepOnly(functions)
		blocks := blocksOf(source)
		made := make([]madeExercise, len(functions))
		var done atomic.Int64
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		progress(0, len(functions))
		for i, function := range functions {
			group.Go(func() error {
				c := p.author(ctx, path, source) // a Python for each, so that no exercise's cases depend on another's
				defer c.stop()
				made[i] = past.search(c, function, excerptFor(function, functions, blocks))
				made[i].Function = function
				progress(int(done.Add(1)), len(functions))
				return c.err
			})
		}
		return made, group.Wait()
	})
}

func (p Python) author(ctx context.Context, path, source string) *checker {
	file := filepath.Base(path)
	return &checker{ctx: ctx, python: p, path: file, source: source, module: authorModule, handIn: &HandIn{Name: file, Files: dataFilesOf(path, source)}}
}

func (p Python) makeSet(ctx context.Context, path, source string, makeAll func(*checker, []string) ([]madeExercise, error)) (*SetReport, error) {
	c := p.author(ctx, path, source)
	defer c.stop()
	report, name := &SetReport{}, strings.TrimSuffix(c.path, filepath.Ext(c.path))
	whole := c.outline(report, name)
	made, err := makeAll(c, whole.Functions)
	if err = cmp.Or(c.err, err); err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("cannot run Python: %w", err)
	}
	report.Source = c.source // as Python decoded it
	report.gather(name, whole, made)
	return report, ctx.Err()
}

func (r *SetReport) note(line int, format string, args ...any) {
	r.Problems = append(r.Problems, SetProblem{Line: line, Message: fmt.Sprintf(format, args...)})
}

// outline has no functions if the file cannot be a set.
func (c *checker) outline(report *SetReport, name string) (whole outline) {
	loaded := c.load()
	if loaded.Error != nil {
		report.note(loaded.Error.Line, "The file cannot be loaded. It %s.", whatHappened(loaded.Error))
		return outline{}
	}
	for _, skipped := range loaded.Skipped {
		report.note(skipped.Line, "This statement %s.", whatHappened(&skipped))
	}
	_ = json.Unmarshal(c.ask(map[string]any{"name": name}, callPatience).Made, &whole) // without it, the file has no exercises
	report.Warnings = append(report.Warnings, whole.Warnings...)                       // so that none is nil
	if count := len(whole.Functions); count > exercise.MaxExercises {
		report.note(0, "The file has %d exercises, and the limit is %d.", count, exercise.MaxExercises)
		return outline{}
	}
	return whole
}

func (r *SetReport) gather(name string, whole outline, made []madeExercise) {
	var exercises []json.RawMessage
	for _, each := range made {
		r.Warnings = append(r.Warnings, each.Warnings...)
		if each.Problem != nil {
			r.Problems = append(r.Problems, *each.Problem)
		}
		if each.Exercise != nil {
			exercises = append(exercises, each.Exercise)
		}
		if each.Exercise != nil && each.Function != "" {
			r.Strengths = append(r.Strengths, each.Strength)
		}
	}
	if exercises == nil {
		if r.Problems == nil {
			r.note(0, "The file has no exercises. An exercise is a function or a class whose docstring has an example that begins with >>>.")
		}
		return
	}
	document, err := json.Marshal(map[string]any{"name": name, "title": whole.Title, "about": whole.About, "markdown": true, "exercises": exercises})
	if err == nil {
		r.Set, err = exercise.DecodeSet(document)
	}
	if err != nil {
		r.note(0, "The set cannot be used: %v.", err)
	}
}

// draft makes an exercise of its examples alone.
func (c *checker) draft(function string) madeExercise {
	made, failure := c.make(map[string]any{"function": function, "quick": true, "fatal": []int{}})
	if failure != nil {
		made.Problem = &SetProblem{Line: DefinitionLine(c.source, function), Message: "In its examples, " + function + " " + whatHappened(failure) + "."}
	}
	return made
}

// search makes an exercise with all its cases. If an input or a changed solution ends Python, it begins again without that.
func (c *checker) search(function string) madeExercise {
	const mostFatal = 8
	fatal, began := []int{}, time.Now()
	for {
		made, failure := c.make(map[string]any{"function": function, "quick": false, "fatal": fatal})
		if failure == nil || c.session == nil {
			return made
		}
		if c.session.running > 0 && len(fatal) < mostFatal && time.Since(began) < setPatience && c.ctx.Err() == nil {
			fatal = append(fatal, c.session.running)
			continue
		}
		made = c.draft(function)
		if made.Exercise != nil {
			message := fmt.Sprintf("On other inputs %s %s, so its examples are its only cases.", function, whatHappened(failure))
			made.Warnings = append(made.Warnings, SetProblem{Line: DefinitionLine(c.source, function), Message: message})
		}
		return made
	}
}

func (c *checker) make(request map[string]any) (made madeExercise, failure *raised) {
	r := c.ask(request, setPatience)
	if json.Unmarshal(r.Made, &made) != nil {
		return made, cmp.Or(r.Error, &raised{Type: crashed})
	}
	return made, nil
}
