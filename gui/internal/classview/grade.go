package classview

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/classstate"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// Grade begins a new class from a zip or a folder. It runs nothing until the teacher agrees.
func (v *View) Grade(place string) { v.read(place, v.ask) }

// Open is [View.Grade], unless a class of the same kind is open. Then it offers to add the work to that.
func (v *View) Open(place string) {
	v.read(place, func(download *grading.Class) {
		if v.class == nil || v.class.Book().IsPractical() != download.IsOfAnswers {
			v.ask(download)
		} else {
			v.askWhoseWork(download)
		}
	})
}

func (v *View) read(place string, done func(*grading.Class)) {
	ownSet, isAtPractical := v.host.DraftFile(), v.class != nil && v.class.Book().IsPractical()
	desk.Load(v.desk, filepath.Base(place), func() (*grading.Class, error) {
		class, err := grading.ReadClass(context.Background(), place, ownSet)
		if err == nil && isAtPractical && !class.IsOfAnswers && class.Coders() == 0 { // late work of which none can be read
			return grading.ReadAnswers(context.Background(), place, ownSet)
		}
		return class, err
	}, done)
}

func (v *View) ask(class *grading.Class) {
	if class.IsOfAnswers {
		v.askForModel(class)
		return
	}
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
			label := fmt.Sprintf("%.30s", e.Function)
			if class.Lacks(e) { // it may not have been set, and would lower every grade
				label = fmt.Sprintf("%.18s (in nobody's work)", e.Function)
			}
			tick := look.NewCheck(label, nil)
			tick.Checked = true
			ticks.Add(tick)
		}
		look.Say(caution, cautionAbout(class, set, v.host.Shelf.IsHandout(set)))
	})
	choice.List(options)
	choice.SetSelectedIndex(slices.Index(sets, likeliest))
	list := container.NewVScroll(container.NewVBox(ticks, look.Sentences(class.Notes)))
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

func cautionAbout(class *grading.Class, set *exercise.Set, isHandout bool) string {
	switch {
	case class.Defines(set.Exercises) == 0:
		return "The students' code has none of these functions. If the exercises are your own, cancel and choose Open My Set of Exercises first."
	case isHandout:
		return "A handout holds its answers, so copied ones would pass. Open the set's Python file to grade on further cases."
	}
	return ""
}

// prepare gets the cases that go beyond the handout's, where the set's Python file is at hand.
func (v *View) prepare(class *grading.Class, set *exercise.Set, isDraft bool, only []string) {
	start := func(whole *exercise.Set) {
		assignment, err := grading.AssignmentOf(whole, only)
		if err != nil {
			v.desk.Status.Fail(err)
			return
		}
		v.desk.Status.Say("")
		v.take(classstate.New(whole.Title+": "+class.Name, gradebook.Book{Assignment: assignment, Students: class.Students}, v.save))
		v.Show()
		v.gradeRest()
	}
	source, isShipped := exercise.ShippedSource(set.Name())
	chosen, _ := set.Only(only) // they were ticked in its own list
	switch {
	case isDraft:
		v.host.WithDraft(start)
	case isShipped && v.host.Shelf.IsOwnOrShipped(set):
		v.makeCases(set.Name()+".py", source, start)
	case v.host.Permit(set, chosen, func() { v.prepare(class, set, isDraft, only) }):
		start(set)
	}
}

// makeCases runs the source of a set.
func (v *View) makeCases(file, source string, use func(*exercise.Set)) {
	status := v.desk.Status
	say := func(text string) {
		status.Working(text)
		status.Offer("Cancel", v.making.Cancel)
	}
	say("Making the cases for grading…")
	codestate.WithPython(v.host.Python, &v.making, func(ctx context.Context, p pycheck.Python) (*pycheck.SetReport, error) {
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
			status.Say("")
			use(report.Set)
		}
	})
}

// gradeRest grades whoever is not graded yet, and saves each result as it comes.
func (v *View) gradeRest() {
	class, book := v.class, v.class.Book()
	v.isPaused = false
	switch {
	case book.Ungraded() == nil || v.working.Busy():
	case book.IsPractical():
		v.markRest()
	default:
		codestate.WithPython(v.host.Python, &v.working, func(ctx context.Context, p pycheck.Python) (any, error) {
			return nil, grading.Grader{Python: p, FindsLines: true}.Run(ctx, book, func(key string, r *gradebook.Result) {
				v.desk.Queue.Post(func() {
					if v.class == class {
						class.Learn(func(b gradebook.Book) gradebook.Book { return b.WithResult(key, r) })
						v.refresh()
					}
				})
			})
		}, v.finished)
	}
	v.refresh()
}

// finished goes on with any work that was added meanwhile.
func (v *View) finished(_ any, err error) {
	if err != nil {
		v.desk.Status.Fail(err)
		v.cancel()
		return
	}
	v.gradeRest()
}

// whenAllowed asks before code runs on a computer that cannot confine it.
func (v *View) whenAllowed(run func()) {
	if confinement := pycheck.Confines(); confinement.IsWhole() {
		run()
	} else {
		v.desk.Confirm("Run this code?", confinement.String(), "Run it", run)
	}
}

func (v *View) cancel() {
	v.working.Cancel()
	v.isPaused, v.trial = true, nil
	v.refresh()
}
