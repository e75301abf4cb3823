// Package exercisetab is the Exercises tab.
package exercisetab

import (
	"context"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/exercise"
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
	recorded int // attempts in this window

	list                        *exerciseList
	title, signature, statement *widget.Label
	modes                       *look.Segments
	try                         *tryView
	watch                       *watchView
	practise                    *practiseView
	page                        *fyne.Container
	content                     fyne.CanvasObject
}

var _ desk.Tab = (*Tab)(nil)

// The modes, in the order of their buttons.
const (
	tryMode = iota
	watchMode
	practiseMode
)

type state struct {
	Exercise string `json:"exercise"`
	Mode     int    `json:"mode"`
}

const stateKey = "exercise on show"

// New returns the tab as it was left.
func New(d *desk.Desk, opener Opener) *Tab {
	t := &Tab{desk: d, opener: opener}
	for _, e := range exercise.All() {
		t.sheets = append(t.sheets, &worksheet{Exercise: e})
	}
	t.memory = d.Remember(stateKey, func() any { return state{t.current.Function, t.modes.Chosen()} })
	t.list, t.try, t.watch, t.practise = newExerciseList(t), newTryView(t), newWatchView(t), newPractiseView(t)
	t.modes = look.NewSegments(func(int) { t.showMode(true) }, "  Try  ", "  Watch  ", "  Practise  ")
	t.title, t.signature, t.statement = look.Heading(""), look.Label(""), look.Paragraph("")
	t.title.SizeName = theme.SizeNameSubHeadingText
	t.signature.TextStyle.Monospace, t.signature.Importance, t.signature.Selectable = true, widget.HighImportance, true

	header := look.Card(look.Tight(look.Row([]float32{1, 0}, t.title, t.modes.Content), look.Lines(t.signature, t.statement)))
	views := container.NewStack(t.try.content, t.watch.content, t.practise.content)
	t.page = look.Column(views, header, views)
	reset := &widget.Button{Text: "Reset progress…", Importance: widget.LowImportance, OnTapped: t.confirmReset}
	sidebar := container.NewVScroll(t.list)
	t.content = look.Margin(look.Row([]float32{0, 1}, look.Wide(16.5, look.Card(look.Column(sidebar, sidebar, reset))), t.page))

	var left state
	d.Recall(stateKey, &left)
	t.progress = desk.Now(d, (*storage.Store).Progress)
	t.modes.ChooseQuietly(min(max(left.Mode, tryMode), practiseMode))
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
	switch mode {
	case tryMode:
		t.try.enter()
	case watchMode:
		t.watch.enter(t.current.inputs)
	case practiseMode:
		t.practise.enter()
	}
	t.page.Refresh()
	t.memory.Changed()
	if focus {
		t.focusMode()
	}
}

func (t *Tab) focusMode() {
	look.Focus([]fyne.Focusable{t.try.board.inputs[0].Sheet, t.watch.play, t.practise.board.result.Sheet}[t.modes.Chosen()])
}

func (t *Tab) record(attempt storage.Attempt) {
	t.recorded++
	p := t.progress[attempt.Exercise]
	p.Attempts, p.Solved = p.Attempts+1, maps.Collect(maps.All(p.Solved))
	if attempt.Correct && !attempt.Revealed {
		p.Solved[attempt.Level] = true
	}
	// It is shown at once, and whether or not the library can be written to.
	t.progress = maps.Collect(maps.All(t.progress))
	t.progress[attempt.Exercise] = p
	t.list.Refresh()
	desk.Change(t.desk, func(ctx context.Context, store *storage.Store) (any, error) {
		return nil, store.AddAttempt(ctx, attempt)
	}, func(any) {})
}

func (t *Tab) confirmReset() {
	t.desk.Confirm("Reset progress", "Forget every attempt at every exercise? This cannot be undone.", "Reset", func() {
		desk.Change(t.desk, func(ctx context.Context, store *storage.Store) (any, error) {
			return nil, store.ResetProgress(ctx)
		}, func(any) {
			t.progress = nil
			for _, s := range t.sheets {
				s.open(t.desk)
				s.startPractice(0)
			}
			t.list.Refresh()
			t.showMode(false)
			t.desk.Status.Say("Progress is reset.")
		})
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
		desk.Step:   watching(func() { t.watch.jump(t.watch.step + 1) }),
		desk.Reset:  watching(func() { t.watch.jump(0) }),
		desk.Faster: func() { t.watch.speed.SetSelectedIndex(t.watch.speed.SelectedIndex() + 1) },
		desk.Slower: func() { t.watch.speed.SetSelectedIndex(t.watch.speed.SelectedIndex() - 1) },
		desk.Edit:   t.focusMode,
		desk.Mode:   func() { t.modes.Choose((t.modes.Chosen() + 1) % (practiseMode + 1)) },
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

// Close implements desk.Tab. The desk's memories hold the inputs.
func (*Tab) Close() {}

// OpenFile reads a file into the input that was last used.
func (t *Tab) OpenFile(path string) {
	t.modes.Choose(tryMode)
	t.try.open(path)
}
