package pycheck

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
)

// typedPatience is for a typed call, of which nothing says whether it ends or waits.
const typedPatience = 20 * time.Second

// caseFile is the name of the file that a function is given to load.
const caseFile = "grid.txt"

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// plainCall is a call of a function on plain data. It is empty if anything else was typed.
type plainCall struct {
	Function  string      `json:"function"`
	Arguments datum.Datum `json:"arguments"`
	Keywords  []string    `json:"keywords"` // of the last arguments
	// Parameters are those of the learner's function that can be given in order.
	Parameters []string `json:"parameters"`
}

// place moves each argument that has a keyword to the place of its parameter, as far as that leaves no gap.
func (c plainCall) place(arguments []datum.Datum, keywords []string) (inOrder []datum.Datum, byName map[string]datum.Datum) {
	firstNamed := max(len(arguments)-len(keywords), 0)
	inOrder, byName = slices.Clone(arguments[:firstNamed]), map[string]datum.Datum{}
	for i, argument := range arguments[firstNamed:] {
		byName[keywords[i]] = argument
	}
	for len(inOrder) < len(c.Parameters) {
		name := c.Parameters[len(inOrder)]
		argument, isGiven := byName[name]
		if !isGiven {
			break
		}
		inOrder = append(inOrder, argument)
		delete(byName, name)
	}
	return inOrder, byName
}

// spell writes a call of the function in one way, however its arguments were passed.
func (c plainCall) spell(arguments []datum.Datum, keywords []string) string {
	inOrder, byName := c.place(arguments, keywords)
	var texts []string
	for _, argument := range inOrder {
		texts = append(texts, argument.String())
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		texts = append(texts, name+"="+byName[name].String())
	}
	return fmt.Sprintf("%s(%s)", c.Function, strings.Join(texts, ", "))
}

// TraceTyped records what a learner has typed: a call, any other expression, or a few statements, which may use
// the program's names. It is judged too if it is a call of the exercise's function whose right answer is known.
func (p Python) TraceTyped(ctx context.Context, program Program, e *exercise.Exercise, typed string) (*Run, error) {
	c, err := p.checker(ctx, program, "traced")
	if err != nil {
		return nil, err
	}
	defer c.stop()
	c.exercises, c.alsoWanted = []*exercise.Exercise{e}, identifier.FindAllString(typed, -1)
	run, err := c.traceTyped(e, strings.TrimSpace(typed))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return run, err
}

func (c *checker) traceTyped(e *exercise.Exercise, typed string) (*Run, error) {
	loaded := c.load()
	if err := c.whyNotReady(loaded); err != nil {
		return nil, err
	}
	read := c.ask(map[string]any{"typed": typed}, callPatience)
	if read.Error != nil {
		return nil, fmt.Errorf("what you typed is not valid Python: %s", read.Error.Message)
	}
	var call plainCall
	if err := json.Unmarshal(read.Made, &call); err != nil {
		return nil, err
	}
	if input, ok := c.knownCase(e, typed, call); ok && slices.Contains(loaded.Functions, e.Function) && checkTraceable(e, input) == nil {
		return c.record(e, input, nil), nil
	}
	return c.recordTyped(e, typed, loaded.Functions)
}

// whyNotReady refuses a program with a syntax error in something that the typed text names.
func (c *checker) whyNotReady(loaded reply) error {
	if c.err != nil {
		return fmt.Errorf("cannot run Python: %w", c.err)
	}
	if loaded.Error != nil {
		return errors.New("your code could not be loaded. It " + c.describeWith(loaded.Error, ""))
	}
	for _, part := range loaded.Unreadable {
		if slices.ContainsFunc(part.Functions, func(name string) bool { return slices.Contains(c.alsoWanted, name) }) {
			return errors.New("your code is not valid Python. It " + c.describeWith(&part, ""))
		}
	}
	return nil
}

// knownCase finds the case that was typed, if the exercise has a right answer for it.
func (c *checker) knownCase(e *exercise.Exercise, typed string, call plainCall) (input exercise.Case, ok bool) {
	written := call.spell(call.Arguments.Items, call.Keywords)
	if takesFile(e) && written == ExampleCall(e) && !c.hasFile(caseFile) {
		return e.Example, true
	}
	cases := e.AllCases()
	inOrder, _ := call.place(call.Arguments.Items, call.Keywords)
	if made, ok := e.CaseOf(inOrder); ok {
		cases = []exercise.Case{made}
	}
	i := slices.IndexFunc(cases, func(each exercise.Case) bool {
		text := Call(e, each)
		return text == written || text == typed
	})
	if i < 0 && e.IsTaught() && call.Function == e.Function {
		i = slices.IndexFunc(cases, func(each exercise.Case) bool {
			return !each.IsScript() && call.spell(each.Known().Arguments, each.Known().Keywords) == written
		})
	}
	if i < 0 {
		return exercise.Case{}, false
	}
	return cases[i], true
}

// recordTyped is given the functions and classes that the program defines.
func (c *checker) recordTyped(e *exercise.Exercise, typed string, defined []string) (*Run, error) {
	recording := newRecording(e)
	c.session.onStep = recording.Add
	request := map[string]any{"typed": typed, "steps": MaxSteps, "seconds": firstLimit, "patient": true, "explain": e.Statement, "given": e.Given()}
	r := c.session.ask(c.ctx, request, typedPatience)
	run := &Run{Recording: recording, Call: typed, Printed: r.Output, CutShort: r.Recording.whyStopped(recording.Len())}
	if r.Error == nil {
		if recording.Len() == 0 {
			return nil, errors.New("type a call of your " + e.Noun() + ", such as " + cmp.Or(ExampleCall(e), "one of the examples"))
		}
		return run, nil
	}
	run.Did, run.Hint = c.describe(r.Error), r.Error.explain(c.source)
	if recording.Len() == 0 {
		if r.Error.Type == "NameError" && len(defined) > 0 {
			run.Hint = fmt.Sprintf("Your code defines %.200s.", strings.Join(defined, ", "))
		}
		return nil, errors.New(strings.TrimRight("what you typed "+run.Did+" "+run.Hint, " ."))
	}
	if r.Error.Line > 0 || r.Error.endedPython() { // or else no line of the program raised it
		o := &outcome{reply: r}
		o.Raised = r.Error.Type
		run.Blame = blamer{checker: c, Recording: recording, exercise: e, outcome: o}.blame(nil)
	}
	return run, nil
}

func takesFile(e *exercise.Exercise) bool {
	return len(e.Inputs) > 0 && e.Inputs[0].Kind == exercise.File
}

// hasFile reports whether there is one of that name beside the learner's own.
func (c *checker) hasFile(name string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(c.path), name))
	return c.path != "" && err == nil
}
