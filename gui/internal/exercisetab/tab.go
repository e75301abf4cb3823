// Package exercisetab is the Exercises tab.
package exercisetab

import (
	"context"
	"slices"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/classview"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/storage"
)

// Tab is the Exercises tab.
type Tab struct {
	// Class shows the class that is open, if one is.
	Class *classview.View

	desk     *desk.Desk
	python   *codestate.Python
	progress *progress
	*binder
	*sources
	memory   *desk.Memory
	handouts *handouts
	consent  *consent
	ownSet   *ownSet
	setBar   *setBar
	review   *review

	page page
	view view // on the exercise's page
	// ownExercise is the key of the exercise that was on show before a student's work.
	ownExercise string

	list     *exerciseList
	header   *header
	modes    *look.Segments
	try      *tryView
	watch    *watchView
	practise *practiseView
	awaiting *awaitingView
	codeView *codeView

	exercise, main, sidebar *fyne.Container
	content                 fyne.CanvasObject

	menusFor menuState
}

// A page is what stands beside the list.
type page int

const (
	exercisePage page = iota
	reviewPage        // where the teacher edits their own set
	classPage
)

// A view is one way to work on an exercise.
type view interface {
	setVisible(bool)
	// enter follows a change of the view or of the exercise.
	enter(*worksheet)
	// keyboard returns where the learner types.
	keyboard() fyne.Focusable
}

// A frame is what every view has.
type frame struct {
	sheet   *worksheet // that it last entered
	content *fyne.Container
}

func (f *frame) setVisible(visible bool) { look.Show(visible, f.content) }

// The modes, in the order of their buttons.
const (
	tryMode = iota
	watchMode
	practiseMode
	codeMode
	modeCount
)

type state struct {
	Exercise     string `json:"exercise"`
	Mode         int    `json:"mode"`
	IsEditingSet bool   `json:"editing,omitempty"`
}

const stateKey = "exercise on show"

// New returns the tab as it was left.
func New(d *desk.Desk) *Tab {
	var pythonPath string
	d.Recall(pythonKey, &pythonPath)
	t := &Tab{desk: d, python: codestate.NewPython(d.Queue, pythonPath), binder: &binder{opened: map[string]*worksheet{}}}
	t.memory = d.Remember(stateKey, func() any { return state{t.current.Key(), t.modes.Chosen(), t.page == reviewPage} })
	t.progress = &progress{desk: d, of: desk.Now(d, (*storage.Store).Progress)}
	t.handouts = &handouts{desk: d, binder: t.binder, list: t.listSets}
	t.consent = &consent{desk: d, shelf: &t.shelf, answers: map[string]bool{}}
	shop := workshop{desk: d, python: t.python, consent: t.consent, binder: t.binder, progress: t.progress, onChanged: t.codeChanged}
	t.sources = &sources{
		writing: &writing{workshop: shop, latest: desk.Now(d, (*storage.Store).LatestCode)},
		file:    &ownFile{workshop: shop},
	}
	d.Recall(fileKey, &t.file.path)
	d.OnFlush(t.writing.save)
	t.build()
	t.connect()

	var left state
	d.Recall(stateKey, &left)
	t.modes.ChooseQuietly(min(max(left.Mode, tryMode), modeCount-1))
	if _, err := t.shelf.Adopt(desk.Now(d, (*storage.Store).Handouts)); err != nil {
		d.Status.Fail(err)
	}
	t.ownSet.leftAt = left.Exercise
	t.listSets(left.Exercise)
	if left.IsEditingSet && t.ownSet.path != "" {
		t.ownSet.isEditing = true
		t.showPage(reviewPage)
	}
	return t
}

func (t *Tab) build() {
	t.list = newExerciseList(t.binder, t.progress, t.sources)
	t.try = newTryView(t.desk, func(s *worksheet) { // goes back to its Try
		if t.current != s || t.view != t.try {
			t.modes.ChooseQuietly(tryMode)
			t.choose(slices.Index(t.sheets, s))
		}
	})
	t.watch = newWatchView(t.desk.Queue, t.enterMode)
	t.practise = newPractiseView(t.progress, t.watchAside)
	t.codeView = newCodeView(t.desk, t.python, t.consent, t.sources, t.watchAside)
	t.awaiting = newAwaitingView(t.list)
	t.ownSet = newOwnSet(t.desk, t.python)
	t.setBar, t.review = newSetBar(t.ownSet), newReview(t.ownSet)
	t.Class = classview.New(t.desk, t.classHost())
	t.modes = look.NewSegments(func(int) { t.enterMode() }, "  Try  ", "  Watch  ", "  Practise  ", "  Code  ")
	t.header = newHeader(t.modes.Content)

	views := container.NewStack(t.try.content, t.watch.content, t.practise.content, t.awaiting.content, t.codeView.content)
	t.exercise = t.header.over(views)
	pages := container.NewStack(t.exercise, t.review.content, t.Class.Content)
	t.main = look.Column(pages, t.setBar.content, t.Class.Bar, pages)
	menu := look.MenuButton("Sets and classes", t.setsMenu)
	menu.Importance = widget.LowImportance
	sidebar := look.Column(t.list.scroll, t.list.scroll, menu)
	t.sidebar = look.Wide(16.5, look.Card(sidebar))
	t.content = look.Margin(look.Row([]float32{0, 1}, t.sidebar, t.main))
}

