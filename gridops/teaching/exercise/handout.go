package exercise

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/internal/charset"
)

// HandoutExtension ends the name of a handout's file.
const HandoutExtension = ".handout"

// MaxExercises is the most that a set can have.
const MaxExercises = 100

const (
	handoutFormat   = 1
	maxHandoutBytes = 16 << 20
	maxCases        = 2000
	maxParameters   = 8
	maxTitle        = 200 // characters
	maxText         = 5000
	maxCaseBytes    = 200_000
)

// A handout's checksum is of its set with no space between the values, so that it survives a change of line ends.
type handoutDocument struct {
	Format   int             `json:"petrilab_handout"`
	Checksum string          `json:"sha256"`
	Set      json.RawMessage `json:"set"`
}

type setDocument struct {
	Name      string             `json:"name"`
	Title     string             `json:"title"`
	About     string             `json:"about,omitempty"`
	Exercises []exerciseDocument `json:"exercises"`
}

type exerciseDocument struct {
	Function   string              `json:"function"`
	Title      string              `json:"title"`
	Statement  string              `json:"statement"`
	Hints      []string            `json:"hints,omitempty"`
	Parameters []parameterDocument `json:"parameters"`
	Result     string              `json:"result"` // returns, prints or changes
	Cases      []answerDocument    `json:"cases"`  // smallest first
}

type parameterDocument struct {
	Name    string          `json:"name"`
	Default json.RawMessage `json:"default,omitempty"`
}

// answerDocument holds data as [datum.Decode] reads it.
type answerDocument struct {
	Arguments json.RawMessage `json:"arguments"`
	Answer    json.RawMessage `json:"answer"`
	Example   int             `json:"example,omitempty"` // its place in the docstring, from 1
	Hidden    bool            `json:"hidden,omitempty"`  // it is for grading, and is in no handout
}

var handoutStart = regexp.MustCompile(`^\s*\{\s*"petrilab_handout"\s*:\s*(\d{1,9})`)

// IsHandout reports whether a file that begins so is a handout, whatever its name.
func IsHandout(r io.Reader) (bool, error) {
	start, err := io.ReadAll(io.LimitReader(r, 200))
	text, _, _ := charset.Decode(start) // what is not text is no handout
	return handoutStart.MatchString(text), err
}

// ReadHandout reads what [Set.WriteHandout] wrote. It runs nothing.
func ReadHandout(r io.Reader) (*Set, error) {
	data, err := charset.ReadAll(r, maxHandoutBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := charset.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("it is not a Petrilab handout: %w", err)
	}
	start := handoutStart.FindStringSubmatch(text)
	if start == nil {
		return nil, errors.New("it is not a Petrilab handout")
	}
	if format := start[1]; format != fmt.Sprint(handoutFormat) {
		return nil, fmt.Errorf("this handout is from a newer version of Petrilab, with format %s; update Petrilab to open it", format)
	}
	damaged := func(why any) error { return fmt.Errorf("this handout is damaged (%v); get a fresh copy of it", why) }
	var file handoutDocument
	if json.Unmarshal([]byte(text), &file) != nil {
		return nil, damaged("it is cut short or garbled")
	}
	if file.Checksum != checksum(file.Set) {
		return nil, damaged("it has changed since it was made")
	}
	set, err := DecodeSet(file.Set)
	if err != nil {
		return nil, damaged(err)
	}
	return set, nil
}

func checksum(set json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, set) // it has been parsed already
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

// DecodeSet reads the JSON that a teacher's file is turned into.
func DecodeSet(data []byte) (*Set, error) {
	var d setDocument
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, err
	}
	return d.build()
}

// WriteHandout writes the set as students get it: no code, and none of the cases that are kept for grading.
func (s *Set) WriteHandout(w io.Writer) error {
	set, err := json.Marshal(s.document.withoutHidden())
	if err != nil {
		return err
	}
	file, err := json.Marshal(handoutDocument{Format: handoutFormat, Checksum: checksum(set), Set: set})
	if err != nil {
		return err
	}
	// Neither can stand inside a string, where quotation marks are escaped.
	text := strings.NewReplacer(`{"function":`, "\n\n"+`{"function":`, `{"arguments":`, "\n"+`{"arguments":`).Replace(string(file)) + "\n"
	if len(text) > maxHandoutBytes {
		return errors.New("the handout would be over the limit of 16 MB; split the set in two")
	}
	_, err = io.WriteString(w, text)
	return err
}

// ForStudents returns the set with only the cases of its handout.
func (s *Set) ForStudents() *Set {
	set, _ := s.document.withoutHidden().build() // it was sound with more cases
	return set
}

func (d setDocument) withoutHidden() setDocument {
	d.Exercises = slices.Clone(d.Exercises)
	for i, e := range d.Exercises {
		d.Exercises[i].Cases = slices.DeleteFunc(slices.Clone(e.Cases), func(c answerDocument) bool { return c.Hidden })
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
		e.keyPrefix = s.key + "/"
		s.Exercises = append(s.Exercises, e)
	}
	return s, nil
}

// A name goes into the learner's editor, so it must not be able to carry code.
var identifier = regexp.MustCompile(`^[\pL\p{Nl}_][\pL\p{Nl}\pM\p{Nd}_]*$`)

func isName(text string) bool {
	return utf8.RuneCountInString(text) <= 80 && identifier.MatchString(text)
}

func (d exerciseDocument) check() error {
	switch {
	case !isName(d.Function) || slices.ContainsFunc(d.Parameters, func(p parameterDocument) bool { return !isName(p.Name) }):
		return errors.New("a name is not one that Python takes, or has over 80 characters")
	case len(d.Parameters) == 0 || len(d.Parameters) > maxParameters:
		return fmt.Errorf("a function has from 1 to %d parameters", maxParameters)
	case !slices.ContainsFunc(d.Cases, func(c answerDocument) bool { return c.Example > 0 && !c.Hidden }) || len(d.Cases) > maxCases:
		return fmt.Errorf("an exercise has an example, and up to %d cases", maxCases)
	case slices.ContainsFunc(d.Cases, func(c answerDocument) bool { return len(c.Arguments)+len(c.Answer) > maxCaseBytes }):
		return errors.New("a case is too large")
	case !slices.Contains([]string{"returns", "prints", "changes"}, d.Result):
		return errors.New("its kind of result is not known")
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
