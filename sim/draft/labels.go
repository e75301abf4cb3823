package draft

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"petrilab/gridops/util/lists"
	"petrilab/sim"
	"petrilab/sim/expression"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// Labels are a model's labels and ranges as they are being typed.
type Labels struct {
	Individuals, Time string
	Parameters        []ParameterLabel
}

// ParameterLabel is one parameter's sentence, and the ends of its range. Any may be empty.
type ParameterLabel struct{ Symbol, Sentence, Low, High string }

// LabelsOf returns those of a scenario, with an entry for each number that plays a part in it.
func LabelsOf(s sim.Scenario) Labels {
	l := Labels{Individuals: s.Labels().Individuals, Time: s.Labels().Time}
	for _, p := range s.Parameters() {
		if p.Choices != nil || !s.Uses(p.Symbol) {
			continue
		}
		entry := ParameterLabel{Symbol: p.Symbol, Sentence: s.Sentence(p.Symbol)}
		if r, ok := s.Range(p.Symbol); ok {
			entry.Low, entry.High = expression.FormatNumber(r.Low), expression.FormatNumber(r.High)
		}
		l.Parameters = append(l.Parameters, entry)
	}
	return l
}

// Scenario returns s with these labels and ranges. It keeps those of any name that has no entry.
func (l Labels) Scenario(s sim.Scenario) (sim.Scenario, error) {
	symbols := lists.Map(l.Parameters, func(p ParameterLabel) string { return p.Symbol })
	labels := model.Labels{Individuals: l.Individuals, Time: l.Time}
	labels.Sentences = lists.Filter(s.Labels().Sentences, func(s model.Setting) bool { return !slices.Contains(symbols, s.Name) })
	ranges := lists.Filter(s.Model().Ranges, func(r model.Range) bool { return !slices.Contains(symbols, r.Name) })
	for _, p := range l.Parameters {
		if strings.TrimSpace(p.Sentence) != "" {
			labels.Sentences = append(labels.Sentences, model.Setting{Name: p.Symbol, Value: p.Sentence})
		}
		if strings.TrimSpace(p.Low+p.High) == "" {
			continue
		}
		low, hasLow := spelling.Number(p.Low)
		high, hasHigh := spelling.Number(p.High)
		if !hasLow || !hasHigh {
			return s, &model.Error{Table: model.RangesTable, Key: p.Symbol, Err: errors.New("a range needs a number at each end")}
		}
		ranges = append(ranges, model.Range{Name: p.Symbol, Low: low, High: high})
	}
	return s.WithAnnotations(labels, ranges)
}

// WithLabelsOf gives s those of another scenario's labels and ranges that suit it.
func WithLabelsOf(other, s sim.Scenario) sim.Scenario {
	if SameLabels(other, s) {
		return s
	}
	labels := other.Labels()
	labels.Sentences = lists.Filter(labels.Sentences, func(sentence model.Setting) bool {
		_, err := s.WithAnnotations(model.Labels{Sentences: []model.Setting{sentence}}, nil)
		return err == nil
	})
	ranges := lists.Filter(other.Model().Ranges, func(r model.Range) bool {
		_, err := s.WithAnnotations(model.Labels{}, []model.Range{r})
		return err == nil
	})
	s, _ = s.WithAnnotations(labels, ranges) // each of them suits it
	return s
}

// SameLabels reports whether two scenarios have the same labels and ranges.
func SameLabels(a, b sim.Scenario) bool {
	return reflect.DeepEqual(a.Labels(), b.Labels()) && slices.Equal(a.Model().Ranges, b.Model().Ranges)
}
