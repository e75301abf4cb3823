// Package simtab is the Simulation tab.
package simtab

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/speciesview"
	"petrilab/gui/internal/startview"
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
	opener  Opener
	memory  *desk.Memory
	visible bool

	form      *runstate.Form
	session   runstate.Session
	replaying bool        // the status line shows the progress of a replay
	frame     *live.Frame // on show, or nil
	preview   task.Slot
	replaced  *runstate.Snapshot // edits that something else was loaded over
	refusal   error              // why Run last refused
	saved     []storage.Item     // the user's parameter sets

	formView          *formView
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
	drawing           *startview.View
	results           fyne.CanvasObject
	content           fyne.CanvasObject
}

var (
	_ desk.Tab      = (*Tab)(nil)
	_ desk.Finisher = (*Tab)(nil)
)

type state struct {
	Form     runstate.Snapshot  `json:"form"`
	Speed    float64            `json:"speed"`
	Replaced *runstate.Snapshot `json:"replaced,omitempty"`
}

const (
	stateKey   = "simulation form"
	openRunKey = "open run"
)

// New returns the tab as it was left.
func New(d *desk.Desk, opener Opener) *Tab {
	classic := sim.Presets()[0]
	t := &Tab{desk: d, opener: opener, form: runstate.NewForm(classic.Scenario, classic.LookFor)}
	t.memory = d.Remember(stateKey, func() any { return state{t.form.Snapshot(), t.speed.Value, t.replaced} })
	t.memory.Work = "the form of the Simulation tab"
	t.memory.RescueUnread = rescueSpecies
	t.editor = speciesview.New(d, t.form, speciesview.Handlers{
		Changed: t.speciesChanged,
		Blank:   func() { t.useScenario(draft.Blank(), "") },
		Done:    func() { t.editSpecies(false) },
	})
	t.editor.Content.Hide()
	t.drawing = startview.New(d, t.form, startview.Handlers{Changed: t.speciesChanged, Done: t.hideDrawing})
	t.drawing.Content.Hide()
	t.formView = newFormView(t.form, t.formChanged, t.submit)
	t.panels = newPanels(t)
	t.results = look.Over(t.buildResults(), 18, t.panels.content)
	body := container.NewStack(t.results, t.editor.Content, t.drawing.Content)
	t.content = look.Margin(look.Row([]float32{0, 1}, t.buildSidebar(), look.Column(body, t.buildToolbar(), body)))

	left := state{Speed: normalSpeed}
	d.Recall(stateKey, &left)
	t.form.Restore(left.Form)
	t.formLoaded()
	if t.form.SpeciesProblem() != nil { // or the tab would be blank, with no reason given
		t.editor.Content.Show()
		t.results.Hide()
		t.editor.Reveal()
	}
	t.offerBack(left.Replaced)
	t.speed.SetValue(left.Speed)
	t.listScenarios()
	d.Watch(t.listScenarios)
	t.reopenLastRun()
	return t
}

func (t *Tab) buildSidebar() fyne.CanvasObject {
	t.picker = look.NewSelect(nil, t.pick)
	actions := look.Row([]float32{5, 5, 4, 4}, widget.NewButton("Gallery…", t.showGallery),
		widget.NewButton("Species", func() { t.editSpecies(!t.editing()) }),
		widget.NewButton("Draw", t.toggleDrawing), widget.NewButton("Save…", t.saveScenario))
	fields := look.WheelOver(t.formView.scroll)
	help := look.Tall(6.8, look.Lines(t.formView.helpTitle, t.formView.help))
	t.bringBack = widget.NewButtonWithIcon("Bring back my edits", theme.ContentUndoIcon(), t.bringEditsBack)
	t.bringBack.Hide()
	t.sidebar = look.Column(fields,
		t.picker, actions, t.bringBack, t.formView.seed, t.formView.reseed,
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
	more := look.MenuButton("More", t.dishMenu)
	more.Importance = widget.LowImportance
	dish := container.NewStack(t.dish, container.NewBorder(nil, container.NewBorder(nil, nil, nil, more), nil, nil))
	return look.Row([]float32{2, 3}, look.Card(dish), look.Card(container.NewBorder(heading, nil, nil, nil, look.Footnoted(t.chart, t.known))))
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	pad := t.drawing.Pad
	return map[desk.Command]func(){
		desk.Save: t.saveScenario, desk.Play: t.playOrPause, desk.Step: t.stepOnce, desk.StepBack: t.stepBack,
		desk.Mode: t.whileEditing(t.editor.Next, t.panels.next), desk.Stop: t.stopRun, desk.Reset: t.reset,
		desk.Faster:    func() { t.speed.SetValue(t.speed.Value + 1) },
		desk.Slower:    func() { t.speed.SetValue(t.speed.Value - 1) },
		desk.Fit:       t.whileDrawing(func() { pad.TypedRune('0') }, t.fit),
		desk.Edit:      func() { t.formView.fields[0].focus() },
		desk.Undo:      t.whileDrawing(pad.Undo, t.whileEditing(t.editor.Undo, func() {})),
		desk.Redo:      t.whileDrawing(pad.Redo, t.whileEditing(t.editor.Redo, func() {})),
		desk.Cut:       t.whileDrawing(pad.Cut, nil),
		desk.Copy:      t.whileDrawing(pad.Copy, nil),
		desk.Paste:     t.whileDrawing(t.drawing.Paste, nil),
		desk.SelectAll: t.whileDrawing(pad.SelectAll, nil),
		desk.Draw:      t.toggleDrawing,
		desk.Founders:  t.toggleFounders,
		desk.Gallery:   t.showGallery, desk.Species: func() { t.editSpecies(!t.editing()) },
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
	t.preview.Cancel()
	t.session.Close()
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
	if t.session.Run() != nil {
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

var playLabels = map[live.Phase]string{live.Ready: "Run", live.Running: "Pause", live.Paused: "Resume", live.Ended: "Run"}

// showPhase makes the controls agree with the run. It follows every order and every frame.
func (t *Tab) showPhase() {
	phase := t.session.Phase()
	look.SetPlaying(t.play, playLabels[phase])
	look.Enable(phase == live.Running || phase == live.Paused, t.stop)
	look.Enable(phase != live.Ready, t.back)
	look.Enable(phase == live.Ended, t.again, t.goOn)
}
