package pycheck

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"petrilab/gridops/teaching/exercise"
)

// HandIn is one file of a student's code, and the other files that it may import or open. Names have forward slashes.
type HandIn struct {
	Name   string
	Source string
	Files  map[string][]byte
}

// unpack writes the files in a scratch folder, and returns the path of the code.
func (h *HandIn) unpack(scratch string) (string, error) {
	folder := filepath.Join(scratch, "handed-in")
	if err := os.Mkdir(folder, 0o700); err != nil {
		return "", err
	}
	root, err := os.OpenRoot(folder) // which lets no name lead out of it
	if err != nil {
		return "", err
	}
	var full error
	for name, data := range h.Files {
		// A file whose name this system does not take is simply missing.
		err := errors.Join(root.MkdirAll(path.Dir(name), 0o700), root.WriteFile(name, data, 0o600))
		if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
			full = err
		}
	}
	return filepath.Join(folder, filepath.FromSlash(path.Clean("/"+h.Name))), errors.Join(full, root.Close())
}

// Grader checks many students' code, confined. It may be used from any goroutine.
type Grader struct {
	python Python
	quick  map[*exercise.Exercise]*quickCheck
}

// A quickCheck is all the calls of one function, with each result as Python writes it.
// Code that gives exactly those is right, and needs none of the slower checks that explain a failure.
type quickCheck struct {
	calls json.RawMessage
	texts []string
}

// Grader returns one for these exercises.
func (p Python) Grader(exercises []*exercise.Exercise) *Grader {
	g := &Grader{python: p, quick: map[*exercise.Exercise]*quickCheck{}}
	for _, e := range exercises {
		if e.MustKeepArguments() || e.IsInPlace() || slices.ContainsFunc(e.AllCases(), exercise.Case.IsScript) {
			continue
		}
		var calls []map[string]any
		var texts []string
		for _, input := range e.AllCases() {
			want, _ := e.Solve(input) // every case has a result
			calls = append(calls, request(e, input, 0))
			if input.Raises() != "" {
				texts = append(texts, "raises "+want.Text())
			} else {
				texts = append(texts, want.Text())
			}
		}
		encoded, _ := json.Marshal(calls) // they are plain data
		g.quick[e] = &quickCheck{calls: encoded, texts: texts}
	}
	return g
}

// trial is right, and uses what a student's code may take for granted.
const trial = `import math, random, threading
thread = threading.Thread()
thread.start()
thread.join()
memory = bytes(100_000_000)
with open("trial.txt", "w") as file:
    print(random.random(), file=file)
`

// Try runs code that is known to be right, and returns an error if this Python cannot be trusted to grade.
func (g *Grader) Try(ctx context.Context) error {
	c := &checker{ctx: ctx, python: g.python, source: trial, handIn: &HandIn{Name: "trial.py"}}
	defer c.stop()
	loaded := c.load()
	switch {
	case c.err != nil || ctx.Err() != nil:
		return cmp.Or(ctx.Err(), c.err)
	case loaded.Error != nil:
		loaded.Skipped = []raised{*loaded.Error}
	}
	if len(loaded.Skipped) > 0 {
		return fmt.Errorf("%s cannot run a small program that is right. It %s", g.python, c.describeWith(&loaded.Skipped[0], ""))
	}
	return nil
}

// Check is [Python.CheckExercises] for a hand-in.
func (g *Grader) Check(ctx context.Context, exercises []*exercise.Exercise, h HandIn) (*Report, error) {
	c := &checker{ctx: ctx, python: g.python, exercises: exercises, path: h.Name, source: h.Source, handIn: &h}
	return c.checkAll(g.quick)
}

// passQuickly ends the session if anything is left to check, so that the full check starts with code that remembers nothing.
func (c *checker) passQuickly(quick map[*exercise.Exercise]*quickCheck, loaded reply) map[*exercise.Exercise]bool {
	const seconds = 0.15 // for all the calls; slower code gets the full check
	passed, allPassed := map[*exercise.Exercise]bool{}, true
	for _, e := range c.exercises {
		if quick[e] == nil || !slices.Contains(loaded.Functions, e.Function) || !c.session.alive {
			continue
		}
		r := c.session.ask(c.ctx, map[string]any{"calls": quick[e].calls, "prints": e.Prints(), "seconds": seconds}, callPatience)
		var texts []string
		passed[e] = json.Unmarshal(r.Made, &texts) == nil && slices.Equal(texts, quick[e].texts)
		allPassed = allPassed && passed[e]
	}
	if !allPassed {
		c.stop()
	}
	return passed
}
