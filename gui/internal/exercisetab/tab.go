// Package exercisetab is the Exercises tab.
package exercisetab

import (
	"context"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

// Tab is the Exercises tab.
type Tab struct {
	desk   *desk.Desk
	memory *desk.Memory

	shelf    codestate.Shelf
	sheets   []*worksheet
	opened   map[string]*worksheet // by key, also those whose set has gone
	current  *worksheet
	progress map[string]storage.Progress
	recorded int // changes to the progress in this window

	list                        *exerciseList
	title, signature, statement *widget.Label
	modes                       *look.Segments
	longStatement               *widget.Label
	statementBox                fyne.CanvasObject
	try                         *tryView
	examples                    *exampleView
	watch                       *watchView
	practise                    *practiseView
	python                      *python
	writing                     *writing
	file                        *ownFile
	codeView                    *codeView
	ownSet                      *ownSet
	class                       *classView
	page, main                  *fyne.Container
	content                     fyne.CanvasObject
}

var (
	_ desk.Tab      = (*Tab)(nil)
	_ desk.Finder   = (*Tab)(nil)
	_ desk.Finisher = (*Tab)(nil)
)

// The modes, in the order of their buttons.
const (
	tryMode = iota
	watchMode
	practiseMode
	codeMode
	modeCount
)

type state struct {
	Exercise string `json:"exercise"`
	Mode     int    `json:"mode"`
}

const (
	stateKey       = "exercise on show"
	progressTarget = "progress"
)

// New returns the tab as it was left.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, opened: map[string]*worksheet{}}
	t.memory = d.Remember(stateKey, func() any { return state{t.current.Key(), t.modes.Chosen()} })
	t.list, t.try, t.watch, t.practise = newExerciseList(t), newTryView(t), newWatchView(t), newPractiseView(t)
	t.python = &python{desk: d}
	t.writing, t.file, t.examples = newWriting(t), newOwnFile(t), newExampleView(t)
	t.ownSet, t.class = newOwnSet(t), newClassView(t)
	t.codeView = newCodeView(t)
	d.Recall(pythonKey, &t.python.path)
	t.modes = look.NewSegments(func(int) { t.showMode(true) }, "  Try  ", "  Watch  ", "  Practise  ", "  Code  ")
	t.title, t.signature, t.statement = look.Heading(""), look.Label(""), look.Paragraph("")
	t.longStatement = look.Paragraph("")
	t.statementBox = look.Tall(8, t.longStatement)
	t.title.SizeName = theme.SizeNameSubHeadingText
	t.signature.TextStyle.Monospace, t.signature.Importance, t.signature.Selectable = true, widget.HighImportance, true

	header := look.Card(look.Tight(look.Row([]float32{1, 0}, t.title, t.modes.Content), look.Lines(t.signature, t.statement, t.statementBox)))
	views := container.NewStack(t.try.content, t.examples.content, t.watch.content, t.practise.content, t.codeView.content)
	t.page = look.Column(views, header, views)
	pages := container.NewStack(t.page, t.ownSet.problems, t.class.content)
	t.main = look.Column(pages, t.ownSet.bar, t.class.bar, pages)
	menu := look.MenuButton("Sets and classes", t.setsMenu)
	menu.Importance = widget.LowImportance
	sidebar := look.Column(t.list.scroll, t.list.scroll, menu)
	t.content = look.Margin(look.Row([]float32{0, 1}, look.Wide(16.5, look.Card(sidebar)), t.main))

	var left state
	d.Recall(stateKey, &left)
	t.progress = desk.Now(d, (*storage.Store).Progress)
	t.modes.ChooseQuietly(min(max(left.Mode, tryMode), modeCount-1))
	if _, err := t.shelf.Adopt(desk.Now(d, (*storage.Store).Handouts)); err != nil {
		d.Status.Fail(err)
	}
	t.ownSet.leftAt = left.Exercise
	t.listSets(left.Exercise)
	return t
}

