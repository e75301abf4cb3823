package storage

import (
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// These parts of a run's document say what came of its rules.

type attemptsDocument struct {
	Species   int               `json:"species"`
	Rule      int               `json:"rule"`
	Step      int               `json:"step,omitempty"`
	Do        rulekind.Verb     `json:"do"`
	Succeeded int64             `json:"succeeded"`
	Failures  []failureDocument `json:"failures,omitempty"`
}

type failureDocument struct {
	Reason string `json:"reason"`
	Count  int64  `json:"count"`
}

type settingDocument struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type troubleDocument struct {
	Warnings []string `json:"warnings,omitempty"`
	Failure  string   `json:"failure,omitempty"`
}

func newAttemptsDocument(a record.Attempts) attemptsDocument {
	return attemptsDocument{
		Species:   a.Species,
		Rule:      a.Rule,
		Step:      a.Step,
		Do:        a.Do,
		Succeeded: a.Succeeded,
		Failures:  convertEach(a.Failures, func(f record.Failure) failureDocument { return failureDocument(f) }),
	}
}

func (d attemptsDocument) attempts() record.Attempts {
	return record.Attempts{
		Species:   d.Species,
		Rule:      d.Rule,
		Step:      d.Step,
		Do:        d.Do,
		Succeeded: d.Succeeded,
		Failures:  convertEach(d.Failures, func(f failureDocument) record.Failure { return record.Failure(f) }),
	}
}

// convertEach returns nil for none.
func convertEach[From, To any](items []From, convert func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
