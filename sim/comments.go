package sim

import "slices"

// SameComments reports whether the files of two scenarios have the same comments from their authors. [Scenario.Same] ignores those.
func (s Scenario) SameComments(other Scenario) bool { return slices.Equal(s.comments, other.comments) }

// WithCommentsOf returns s with the comments of another scenario in its file.
func (s Scenario) WithCommentsOf(other Scenario) Scenario {
	s.comments = other.comments
	return s
}