func (t *Tab) choose(index int) {
	t.current = t.sheets[min(max(index, 0), len(t.sheets)-1)]
	t.current.open(t.desk)
	t.title.SetText(t.current.Title)
	t.signature.SetText(t.current.Signature())
	t.showStatement(t.current.Statement)
	t.modes.Offer(watchMode, !t.current.IsTaught())
	if t.current.IsTaught() && t.modes.Chosen() == watchMode {
		t.modes.ChooseQuietly(tryMode)
	}
	t.list.follow()
	t.class.followExercise()
	t.showPage(t.page)
	t.showMode(false)
}

// showStatement lets a long one scroll, so that it leaves room for the work.
func (t *Tab) showStatement(text string) {
	isLong := len(text)+100*strings.Count(text, "\n") > 500
	t.statement.SetText(text)
	t.longStatement.SetText(text)
	look.Show(!isLong && text != "", t.statement)
	look.Show(isLong, t.statementBox)
}

// showPage shows the exercise, a set's problems or a class.
func (t *Tab) showPage(page *fyne.Container) {
	for _, each := range []*fyne.Container{t.page, t.ownSet.problems, t.class.content} {
		look.Show(each == page, each)
	}
	t.ownSet.showBar()
	t.class.showBar()
	t.main.Refresh()
}

func (t *Tab) showMode(focus bool) {
	mode := t.modes.Chosen()
	t.watch.pause()
	look.Show(mode == tryMode && !t.current.IsTaught(), t.try.content)
	look.Show(mode == tryMode && t.current.IsTaught(), t.examples.content)
	look.Show(mode == watchMode, t.watch.content)
	look.Show(mode == practiseMode, t.practise.content)
	look.Show(mode == codeMode, t.codeView.content)
	switch mode {
	case tryMode:
		if t.current.IsTaught() {
			t.examples.enter()
		} else {
			t.try.enter()
		}
	case watchMode:
		t.watch.enter(t.current.inputs, "")
	case practiseMode:
		t.practise.enter()
	case codeMode:
		t.codeView.enter()
	}
	t.page.Refresh()
	t.memory.Changed()
	if focus {
		t.focusMode()
	}
}

func (t *Tab) focusMode() {
	switch {
	case !t.page.Visible():
	case t.examples.content.Visible():
		look.Focus(t.examples.another)
	default:
		look.Focus([]fyne.Focusable{t.try.board.inputs[0].Sheet, t.watch.play, t.practise.answer(), t.codeView.editor}[t.modes.Chosen()])
	}
}

// watchAside shows the steps of a case other than Try's, with a way back.
func (t *Tab) watchAside(c exercise.Case, back string) {
	look.Show(false, t.practise.content, t.codeView.content)
	look.Show(true, t.watch.content)
	t.watch.enter(c, back)
	t.page.Refresh()
	look.Focus(t.watch.play)
}

// verdictOn returns the current verdict on the learner's own code for an exercise, or nil.
func (t *Tab) verdictOn(s *worksheet) *pycheck.Verdict {
	report := t.file.report
	if t.file.path == "" && s.code.IsChecked() {
		report = s.code.Report
	}
	return subject{report: report, exercise: s.Exercise}.verdict()
}

func (t *Tab) codeChanged() {
	t.list.Refresh()
	if t.codeView.content.Visible() {
		t.codeView.refresh()
	}
}

// showFirstVerdict goes to a file's first failure, or else its first function, unless that is on show.
// A function that is not written yet is no failure.
func (t *Tab) showFirstVerdict(report *pycheck.Report) {
	fails := func(v pycheck.Verdict) bool { return v.Failure != nil && !v.IsUnwritten() }
	first := slices.IndexFunc(report.Verdicts, fails)
	if v := report.For(t.current.Exercise); len(report.Verdicts) == 0 || v != nil && (fails(*v) || first < 0) {
		return
	}
	t.chooseByKey(report.Verdicts[max(first, 0)].Exercise.Key())
}

