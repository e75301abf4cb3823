package exercisetab

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/classview"
	"petrilab/gui/internal/look"
)

func (t *Tab) setsMenu() []*fyne.MenuItem {
	separator := fyne.NewMenuItemSeparator
	forStudents := []*fyne.MenuItem{
		fyne.NewMenuItem("Open a Handout from My Teacher…", func() { t.desk.ChooseFile("Open a handout from your teacher", t.handouts.open) }),
		{Label: "Remove This Handout", Action: t.handouts.remove, Disabled: !t.shelf.IsHandout(t.current.set)},
		fyne.NewMenuItem("Reset My Progress…", t.confirmReset),
		separator(),
	}
	return append(forStudents, t.TeachersMenu(func() {})...)
}

// TeachersMenu has the ways to begin on a set of one's own, or on a class. Each first calls bringForward.
func (t *Tab) TeachersMenu(bringForward func()) []*fyne.MenuItem {
	item := func(label string, begin func()) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() {
			bringForward()
			begin()
		})
	}
	return []*fyne.MenuItem{
		item("Write a New Set of Exercises…", t.ownSet.writeStarter),
		item("Open My Set of Exercises…", func() { t.desk.ChooseFile("Open the Python file of your set", t.ownSet.open) }),
		item("Grade a Class…", func() {
			t.desk.ChooseFileOrFolder("Choose the zip or the folder of your students' work", t.Class.Grade)
		}),
	}
}

// listSets follows a change of the shelf, and shows the exercise with this key, or else the first of the built-in ones.
func (t *Tab) listSets(key string) {
	t.writing.followShelf()
	if !t.chooseByKey(key) {
		t.chooseByKey(exercise.Transform.Key())
	}
}

// chooseByKey reports whether there is such an exercise.
func (t *Tab) chooseByKey(key string) bool {
	i := t.indexOf(key)
	if i >= 0 {
		t.choose(i)
	}
	return i >= 0
}

// isAtOwnSet reports whether the teacher's file is on show, or is about to be.
func (t *Tab) isAtOwnSet() bool {
	isAtDraft := t.page == exercisePage && t.current.set == t.shelf.Draft && t.student == nil
	return t.ownSet.path != "" && (t.ownSet.isWanted || t.page == reviewPage || isAtDraft)
}

func (t *Tab) connectOwnSet() {
	edit := func() {
		t.showPage(reviewPage)
		t.review.enter(t.shelf.Draft, t.current.Exercise)
	}
	t.ownSet.onDropped = func() {
		t.shelf.Draft = nil
		t.review.clear()
		t.listSets(t.current.Key())
		look.Focus(t.list)
	}
	t.ownSet.onStarted = edit
	t.ownSet.onText = t.review.showText
	t.ownSet.onMaking = t.showSetBar
	t.ownSet.onMade = t.followOwnSet
	t.setBar.edit.OnTapped = edit
	t.setBar.back.OnTapped = t.leaveEditor
	t.review.onLeft = t.setBar.focus
}

// leaveEditor shows the exercise that the cursor is in, as a student will see it.
func (t *Tab) leaveEditor() {
	if t.shelf.Draft == nil {
		return
	}
	if t.ownSet.pause.Busy() {
		t.ownSet.remake()
	}
	t.ownSet.leftAt = ""
	if e := t.review.exerciseAtCursor(t.shelf.Draft); e != nil {
		t.chooseByKey(e.Key())
	} else {
		t.chooseByKey(t.keyIn(t.shelf.Draft))
	}
	look.Focus(t.list)
}

func (t *Tab) showSetBar() {
	look.Show(t.isAtOwnSet(), t.setBar.content)
	function := t.current.Function
	if t.page == reviewPage {
		function = ""
	}
	t.setBar.show(function, t.shelf.Draft != nil)
	t.main.Layout.Layout(t.main.Objects, t.main.Size())
}

