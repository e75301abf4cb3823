package gradebook

import (
	"maps"
	"strings"
)

// Target is what a decision is about. There are three kinds:
//
//   - one mark, which has a Student and a Column
//   - a student's whole work and its total, which has only a Student
//   - everyone who makes a mistake, now or in later work, which has a Column and a Mistake
type Target struct {
	Student string `json:"student,omitempty"` // the key
	Column  string `json:"column,omitempty"`
	Mistake string `json:"mistake,omitempty"`
}

// Decision is the teacher's word on a target. One with neither points nor a comment says that they have looked at it.
// The zero Decision is none.
type Decision struct {
	HasPoints bool   `json:"hasPoints,omitempty"`
	Points    Points `json:"points,omitempty"`
	Comment   string `json:"comment,omitempty"`
	Basis     Basis  `json:"basis,omitzero"`
}

// IsEmpty reports whether the student would see nothing of it.
func (d Decision) IsEmpty() bool { return !d.HasPoints && d.Comment == "" }

// Basis is how a target stood when it was decided on.
type Basis struct {
	Work    string  `json:"work,omitempty"` // its digest
	Outcome Outcome `json:"outcome,omitempty"`
	OutOf   Points  `json:"outOf"`
}

// OutOf returns the most that a target can be given.
func (b Book) OutOf(t Target) Points {
	if t.Column == "" {
		return b.Possible()
	}
	return b.Column(t.Column).Points
}

// basis is given the target's student, or nil for a mistake.
func (b Book) basis(t Target, s *Student) Basis {
	basis := Basis{OutOf: b.OutOf(t)}
	if s != nil && b.IsGraded(s) {
		basis.Work, basis.Outcome = s.Work.Digest, s.Result.Marks[t.Column].Outcome
	}
	return basis
}

// ReadDecision reads what a teacher has typed about a target. With no points, those stay as they were graded.
func (b Book) ReadDecision(t Target, points, comment string) (d Decision, err error) {
	d = Decision{Comment: strings.TrimSpace(comment), Basis: b.basis(t, b.Student(t.Student))}
	if strings.TrimSpace(points) != "" {
		d.Points, err = ParsePoints(points, b.OutOf(t))
		d.HasPoints = err == nil
	}
	return d, err
}

// With returns the book with a decision. The zero Decision takes one back.
func (b Book) With(t Target, d Decision) Book {
	decisions := make(map[Target]Decision, len(b.Decisions)+1)
	maps.Copy(decisions, b.Decisions)
	if decisions[t] = d; d == (Decision{}) {
		delete(decisions, t)
	}
	b.Decisions = decisions
	return b
}

// IsFlagged reports whether a target has points or a comment from before its work, outcome or worth changed. They still count.
func (b Book) IsFlagged(t Target) bool { return b.isFlagged(t, b.Student(t.Student)) }

func (b Book) isFlagged(t Target, s *Student) bool {
	return !b.Decisions[t].IsEmpty() && (s == nil || b.IsGraded(s)) && !b.isSeen(t, s)
}

// isSeen reports whether the teacher has decided on a target as it stands now.
func (b Book) isSeen(t Target, s *Student) bool {
	d, isDecided := b.Decisions[t]
	return isDecided && d.Basis == b.basis(t, s)
}
