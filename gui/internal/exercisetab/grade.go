package exercisetab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/spreadsheet"
	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// open reads a zip or a folder, and runs nothing until the teacher agrees.
func (v *classView) open(place string) {
	ownSet := v.tab.ownSet.path
	desk.Load(v.tab.desk, filepath.Base(place), func() (*grading.Class, error) { return grading.ReadClass(context.Background(), place, ownSet) }, v.ask)
}

func (v *classView) ask(class *grading.Class) {
	t, sets := v.tab, v.tab.shelf.Sets()
	var titles []string
	for i, set := range sets {
		titles = append(titles, fmt.Sprintf("%d. %.70s", i+1, set.Title))
	}
	ticks, caution, choice := container.NewGridWithColumns(2), look.Warning(), look.NewSelect(titles, nil)
	choice.OnChanged = func(string) {
		set := sets[choice.SelectedIndex()]
		ticks.RemoveAll()
		for _, e := range set.Exercises {
			tick := look.NewCheck(fmt.Sprintf("%.30s", e.Function), nil)
			tick.Checked = true
			ticks.Add(tick)
		}
		if look.Say(caution, ""); t.shelf.IsHandout(set) {
			look.Say(caution, "A handout holds its answers, so copied ones would pass. Open the set's Python file to grade on further cases.")
		}
	}
	likeliest := t.current.set
	for _, set := range sets {
		if class.Defines(likeliest.Exercises) == 0 && class.Defines(set.Exercises) > 0 {
			likeliest = set
		}
	}
	choice.SetSelectedIndex(slices.Index(sets, likeliest))
	list := container.NewVScroll(container.NewVBox(ticks))
	content := look.Column(list, look.Row([]float32{0, 1}, widget.NewLabel("Exercises"), choice), list, caution, look.Paragraph(pycheck.Confines().String()))
	title := fmt.Sprintf("Grade %s in “%.50s”?", look.Plural(len(class.Students), "student", "students"), class.Name)
	box := dialog.NewCustomWithoutButtons(title, content, t.desk.Window)
	grade := look.NewDialogButton("Grade", box.Hide, func() {
		set := sets[choice.SelectedIndex()]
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
		v.prepare(class, set, only)
	})
	grade.Importance = widget.HighImportance
	box.SetButtons([]fyne.CanvasObject{look.NewDialogButton("Cancel", box.Hide, box.Hide), grade})
	box.Resize(t.desk.Window.Canvas().Size().SubtractWidthHeight(40, 30).Min(fyne.NewSize(look.Em(44), look.Em(34))))
	look.ShowDialog(box)
	look.Focus(grade)
}

// prepare gets the cases that go beyond the handout's, where the set's Python file is at hand.
func (v *classView) prepare(class *grading.Class, set *exercise.Set, only []string) {
	t := v.tab
	start := func(whole *exercise.Set, err error) {
		var exercises []*exercise.Exercise
		if err == nil {
			exercises, err = whole.Only(only)
		}
		if err != nil {
			t.desk.Status.Fail(err)
			return
		}
		t.desk.Status.Say("")
		v.grade(class, whole, exercises)
	}
	source, isShipped := exercise.ShippedSource(set.Name())
	switch {
	case strings.HasPrefix(set.Key(), draftPrefix) && t.ownSet.whyNotReady() != nil:
		start(nil, t.ownSet.whyNotReady())
	case strings.HasPrefix(set.Key(), draftPrefix):
		start(t.ownSet.report.Set.WithKey(set.Key()), nil)
	case isShipped && !t.shelf.IsHandout(set):
		t.desk.Status.Working("Making the cases for grading…")
		withPython(t.python, &v.working, func(ctx context.Context, p pycheck.Python) (*exercise.Set, error) {
			report, err := p.MakeSet(ctx, set.Name()+".py", source)
			if err != nil || report.Problems != nil {
				return nil, cmp.Or(err, fmt.Errorf("the cases could not be made: %v", report))
			}
			return report.Set.WithKey(set.Key()), nil
		}, start)
	default:
		start(set, nil)
	}
}

func (v *classView) grade(class *grading.Class, set *exercise.Set, exercises []*exercise.Exercise) {
	t, r := v.tab, class.Begin(set.Title, exercises)
	v.stopInspecting()
	v.results, v.numbers, v.chosen = r, nil, -1
	for _, e := range exercises {
		v.numbers = append(v.numbers, slices.Index(set.Exercises, e)+1)
	}
	withPython(t.python, &v.working, func(ctx context.Context, p pycheck.Python) (any, error) {
		return nil, r.Run(ctx, p, func(student int, g *grading.Grade) {
			t.desk.Queue.Post(func() {
				r.Grades[student] = g
				v.refresh()
			})
		})
	}, v.finished)
	t.chooseByKey(exercises[0].Key())
	v.views.ChooseQuietly(0)
	v.show()
}

func (v *classView) finished(_ any, err error) {
	if v.refresh(); err != nil {
		v.tab.desk.Status.Fail(err)
	}
}

// snapshot does not change as more grades come in.
func (v *classView) snapshot() grading.Results {
	r := v.results
	r.Grades = slices.Clone(r.Grades)
	return r
}

// sheet is a [desk.TableSource].
func (v *classView) sheet() (name string, t spreadsheet.Table) {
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

func (v *classView) exports() []*fyne.MenuItem {
	whenGraded := func(label string, export func()) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() {
			if v.working.Busy() {
				v.tab.desk.Status.Fail(errors.New("wait for the work on this class to end, or cancel it"))
				return
			}
			if left := len(v.results.Students) - v.results.Graded(); left > 0 {
				message := fmt.Sprintf("The grading was stopped, so %s no grade. To grade them, open the class again.", look.Plural(left, "student has", "students have"))
				v.tab.desk.Confirm("Not everyone is graded", message, "Export the others", export)
				return
			}
			export()
		})
	}
	return []*fyne.MenuItem{
		whenGraded("Grades as CSV or Excel…", func() { v.tab.desk.ExportTable(v.sheet()) }),
		whenGraded("Fill In a Grade Sheet from Moodle or Canvas…", func() { v.tab.desk.ChooseFile(v.readSheet) }),
		whenGraded("A Feedback Page for Each Student…", func() { v.tab.desk.ChooseFolder(v.writeFeedback) }),
	}
}

// writeFeedback makes a folder of its own in the one that was chosen.
func (v *classView) writeFeedback(parent string) {
	d, r := v.tab.desk, v.snapshot()
	folder := filepath.Join(parent, userfile.SafeName(r.Name+" feedback"))
	var written atomic.Int64
	show := d.Queue.Coalesce(func() {
		if v.working.Busy() && v.results.Class == r.Class {
			v.showProgress("Wrote the page for", int(written.Load()))
		}
	})
	withPython(v.tab.python, &v.working, func(ctx context.Context, p pycheck.Python) (any, error) {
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
