package model

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The words for what is counted, where a model has none of its own.
const (
	bacteria    = "bacteria"
	individuals = "individuals"
)

// Individuals returns the word for several of what is counted, such as "boys".
func (s Scenario) Individuals() string { return cmp.Or(s.Labels().Individuals, s.model().usualWord()) }

func (c *checked) usualWord() string {
	if c.isClassic {
		return bacteria
	}
	return individuals
}

// Individual returns the word for one of them. A label gives only the plural, so it is nearly always "individual".
func (s Scenario) Individual() string { return singular(s.Individuals()) }

func singular(plural string) string {
	if plural == bacteria {
		return "bacterium"
	}
	return "individual"
}

// WithUnit puts the unit of time after a number, if the model has one: "14 days". A label is a plural, so 1 gets none.
func (s Scenario) WithUnit(time string) string {
	if unit := s.Labels().Time; unit != "" && time != "1" {
		return time + " " + unit
	}
	return time
}

// Sentence returns what the labels say about a name, or "".
func (s Scenario) Sentence(name string) string {
	sentences := s.Labels().Sentences
	if i := slices.IndexFunc(sentences, func(s Setting) bool { return s.Name == name }); i >= 0 {
		return sentences[i].Value
	}
	return ""
}

// WithAnnotations returns s with other labels and ranges, and the same runs. Its error is a [*Error].
func (s Scenario) WithAnnotations(labels Labels, ranges []Range) (Scenario, error) {
	changed := *s.model()
	changed.Labels, changed.Ranges = Labels{}, nil
	if err := changed.checkAnnotations(Model{Labels: labels, Ranges: ranges}); err != nil {
		return s, err
	}
	s.checked = &changed
	return s, nil
}

// wordParameters gives each parameter its meaning in the model's words. It drops any sentence of earlier labels.
func (c *checked) wordParameters() {
	c.parameters = slices.Clone(c.parameters) // the classic ones are shared
	for i := range c.parameters {
		p := &c.parameters[i]
		p.template = cmp.Or(p.template, p.Meaning)
		p.unlabelled = p.meaningFor(c.usualWord())
		p.Meaning = p.meaningFor(Scenario{checked: c}.Individuals())
		if unit := c.Labels.Time; unit != "" && (p.Symbol == duration || p.domain == meanTime || p.domain == anyRate) {
			p.Meaning += " Time is in " + unit + "."
		}
	}
}

func (p Parameter) meaningFor(word string) string {
	if !strings.Contains(p.template, "{") {
		return cmp.Or(p.template, p.Meaning)
	}
	first, size := utf8.DecodeRuneInString(word)
	capitalised := string(unicode.ToUpper(first)) + word[size:]
	return strings.NewReplacer("{individuals}", word, "{Individuals}", capitalised, "{individual}", singular(word)).Replace(p.template)
}

// Comment returns the meaning as a file has it. That uses no label, so it cannot go stale when one is edited.
func (p Parameter) Comment() string { return cmp.Or(p.unlabelled, p.Meaning) }

// ReleasedComment is [Parameter.Comment] as it stands in files of release 0.2, which called all individuals bacteria.
func (p Parameter) ReleasedComment() string { return p.meaningFor(bacteria) }
