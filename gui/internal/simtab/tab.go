// Package simtab is the Simulation tab.
package simtab

import (
	"math"

	"fyne.io/fyne/v2"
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

// Screen is what the tab needs of the window, to present.
type Screen interface {
	// Present fills the screen with content, in large type. Keys that the content has no use for go to onKey.
	// It calls ended once the window is as it was.
	Present(content fyne.CanvasObject, onKey func(fyne.KeyName), ended func())
	// StopPresenting brings the window back.
	StopPresenting()
}

// Tab is the Simulation tab.
type Tab struct {
	desk    *desk.Desk
	screen  Screen
	memory  *desk.Memory
	visible bool

	form      *runstate.Form
	session   runstate.Session
	replaying bool         // the status line shows the progress of a replay
	frame     *live.Frame  // on show, or nil
	launched  sim.Scenario // what the run on show began from
	checking  task.Newest
	waiting   func() // for the form to be checked
	preview   task.Newest
	clearing  task.Slot          // of a preview that is out of date
	replaced  *runstate.Snapshot // edits that something else was loaded over
	refusal   error              // why Run last refused
	saved     []storage.Item     // the user's models

	formView           *formView
	picker             *look.Select
	play, stop, back   *widget.Button
	again, goOn        *widget.Button
	bringBack          *widget.Button
	replacedName       *widget.Label
	sidebar, chartCard *fyne.Container
	speed              *widget.Slider
	speedLabel, title  *widget.Label
	progress           *paint.Progress
	dish               *dishView
	chart              *chart.Chart
	chartOptions       *chart.Options
	substances         *substanceBar
	panels             *panels
	presenter          *presenter // nil unless it is presenting
	outdated           *widget.Label
	known              *widget.Label
	answer             gallery.Answer // for the frame on show
	editor             *speciesview.Editor
	drawing            *startview.View
	lendable           loans
	results            fyne.CanvasObject
	content            fyne.CanvasObject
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
	stateKey     = "simulation form"
	openRunKey   = "open run"
	displacedKey = "simulation form of another window"
)

// New returns the tab as it was left.
func New(d *desk.Desk, screen Screen) *Tab {
	classic := sim.Presets()[0]
	t := &Tab{desk: d, screen: screen, lendable: loans{}, form: runstate.NewForm(classic.Scenario, classic.LookFor)}
	t.memory = d.Remember(stateKey, func() any { return state{t.form.Snapshot(), t.speed.Value, t.replaced} })
	t.memory.Work = "the form of the Simulation tab"
	t.memory.Rescue = rescueForm
	t.memory.RescueUnread = rescueForm
	t.editor = speciesview.New(d, t.form, speciesview.Handlers{
		Changed: t.speciesChanged,
		Blank:   func() { t.useScenario(draft.Blank(), "") },
		Done:    func() { t.editSpecies(false) },
		Unfocus: t.unfocus,
	})
	t.editor.Content.Hide()
	t.drawing = startview.New(d, t.form, startview.Handlers{Changed: t.speciesChanged, Done: t.hideDrawing})
	t.drawing.Content.Hide()
	t.formView = newFormView(t.form, t.fieldChanged, t.submit)
	t.panels = newPanels(t)
	t.build()

	left := state{Speed: normalSpeed}
	d.Recall(stateKey, &left)
	t.form.Restore(left.Form)
	t.formLoaded()
	if t.form.SpeciesProblem() != nil { // or the tab would be blank, with no reason given
		t.editor.Content.Show()
		t.results.Hide()
		t.editor.Reveal()
	}
	t.offerBack(t.editsToOffer(left))
	t.speed.SetValue(left.Speed)
	t.listScenarios()
	d.Watch(t.listScenarios)
	t.reopenLastRun()
	return t
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	pad := t.drawing.Pad
	return map[desk.Command]func(){
		desk.Save: t.saveScenario, desk.Play: t.playOrPause, desk.Step: t.stepOnce, desk.StepBack: t.stepBack,
		desk.Mode: t.whileEditing(t.editor.Next, t.panels.next), desk.Stop: t.stopRun, desk.Reset: t.reset,
		desk.Faster:    func() { t.changeSpeed(1) },
		desk.Slower:    func() { t.changeSpeed(-1) },
		desk.Fit:       t.whileDrawing(func() { pad.TypedRune('0') }, t.fit),
		desk.Edit:      t.formView.focusFirst,
		desk.Undo:      t.whileDrawing(pad.Undo, t.whileEditing(t.editor.Undo, func() {})),
		desk.Redo:      t.whileDrawing(pad.Redo, t.whileEditing(t.editor.Redo, func() {})),
		desk.Cut:       t.whileDrawing(pad.Cut, nil),
		desk.Copy:      t.whileDrawing(pad.Copy, func() { t.desk.CopyTable(t.panels.sheet, false) }),
		desk.Present:   t.present,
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
	t.checking.Cancel()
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
	t.substances.follow(f)
	t.dish.show(f)
	t.panels.show()
	t.chart.SetCursor(math.NaN())
	if t.presenter != nil {
		t.presenter.show(f)
	}
	if f == nil {
		t.progress.Set(0, "", "")
		t.chart.SetData(plot.Lines{})
		return
	}
	look.SetText(t.title, f.Name)
	t.progress.Set(f.Time/f.Scenario.Duration(), "t = "+plot.Short(f.Time, 4), "of "+f.Scenario.Value("TS"))
	lines, isOfSubstances := t.substances.lines(f)
	if !isOfSubstances {
		lines = populations(f)
	}
	if t.chartOptions.Offer(lines); !isOfSubstances {
		lines = t.answer.Over(lines, true)
	}
	t.chart.SetData(lines)
	if t.session.Run() != nil && !t.dish.hasProfile {
		t.chart.OnSeek = t.seek
		t.chart.SetCursor(f.Time)
	}
}

func populations(f *live.Frame) plot.Lines {
	lines := plot.Populations(f.Record)
	if f.Rewound() {
		lines = plot.Rewound(f.Record, f.Whole)
	}
	if !f.Sealed {
		lines.End = f.Scenario.Duration()
	}
	return lines
}

// showAnswer says what theory expects of the run in a frame.
func (t *Tab) showAnswer(f *live.Frame) {
	switch {
	case f == nil:
		t.answer = gallery.Answer{}
	case t.frame == nil || len(f.Whole.Interventions) != len(t.frame.Whole.Interventions) || !f.Scenario.Same(t.frame.Scenario):
		t.answer = gallery.OfRun(f.Whole)
	}
	if look.Say(t.known, t.answer.Text) {
		look.LayOut(t.chartCard)
	}
}

var playLabels = map[live.Phase]string{live.Ready: "Run", live.Running: "Pause", live.Paused: "Resume", live.Ended: "Run"}

// showPhase makes the controls agree with the run. It follows every order and every frame.
func (t *Tab) showPhase() {
	phase := t.session.Phase()
	look.SetPlaying(t.play, playLabels[phase])
	look.Enable(phase == live.Running || phase == live.Paused, t.stop)
	look.Enable(phase != live.Ready, t.back)
	if isOver := phase == live.Ended; isOver != t.again.Visible() {
		look.Show(isOver, t.again, t.goOn)
		look.LayOut(t.chartCard)
	}
	if t.presenter != nil {
		look.SetPlaying(&t.presenter.play.Button, playLabels[phase])
	}
}
