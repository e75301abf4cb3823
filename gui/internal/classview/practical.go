package classview

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/practical"
	"petrilab/gridops/util/lists"
	"petrilab/gui/internal/classstate"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
)

// askForModel begins a new class from answers to a practical.
func (v *View) askForModel(class *grading.Class) {
	modelQuestion{
		desk:    v.desk,
		title:   fmt.Sprintf("Mark the answers of %s in “%.40s”?", look.Plural(len(class.Students), "student", "students"), class.Name),
		action:  "Mark",
		notes:   class.Notes,
		fit:     class.Answering,
		caution: class.CautionAbout,
		use: func(model practical.Model) error {
			assignment, err := grading.AssignmentFor(model, nil, class)
			if err == nil {
				v.take(classstate.New(model.Name+": "+class.Name, gradebook.Book{Assignment: assignment, Students: class.Students}, v.save))
				v.Show()
				v.gradeRest()
			}
			return err
		},
	}.ask()
}

// askWhoseWork is [View.askToMerge], but first offers answers that came by mail to the students of those names.
func (v *View) askWhoseWork(download *grading.Class) {
	book := v.class.Book()
	namesakes := grading.Namesakes(book, download)
	if len(namesakes) == 0 {
		v.askToMerge(download)
		return
	}
	lines := lists.Map(namesakes, func(n grading.Namesake) string {
		return fmt.Sprintf("The answers signed “%.60s” would take the place of what %.60s handed in on %s.", n.Loose.Name, book.Label(n.Listed), n.Listed.Site)
	})
	var box look.Dialog
	cancel := box.Dismiss("Cancel")
	box.Show("Is this the same student?", look.Wide(38, look.Tall(6, look.Sentences(lines))), cancel,
		box.Answer("No, add a new row…", widget.MediumImportance, func() { v.askToMerge(download) }),
		box.Answer("Yes…", widget.HighImportance, func() { v.askToMerge(download.GivenTo(namesakes)) }))
	look.Focus(cancel)
}

// askForCorrectedModel marks the class again on the side, so that the teacher sees what would change.
func (v *View) askForCorrectedModel() {
	class := v.class
	old := class.Book().Assignment
	caution := func(model practical.Model) string {
		if doubt := grading.DoubtAboutModel(model, old); doubt != "" {
			return "This may be another practical, because " + doubt + "."
		}
		return ""
	}
	modelQuestion{
		desk:    v.desk,
		title:   "Mark again with a corrected model?",
		action:  "Mark again",
		caution: caution,
		fit: func(model practical.Model) int {
			if caution(model) != "" {
				return 0
			}
			return 1
		},
		use: func(model practical.Model) error {
			corrected, err := grading.CorrectQuestions(old, model, nil)
			if err != nil || v.class != class {
				return err
			}
			t := &trial{assignment: corrected}
			book := t.appliedTo(class.Book())
			task.Start(v.desk.Queue, &v.working, func(ctx context.Context) (results, error) { return grading.MarkAnswers(ctx, book) },
				func(marked results, _ error) { // it fails only if it is cancelled
					t.results = marked
					v.askToApply(t)
				})
			return nil
		},
	}.ask()
}

// markRest is [View.gradeRest] for a practical, which needs no Python.
func (v *View) markRest() {
	class, book := v.class, v.class.Book()
	task.Start(v.desk.Queue, &v.working, func(ctx context.Context) (results, error) { return grading.MarkAnswers(ctx, book) },
		func(marked results, err error) {
			class.Learn(func(b gradebook.Book) gradebook.Book { return b.WithResults(marked) })
			v.finished(nil, err)
		})
}
