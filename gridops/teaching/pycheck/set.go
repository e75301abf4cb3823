package pycheck

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"petrilab/gridops/teaching/exercise"
)

// setPatience is the real time that making the cases of one exercise may take.
const setPatience = time.Minute

// SetReport is what a teacher's file holds.
type SetReport struct {
	Source   string
	Set      *exercise.Set // the exercises that have no problem, with the cases for grading too; nil if there are none
	Problems []SetProblem
	Warnings []SetProblem // which do not keep the set from being used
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

type madeDocument struct {
	Title     string          `json:"title"`
	About     string          `json:"about"`
	Functions []string        `json:"functions"`
	Exercise  json.RawMessage `json:"exercise"`
	Line      int             `json:"line"`
	Warnings  []SetProblem    `json:"warnings"`
	Problem   string          `json:"problem"`
}

// MakeSet runs a teacher's file, confined, and makes its cases. Whatever the code does ends in the
// report: an error means that ctx ended, or that Python could not be started.
func (p Python) MakeSet(ctx context.Context, path, source string) (*SetReport, error) {
	file := filepath.Base(path)
	c := &checker{ctx: ctx, python: p, path: file, source: source, module: "author", handIn: &HandIn{Name: file}}
	defer c.stop()
	report := &SetReport{}
	c.makeSet(report, strings.TrimSuffix(file, filepath.Ext(file)))
	report.Source = c.source // as Python decoded it
	if c.err != nil {
		return nil, fmt.Errorf("cannot run Python: %w", c.err)
	}
	return report, ctx.Err()
}

func (r *SetReport) note(line int, format string, args ...any) {
	r.Problems = append(r.Problems, SetProblem{Line: line, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) makeSet(report *SetReport, name string) {
	loaded := c.load()
	if loaded.Error != nil {
		report.note(loaded.Error.Line, "The file cannot be loaded. It %s.", whatHappened(loaded.Error))
		return
	}
	for _, skipped := range loaded.Skipped {
		report.note(skipped.Line, "This statement %s.", whatHappened(&skipped))
	}
	outline := c.make(map[string]any{"name": name})
	report.Warnings = outline.Warnings
	switch count := len(outline.Functions); {
	case count == 0:
		report.note(0, "The file has no exercises. An exercise is a function whose docstring has an example that begins with >>>.")
		return
	case count > exercise.MaxExercises:
		report.note(0, "The file has %d exercises, and the limit is %d.", count, exercise.MaxExercises)
		return
	}
	var exercises []json.RawMessage
	for _, function := range outline.Functions {
		if made := c.make(map[string]any{"function": function}); made.Exercise != nil {
			exercises = append(exercises, made.Exercise)
			report.Warnings = append(report.Warnings, made.Warnings...)
		} else {
			report.note(cmp.Or(made.Line, DefinitionLine(c.source, function)), "%s", made.Problem)
		}
	}
	if exercises == nil {
		return
	}
	document, err := json.Marshal(map[string]any{"name": name, "title": outline.Title, "about": outline.About, "exercises": exercises})
	if err == nil {
		report.Set, err = exercise.DecodeSet(document)
	}
	if err != nil {
		report.note(0, "The set cannot be used: %v.", err)
	}
}

func (c *checker) make(request map[string]any) (made madeDocument) {
	r := c.ask(request, setPatience)
	if json.Unmarshal(r.Made, &made) != nil {
		made.Problem = fmt.Sprintf("While its cases are being made, this function %s.", whatHappened(cmp.Or(r.Error, &raised{Type: crashed})))
	}
	return made
}
