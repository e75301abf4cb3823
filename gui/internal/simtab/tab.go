// Package simtab is the Simulation tab.
package simtab

import (
	"math"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/speciesview"
	"petrilab/gui/internal/task"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/gallery"
	"petrilab/sim/live"
	"petrilab/sim/plot"
	"petrilab/storage"
)

// Tab is the Simulation tab.
type Tab struct {
	desk    *desk.Desk
	memory  *desk.Memory
	visible bool

	run      *run           // the run on show, if any
	runs     sync.WaitGroup // includes abandoned ones that are still to be saved
	frame    *live.Frame    // on show, or nil
	phase    phase
	preview  task.Slot
	replaced *formState     // edits that something else was loaded over
	refusal  error          // why Run last refused
	saved    []storage.Item // the user's parameter sets

	form              *form
	picker            *look.Select
	play, stop, back  *widget.Button
	again, goOn       *widget.Button
	bringBack         *widget.Button
	sidebar           *fyne.Container
	speed             *widget.Slider
	speedLabel, title *widget.Label
	progress          *paint.Progress
	dish              *dishView
	chart             *chart.Chart
	panels            *panels
	known             *widget.Label
	answer            gallery.Answer // for the frame on show
	editor            *speciesview.Editor
	results           fyne.CanvasObject
	content           fyne.CanvasObject
}

var _ desk.Tab = (*Tab)(nil)

// phase says what the frame on show is.
type phase int

const (
	ready phase = iota // the starting dish of the form's scenario
	running
	paused
	ended
)

type state struct {
	Form     formState  `json:"form"`
	Speed    float64    `json:"speed"`
	Replaced *formState `json:"replaced,omitempty"`
}

const (
	stateKey   = "simulation form"
	openRunKey = "open run"
)

// New returns the tab as it was left.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d}
	t.memory = d.Remember(stateKey, func() any { return state{t.form.state(), t.speed.Value, t.replaced} })
	t.memory.Work = "the form of the Simulation tab"
	t.editor = speciesview.New(d, speciesview.Handlers{
		Changed: t.speciesChanged, Naming: func(name, before string) { t.form.inherit(name, before) },
		Blank: func() { t.useScenario(draft.Blank(), "") }, Done: func() { t.editSpecies(false) },
	})
	t.editor.Content.Hide()
	t.form, t.panels = newForm(t.formChanged, t.submit, t.editor.Load), newPanels(t)
	t.results = look.Over(t.buildResults(), 18, t.panels.content)
	body := container.NewStack(t.results, t.editor.Content)
	t.content = look.Margin(look.Row([]float32{0, 1}, t.buildSidebar(), look.Column(body, t.buildToolbar(), body)))

	left := state{Speed: normalSpeed}
	d.Recall(stateKey, &left)
	classic := sim.Presets()[0]
	t.form.load(classic.Scenario, classic.LookFor)
	t.form.restore(left.Form)
	t.offerBack(left.Replaced)
	t.speed.SetValue(left.Speed)
	t.listScenarios()
	d.Watch(t.listScenarios)
	t.reopenLastRun()
	return t
}

func (t *Tab) buildSidebar() fyne.CanvasObject {
	t.picker = look.NewSelect(nil, t.pick)
	actions := container.NewGridWithColumns(3, widget.NewButton("Gallery…", t.showGallery),
		widget.NewButton("Species", func() { t.editSpecies(!t.editing()) }), widget.NewButton("Save…", t.saveScenario))
	fields := look.WheelOver(t.form.scroll)
	help := look.Tall(6.8, look.Lines(t.form.helpTitle, t.form.help))
	t.bringBack = widget.NewButtonWithIcon("Bring back my edits", theme.ContentUndoIcon(), t.bringEditsBack)
	t.bringBack.Hide()
	t.sidebar = look.Column(fields,
		t.picker, actions, t.bringBack, t.form.seed, t.form.reseed,
		widget.NewSeparator(), fields, widget.NewSeparator(), help)
	return look.Wide(21.5, look.Card(t.sidebar))
}

func (t *Tab) buildToolbar() fyne.CanvasObject {
	t.play = look.Primary("Run", theme.MediaPlayIcon(), t.playOrPause)
	t.back = widget.NewButtonWithIcon("Back", theme.MediaSkipPreviousIcon(), t.stepBack)
	t.stop = widget.NewButtonWithIcon("Stop", theme.MediaStopIcon(), t.stopRun)
	t.speedLabel, t.speed = look.Label(""), widget.NewSlider(0, float64(len(speeds)-1))
	t.speed.OnChanged = t.speedChanged
	t.speedChanged(0)
	t.progress = paint.NewProgress()
	return look.Toolbar(
		look.Wide(7, t.play), t.back, widget.NewButtonWithIcon("Step", theme.MediaSkipNextIcon(), t.stepOnce),
		t.stop, widget.NewButtonWithIcon("Reset", theme.MediaReplayIcon(), t.reset),
		look.Row([]float32{0, 0}, look.Wide(5.5, look.Track(t.speed)), look.Wide(6.8, t.speedLabel)), look.Stretch(7, t.progress),
		look.MenuButton("Export", t.Exports))
}