// followOwnSet keeps the last good exercises in the list while the whole file is broken, as it often is halfway through an edit.
// A teacher who is editing here stays in the editor. For one who edits elsewhere, new problems bring it forward, and it goes once they are mended.
func (t *Tab) followOwnSet(report *pycheck.SetReport, isDraft bool) {
	comesForward, stayAt := t.isAtOwnSet(), t.page
	var before []pycheck.SetProblem
	if t.review.report != nil && !t.ownSet.isWanted {
		before = t.review.report.Problems
	}
	t.review.show(report, isDraft)
	switch {
	case !comesForward || t.ownSet.isEditing || t.ownSet.wasTyped:
	case report.Problems != nil && !slices.Equal(report.Problems, before):
		stayAt = reviewPage
		t.review.goToProblem()
	case report.Problems == nil && before != nil, t.ownSet.isWanted:
		stayAt = exercisePage
	}
	t.ownSet.isWanted = false
	if report.Set != nil {
		t.listDraft(report.Set, isDraft, comesForward)
	}
	if stayAt != reviewPage {
		t.ownSet.leftAt = ""
	}
	if t.showPage(stayAt); stayAt != reviewPage && t.review.editor.Focused {
		look.Focus(t.list)
	}
}

// listDraft leaves alone any work on another set, and the page on show. A verdict on the current exercise is given afresh, by the new cases.
func (t *Tab) listDraft(set *exercise.Set, awaitsCases, comesForward bool) {
	isOnShow := t.current.set == t.shelf.Draft
	t.shelf.SetDraft(set, awaitsCases)
	if !isOnShow && !comesForward {
		t.followShelf()
		t.writing.adopt(t.writing.latest)
		t.list.follow()
		return
	}
	key, shown := t.current.Key(), t.sources.onShow().listing(t.current)
	hadVerdict := shown.origin == inEditor && (shown.isBusy || shown.report != nil && !shown.isStale)
	if isOnShow && (t.ownSet.leftAt == "" || t.page != reviewPage) {
		t.ownSet.leftAt = key
	}
	t.writing.followShelf()
	if i := t.indexOf(t.ownSet.leftAt); i >= 0 {
		t.turnTo(i)
	} else {
		t.turnTo(t.indexOf(t.shelf.Draft.Exercises[0].Key()))
	}
	t.showMode()
	if hadVerdict && isOnShow && t.current.Key() == key {
		t.writing.check()
	}
}

func (t *Tab) classHost() classview.Host {
	return classview.Host{
		Python:     t.python,
		Shelf:      &t.shelf,
		CurrentSet: func() *exercise.Set { return t.current.set },
		DraftFile:  func() string { return t.ownSet.path },
		WithDraft:  t.ownSet.withWhole,
		Permit:     t.consent.permitOrOffer,
		Inspect:    t.inspect,
		Show: func() {
			t.ownSet.isWanted = false // or it would come forward once it is read
			t.leaveStudentFor(classPage)
		},
		Leave: func() {
			t.leaveStudentFor(exercisePage)
			look.Focus(t.list)
		},
	}
}

// inspect lists the class's own exercises, which may be on the shelf no longer, or in another version.
func (t *Tab) inspect(work *classview.Work, e *exercise.Exercise) {
	t.codeView.console.close()
	if t.student == nil {
		t.ownExercise = t.current.Key()
	}
	if e == nil {
		e = cmp.Or(work.Set.Find(t.current.Function), work.Set.Exercises[0])
	}
	if t.student, t.shelf.Graded = work, nil; e.IsTaught() {
		t.shelf.Graded = work.Set
	}
	t.modes.ChooseQuietly(codeMode)
	t.listSets(e.Key())
	look.Focus(t.list)
}

// leaveStudent takes their exercises off the list. The caller chooses another, if one of those is on show.
func (t *Tab) leaveStudent() {
	t.student, t.shelf.Graded = nil, nil
	t.followShelf()
}

// leaveStudentFor goes back to the user's own code, and shows a page.
func (t *Tab) leaveStudentFor(p page) {
	t.codeView.console.close()
	if t.student != nil {
		t.leaveStudent()
		t.listSets(t.ownExercise)
	}
	t.codeChanged()
	t.showPage(p)
}