func (t *Tab) recordVerdicts(report *pycheck.Report) {
	for _, v := range report.Verdicts {
		if !v.IsUnwritten() {
			t.record(storage.Attempt{Exercise: v.Exercise.Key(), Level: storage.OwnCode, Correct: v.Failure == nil})
		}
	}
}

func (t *Tab) record(attempt storage.Attempt) {
	t.recorded++
	// It is shown at once, and whether or not the library can be written to.
	t.progress = maps.Collect(maps.All(t.progress))
	t.progress[attempt.Exercise] = t.progress[attempt.Exercise].With(attempt)
	t.list.Refresh()
	t.desk.Save(autosave.Change{
		Target: progressTarget,
		Adds:   true,
		What:   "your progress in the exercises",
		Write:  func(ctx context.Context, store *storage.Store) error { return store.AddAttempt(ctx, attempt) },
	}, func() {})
}

func (t *Tab) confirmReset() {
	t.desk.Confirm("Reset progress", "Forget every attempt at every exercise? This cannot be undone.", "Reset", func() {
		t.recorded++
		t.progress = nil
		for _, s := range t.sheets {
			s.open(t.desk)
			s.startPractice(0)
		}
		t.list.Refresh()
		t.showMode(false)
		t.desk.Save(autosave.Change{
			Target: progressTarget,
			What:   "the reset of your progress",
			Write:  func(ctx context.Context, store *storage.Store) error { return store.ResetProgress(ctx) },
		}, func() { t.desk.Status.Say("Progress is reset.") })
	})
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		fyne.NewMenuItem("What Is on Show…", t.exportShown),
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Result of Try as Text…", t.try.exportResult),
		fyne.NewMenuItem(handInLabel, t.writing.handIn),
		fyne.NewMenuItem("Handout of My Set…", t.ownSet.exportHandout),
	}
}

func (t *Tab) exportShown() {
	switch mode := t.modes.Chosen(); {
	case t.class.content.Visible() || t.class.inspected >= 0:
		t.class.exports()[0].Action()
	case t.ownSet.problems.Visible():
		t.ownSet.exportHandout()
	case mode == codeMode:
		t.writing.handIn()
	case (mode == tryMode || mode == watchMode) && !t.current.IsTaught():
		t.try.exportResult()
	default:
		t.desk.Status.Say("This view has nothing to export. File > Export lists what can be saved.")
	}
}

// SetVisible implements desk.Tab.
func (t *Tab) SetVisible(visible bool) {
	if t.watch.pause(); !visible {
		return
	}
	look.Focus(t.list)
	t.ownSet.resume()
	t.adoptHandouts()
	// Another window, or an import, may have added to the progress and the code.
	before := t.recorded
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (map[string]storage.Progress, error) {
		return store.Progress(ctx)
	}, func(progress map[string]storage.Progress, err error) {
		if err == nil && t.recorded == before && t.desk.Unsaved() == 0 {
			t.progress = progress
			t.list.Refresh()
		}
	})
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (map[string]storage.Code, error) {
		return store.LatestCode(ctx)
	}, func(latest map[string]storage.Code, _ error) { // with an error there is none
		t.writing.adopt(latest)
		t.codeChanged()
	})
}

// Close saves the code, and ends any Python that is running. The desk's memories hold the inputs.
func (t *Tab) Close() {
	t.writing.save()
	for _, slot := range []*task.Slot{
		&t.writing.checking, &t.writing.parsing, &t.writing.exporting, &t.file.polling, &t.file.checking,
		&t.class.working, &t.ownSet.polling, &t.ownSet.making, &t.codeView.stepper.tracing,
	} {
		slot.Cancel()
	}
	t.python.processes.Wait()
}

// Unfinished implements desk.Finisher. Code is saved so soon that none of it counts.
func (*Tab) Unfinished() string { return "" }

// Finish implements desk.Finisher.
func (t *Tab) Finish() (wait func()) {
	t.writing.save()
	return func() {}
}
