package exercise

import (
	"cmp"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// taught is what an exercise from a teacher's set has in place of a solution: cases with their answers.
type taught struct {
	parameters []string // as in the signature, with any defaults
	names      []string
	drawn      []int // the parameters that are Inputs
	cases      []Case
	hints      string
	changes    bool
}

// Known is a case of a teacher's set.
type Known struct {
	Arguments []datum.Datum
	JSON      json.RawMessage // of the arguments
	Answer    datum.Datum     // what is returned, the text that is printed, or the first argument afterwards
}

// Known returns nil unless the case is from a teacher's set.
func (c Case) Known() *Known { return c.known }

// IsTaught reports whether the exercise is from a teacher's set. It then has no solution to watch, and no answer but for its own cases.
func (e *Exercise) IsTaught() bool { return e.taught != nil }

// Prints reports whether the function's result is what it prints.
func (e *Exercise) Prints() bool { return e.Output == Table || e.Output == Printout }

// Changes returns the name of the first parameter if the function's result is what it makes of that, or else "".
func (e *Exercise) Changes() string {
	if e.taught != nil && e.taught.changes {
		return e.taught.names[0]
	}
	return ""
}

// TeachersHint returns the hints of the docstring, if there are any.
func (e *Exercise) TeachersHint() string {
	if e.taught == nil {
		return ""
	}
	return e.taught.hints
}

// Arguments writes out those of a teacher's case, as "row = 2".
func (e *Exercise) Arguments(c Case) (settings []string) {
	for i, argument := range c.known.Arguments {
		settings = append(settings, e.taught.names[i]+" = "+argument.String())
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
		if !slices.Contains(e.taught.drawn, i) {
			settings = append(settings, setting)
		}
	}
	return settings
}

func (d exerciseDocument) build() (*Exercise, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	t := &taught{hints: strings.Join(d.Hints, " "), changes: d.Result == "changes"}
	e := &Exercise{Function: d.Function, Title: d.Title, Statement: d.Statement, taught: t}
	if err := t.takeParameters(d.Parameters); err != nil {
		return nil, err
	}
	known, err := d.decodeCases()
	if err != nil {
		return nil, err
	}
	e.chooseInputs(known)
	e.Output = outputOf(d.Result, known)
	var examples []int
	for i, each := range known {
		t.cases = append(t.cases, e.caseOf(each))
		if d.Cases[i].Example > 0 {
			examples = append(examples, i)
		}
	}
	slices.SortFunc(examples, func(a, b int) int { return cmp.Compare(d.Cases[a].Example, d.Cases[b].Example) })
	e.Example = t.cases[examples[0]]
	for _, i := range examples[1:] {
		e.More = append(e.More, Example{Case: t.cases[i]})
	}
	e.Reference = answerOf(e.Output)
	e.Levels = e.levelsBySize()
	e.Hints = e.generalHints()
	e.nudge = func(Case, int, int) string {
		return cmp.Or(t.hints, "Read the statement again, and compare this case with the examples under Code.")
	}
	return e, nil
}

func (t *taught) takeParameters(parameters []parameterDocument) error {
	for _, p := range parameters {
		text := p.Name
		if p.Default != nil {
			value, err := datum.Decode(p.Default)
			if err != nil {
				return err
			}
			text += "=" + value.String()
		}
		t.names = append(t.names, p.Name)
		t.parameters = append(t.parameters, text)
	}
	return nil
}

func (d exerciseDocument) decodeCases() (known []*Known, err error) {
	for _, c := range d.Cases {
		arguments, argumentsErr := datum.Decode(c.Arguments)
		answer, answerErr := datum.Decode(c.Answer)
		_, isText := answer.Value.Any().(string)
		if argumentsErr != nil || answerErr != nil || arguments.Form != datum.List || len(arguments.Items) != len(d.Parameters) || d.Result == "prints" && !isText {
			return nil, errors.New("a case does not fit the function")
		}
		known = append(known, &Known{Arguments: arguments.Items, JSON: c.Arguments, Answer: answer})
	}
	return known, nil
}

// kindOf returns Values or List if each of these that is a list with items has that form, and one is.
func kindOf(known []*Known, of func(*Known) datum.Datum) (kind Kind, ok bool) {
	lists, flat, grids := 0, 0, 0
	for _, each := range known {
		d := of(each)
		if d.Form != datum.List || len(d.Items) == 0 {
			continue
		}
		lists++
		if d.IsRow() {
			flat++
		} else if d.IsGrid() {
			grids++
		}
	}
	if lists > 0 && flat == lists {
		return List, true
	}
	return Values, lists > 0 && grids == lists
}

// GridOf returns nil unless the datum is a list of lists, or for a List a flat one.
func GridOf(d datum.Datum, kind Kind) Grid {
	if kind != List {
		return d.Grid()
	}
	if slices.ContainsFunc(d.Items, datum.Datum.IsList) {
		return nil
	}
	return datum.Datum{Form: datum.List, Items: []datum.Datum{d}}.Grid()
}

// chooseInputs picks the first two parameters that can be drawn as grids.
func (e *Exercise) chooseInputs(known []*Known) {
	for i, name := range e.taught.names {
		kind, ok := kindOf(known, func(each *Known) datum.Datum { return each.Arguments[i] })
		isAlwaysList := !slices.ContainsFunc(known, func(each *Known) bool { return each.Arguments[i].Form != datum.List })
		if ok && isAlwaysList && len(e.Inputs) < 2 {
			e.Inputs = append(e.Inputs, Input{Name: name, Kind: kind})
			e.taught.drawn = append(e.taught.drawn, i)
		}
	}
}

func outputOf(result string, known []*Known) Kind {
	if result == "prints" {
		return Printout
	}
	if kind, ok := kindOf(known, func(each *Known) datum.Datum { return each.Answer }); ok {
		return kind
	}
	return Other
}

func (e *Exercise) caseOf(known *Known) Case {
	c := Case{known: known}
	for i, input := range e.Inputs {
		c.Grids = append(c.Grids, GridOf(known.Arguments[e.taught.drawn[i]], input.Kind))
	}
	return c
}

func answerOf(output Kind) func(Case) (Result, error) {
	return func(c Case) (Result, error) {
		switch answer := c.known.Answer; output {
		case Printout:
			return Result{text: answer.Value.String}, nil
		case Other:
			return Result{text: answer.String}, nil
		default:
			return Result{Grid: GridOf(answer, output), text: answer.String}, nil
		}
	}
}

// levelsBySize shares out the cases that are small enough to work through by hand, leaving out the examples.
func (e *Exercise) levelsBySize() (levels []Level) {
	const mostValues, fewest = 45, 4
	examples := append([]Example{{Case: e.Example}}, e.More...)
	var cases []Case
	for _, c := range e.taught.cases {
		isExample := slices.ContainsFunc(examples, func(example Example) bool { return example.Case.known == c.known })
		if !isExample && !isDull(c) && (e.Work(c)+c.known.Answer.Size() <= mostValues || len(cases) < fewest) {
			cases = append(cases, c)
		}
	}
	if len(cases) < fewest {
		cases = e.taught.cases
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
	takesGrid := len(e.Inputs) > 0 && e.Inputs[0].Kind == Values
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
