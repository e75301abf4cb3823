package classview

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/spreadsheet"
	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// Open reads a zip or a folder, and runs nothing until the teacher agrees.
func (v *View) Open(place string) {
	ownSet := v.host.DraftFile()
	desk.Load(v.desk, filepath.Base(place), func() (*grading.Class, error) { return grading.ReadClass(context.Background(), place, ownSet) }, v.ask)
}

func (v *View) ask(class *grading.Class) {
	sets, draft := v.host.Shelf.Sets(), v.host.Shelf.Draft
	var options look.Options[*exercise.Set]
	likeliest := v.host.CurrentSet()
	for i, set := range sets {
		options.Add(fmt.Sprintf("%d. %.70s", i+1, set.Title), set)
		if class.Defines(likeliest.Exercises) == 0 && class.Defines(set.Exercises) > 0 {
			likeliest = set
		}
	}
	ticks, caution := container.NewGridWithColumns(2), look.Warning()
	choice := look.NewChoice(func(set *exercise.Set) {
		ticks.RemoveAll()
		for _, e := range set.Exercises {
			tick := look.NewCheck(fmt.Sprintf("%.30s", e.Function), nil)
			tick.Checked = true
			ticks.Add(tick)
		}
		if look.Say(caution, ""); v.host.Shelf.IsHandout(set) {
			look.Say(caution, "A handout holds its answers, so copied ones would pass. Open the set's Python file to grade on further cases.")
		}
	})
	choice.List(options)
	choice.SetSelectedIndex(slices.Index(sets, likeliest))
	list := container.NewVScroll(container.NewVBox(ticks))
	content := look.Column(list, look.Row([]float32{0, 1}, widget.NewLabel("Exercises"), choice), list, caution, look.Paragraph(pycheck.Confines().String()))
	title := fmt.Sprintf("Grade %s in “%.50s”?", look.Plural(len(class.Students), "student", "students"), class.Name)
	var box look.Dialog
	grade := box.Button("Grade", widget.HighImportance, func() {
		set := choice.Value()
		var only []string
		for i, tick := range ticks.Objects {
			if tick.(*look.Check).Checked {
				only = append(only, set.Exercises[i].Function)
			}
		}
		if only == nil {
			look.Say(caution, "Tick at least one exercise.")
			content.Refresh()
			return
		}
		box.Hide()
		v.prepare(class, set, set == draft, only)
	})
	box.Fit(44, 34, fyne.NewSize(40, 30))
	box.Show(title, content, box.Dismiss("Cancel"), grade)
	look.Focus(grade)
}

// prepare gets the cases that go beyond the handout's, where the set's Python file is at hand.
func (v *View) prepare(class *grading.Class, set *exercise.Set, isDraft bool, only []string) {
	start := func(whole *exercise.Set) {
		exercises, err := whole.Only(only)
		if err != nil {
			v.desk.Status.Fail(err)
			return
		}
		v.desk.Status.Say("")
		v.grade(class, whole, exercises)
	}
	startWithKey := func(whole *exercise.Set) { start(whole.WithKey(set.Key())) }
	source, isShipped := exercise.ShippedSource(set.Name())
	chosen, _ := set.Only(only) // they were ticked in its own list
	switch {
	case isDraft:
		v.host.WithDraft(startWithKey)
	case isShipped && v.host.Shelf.IsOwnOrShipped(set):
		v.makeCases(set.Name()+".py", source, startWithKey)
	case v.host.Permit(set, chosen, func() { v.prepare(class, set, isDraft, only) }):
		start(set)
	}
}

