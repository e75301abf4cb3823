package exercise

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/teaching/internal/datum"
)

const (
	maxCases      = 2000
	maxParameters = 20
	maxTitle      = 200 // characters
	maxText       = 5000
	maxCaseBytes  = 200_000
	maxPoints     = 1000
)

type setDocument struct {
	Name       string             `json:"name"`
	Title      string             `json:"title"`
	About      string             `json:"about,omitempty"`
	IsMarkdown bool               `json:"markdown,omitempty"` // its statements are; in format 1 they are plain text
	Exercises  []exerciseDocument `json:"exercises"`
}

// resultKind is what counts as the result of an exercise.
type resultKind string

const (
	returns resultKind = "returns"
	prints  resultKind = "prints"
	changes resultKind = "changes"
	isClass resultKind = "class"
)

type exerciseDocument struct {
	Function   string              `json:"function"`
	Title      string              `json:"title"`
	Statement  string              `json:"statement"`
	Hints      []string            `json:"hints,omitempty"`
	Points     float64             `json:"points,omitempty"` // 1 if it is left out
	Parameters []parameterDocument `json:"parameters"`
	Methods    []methodDocument    `json:"methods,omitempty"`
	Result     resultKind          `json:"result"`
	Changed    string              `json:"changed,omitempty"`    // the parameter that holds the result; the first if it is left out
	ChangesToo bool                `json:"changesToo,omitempty"` // the solution changes an argument, besides giving its result
	MustKeep   bool                `json:"mustKeep,omitempty"`   // the statement forbids that
	InPlace    bool                `json:"inPlace,omitempty"`    // the statement asks for that, of the first
	Given      string              `json:"given,omitempty"`      // code that its scripts need
	Accept     string              `json:"accept,omitempty"`     // code that defines _accept_NAME
	Files      map[string][]byte   `json:"files,omitempty"`      // of data, that its examples open
	Cases      []caseOfSet         `json:"cases"`                // smallest first
}

type parameterDocument struct {
	Name    string          `json:"name"`
	Kind    string          `json:"kind,omitempty"` // one of the keys of stars
	Default json.RawMessage `json:"default,omitempty"`
}

// stars are what Python writes before a parameter of each kind.
var stars = map[string]string{"": "", "rest": "*", "keyword": "", "other keywords": "**"}

type methodDocument struct {
	Name       string              `json:"name"`
	Decorator  string              `json:"decorator,omitempty"`
	Parameters []parameterDocument `json:"parameters"`
}

// caseOfSet holds data as [datum.Decode] reads it.
type caseOfSet struct {
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Keywords  []string        `json:"keywords,omitempty"`
	View      View            `json:"view,omitzero"`
	Answer    json.RawMessage `json:"answer,omitempty"`
	Raises    string          `json:"raises,omitempty"`
	Script    []Doctest       `json:"script,omitempty"`
	Example   int             `json:"example,omitempty"` // its place in the docstring, from 1
	IsLarge   bool            `json:"large,omitempty"`
	Hidden    bool            `json:"hidden,omitempty"` // it is for grading, and is in no handout
}

// DecodeSet reads the JSON that a teacher's file is turned into.
func DecodeSet(data []byte) (*Set, error) {
	var d setDocument
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, err
	}
	return d.build()
}

func (d setDocument) withoutHidden() setDocument {
	d.Exercises = slices.Clone(d.Exercises)
	for i, e := range d.Exercises {
		d.Exercises[i].Cases = slices.DeleteFunc(slices.Clone(e.Cases), func(c caseOfSet) bool { return c.Hidden })
	}
	return d
}

func (d setDocument) build() (*Set, error) {
	if len(d.Exercises) == 0 || len(d.Exercises) > MaxExercises {
		return nil, fmt.Errorf("a set has from 1 to %d exercises", MaxExercises)
	}
	if err := checkTexts(d.Title, d.About, d.Name); err != nil {
		return nil, err
	}
	s := &Set{Title: d.Title, About: d.About, key: d.Title, document: d}
	for _, each := range d.Exercises {
		e, err := each.build()
		if err == nil && s.Find(e.Function) != nil {
			err = errors.New("it is there twice")
		}
		if err != nil {
			return nil, fmt.Errorf("%.60s: %w", each.Function, err)
		}
		e.keyPrefix, e.IsMarkdown = s.key+"/", d.IsMarkdown
		s.Exercises = append(s.Exercises, e)
	}
	return s, nil
}

// A name goes into the learner's editor, so it must not be able to carry code.
var identifier = regexp.MustCompile(`^[\pL\p{Nl}_][\pL\p{Nl}\pM\p{Nd}_]*$`)

func isNoName(text string) bool {
	return utf8.RuneCountInString(text) > 80 || !identifier.MatchString(text)
}

