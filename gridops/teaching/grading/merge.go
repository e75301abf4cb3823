package grading

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/util/lists"
)

// Defines counts the functions of some exercises that the students have written, which tells which set they were given.
func (c *Class) Defines(exercises []*exercise.Exercise) (count int) {
	const sample = 50 // students
	for _, s := range c.Students[:min(len(c.Students), sample)] {
		for _, e := range exercises {
			if defines(s.Work, e.Function) {
				count++
			}
		}
	}
	return count
}

// Lacks reports whether no student seems to have written an exercise.
func (c *Class) Lacks(e *exercise.Exercise) bool {
	for _, s := range c.Students {
		if defines(s.Work, e.Function) {
			return false
		}
	}
	return true
}

func defines(w *gradebook.Work, function string) bool {
	return slices.ContainsFunc(w.Programs, func(p gradebook.Program) bool {
		return bytes.Contains(p.Source, []byte("def "+function+"(")) || bytes.Contains(p.Source, []byte("class "+function))
	})
}

// Merged is a book with a further download of its class in it.
type Merged struct {
	gradebook.Book
	// New and Changed are the students whose work was taken, and is yet to be graded.
	New, Changed []*gradebook.Student
	Kept         int // students of the download who keep the work that they had
	// Doubt is why the download may be of another assignment or class, or "". It follows "because".
	Doubt string
	// IsOfLatecomers means that the only doubt is that its few students are all new, as those who hand in late are.
	IsOfLatecomers bool
	// MatchedByName are those of Changed whose new answers may be another student's, as only a name says whose they are.
	MatchedByName []*gradebook.Student
}

// Summary counts the students of each kind.
func (m Merged) Summary() string {
	return fmt.Sprintf("Students who are new: %d. With changed work: %d. Unchanged: %d.", len(m.New), len(m.Changed), m.Kept)
}

// NameDoubt says whose answers would be replaced on the strength of a name alone, and what to do about a namesake. It may be "".
func (m Merged) NameDoubt() string {
	if m.MatchedByName == nil {
		return ""
	}
	names := lists.Map(m.MatchedByName, func(s *gradebook.Student) string { return s.Name })
	return fmt.Sprintf("The class already has other answers from %.300s, and only the name says that the new ones are the same student's. "+
		"For another student of that name, put the file in a subfolder of its own, such as “%.100s 2”.", strings.Join(names, "; "), names[0])
}

// Merge adds new students to a book, and takes changed work in place of the old. It keeps every decision, and every student
// who is not in the download. With isLate, the work that it takes counts as late even if its site does not say so.
func Merge(book gradebook.Book, class *Class, isLate bool) (Merged, error) {
	m := Merged{Book: book}
	m.Students = slices.Clone(book.Students)
	for _, theirs := range class.Students {
		taken := *theirs
		if class.IsOfAnswers && taken.Site == "" {
			taken.Key = keyAmongNamesakes(theirs, book, class)
		}
		taken.IsLate = taken.IsLate || isLate && !taken.Work.IsEmpty()
		switch i := book.Place(taken.Key); {
		case i < 0:
			m.Students, m.New = append(m.Students, &taken), append(m.New, &taken)
		case replaces(theirs, book.Students[i]):
			taken.FullName, taken.Result = book.Students[i].FullName, book.Students[i].Result
			taken.IsLate = taken.IsLate || book.Students[i].IsLate
			m.Students[i], m.Changed = &taken, append(m.Changed, &taken)
			if old := book.Students[i]; isLoose(theirs) && !old.Work.IsEmpty() && !isCopy(theirs, old) {
				m.MatchedByName = append(m.MatchedByName, &taken)
			}
		default:
			m.Kept++
		}
	}
	if len(m.Students) > maxStudents {
		return Merged{}, fmt.Errorf("the class would have %d students, and the limit is %d", len(m.Students), maxStudents)
	}
	gradebook.Sort(m.Students)
	if book.Students != nil {
		m.Doubt = m.doubt(book, class)
		m.IsOfLatecomers = len(m.New) == len(class.Students) && m.isOnTopic() && couldJoin(m.New, book)
	}
	return m, nil
}

