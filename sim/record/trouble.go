package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Revision counts the releases that have corrected the engine without a new [EngineVersion]. What 0.2 and earlier stored has 0.
const Revision = 1

// A Correction is a way in which the engine no longer does what release 0.2 did, because
// that was wrong. It is worded as a clause. The old behaviour is gone: a correction only
// explains why a stored run does not replay, or a stored experiment does not resume.
type Correction string

// The corrections.
const (
	WallsHold        Correction = "nothing crosses a wall, or slips between two that touch"
	NeighboursOnce   Correction = "each neighbour counts once, and nobody is their own neighbour"
	TheRestComesLast Correction = "“the rest” takes exactly the places that the others leave"
	NoChanceAboveOne Correction = "a chance above 1 is an error, and does not count as 1"
	QuickFreeCells   Correction = "a cell with room is picked in a quicker way when the dish is nearly full"
)

// ExplainCorrections words some corrections as a sentence with no full stop.
func ExplainCorrections(corrections []Correction) string {
	text := "Petrilab has been corrected since it was saved: now "
	for i, correction := range corrections {
		if i > 0 {
			text += "; and "
		}
		text += string(correction)
	}
	return text
}

// ErrDiverged means that a replay does not give the record's digest.
var ErrDiverged = errors.New("its seed now gives other events")

// Replayable says why a record cannot be replayed, as far as that shows without trying, or returns nil.
func (r *Record) Replayable() error {
	if r.Engine != EngineVersion {
		return fmt.Errorf("this run was made by engine version %d, and version %d would give other events from its seed, so it cannot be replayed, rewound or continued",
			r.Engine, EngineVersion)
	}
	if r.Trouble.Warnings != nil {
		return Diverged([]Correction{NoChanceAboveOne})
	}
	return nil
}

// Diverged returns the error for a run whose replay comes out differently, with any likely causes. It wraps [ErrDiverged].
func Diverged(causes []Correction) error {
	err := fmt.Errorf("this run is shown as it was saved, but it cannot be rewound or continued, because %w", ErrDiverged)
	if causes == nil {
		return err
	}
	return fmt.Errorf("%w. %s", err, ExplainCorrections(causes))
}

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
