// Package exercisetab is the Exercises tab.
package exercisetab

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/exercise"
	"petrilab/gridops/pycheck"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

// Opener shows a dish in the Growth tab.
type Opener interface{ OpenDish(storage.Dish) }

// Tab is the Exercises tab.
type Tab struct {
	desk   *desk.Desk
	opener Opener
	memory *desk.Memory

	sheets   []*worksheet
	current  *worksheet
	progress map[string]storage.Progress
	recorded int // changes to the progress in this window

	list                        *exerciseList
	title, signature, statement *widget.Label
	modes                       *look.Segments
	try                         *tryView
	watch                       *watchView
	practise                    *practiseView
	python                      *python
	writing                     *writing
	file                        *ownFile
	codeView                    *codeView
	folder                      *folderView
	page                        *fyne.Container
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
func New(d *desk.Desk, opener Opener) *Tab {
	t := &Tab{desk: d, opener: opener}
	for _, e := range exercise.All() {
		t.sheets = append(t.sheets, &worksheet{Exercise: e})
	}
	t.memory = d.Remember(stateKey, func() any { return state{t.current.Function, t.modes.Chosen()} })
	t.list, t.try, t.watch, t.practise = newExerciseList(t), newTryView(t), newWatchView(t), newPractiseView(t)
	t.python = &python{desk: d}
	t.writing, t.file, t.folder = newWriting(t), newOwnFile(t), newFolderView(t)
	t.codeView = newCodeView(t)
	d.Recall(pythonKey, &t.python.path)
	t.modes = look.NewSegments(func(int) { t.showMode(true) }, "  Try  ", "  Watch  ", "  Practise  ", "  Code  ")
	t.title, t.signature, t.statement = look.Heading(""), look.Label(""), look.Paragraph("")
	t.title.SizeName = theme.SizeNameSubHeadingText
	t.signature.TextStyle.Monospace, t.signature.Importance, t.signature.Selectable = true, widget.HighImportance, true

	header := look.Card(look.Tight(look.Row([]float32{1, 0}, t.title, t.modes.Content), look.Lines(t.signature, t.statement)))
	views := container.NewStack(t.try.content, t.watch.content, t.practise.content, t.codeView.content)
	t.page = look.Column(views, header, views)
	reset := &widget.Button{Text: "Reset progress…", Importance: widget.LowImportance, OnTapped: t.confirmReset}
	sidebar := container.NewVScroll(t.list)
	t.content = look.Margin(look.Row([]float32{0, 1}, look.Wide(16.5, look.Card(look.Column(sidebar, sidebar, reset))), t.page))

	var left state
	d.Recall(stateKey, &left)
	t.progress = desk.Now(d, (*storage.Store).Progress)
	t.modes.ChooseQuietly(min(max(left.Mode, tryMode), modeCount-1))
	t.choose(max(slices.IndexFunc(t.sheets, func(s *worksheet) bool { return s.Function == left.Exercise }), 0))
	return t
}

func (t *Tab) choose(index int) {
	t.current = t.sheets[min(max(index, 0), len(t.sheets)-1)]
	t.current.open(t.desk)
	t.title.SetText(t.current.Title)
	t.signature.SetText(t.current.Signature())
	t.statement.SetText(t.current.Statement)
	t.list.Refresh()
	t.showMode(false)
}

func (t *Tab) showMode(focus bool) {
	mode := t.modes.Chosen()
	t.watch.pause()
	look.Show(mode == tryMode, t.try.content)
	look.Show(mode == watchMode, t.watch.content)
	look.Show(mode == practiseMode, t.practise.content)
	look.Show(mode == codeMode, t.codeView.content)
	switch mode {
	case tryMode:
		t.try.enter()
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
	look.Focus([]fyne.Focusable{t.try.board.inputs[0].Sheet, t.watch.play, t.practise.board.result.Sheet, t.codeView.editor}[t.modes.Chosen()])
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
func (t *Tab) verdictOn(e *exercise.Exercise) *pycheck.Verdict {
	report := t.file.report
	if code := t.writing.of(e); t.file.path == "" && code.IsChecked() {
		report = code.Report
	}
	return subject{report: report, exercise: e}.verdict()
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
	t.choose(slices.Index(exercise.All(), report.Verdicts[max(first, 0)].Exercise))
}

func (t *Tab) recordVerdicts(report *pycheck.Report) {
	for _, v := range report.Verdicts {
		if !v.IsUnwritten() {
			t.record(storage.Attempt{Exercise: v.Exercise.Function, Level: storage.OwnCode, Correct: v.Failure == nil})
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
		fyne.NewMenuItem("Result of Try as Text…", t.try.exportResult),
		fyne.NewMenuItem("My Code as a Python File…", t.exportCode),
	}
}

func (t *Tab) exportCode() { t.writing.export("Export your code", func(string) {}) }

// SetVisible implements desk.Tab.
func (t *Tab) SetVisible(visible bool) {
	if t.watch.pause(); !visible {
		return
	}
	look.Focus(t.list)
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
		&t.writing.checking, &t.writing.parsing, &t.file.polling, &t.file.checking, &t.folder.checking, &t.codeView.stepper.tracing,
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

// OpenFile offers to check a Python file, and reads any other into the input that was last used.
func (t *Tab) OpenFile(path string) {
	check := func() {
		t.modes.Choose(codeMode)
		t.file.follow(path)
	}
	switch title := "Run " + filepath.Base(path) + "?"; strings.ToLower(filepath.Ext(path)) {
	case ".py":
		t.desk.AskWhich(title, noSandbox, "Only read a grid from it", func() { t.openGrid(path) }, "Run and check", check)
	case ".ipynb":
		t.desk.Confirm(title, noSandbox, "Run and check", check)
	default:
		t.openGrid(path)
	}
}

func (t *Tab) openGrid(path string) {
	t.modes.Choose(tryMode)
	t.try.open(path)
}
