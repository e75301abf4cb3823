package classview

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/lists"
	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/classstate"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// classMenu has the changes that are to the whole class.
func (v *View) classMenu() []*fyne.MenuItem {
	book := v.class.Book()
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Add Late Work…", func() { v.desk.ChooseFileOrFolder("Choose the zip or the folder of the late work", v.Open) }),
		fyne.NewMenuItem("Late Penalty…", func() { askPenalty(v.desk, v.class, v.refresh) }),
		fyne.NewMenuItemSeparator(),
	}
	if book.IsPractical() {
		return append(items, fyne.NewMenuItem("Mark Again with a Corrected Model…", v.askForCorrectedModel))
	}
	items = append(items, fyne.NewMenuItem("Grade Again with a Corrected Set…", func() { v.desk.ChooseFile("Open the corrected set", v.readCorrected) }))
	if own := v.host.DraftFile(); own != "" {
		items = append(items, fyne.NewMenuItem("Grade Again with "+filepath.Base(own), func() { v.host.WithDraft(v.correct) }))
	}
	if book.Unknown() != nil {
		items = append(items, fyne.NewMenuItem("Grade the Unknown Marks Again", func() { v.whenAllowed(func() { v.gradeAgain(book.Assignment) }) }))
	}
	return items
}

func askPenalty(d *desk.Desk, class *classstate.Class, changed func()) {
	field := desk.Field{Label: "Percent", Value: strconv.FormatFloat(class.Book().LatePenalty, 'f', -1, 64)}
	d.Ask("How much of its total does late work lose?", "Set", []desk.Field{field}, func(values []string) (err error) {
		book := class.Book()
		if book.LatePenalty, err = gradebook.ParsePenalty(values[0]); err == nil {
			class.Change(classstate.Step{What: "the late penalty"}, book)
			changed()
		}
		return err
	})
}

// askToMerge says what a download would change. If that is in doubt, a hasty Enter cancels.
func (v *View) askToMerge(download *grading.Class) {
	class := v.class
	merged, err := grading.Merge(class.Book(), download, false)
	if err != nil {
		v.desk.Status.Fail(err)
		return
	}
	caution, late := look.Warning(), look.NewCheck("Count this work as late", nil)
	named := func(how string) func(*gradebook.Student) string {
		return func(s *gradebook.Student) string { return fmt.Sprintf("%.100s %s", merged.Label(s), how) }
	}
	lines := append(lists.Map(merged.New, named("is new.")), lists.Map(merged.Changed, named("has changed work, and keeps any marks that you gave."))...)
	list := look.Tall(8, look.Sentences(append(lines, download.Notes...)))
	var box look.Dialog
	cancel := box.Dismiss("Cancel")
	add := box.Answer("Add to this class", widget.HighImportance, func() { v.merge(class, download, late.Checked) })
	first := add
	doubt := merged.NameDoubt()
	if merged.Doubt != "" && !merged.IsOfLatecomers {
		doubt = "This may be of another assignment or class, because " + merged.Doubt + "."
	}
	if doubt != "" {
		look.Say(caution, doubt)
		first, add.Importance = cancel, widget.MediumImportance
	}
	content := container.NewVBox(caution, look.Paragraph(merged.Summary()), list, late)
	if confinement := pycheck.Confines(); !confinement.IsWhole() && !download.IsOfAnswers {
		content.Add(look.Paragraph(confinement.String()))
	}
	box.Show(fmt.Sprintf("Add “%.30s” to “%.40s”?", download.Name, class.Name), look.Wide(38, content),
		cancel, box.Answer("Grade as a new class…", widget.MediumImportance, func() { v.ask(download) }), add)
	look.Focus(first)
}

