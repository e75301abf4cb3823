package pycheck

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/internal/charset"
	"petrilab/gridops/teaching/exercise"
)

// Unchecked is a function that the file has, but that got no verdict.
type Unchecked struct {
	Exercise *exercise.Exercise
	Why      string // in whole sentences, which name it
	Line     int    // of the error that is the cause, or 0
	// Obstacle is set if the cause is not the code's own, so that nobody knows whether the function is right. It follows "because".
	Obstacle string
}

// load starts Python anew, and runs the file. A statement that ends Python or never returns is left out, and the rest run again.
func (c *checker) load() reply {
	const mostFatal = 3
	for {
		loaded := c.loadOnce()
		isFatal := loaded.Error != nil && loaded.Error.endedPython()
		if !isFatal || loaded.Error.Line == 0 || len(c.fatal) == mostFatal || c.ctx.Err() != nil {
			return loaded
		}
		c.fatal = append(c.fatal, *loaded.Error)
	}
}

func (c *checker) loadOnce() reply {
	c.stop()
	if c.ctx.Err() == nil && c.err == nil {
		c.session, c.err = c.startSession()
	}
	if c.session == nil || !c.session.alive {
		return reply{Error: &raised{Type: crashed}}
	}
	loaded := c.session.ask(c.ctx, c.loadRequest(), loadPatience)
	c.source = cmp.Or(loaded.Source, c.source)
	if !c.session.alive {
		loaded.Error.Line = c.session.running
	}
	c.session.running = 0
	return loaded
}

func (c *checker) loadRequest() map[string]any {
	fatal := map[int]raised{}
	for _, statement := range c.fatal {
		fatal[statement.Line] = statement
	}
	request := map[string]any{
		"source":   c.source,
		"notebook": isNotebook(c.path),
		"wanted":   append([]string{}, slices.Concat(exercise.FunctionsOf(c.exercises), c.alsoWanted)...), // a list, even if it is empty
		"given":    c.givenCode(),
		"files":    c.dataFiles(),
		"fatal":    fatal,
		"seconds":  firstLimit,
	}
	if !utf8.ValidString(c.source) { // it names its own encoding, which Python reads
		request["bytes"] = hex.EncodeToString([]byte(c.source))
		c.source, _, _ = charset.Decode([]byte(c.source)) // DecodeSource has seen that it is text
		request["source"] = c.source
	}
	return request
}

// givenCode lists the teacher's code that the exercises need. The harness defines its classes before the learner's code runs.
func (c *checker) givenCode() []string {
	texts := []string{}
	for _, e := range c.exercises {
		if e.Given() != "" && !slices.Contains(texts, e.Given()) {
			texts = append(texts, e.Given())
		}
	}
	return texts
}

// dataFiles gives those that the exercises' examples open, each in hexadecimal.
func (c *checker) dataFiles() map[string]string {
	files := map[string]string{}
	for _, e := range c.exercises {
		for name, content := range e.DataFiles() {
			files[name] = hex.EncodeToString(content)
		}
	}
	return files
}

// whyUnchecked returns nil if the file has no such function.
func (c *checker) whyUnchecked(e *exercise.Exercise, loaded reply) *Unchecked {
	because := func(line int, why string) *Unchecked {
		return &Unchecked{Exercise: e, Line: line, Why: e.Function + " was not checked, because " + why}
	}
	switch {
	case loaded.Obstacle != "":
		return Hindered(e, loaded.Obstacle)
	case loaded.Obstacles[e.Function] != "":
		return Hindered(e, loaded.Obstacles[e.Function])
	case loaded.Error != nil:
		return because(loaded.Error.Line, "the file could not be loaded. It "+c.describe(loaded.Error))
	}
	for _, part := range slices.Backward(loaded.Unreadable) {
		if slices.Contains(part.Functions, e.Function) {
			return because(part.Line, c.pythonName()+" cannot read it. It "+c.describe(&part))
		}
	}
	if slices.Contains(loaded.Defined, e.Function) {
		return because(0, "it is no function by the end of the file. Is its def never reached, or is its name used for something else?")
	}
	return nil
}

// Hindered is a function that an obstacle leaves unchecked.
func Hindered(e *exercise.Exercise, obstacle string) *Unchecked {
	return &Unchecked{Exercise: e, Obstacle: obstacle, Why: e.Function + " could not be checked, because " + obstacle + "."}
}

// pythonName has its version, since code for a newer Python looks like a syntax error.
func (c *checker) pythonName() string {
	installed, err := c.python.installation(c.ctx, c.module)
	if err != nil {
		return "Python"
	}
	return "Python " + installed.Version
}

// notesOnSyntax leaves out the functions that have a note of their own.
func (c *checker) notesOnSyntax(loaded reply, unchecked []Unchecked) (notes []string) {
	const most = 10
	for _, part := range loaded.Unreadable[:min(len(loaded.Unreadable), most)] {
		if !slices.ContainsFunc(unchecked, func(u Unchecked) bool { return u.Line == part.Line }) {
			notes = append(notes, "A part that is not valid Python was skipped. It "+c.describe(&part))
		}
	}
	return notes
}

// problem says why the file has no verdict at all, and the line of the error if that is one.
func (c *checker) problem(loaded reply, unchecked []Unchecked) (problem string, line int) {
	switch {
	case loaded.Error != nil:
		return "The file could not be loaded. It " + c.describe(loaded.Error), loaded.Error.Line
	case len(unchecked) > 0:
		return unchecked[0].Why, unchecked[0].Line
	case len(loaded.Unreadable) > 0:
		first := &loaded.Unreadable[0]
		return "The file could not be loaded. It " + c.describe(first), first.Line
	}
	problem = "The file defines none of the functions. They must be called " + strings.Join(exercise.FunctionsOf(c.exercises), ", ") + "."
	if own := loaded.Functions; len(own) > 0 {
		problem += fmt.Sprintf(" It has %.200s.", strings.Join(own, ", "))
	}
	return problem, 0
}

// whyNotCallable says why the file has no function for an exercise.
func (c *checker) whyNotCallable(e *exercise.Exercise, loaded reply) string {
	if unchecked := c.whyUnchecked(e, loaded); unchecked != nil {
		return unchecked.Why
	}
	problem, _ := c.problem(loaded, nil)
	return problem
}
