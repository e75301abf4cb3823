package model

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"petrilab/gridops/util/lists"
)

// Labels are a model's own words. Any may be empty.
type Labels struct {
	Individuals string    // such as "boys"
	Time        string    // its unit, such as "days"
	Sentences   []Setting // that explain parameters, species or derived quantities, by their names
}

// The longest labels, in characters.
const (
	MaxWordLabel     = 40
	MaxSentenceLabel = 500
)

// Range is the ends of a parameter's slider, and of a fit's search.
type Range struct {
	Name      string
	Low, High float64
}

// Labels returns the model's, which the caller must not change. The sentence of a parameter is also its Meaning.
func (s Scenario) Labels() Labels { return s.model().Labels }

// Range returns that of a parameter, if the model gives one.
func (s Scenario) Range(symbol string) (r Range, ok bool) {
	ranges := s.model().Ranges
	if i := slices.IndexFunc(ranges, func(r Range) bool { return r.Name == symbol }); i >= 0 {
		return ranges[i], true
	}
	return r, false
}

// checkAnnotations keeps a tidy copy of the labels and ranges, once all else has been checked.
func (c *checked) checkAnnotations(m Model) (err error) {
	if c.Labels.Individuals, err = tidyLabel("individuals", m.Labels.Individuals, MaxWordLabel); err != nil {
		return err
	}
	if c.Labels.Time, err = tidyLabel("time", m.Labels.Time, MaxWordLabel); err != nil {
		return err
	}
	c.wordParameters()
	if err := c.checkSentences(m.Labels.Sentences); err != nil {
		return err
	}
	for _, r := range m.Ranges {
		if err := c.checkRange(r); err != nil {
			return &Error{Table: RangesTable, Key: r.Name, Err: err}
		}
		c.Ranges = append(c.Ranges, r)
	}
	return nil
}

func tidyLabel(key, text string, longest int) (string, error) {
	text, err := oneLine(text)
	if n := utf8.RuneCountInString(text); n > longest {
		err = fmt.Errorf("it can have up to %d characters, not %d", longest, n)
	}
	if err != nil {
		return "", &Error{Table: LabelsTable, Key: key, Err: err}
	}
	return text, nil
}

func (c *checked) checkSentences(sentences []Setting) (err error) {
	if len(sentences) == 0 {
		return nil
	}
	nameOf := func(s Setting) string { return s.Name }
	known := slices.Concat(symbolsOf(c.parameters), Scenario{checked: c}.ColumnNames(), lists.Map(c.Parameters, nameOf), lists.Map(c.Derived, nameOf))
	isLabelled := map[string]bool{"individuals": true, "time": true}
	for _, s := range sentences {
		if s.Value, err = tidyLabel(s.Name, s.Value, MaxSentenceLabel); err != nil {
			return err
		}
		switch i := slices.Index(known, s.Name); {
		case i < 0:
			return &Error{Table: LabelsTable, Key: s.Name, Err: unknownAmong("name", s.Name, append(known, "individuals", "time"))}
		case isLabelled[s.Name]:
			return &Error{Table: LabelsTable, Key: s.Name, Err: fmt.Errorf("the label %s has a meaning already", s.Name)}
		case s.Value == "":
			continue
		case i < len(c.parameters):
			c.parameters[i].Meaning = s.Value
		}
		isLabelled[s.Name] = true
		c.Labels.Sentences = append(c.Labels.Sentences, s)
	}
	return nil
}

func (c *checked) checkRange(r Range) error {
	s := Scenario{checked: c}
	p, isKnown := s.Parameter(r.Name)
	switch _, isTaken := s.Range(r.Name); {
	case !isKnown:
		return unknownAmong("parameter", r.Name, symbolsOf(c.parameters))
	case isTaken:
		return fmt.Errorf("%s has a range already", r.Name)
	case p.Choices != nil:
		return fmt.Errorf("%s is a switch, so it has no range", r.Name)
	case !(r.Low < r.High):
		return fmt.Errorf("the low end, %v, must be below the high end, %v", r.Low, r.High)
	case r.Low < p.domain.min || r.High > p.domain.max:
		return fmt.Errorf("each end must be %s", Parameter{domain: Domain{min: p.domain.min, max: p.domain.max}}.Allowed())
	}
	return nil
}
