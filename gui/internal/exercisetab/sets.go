package exercisetab

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/classview"
	"petrilab/gui/internal/look"
)

func (t *Tab) setsMenu() []*fyne.MenuItem {
	separator := fyne.NewMenuItemSeparator
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Open a Handout from My Teacher…", func() { t.desk.ChooseFile(t.handouts.open) }),
		{Label: "Remove This Handout", Action: t.handouts.remove, Disabled: !t.shelf.IsHandout(t.current.set)},
		fyne.NewMenuItem("Reset My Progress…", t.confirmReset),
		separator(),
		fyne.NewMenuItem("Write a New Set of Exercises…", t.ownSet.writeStarter),
		fyne.NewMenuItem("Open My Set of Exercises…", func() { t.desk.ChooseFile(t.ownSet.open) }),
		separator(),
		fyne.NewMenuItem("Grade a Class from a Zip…", func() { t.desk.ChooseFile(t.Class.Open) }),
		fyne.NewMenuItem("Grade a Class from a Folder…", func() { t.desk.ChooseFolder(t.Class.Open) }),
	}
}

// listSets follows a change of the shelf, and shows the exercise with this key, or else the first of the built-in ones.
func (t *Tab) listSets(key string) {
	t.writing.save()
	t.writing.checking.Cancel()
	t.followShelf()
	t.writing.adopt(t.writing.latest)
	if !t.chooseByKey(key) {
		t.chooseByKey(exercise.Transform.Key())
	}
}

// chooseByKey reports whether there is such an exercise.
func (t *Tab) chooseByKey(key string) bool {
	i := slices.IndexFunc(t.sheets, func(s *worksheet) bool { return s.Key() == key })
	if i >= 0 {
		t.choose(i)
	}
	return i >= 0
}

// isAtOwnSet reports whether the teacher's file is on show, or is about to be.
func (t *Tab) isAtOwnSet() bool {
	isAtDraft := t.page == exercisePage && t.current.set == t.shelf.Draft && t.student == nil
	return t.ownSet.path != "" && (t.ownSet.isWanted || t.page == problemsPage || isAtDraft)
}

// followOwnSet keeps the last good exercises in the list while the whole file is broken, as it often is halfway through an edit.
func (t *Tab) followOwnSet(report *pycheck.SetReport) {
	comesForward, wasAtClass := t.isAtOwnSet(), t.page == classPage
	t.ownSet.isWanted = false
	if report.Set != nil {
		t.shelf.SetDraft(report.Set)
		t.listSets(t.current.Key())
		if comesForward && !t.chooseByKey(t.ownSet.leftAt) {
			t.chooseByKey(t.keyIn(t.shelf.Draft))
		}
	}
	t.ownSet.leftAt = ""
	switch {
	case comesForward && report.Problems != nil:
		t.showPage(problemsPage)
	case wasAtClass && !comesForward:
		t.showPage(classPage)
	default:
		t.showPage(exercisePage)
	}
}

func (t *Tab) classHost() classview.Host {
	return classview.Host{
		Python:     t.python,
		Shelf:      &t.shelf,
		CurrentSet: func() *exercise.Set { return t.current.set },
		DraftFile:  func() string { return t.ownSet.path },
		WholeDraft: func() (*exercise.Set, error) { return t.ownSet.whole(t.shelf.Draft) },
		Choose:     func(e *exercise.Exercise) { t.chooseByKey(e.Key()) },
		Inspect:    t.inspect,
		Show:       func() { t.leaveStudentFor(classPage) },
		Leave:      func() { t.leaveStudentFor(exercisePage) },
	}
}

func (t *Tab) inspect(work *classview.Work, e *exercise.Exercise) {
	t.codeView.console.close()
	t.student = work
	t.modes.ChooseQuietly(codeMode)
	if !t.chooseByKey(e.Key()) {
		t.student = nil
		t.desk.Status.Fail(fmt.Errorf("%s is no longer in the list; open its set again", e.Function))
		return
	}
	look.Focus(t.list)
}

// leaveStudentFor goes back to the user's own code, and shows a page.
func (t *Tab) leaveStudentFor(p page) {
	t.codeView.console.close()
	t.student = nil
	t.codeChanged()
	t.showPage(p)
}