// makeCases makes those of a set that comes with Petrilab.
func (v *View) makeCases(file, source string, use func(*exercise.Set)) {
	status := v.desk.Status
	say := func(text string) {
		status.Working(text)
		status.Offer("Cancel", v.cancel)
	}
	say("Making the cases for grading…")
	codestate.WithPython(v.host.Python, &v.working, func(ctx context.Context, p pycheck.Python) (*pycheck.SetReport, error) {
		return p.MakeSet(ctx, file, source, func(done, total int) {
			v.desk.Queue.Post(func() {
				if ctx.Err() == nil {
					say(fmt.Sprintf("Making the cases for grading: %d of %d done…", done, total))
				}
			})
		})
	}, func(report *pycheck.SetReport, err error) {
		switch {
		case err != nil:
			status.Fail(err)
		case report.Problems != nil:
			status.Fail(fmt.Errorf("the cases could not be made: %v", report.Problems[0]))
		default:
			use(report.Set)
		}
	})
}

func (v *View) grade(class *grading.Class, set *exercise.Set, exercises []*exercise.Exercise) {
	r := class.Begin(set.Title, exercises)
	v.results, v.numbers, v.chosen = r, nil, -1
	for _, e := range exercises {
		v.numbers = append(v.numbers, slices.Index(set.Exercises, e)+1)
	}
	codestate.WithPython(v.host.Python, &v.working, func(ctx context.Context, p pycheck.Python) (any, error) {
		return nil, r.Run(ctx, p, func(student int, g *grading.Grade) {
			v.desk.Queue.Post(func() {
				r.Grades[student] = g
				v.refresh()
			})
		})
	}, v.finished)
	v.host.Choose(exercises[0])
	v.views.ChooseQuietly(studentsPage)
	v.Show()
}

func (v *View) finished(_ any, err error) {
	if v.refresh(); err != nil {
		v.desk.Status.Fail(err)
	}
}

// snapshot does not change as more grades come in.
func (v *View) snapshot() grading.Results {
	r := v.results
	r.Grades = slices.Clone(r.Grades)
	return r
}

// sheet is a [desk.TableSource].
func (v *View) sheet() (name string, t spreadsheet.Table) {
	class, t := v.results.Class, v.results.Table()
	rows := t.Rows
	t.Rows = func(yield func([]string) bool) {
		for row := range rows {
			if !yield(row) {
				return
			}
		}
		v.exported.Store(class)
	}
	return class.Name + " grades", t
}

// ExportGrades saves the table.
func (v *View) ExportGrades() { v.exports()[0].Action() }

func (v *View) exports() []*fyne.MenuItem {
	whenGraded := func(label string, export func()) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() {
			if v.working.Busy() {
				v.desk.Status.Fail(errors.New("wait for the work on this class to end, or cancel it"))
				return
			}
			if left := len(v.results.Students) - v.results.Graded(); left > 0 {
				message := fmt.Sprintf("The grading was stopped, so %s no grade. To grade them, open the class again.", look.Plural(left, "student has", "students have"))
				v.desk.Confirm("Not everyone is graded", message, "Export the others", export)
				return
			}
			export()
		})
	}
	return []*fyne.MenuItem{
		whenGraded("Grades as CSV or Excel…", func() { v.desk.ExportTable(v.sheet()) }),
		whenGraded("Fill In a Grade Sheet from Moodle or Canvas…", func() { v.desk.ChooseFile(v.readSheet) }),
		whenGraded("A Feedback Page for Each Student…", func() { v.desk.ChooseFolder(v.writeFeedback) }),
	}
}

// writeFeedback makes a folder of its own in the one that was chosen.
func (v *View) writeFeedback(parent string) {
	d, r := v.desk, v.snapshot()
	folder := filepath.Join(parent, userfile.SafeName(r.Name+" feedback"))
	var written atomic.Int64
	show := d.Queue.Coalesce(func() {
		if v.working.Busy() && v.results.Class == r.Class {
			v.showProgress("Wrote the page for", int(written.Load()))
		}
	})
	codestate.WithPython(v.host.Python, &v.working, func(ctx context.Context, p pycheck.Python) (any, error) {
		return nil, r.WriteFeedback(ctx, p, folder, func(done int) {
			written.Store(int64(done))
			show()
		})
	}, func(_ any, err error) {
		d.Status.SayInFull(fmt.Sprintf("Wrote %s in %s", look.Plural(r.Graded(), "page", "pages"), folder))
		v.finished(nil, err)
	})
	show()
}
