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
	code                        *codeCheck
	codeView                    *codeView
	folder                      *folderView
	page                        *fyne.Container
	content                     fyne.CanvasObject
}

var _ desk.Tab = (*Tab)(nil)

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
	t.code, t.folder = &codeCheck{tab: t}, newFolderView(t)
	t.codeView = newCodeView(t)
	d.Recall(pythonKey, &t.code.pythonPath)
	t.modes = look.NewSegments(func(int) { t.showMode(true) }, "  Try  ", "  Watch  ", "  Practise  ", "  Check my code  ")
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
		t.codeView.refresh()
	}
	t.page.Refresh()
	t.memory.Changed()
	if focus {
		t.focusMode()
	}
}

func (t *Tab) focusMode() {
	look.Focus([]fyne.Focusable{t.try.board.inputs[0].Sheet, t.watch.play, t.practise.board.result.Sheet, t.codeView.choose}[t.modes.Chosen()])
}

// watchAside shows the steps of a case other than Try's, with a way back.
func (t *Tab) watchAside(c exercise.Case, back string) {
	look.Show(false, t.practise.content, t.codeView.content)
	look.Show(true, t.watch.content)
	t.watch.enter(c, back)
	t.page.Refresh()
	look.Focus(t.watch.play)
}

// report returns the current verdicts on code, or nil.
func (t *Tab) report() *pycheck.Report {
	if t.folder.inspected != nil {
		return t.folder.inspected.Report
	}
	return t.code.report
}

func (t *Tab) codeChanged() {
	t.list.Refresh()
	if t.codeView.content.Visible() {
		t.codeView.refresh()
	}
}

// showFirstVerdict goes to a file's first failure, or else its first function, unless that is on show.
func (t *Tab) showFirstVerdict(report *pycheck.Report) {
	if v := report.For(t.current.Exercise); len(report.Verdicts) == 0 || v != nil && (v.Failure != nil || report.Passed()) {
		return
	}
	first := max(slices.IndexFunc(report.Verdicts, func(v pycheck.Verdict) bool { return v.Failure != nil }), 0)
	t.choose(slices.Index(exercise.All(), report.Verdicts[first].Exercise))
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

// Commands implements desk.Tab. Those of Watch bring it forward, and those of Try apply only there.
func (t *Tab) Commands() map[desk.Command]func() {
	watching := func(act func()) func() {
		return func() {
			if !t.watch.content.Visible() {
				t.modes.Choose(watchMode)
			}
			act()
		}
	}
	trying := func(act func()) func() {
		return func() {
			if t.modes.Chosen() == tryMode {
				act()
			}
		}
	}
	return map[desk.Command]func(){
		desk.Undo: trying(t.try.undo), desk.Redo: trying(t.try.redo), desk.Copy: trying(t.try.copyResult), desk.Paste: trying(t.try.paste),
		desk.Play: watching(t.watch.playOrPause), desk.Stop: t.watch.pause,
		desk.StepBack: watching(func() { t.watch.jump(t.watch.step - 1) }),
		desk.Step:     watching(func() { t.watch.jump(t.watch.step + 1) }),
		desk.Reset:    watching(func() { t.watch.jump(0) }),
		desk.Faster:   func() { t.watch.speed.SetSelectedIndex(t.watch.speed.SelectedIndex() + 1) },
		desk.Slower:   func() { t.watch.speed.SetSelectedIndex(t.watch.speed.SelectedIndex() - 1) },
		desk.Edit:     t.focusMode,
		desk.Mode:     func() { t.modes.Choose((t.modes.Chosen() + 1) % modeCount) },
	}
}

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	return []*fyne.MenuItem{fyne.NewMenuItem("Result of Try as Text…", t.try.exportResult)}
}

// SetVisible implements desk.Tab.
func (t *Tab) SetVisible(visible bool) {
	if t.watch.pause(); !visible {
		return
	}
	look.Focus(t.list)
	// Another window, or an import, may have added to the progress.
	before := t.recorded
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (map[string]storage.Progress, error) {
		return store.Progress(ctx)
	}, func(progress map[string]storage.Progress, err error) {
		if err == nil && t.recorded == before && t.desk.Unsaved() == 0 {
			t.progress = progress
			t.list.Refresh()
		}
	})
}

// Close ends any Python that is running. The desk's memories hold the inputs.
func (t *Tab) Close() {
	t.code.polling.Cancel()
	t.code.checking.Cancel()
	t.folder.checking.Cancel()
	t.code.processes.Wait()
}

// OpenFile offers to check a Python file, and reads any other into the input that was last used.
func (t *Tab) OpenFile(path string) {
	check := func() {
		t.modes.Choose(codeMode)
		t.code.follow(path)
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
