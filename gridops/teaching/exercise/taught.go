package exercise

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// taught is what an exercise from a teacher's set has in place of a solution: cases with their answers.
type taught struct {
	document  exerciseDocument
	signature string
	methods   []string // the first lines of each, for a class
	cases     []Case
}

// IsTaught reports whether the exercise is from a teacher's set. It then has no solution to watch, and no answer but for its own cases.
func (e *Exercise) IsTaught() bool { return e.taught != nil }

// document is empty for a built-in exercise.
func (e *Exercise) document() exerciseDocument {
	if e.taught == nil {
		return exerciseDocument{}
	}
	return e.taught.document
}

// Prints reports whether the function's result is what it prints.
func (e *Exercise) Prints() bool { return e.Output == Table || e.Output == Printout }

// Changes returns the name of a parameter if the function's result is what it makes of that, or else "".
func (e *Exercise) Changes() string { return e.document().changed() }

// KeepsArguments reports whether the solution leaves its arguments as they were.
func (e *Exercise) KeepsArguments() bool { return e.Changes() == "" && !e.document().ChangesToo }

// MustKeepArguments reports whether changing an argument is a mistake in itself.
func (e *Exercise) MustKeepArguments() bool { return e.document().MustKeep }

// IsInPlace reports whether the function has to make its result of its first argument, besides returning it.
func (e *Exercise) IsInPlace() bool { return e.document().InPlace }

// IsClass reports whether the learner writes a class, and not a function.
func (e *Exercise) IsClass() bool { return e.document().Result == isClass }

// Noun is "class" or "function".
func (e *Exercise) Noun() string {
	if e.IsClass() {
		return "class"
	}
	return "function"
}

// TakesPicture reports whether the function is given a board as a list of strings.
func (e *Exercise) TakesPicture() bool {
	return slices.ContainsFunc(e.Inputs, func(input Input) bool { return input.Kind == Picture })
}

// Points is its weight in a total.
func (e *Exercise) Points() float64 { return cmp.Or(e.document().Points, 1) }

// Worth writes out the points, as "3 points". It is empty for the usual one.
func (e *Exercise) Worth() string {
	if e.Points() == 1 {
		return ""
	}
	return fmt.Sprint(e.Points(), " points")
}

// HasOnlyExamples reports whether those are all its cases.
func (e *Exercise) HasOnlyExamples() bool {
	return e.IsTaught() && len(e.taught.cases) == len(e.ExampleCases())
}

// TeachersHint returns the hints of the docstring, if there are any.
func (e *Exercise) TeachersHint() string { return strings.Join(e.document().Hints, " ") }

// Given returns the teacher's helpers and values that the exercise's scripts need, as Python.
func (e *Exercise) Given() string { return e.document().Given }

// Accept returns the teacher's test of a result, as Python, or "" if each case has only one right result.
func (e *Exercise) Accept() string { return e.document().Accept }

// HasExampleCode reports whether some of the teacher's code runs together with the learner's.
func (e *Exercise) HasExampleCode() bool {
	return slices.ContainsFunc(e.document().Cases, func(c caseOfSet) bool { return len(c.Script) > 0 || c.View.isCode() })
}

