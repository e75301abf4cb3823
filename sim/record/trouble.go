package record

import (
	"cmp"
	"slices"
)

// Trouble is what went wrong with a model as it ran. Each text names its rule.
type Trouble struct {
	Warnings []string `json:"warnings,omitempty"` // of chances above 1, which only a run that release 0.2 saved has gone on from
	Failure  string   `json:"failure,omitempty"`  // why the run [Failed], or empty
}

// With adds the warnings of another run that are new, and its failure if there is none yet.
func (t Trouble) With(other Trouble) Trouble {
	for _, warning := range other.Warnings {
		if !slices.Contains(t.Warnings, warning) {
			t.Warnings = append(slices.Clip(t.Warnings), warning)
		}
	}
	t.Failure = cmp.Or(t.Failure, other.Failure)
	return t
}

// Sentences words the failure, and then each warning.
func (t Trouble) Sentences() (sentences []string) {
	if t.Failure != "" {
		sentences = append(sentences, "Error in "+t.Failure+".")
	}
	for _, warning := range t.Warnings {
		sentences = append(sentences, "Warning for "+warning+".")
	}
	return sentences
}