// names lists all that must be names.
func (d exerciseDocument) names() []string {
	names, parameters := []string{d.Function}, slices.Clone(d.Parameters)
	for _, method := range d.Methods {
		names = append(names, method.Name, cmp.Or(method.Decorator, method.Name))
		parameters = append(parameters, method.Parameters...)
	}
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	return names
}

func (d exerciseDocument) check() error {
	switch {
	case slices.ContainsFunc(d.names(), isNoName):
		return errors.New("a name is not one that Python takes, or has over 80 characters")
	case len(d.Parameters) > maxParameters:
		return fmt.Errorf("a function has up to %d parameters", maxParameters)
	case !slices.ContainsFunc(d.Cases, func(c caseOfSet) bool { return c.Example > 0 && !c.Hidden }) || len(d.Cases) > maxCases:
		return fmt.Errorf("an exercise has an example, and up to %d cases", maxCases)
	case slices.ContainsFunc(d.Cases, func(c caseOfSet) bool { return len(c.Arguments)+len(c.Answer) > maxCaseBytes }):
		return fmt.Errorf("a case is too large; each has up to %d bytes", maxCaseBytes)
	case !slices.Contains([]resultKind{returns, prints, changes, isClass}, d.Result), d.Result == changes && len(d.Parameters) == 0:
		return errors.New("its kind of result is not known")
	case !areDataFiles(d.Files):
		return fmt.Errorf("a data file has a plain name such as scores.csv, and up to %d bytes", MaxDataFile)
	case d.Points < 0 || d.Points > maxPoints:
		return fmt.Errorf("an exercise is worth up to %d points", maxPoints)
	}
	return checkTexts(d.Title, d.Statement, strings.Join(d.Hints, " "))
}

func checkTexts(title string, others ...string) error {
	if title == "" || utf8.RuneCountInString(title) > maxTitle {
		return fmt.Errorf("a title has from 1 to %d characters", maxTitle)
	}
	if slices.ContainsFunc(others, func(text string) bool { return utf8.RuneCountInString(text) > maxText }) {
		return fmt.Errorf("a statement, its hints and a set's introduction can each have up to %d characters", maxText)
	}
	return nil
}

var errMisfit = errors.New("a case does not fit the function")

func (d exerciseDocument) decode(c caseOfSet) (*Known, error) {
	if len(c.Script) > 0 {
		return decodeScript(c)
	}
	arguments, err := datum.Decode(c.Arguments)
	if err != nil || !arguments.IsList() || len(c.Keywords) > len(arguments.Items) {
		return nil, errMisfit
	}
	k := &Known{Arguments: arguments.Items, JSON: c.Arguments, Keywords: c.Keywords, View: c.View, Raises: c.Raises, IsLarge: c.IsLarge}
	k.whole = k
	k.Names = append(d.positionalNames(len(k.Arguments)-len(k.Keywords)), k.Keywords...)
	if c.Raises == "" {
		k.Answer, err = datum.Decode(c.Answer)
	}
	_, isText := k.Answer.Value.Any().(string)
	lacksResult := d.Result == prints && !isText && c.Raises == "" || d.Result == changes && !slices.Contains(k.Names, d.changed())
	if err != nil || len(k.Names) != len(k.Arguments) || lacksResult {
		return nil, errMisfit
	}
	return k, nil
}

func decodeScript(c caseOfSet) (*Known, error) {
	for i, step := range c.Script {
		if slices.ContainsFunc(step.After, func(earlier int) bool { return earlier < 0 || earlier >= i }) {
			return nil, errMisfit
		}
	}
	k := Case{known: &Known{Script: c.Script, IsLarge: c.IsLarge}}.UpTo(len(c.Script) - 1).known
	k.whole = k
	return k, nil
}

// positionalNames returns fewer names if the function does not take so many arguments.
func (d exerciseDocument) positionalNames(count int) (names []string) {
	for _, p := range d.Parameters {
		if p.Kind == "" && len(names) < count {
			names = append(names, p.Name)
		}
		for i := 0; p.Kind == "rest" && len(names) < count; i++ {
			names = append(names, fmt.Sprintf("%s[%d]", p.Name, i))
		}
	}
	return names
}

// changed returns "" unless the result is what becomes of an argument.
func (d exerciseDocument) changed() string {
	if d.Result != changes {
		return ""
	}
	return cmp.Or(d.Changed, d.Parameters[0].Name)
}

// definition writes the first line of a function.
func definition(name string, parameters []parameterDocument) (string, error) {
	var texts []string
	hasStar := false
	for _, p := range parameters {
		if p.Kind == "keyword" && !hasStar {
			texts = append(texts, "*")
		}
		hasStar = p.Kind != ""
		text := stars[p.Kind] + p.Name
		if p.Default != nil {
			value, err := datum.Decode(p.Default)
			if err != nil {
				return "", err
			}
			text += "=" + value.Source()
		}
		texts = append(texts, text)
	}
	return fmt.Sprintf("def %s(%s):", name, strings.Join(texts, ", ")), nil
}