// TeachersCode returns all the code of the teacher's that checking the exercise runs, or "".
func (e *Exercise) TeachersCode() string {
	parts := []string{e.Accept(), e.Given()}
	for _, c := range e.document().Cases {
		for _, step := range c.Script {
			if !slices.Contains(parts, step.Source) {
				parts = append(parts, step.Source)
			}
		}
		if view := c.View.Around("result"); c.View.isCode() && !slices.Contains(parts, view) {
			parts = append(parts, view)
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// WithoutChecks returns a teacher's exercise with no case to judge a call by, and so with none of the teacher's code to run.
func (e *Exercise) WithoutChecks() *Exercise {
	bare, t := *e, *e.taught
	t.cases, t.document.Cases = nil, nil
	t.document.Given, t.document.Accept = "", ""
	bare.taught = &t
	return &bare
}

// Arguments writes out those of a teacher's case, as "row = 2".
func (e *Exercise) Arguments(c Case) (settings []string) {
	for i, argument := range c.known.Arguments {
		settings = append(settings, c.known.Names[i]+" = "+argument.String())
	}
	return settings
}

// OtherArguments writes out those that are not Inputs.
func (e *Exercise) OtherArguments(c Case) (settings []string) {
	for i, name := range e.Numbers {
		settings = append(settings, name+" = "+c.Numbers[i].Literal())
	}
	if c.known == nil {
		return settings
	}
	for i, setting := range e.Arguments(c) {
		if !slices.ContainsFunc(e.Inputs, func(input Input) bool { return input.Name == c.known.Names[i] }) {
			settings = append(settings, setting)
		}
	}
	return settings
}

func (d exerciseDocument) build() (*Exercise, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	t := &taught{document: d}
	e := &Exercise{Function: d.Function, Title: d.Title, Statement: d.Statement, taught: t}
	if err := t.writeSignatures(); err != nil {
		return nil, err
	}
	var known []*Known
	for _, c := range d.Cases {
		each, err := d.decode(c)
		if err != nil {
			return nil, err
		}
		known = append(known, each)
	}
	e.chooseKinds(slices.DeleteFunc(slices.Clone(known), func(k *Known) bool { return k.Script != nil || k.Raises != "" }))
	for _, each := range known {
		t.cases = append(t.cases, e.caseOf(each))
	}
	e.chooseExamples()
	e.Reference = answerOf(e.Output)
	e.Levels = e.levelsBySize()
	e.Hints = e.generalHints()
	e.nudge = func(Case, int, int) string {
		return cmp.Or(e.TeachersHint(), "Read the statement again, and compare this case with the examples under Code.")
	}
	return e, nil
}

func (t *taught) writeSignatures() (err error) {
	if t.document.Result != isClass {
		t.signature, err = definition(t.document.Function, t.document.Parameters)
		return err
	}
	t.signature = "class " + t.document.Function + ":"
	for _, method := range t.document.Methods {
		line, err := definition(method.Name, method.Parameters)
		if err != nil {
			return err
		}
		if method.Decorator != "" {
			line = "@" + method.Decorator + "\n    " + line
		}
		t.methods = append(t.methods, line)
	}
	return nil
}

func (e *Exercise) chooseExamples() {
	var examples []int
	cases := e.document().Cases
	for i, c := range cases {
		if c.Example > 0 {
			examples = append(examples, i)
		}
	}
	slices.SortFunc(examples, func(a, b int) int { return cmp.Compare(cases[a].Example, cases[b].Example) })
	e.Example = e.taught.cases[examples[0]]
	for _, i := range examples[1:] {
		e.More = append(e.More, Example{Case: e.taught.cases[i]})
	}
}

// kindOf returns the form that each of these has, if it is a list with items, or else Other.
func kindOf(data []datum.Datum) Kind {
	data = slices.DeleteFunc(data, func(d datum.Datum) bool { return !d.IsList() || len(d.Items) == 0 })
	all := func(has func(datum.Datum) bool) bool {
		return len(data) > 0 && !slices.ContainsFunc(data, func(d datum.Datum) bool { return !has(d) })
	}
	isWide := func(d datum.Datum) bool { return len(d.Items) > 1 && len(d.Picture()[0]) > 1 }
	switch {
	case all(func(d datum.Datum) bool { return d.Picture() != nil }) && slices.ContainsFunc(data, isWide):
		return Picture
	case all(datum.Datum.IsRow):
		return List
	case all(datum.Datum.IsGrid):
		return Values
	}
	return Other
}

// GridOf returns nil unless the datum is a list of lists, or for a List a flat one, or for a Picture strings of one length.
func GridOf(d datum.Datum, kind Kind) Grid {
	switch {
	case kind == Picture:
		return d.Picture()
	case kind != List:
		return d.Grid()
	case slices.ContainsFunc(d.Items, datum.Datum.IsList):
		return nil
	}
	return datum.Datum{Form: datum.List, Items: []datum.Datum{d}}.Grid()
}

// chooseKinds says how the result is drawn, and picks the first two parameters that can be drawn as grids.
func (e *Exercise) chooseKinds(calls []*Known) {
	for _, parameter := range e.document().Parameters {
		var values []datum.Datum
		for _, call := range calls {
			value, _ := call.Argument(parameter.Name) // one that is not given is None, and so is not drawn
			values = append(values, value)
		}
		isAlwaysList := !slices.ContainsFunc(values, func(d datum.Datum) bool { return !d.IsList() })
		if kind := kindOf(values); kind != Other && isAlwaysList && len(e.Inputs) < 2 {
			e.Inputs = append(e.Inputs, Input{Name: parameter.Name, Kind: kind})
		}
	}
	var answers []datum.Datum
	for _, call := range calls {
		answers = append(answers, call.Answer)
	}
	if e.Output = kindOf(answers); e.document().Result == prints {
		e.Output = Printout
	}
}

// caseOf gives a case no grids unless it has them all, as one that is meant to be refused may not.
func (e *Exercise) caseOf(known *Known) Case {
	c := Case{known: known}
	for _, input := range e.Inputs {
		value, _ := known.Argument(input.Name)
		if !value.IsList() || len(value.Items) > 0 && GridOf(value, input.Kind) == nil {
			return Case{known: known}
		}
		c.Grids = append(c.Grids, GridOf(value, input.Kind))
	}
	return c
}

func answerOf(output Kind) func(Case) (Result, error) {
	return func(c Case) (Result, error) {
		switch answer := c.known.Answer; {
		case c.Raises() != "":
			return Result{text: c.Raises}, nil
		case output == Printout || c.IsScript():
			return Result{text: answer.Value.String}, nil
		case output == Other:
			return Result{text: answer.String}, nil
		default:
			return Result{Grid: GridOf(answer, output), text: answer.String}, nil
		}
	}
}

// levelsBySize shares out the cases that are small enough to work through by hand, leaving out the examples.
// There are none if a right answer could differ from the one that is known.
func (e *Exercise) levelsBySize() (levels []Level) {
	const mostValues, fewest = 45, 4
	examples := append([]Example{{Case: e.Example}}, e.More...)
	plain := slices.DeleteFunc(e.AllCases(), func(c Case) bool { return !c.IsPlain() || e.Accept() != "" })
	var cases []Case
	for _, c := range plain {
		isExample := slices.ContainsFunc(examples, func(example Example) bool { return example.Case.known == c.known })
		if !isExample && !isDull(c) && (e.Work(c)+c.known.Answer.Size() <= mostValues || len(cases) < fewest) {
			cases = append(cases, c)
		}
	}
	if len(cases) < fewest {
		cases = plain
	}
	names := []string{"Smallest", "Small", "Medium", "Larger"}[:min(len(cases), fewest)]
	for i, name := range names {
		share := cases[i*len(cases)/len(names) : (i+1)*len(cases)/len(names)]
		levels = append(levels, Level{name, func(r *rand.Rand) Case { return share[r.IntN(len(share))] }})
	}
	return levels
}

// isDull reports whether every cell is the same, so that the answer would show little of the method.
func isDull(c Case) bool {
	return slices.ContainsFunc(c.Grids, func(g Grid) bool { return len(slices.Compact(gridops.Flatten(g))) < 2 })
}

// generalHints are those that need to know nothing of what the function is for.
func (e *Exercise) generalHints() (hints hint.Set) {
	takesGrid := len(e.Inputs) > 0 && (e.Inputs[0].Kind == Values || e.Inputs[0].Kind == Picture)
	if takesGrid {
		hints.Error = append(hints.Error, hint.SwappedIndices)
	}
	switch {
	case e.Output == Values && takesGrid:
		hints.Result = []hint.Diagnosis{hint.ReturnedForm, hint.Orientation(hint.IsTransposed), hint.Size(hint.IsCutOrExtended)}
	case e.Output == Values || e.Output == List:
		hints.Result = []hint.Diagnosis{hint.ReturnedForm, hint.Size(hint.IsCutOrExtended)}
	}
	return hints
}
