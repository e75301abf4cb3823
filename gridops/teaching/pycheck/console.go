package pycheck

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"
)

// Program is code that can be run or stepped through, with no verdict.
type Program struct {
	Path   string // of the file, or empty for code that is in none
	Source string
	handIn *HandIn // if it is a student's
}

// Program returns the code that was checked. A student's stays as confined as it was then.
func (r *Report) Program() Program { return Program{Path: r.Path, Source: r.Source, handIn: r.handIn} }

// checker returns one that starts a module of the harness.
func (p Python) checker(ctx context.Context, program Program, module string) (_ *checker, err error) {
	c := &checker{ctx: ctx, python: p, path: program.Path, source: program.Source, handIn: program.handIn, module: module, seconds: firstLimit}
	if c.path != "" && c.handIn == nil {
		c.path, err = filepath.Abs(c.path)
	}
	return c, err
}

// Terminal is how a script talks with its user. It is used from other goroutines.
type Terminal struct {
	// Printed gets the standard output and the standard error, as they come.
	Printed io.Writer
	// Typed is read whenever the script wants a line, which must have its line end. An empty text is the end of the input.
	Typed <-chan string
	// OnWaiting is told when the script begins and ceases to wait for a line.
	OnWaiting func(isWaiting bool)
}

// Ending is how a script ended.
type Ending struct {
	ExitCode int
	// Problem is the error that ended it, in a sentence, or "".
	Problem string
	Line    int      // of the problem, or 0
	Callers []string // a sentence for each line that led to that one, the nearest first
	Hint    string   // a plain explanation, if the error is a common one
}

// scriptMessage is what the harness sends while a script runs.
type scriptMessage struct {
	WantsInput bool          `json:"wantsInput"`
	Ending     *scriptEnding `json:"ending"`
}

type scriptEnding struct {
	ExitCode int     `json:"exitCode"`
	Error    *raised `json:"error"`
	Lines    []int   `json:"lines"` // that were running then, the outermost first
}

// RunScript runs a program as Python would from a terminal, with no limit on its time, and returns once all that it
// printed has been passed on. An error means that ctx ended, or that Python could not be started.
func (p Python) RunScript(ctx context.Context, program Program, terminal Terminal) (Ending, error) {
	c, err := p.checker(ctx, program, "console")
	if err == nil {
		c.session, err = c.startSession()
	}
	if err != nil {
		return Ending{}, fmt.Errorf("cannot run Python: %w", err)
	}
	defer c.stop()
	c.session.stderr.passTo(terminal.Printed)
	c.session.send(c.loadRequest())
	return c.wordEnding(c.session.attend(ctx, terminal)), ctx.Err()
}

// attend serves a script until its Python has ended, which is after any threads that it started.
func (s *session) attend(ctx context.Context, terminal Terminal) scriptEnding {
	ending := scriptEnding{Error: &raised{Type: crashed}}
	var typed <-chan string // nil unless the script is waiting
	for {
		select {
		case line, isRunning := <-s.replies:
			var message scriptMessage
			if !isRunning || json.Unmarshal(line, &message) != nil {
				return ending
			}
			if message.Ending != nil {
				ending = *message.Ending
			}
			if message.WantsInput {
				typed = terminal.Typed
				terminal.OnWaiting(true)
			}
		case line := <-typed:
			typed = nil
			terminal.OnWaiting(false)
			s.send(map[string]any{"typed": line})
		case <-s.rounds.C:
			if failure := s.excess(); failure != "" {
				return scriptEnding{Error: &raised{Type: failure}}
			}
		case <-ctx.Done():
			return ending
		}
	}
}

func (c *checker) wordEnding(e scriptEnding) Ending {
	const mostCallers = 3
	if e.Error == nil {
		return Ending{ExitCode: e.ExitCode}
	}
	ending := Ending{ExitCode: 1, Problem: "The program " + c.describe(e.Error), Line: e.Error.Line}
	if !e.Error.isSyntaxError() { // whose description has it
		ending.Hint = e.Error.explain(c.source)
	}
	named := []int{e.Error.Line}
	for _, line := range slices.Backward(e.Lines) {
		if at, ok := c.place(line); ok && !slices.Contains(named, line) && len(ending.Callers) < mostCallers {
			named = append(named, line)
			ending.Callers = append(ending.Callers, fmt.Sprintf("It came there from %s:  %.120s", at, at.code))
		}
	}
	return ending
}

// A relay passes on what is written to it, to a writer that can be changed meanwhile.
type relay struct {
	mu sync.Mutex
	to io.Writer
}

func (r *relay) passTo(to io.Writer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.to = to
}

func (r *relay) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.to.Write(data)
}