func (t *Tab) buildResults() fyne.CanvasObject {
	t.dish, t.chart, t.title = newDishView(t.panels.pick, t.panels.whatIf.paint), chart.New(), look.Heading("")
	t.known = look.Quiet(look.Paragraph(""))
	t.known.Hide()
	t.chart.Empty = "Press Run to chart each species."
	t.again = widget.NewButtonWithIcon("Run again", theme.ViewRefreshIcon(), t.runAgain)
	t.goOn = widget.NewButtonWithIcon("Go on…", theme.MediaFastForwardIcon(), t.askGoOn)
	t.again.Importance, t.goOn.Importance = widget.LowImportance, widget.LowImportance
	heading := look.Row([]float32{1, 0, 0}, t.title, t.again, t.goOn)
	return look.Row([]float32{2, 3}, look.Card(t.dish), look.Card(container.NewBorder(heading, nil, nil, nil, look.Footnoted(t.chart, t.known))))
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.Save: t.saveScenario, desk.Play: t.playOrPause, desk.Step: t.stepOnce, desk.StepBack: t.stepBack,
		desk.Mode: t.whileEditing(t.editor.Next, t.panels.next), desk.Stop: t.stopRun, desk.Reset: t.reset,
		desk.Faster: func() { t.speed.SetValue(t.speed.Value + 1) },
		desk.Slower: func() { t.speed.SetValue(t.speed.Value - 1) },
		desk.Fit:    t.fit,
		desk.Edit:   func() { t.form.fields[0].focus() },
		desk.Undo:   t.whileEditing(t.editor.Undo, func() {}), desk.Redo: t.whileEditing(t.editor.Redo, func() {}),
		desk.Gallery: t.showGallery, desk.Species: func() { t.editSpecies(!t.editing()) },
		desk.NewSpecies: func() {
			t.editSpecies(true)
			t.editor.Add()
		},
	}
}

// SetVisible implements desk.Tab. A hidden tab draws no frames.
func (t *Tab) SetVisible(visible bool) {
	t.visible = visible
	t.showLatest()
}

// Close stops and saves any run.
func (t *Tab) Close() {
	if t.run != nil {
		t.run.Close()
	}
	t.preview.Cancel()
	t.runs.Wait()
}

func (t *Tab) fit() {
	t.chart.Reset()
	t.dish.fit()
}

// show puts a frame, or with nil nothing, in every view.
func (t *Tab) show(f *live.Frame) {
	t.showAnswer(f)
	t.frame, t.chart.OnSeek = f, nil
	t.dish.show(f)
	t.panels.show()
	t.chart.SetCursor(math.NaN())
	if f == nil {
		t.progress.Set(0, "", "")
		t.chart.SetData(plot.Lines{})
		return
	}
	look.SetText(t.title, f.Name)
	t.progress.Set(f.Time/f.Scenario.Duration(), "t = "+plot.Short(f.Time, 4), "of "+f.Scenario.Value("TS"))
	lines := plot.Populations(f.Record)
	if f.Rewound() {
		lines = plot.Rewound(f.Record, f.Whole)
	}
	if !f.Sealed {
		lines.End = f.Scenario.Duration()
	}
	t.chart.SetData(t.answer.Over(lines, true))
	if t.run != nil {
		t.chart.OnSeek = t.seek
		t.chart.SetCursor(f.Time)
	}
}

// showAnswer says what theory expects of the run in a frame.
func (t *Tab) showAnswer(f *live.Frame) {
	switch {
	case f == nil:
		t.answer = gallery.Answer{}
	case t.frame == nil || len(f.Whole.Interventions) != len(t.frame.Whole.Interventions) || !f.Scenario.Same(t.frame.Scenario):
		t.answer = gallery.OfRun(f.Whole)
	}
	if t.known.Text != t.answer.Text {
		t.known.Hidden = t.answer.Text == ""
		t.known.SetText(t.answer.Text)
		t.results.Refresh()
	}
}

func (t *Tab) setPhase(p phase) {
	t.phase = p
	look.SetPlaying(t.play, [...]string{ready: "Run", running: "Pause", paused: "Resume", ended: "Run"}[p])
	look.Enable(p == running || p == paused, t.stop)
	look.Enable(p != ready, t.back)
	look.Enable(p == ended, t.again, t.goOn)
}