// merge works on the class as it is now, which may have been graded further while the question was open.
func (v *View) merge(class *classstate.Class, download *grading.Class, isLate bool) {
	merged, err := grading.Merge(class.Book(), download, isLate)
	switch {
	case err != nil:
		v.desk.Status.Fail(err)
	case v.class != class:
	case merged.New == nil && merged.Changed == nil:
		v.desk.Status.Say("The class has all of that work already.")
	default:
		class.Change(classstate.Step{What: fmt.Sprintf("the adding of “%.50s”", download.Name)}, merged.Book)
		v.Show()
		v.gradeRest()
		v.desk.Status.Say(merged.Summary())
	}
}

// readCorrected takes a set's Python file, or a handout.
func (v *View) readCorrected(path string) {
	if strings.EqualFold(filepath.Ext(path), ".py") {
		desk.Load(v.desk, filepath.Base(path), func() (string, error) { return pycheck.ReadSource(path) }, func(source string) {
			v.whenAllowed(func() { v.makeCases(path, source, v.correct) })
		})
		return
	}
	desk.Load(v.desk, filepath.Base(path), func() (*exercise.Set, error) { return userfile.Read(path, exercise.ReadHandout) }, func(set *exercise.Set) {
		var try func()
		try = func() {
			if v.host.Permit(set, set.Exercises, try) {
				v.correct(set)
			}
		}
		v.whenAllowed(try)
	})
}

func (v *View) correct(set *exercise.Set) {
	class := v.class
	if class == nil {
		return
	}
	old := class.Book().Assignment
	corrected, err := grading.Correct(old, set)
	switch doubt := grading.DoubtAbout(set, old); {
	case err != nil:
		v.desk.Status.Fail(err)
	case doubt != "":
		v.desk.Confirm("Grade again with this set?", "It may be of another assignment, because "+doubt+".", "Grade again", func() { v.gradeAgain(corrected) })
	default:
		v.gradeAgain(corrected)
	}
}

// results are by the students' keys.
type results = map[string]*gradebook.Result

// A trial grades a class again on the side, so that nothing changes until the teacher has seen what would.
type trial struct {
	assignment *gradebook.Assignment
	results    results
	left       int // students to grade
}

func (t *trial) appliedTo(book gradebook.Book) gradebook.Book {
	book.Assignment = t.assignment
	return book.WithResults(t.results)
}

// gradeAgain grades everyone if the cases have changed, and otherwise only those with an unknown mark.
func (v *View) gradeAgain(assignment *gradebook.Assignment) {
	if v.class == nil || v.working.Busy() {
		v.desk.Status.Fail(errors.New("wait for the grading to end, or cancel it"))
		return
	}
	t := &trial{assignment: assignment, results: results{}}
	book := t.appliedTo(v.class.Book()).WithoutUnknown()
	v.trial, t.left = t, len(book.Ungraded())
	codestate.WithPython(v.host.Python, &v.working, func(ctx context.Context, p pycheck.Python) (any, error) {
		return nil, grading.Grader{Python: p, FindsLines: true}.Run(ctx, book, func(key string, r *gradebook.Result) {
			v.desk.Queue.Post(func() {
				t.results[key] = r
				t.left--
				v.refresh()
			})
		})
	}, func(_ any, err error) {
		v.trial = nil
		if v.refresh(); err != nil {
			v.desk.Status.Fail(err)
		} else {
			v.askToApply(t)
		}
	})
	v.refresh()
}

func (v *View) askToApply(t *trial) {
	class := v.class
	changes := t.appliedTo(class.Book()).ChangesSince(class.Book())
	apply := func() {
		if v.class == class {
			class.Change(classstate.Step{What: "the new grading"}, t.appliedTo(class.Book()))
			v.putAway()
			v.gradeRest()
			v.desk.Status.Say("Graded again, which changed the marks of " + look.Plural(len(changes), "student", "students") + ".")
		}
	}
	if changes == nil {
		apply()
		return
	}
	look.ConfirmList(fmt.Sprintf("Change the marks of %s?", look.Plural(len(changes), "student", "students")), changes, "Change them", apply)
}