// keyAmongNamesakes keeps the rows of students who have only a name apart. Work is taken for
// a student's new version only if neither the book nor the download has that name twice.
func keyAmongNamesakes(s *gradebook.Student, book gradebook.Book, class *Class) string {
	isNamesake := func(other *gradebook.Student) bool { return other.Identity == s.Identity }
	ours, theirs := lists.Filter(book.Students, isNamesake), lists.Filter(class.Students, isNamesake)
	if i := slices.IndexFunc(ours, func(other *gradebook.Student) bool { return isCopy(s, other) }); i >= 0 {
		return ours[i].Key
	}
	switch {
	case len(ours) == 0:
		return s.Key
	case len(ours) == 1 && len(theirs) == 1:
		return ours[0].Key
	}
	return s.Key + "/" + s.Work.Digest
}

// replaces lets no empty folder, earlier upload or superseded file take the place of work.
func replaces(theirs, ours *gradebook.Student) bool {
	isEarlier := theirs.Upload != 0 && theirs.Upload < ours.Upload || theirs.Work.Digest == ours.Superseded && theirs.Superseded == ""
	return (theirs.Work.Digest != ours.Work.Digest || ours.Work.IsLost) && !theirs.Work.IsEmpty() && !isEarlier
}

// fewestForMost is the least number of students who can be called most of a class.
const fewestForMost = 5

func isMostOf(students []*gradebook.Student, book gradebook.Book) bool {
	return len(students) >= fewestForMost && 2*len(students) > len(book.Students)
}

// couldJoin is false of a namesake, since Moodle gives a student another number in each assignment.
func couldJoin(students []*gradebook.Student, book gradebook.Book) bool {
	isOutOfPlace := func(s *gradebook.Student) bool {
		return slices.ContainsFunc(book.Students, func(old *gradebook.Student) bool {
			return old.Site != s.Site && !isLoose(s) && !isLoose(old) || old.Name == s.Name
		})
	}
	return !isMostOf(students, book) && !slices.ContainsFunc(students, isOutOfPlace)
}

// isOnTopic reports whether at least half of the code that was taken has one of the class's functions.
// Of a practical, half of the files must be for it.
func (m Merged) isOnTopic() bool {
	if m.IsPractical() {
		files := (&Class{Students: slices.Concat(m.New, m.Changed)}).answerFiles()
		return 2*len(lists.Filter(files, func(f gradebook.AnswerFile) bool { return hasTitle(m.Practical, f.Practical) })) >= len(files)
	}
	withCode := lists.Filter(slices.Concat(m.New, m.Changed), func(s *gradebook.Student) bool { return len(s.Work.Programs) > 0 })
	onTopic := lists.Filter(withCode, func(s *gradebook.Student) bool {
		return slices.ContainsFunc(m.Names(), func(function string) bool { return defines(s.Work, function) })
	})
	return 2*len(onTopic) >= len(withCode)
}

func (m Merged) doubt(before gradebook.Book, class *Class) string {
	switch {
	case !m.isOnTopic() && m.IsPractical():
		return fmt.Sprintf("most of its new answers are not for “%s”", before.Title)
	case !m.isOnTopic():
		return fmt.Sprintf("most of its new code has none of the functions of “%s”", before.Title)
	case len(m.New) == len(class.Students):
		return "none of its students is in the class yet"
	case isMostOf(m.Changed, before):
		return "it changes the work of most of the class"
	}
	for _, s := range m.Changed {
		if old := before.Student(s.Key); s.Name != old.Name && !namesAgree(s.Name, old.Name) {
			return fmt.Sprintf("it has %s, but in the class that number is %.100q", describe(s), old.Name)
		}
	}
	return ""
}

// Correct returns an assignment with another version of its set. What the teacher left out stays out, and a new exercise gets a column.
func Correct(a *gradebook.Assignment, set *exercise.Set) (*gradebook.Assignment, error) {
	kept := lists.Filter(a.Names(), func(function string) bool { return set.Find(function) != nil })
	added := lists.Filter(exercise.FunctionsOf(set.Exercises), func(function string) bool {
		return !slices.Contains(a.LeftOut, function) && !slices.Contains(kept, function)
	})
	return AssignmentOf(set, slices.Concat(kept, added))
}

// DoubtAbout says why a set may be that of another assignment, or returns "". It follows "because".
func DoubtAbout(set *exercise.Set, a *gradebook.Assignment) string {
	lacking := lists.Filter(a.Names(), func(function string) bool { return set.Find(function) == nil })
	if 2*len(lacking) < len(a.Columns) {
		return ""
	}
	return fmt.Sprintf("“%s” lacks the class's exercises %.200s", set.Title, strings.Join(lacking, ", "))
}
