package gradebook

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"petrilab/gridops/util/lists"
)

// Score is what a student gets in a column or in all, once the teacher has had their say.
type Score struct {
	Points    Points
	IsKnown   bool // otherwise the points mean nothing
	IsDecided bool // the points are the teacher's
	IsFlagged bool // see [Book.IsFlagged]
	Comment   string
}

// String is empty for points that are not known.
func (s Score) String() string {
	if !s.IsKnown {
		return ""
	}
	return s.Points.String()
}

// under lets a decision's points and comment, where it has them, take the place of the score's.
func (s Score) under(d Decision, outOf Points) Score {
	if d.HasPoints {
		s.Points, s.IsKnown, s.IsDecided = min(d.Points, outOf), true, true
	}
	s.Comment = cmp.Or(d.Comment, s.Comment)
	return s
}

// Mark returns how a student did in a column. It is the zero Mark until they are graded.
func (b Book) Mark(s *Student, column string) Mark {
	if !b.IsGraded(s) {
		return Mark{}
	}
	return s.Result.Marks[column]
}

// Score goes by the decision on the student's own mark, or else by that on their mistake, or else by the outcome.
func (b Book) Score(s *Student, c Column) Score {
	if !b.IsGraded(s) {
		return Score{}
	}
	mark, own := s.Result.Marks[c.Name], Target{Student: s.Key, Column: c.Name}
	score := Score{IsKnown: mark.Outcome != Unknown && mark.Outcome != Unmarked || c.Points == 0, IsFlagged: b.isFlagged(own, s)}
	if mark.Outcome == Passed {
		score.Points = c.Points
	}
	if mark.Mistake != "" {
		score = score.under(b.Decisions[Target{Column: c.Name, Mistake: mark.Mistake}], c.Points)
	}
	return score.under(b.Decisions[own], c.Points)
}

// Total is the sum of a student's scores, less any late penalty, unless the teacher has given another.
func (b Book) Total(s *Student) Score {
	if !b.IsGraded(s) {
		return Score{}
	}
	whole := Target{Student: s.Key}
	total := Score{IsKnown: true, IsFlagged: b.isFlagged(whole, s)}
	for _, c := range b.Columns {
		score := b.Score(s, c)
		total.Points += score.Points
		total.IsKnown = total.IsKnown && score.IsKnown
	}
	if s.IsLate {
		total.Points *= Points(1 - b.LatePenalty/100)
	}
	return total.under(b.Decisions[whole], b.Possible())
}

// ScoreOf returns the [Book.Score] in the column with a name, or with "" the [Book.Total].
func (b Book) ScoreOf(s *Student, column string) Score {
	if column == "" {
		return b.Total(s)
	}
	return b.Score(s, b.Column(column))
}

// Unsettled returns the marks that keep a student from having a total.
func (b Book) Unsettled(s *Student) (marks []Mark) {
	if !b.IsGraded(s) || b.Total(s).IsKnown {
		return nil
	}
	for _, c := range b.Columns {
		if !b.Score(s, c).IsKnown {
			marks = append(marks, b.Mark(s, c.Name))
		}
	}
	return marks
}

// WhyNoTotal says, in a sentence that begins with a name for them, why a student has none. It returns "" if they have one.
func (b Book) WhyNoTotal(s *Student, name string) string {
	switch {
	case b.Total(s).IsKnown:
		return ""
	case !b.IsGraded(s):
		return name + " gets no grade, because the grading is not finished."
	case b.IsPractical():
		waiting := lists.Filter(b.Names(), func(column string) bool { return !b.ScoreOf(s, column).IsKnown })
		return fmt.Sprintf("%s gets no grade until you mark %s.", name, strings.Join(waiting, ", "))
	}
	return fmt.Sprintf("%s needs grading by hand: %s.", name, b.Unsettled(s)[0].Obstacle)
}

// MissingTotals has such a sentence for each student who has none.
func (b Book) MissingTotals() (sentences []string) {
	for _, s := range b.Students {
		if !b.Total(s).IsKnown {
			sentences = append(sentences, b.WhyNoTotal(s, fmt.Sprintf("%.100s", b.Label(s))))
		}
	}
	return sentences
}

// Unknown returns an error if any graded student has no total, which tells of each cause once.
func (b Book) Unknown() error {
	if b.IsPractical() {
		return b.unknownAnswers()
	}
	const mostCauses = 10
	var causes []string
	students := 0
	for _, s := range b.Students {
		marks := b.Unsettled(s)
		if marks != nil {
			students++
		}
		for _, m := range marks {
			if len(causes) < mostCauses && !slices.Contains(causes, m.Obstacle) {
				causes = append(causes, m.Obstacle)
			}
		}
	}
	if students == 0 {
		return nil
	}
	return fmt.Errorf("the total is left empty for %d of %d students, whose code could not be checked because %s. "+
		"Grade them by hand, or install any package that is missing and grade again", students, len(b.Students), strings.Join(causes, "; or because "))
}

// Summary says in a line how far the grading is, or how the class did.
func (b Book) Summary() string {
	class := fmt.Sprintf("A class of %d", len(b.Students))
	if left := len(b.Ungraded()); left > 0 {
		return fmt.Sprintf("%s, with %d still to grade", class, left)
	}
	sum, known := 0.0, 0.0
	for _, s := range b.Students {
		if total := b.Total(s); total.IsKnown {
			sum += float64(total.Points)
			known++
		}
	}
	if known == 0 {
		return class + ", with no total yet"
	}
	return fmt.Sprintf("%s, with a mean of %v out of %v", class, Points(math.Round(100*sum/known)/100), b.Possible())
}