// connect says what follows when one part changes.
func (t *Tab) connect() {
	t.progress.onChanged = t.list.Refresh
	t.list.onChosen = t.choose
	t.list.onEnter = t.focusView
	t.list.onRune = func(r rune) { // someone who has just chosen an exercise can start on its code
		if t.shows(t.codeView) && !unicode.IsSpace(r) {
			t.focusView()
			t.codeView.editor.TypedRune(r)
		}
	}
	t.file.onChosen = func() { t.leaveStudentFor(t.page) }
	t.file.onFirstVerdict = t.showFirstVerdict
	t.connectOwnSet()
}

func (t *Tab) choose(index int) {
	t.turnTo(index)
	t.showPage(exercisePage)
	t.showMode()
}

// turnTo makes an exercise the current one, without bringing it forward.
func (t *Tab) turnTo(index int) {
	t.current = t.sheets[min(max(index, 0), len(t.sheets)-1)]
	t.current.open(t.desk)
	t.header.show(t.current.Exercise)
	for mode := range modeCount {
		t.modes.Offer(mode, t.current.offers(mode))
	}
	if !t.current.offers(t.modes.Chosen()) {
		t.modes.ChooseQuietly(codeMode)
	}
	if t.student != nil && !t.student.Has(t.current.Exercise) {
		t.leaveStudent()
	}
	t.list.follow()
}

func (t *Tab) showPage(p page) {
	if (p == reviewPage) != (t.page == reviewPage) {
		t.memory.Changed()
	}
	t.page = p
	if p != reviewPage {
		t.ownSet.isEditing = false
	}
	if p != exercisePage {
		t.codeView.console.stop()
	}
	look.Show(p == exercisePage, t.exercise)
	look.Show(p == reviewPage, t.review.content)
	look.Show(p == classPage, t.Class.Content)
	t.showSetBar()
	t.Class.ShowBar(p != classPage, t.student)
	if isListed := p == exercisePage; isListed != t.sidebar.Visible() { // a class or a set gets the whole width
		look.Show(isListed, t.sidebar)
		t.content.Refresh()
	}
	t.main.Refresh()
	t.updateMenus()
}

func (t *Tab) showView(v view) {
	t.watch.pause()
	if v != t.codeView {
		t.codeView.console.stop()
	}
	t.view = v
	for _, each := range []view{t.try, t.watch, t.practise, t.awaiting, t.codeView} {
		each.setVisible(each == v)
	}
}

func (t *Tab) shows(v view) bool { return t.page == exercisePage && t.view == v }

// showMode shows the view of the chosen mode.
func (t *Tab) showMode() {
	views := [modeCount]view{tryMode: t.try, watchMode: t.watch, practiseMode: t.practise, codeMode: t.codeView}
	if t.current.awaitsCases {
		views[practiseMode] = t.awaiting
	}
	t.showView(views[t.modes.Chosen()])
	t.view.enter(t.current)
	t.exercise.Refresh()
	t.updateMenus()
	t.memory.Changed()
}

// enterMode is showMode for a user who is about to work there.
func (t *Tab) enterMode() {
	t.showMode()
	t.focusView()
}

func (t *Tab) focusView() {
	switch t.page {
	case exercisePage:
		look.Focus(t.view.keyboard())
	case reviewPage:
		look.Focus(t.review.editor)
	case classPage:
		t.Class.Focus()
	}
}

func (t *Tab) watchAside(c exercise.Case, back string) {
	t.showView(t.watch)
	t.watch.watch(t.current, c, back)
	t.exercise.Refresh()
	t.updateMenus()
	t.focusView()
}

func (t *Tab) codeChanged() {
	t.list.Refresh()
	if t.view == t.codeView {
		t.codeView.refresh()
	}
}

// showFirstVerdict goes to a file's first failure, or else its first function, unless that is on show.
// A function that is not written yet is no failure.
func (t *Tab) showFirstVerdict(report *pycheck.Report) {
	if t.modes.Chosen() != codeMode {
		return
	}
	fails := func(v pycheck.Verdict) bool { return v.Failure != nil && !v.IsUnwritten() }
	first := slices.IndexFunc(report.Verdicts, fails)
	if v := report.For(t.current.Exercise); len(report.Verdicts) == 0 || v != nil && (fails(*v) || first < 0) {
		return
	}
	t.chooseByKey(report.Verdicts[max(first, 0)].Exercise.Key())
}

func (t *Tab) confirmReset() {
	t.desk.Confirm("Reset progress", "Forget every attempt at every exercise? This cannot be undone.", "Reset", func() {
		t.progress.reset()
		for _, s := range t.sheets {
			s.open(t.desk)
			s.startPractice(0)
		}
		t.showMode()
	})
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// SetVisible implements desk.Tab.
func (t *Tab) SetVisible(visible bool) {
	if t.watch.pause(); !visible {
		t.codeView.console.stop()
		return
	}
	if t.page == exercisePage {
		look.Focus(t.list)
	} else {
		t.focusView()
	}
	t.ownSet.resume()
	t.Class.CatchUp()
	// Another window, or an import, may have added to the handouts, the progress and the code.
	t.handouts.adopt()
	t.progress.adopt()
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (map[string]storage.Code, error) {
		return store.LatestCode(ctx)
	}, func(latest map[string]storage.Code, _ error) { // with an error there is none
		t.writing.adopt(latest)
		t.codeChanged()
	})
}

// Close ends any Python that is running. The desk flushes the code and the inputs.
func (t *Tab) Close() { t.python.Close() }
