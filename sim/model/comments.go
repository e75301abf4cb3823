package model

// Comment is a comment of a model's file, and what it stands at. It knows that by name and not by line, so it stays with it when the model changes.
type Comment struct {
	Text     string // from its # on
	At       Subject
	IsBeside bool // and not above
}

// A Subject is what a line of a file is about. The zero Subject is the whole file.
type Subject struct {
	Table string // such as: the species "A"
	Entry string // a key or a rule, or "" for the table's heading
}

// Comments returns those of the scenario's file, which the caller must not change. [Scenario.Same] ignores them.
func (s Scenario) Comments() []Comment { return s.comments }

// WithComments returns s with other comments in its file.
func (s Scenario) WithComments(comments []Comment) Scenario {
	s.comments = comments
	return s
}
