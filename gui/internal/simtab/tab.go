// Package simtab is the Simulation tab. It is made of small views, and [Tab] alone knows them all.
package simtab

import (
	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/labelview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/questionview"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/stage"
	"petrilab/sim"
)

// Tab is the Simulation tab.
type Tab struct {
	Data *Data
	// Questions are those of the form's model. The Experiments tab shows them too.
	Questions *questionview.Panel

	desk    *desk.Desk
	stage   *stage.Stage
	memory  *desk.Memory
	visible bool

	form     *runstate.Form
	session  *runstate.Session
	lens     *lens
	checker  *checker
	preview  *previewer
	launcher *launcher
	exporter *exporter
	teaching *teaching

	formView  *formView
	models    *modelView
	controls  *controls
	work      *workspace
	dish      *dishView
	colouring *colouring
	chart     *chartView
	panels    *panels
	dock      *questionview.Dock
	presenter *presenter // nil unless it is presenting
	content   fyne.CanvasObject
}

type state struct {
	Form      runstate.Snapshot  `json:"form"`
	Speed     float64            `json:"speed"`
	Replaced  *runstate.Snapshot `json:"replaced,omitempty"`
	Equations bool               `json:"equations,omitempty"`
}

const (
	stateKey     = "simulation form"
	openRunKey   = "open run"
	displacedKey = "simulation form of another window"
)

// New returns the tab as it was left.
func New(d *desk.Desk) *Tab {
	classic := sim.Presets()[0]
	t := &Tab{desk: d, session: &runstate.Session{}, form: runstate.NewForm(classic.Scenario, classic.LookFor)}
	t.stage = stage.New(d, t.Commands)
	t.memory = d.Remember(stateKey, func() any {
		return state{t.form.Snapshot(), t.controls.speed.Value, t.models.replaced, t.chart.curves.toggle.Checked}
	})
	t.memory.Work = "the form of the Simulation tab"
	t.memory.Rescue = rescueForm
	t.build()

	left := state{Speed: normalSpeed}
	d.Recall(stateKey, &left)
	t.form.Restore(left.Form)
	look.SetChecked(&t.chart.curves.toggle.Check, left.Equations)
	t.formLoaded()
	if t.form.SpeciesProblem() != nil { // or the tab would be blank, with no reason given
		t.work.show(editingSpecies)
		t.work.current().Reveal()
	}
	t.models.offerBack(editsToOffer(d, left))
	t.controls.speed.SetValue(left.Speed)
	t.reopenLastRun()
	return t
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	during, pad := t.work.during, t.work.drawing.Pad
	inEditor := func(act func(modelEditor), otherwise func()) func() {
		return during(editingSpecies, func() { act(t.work.current()) }, otherwise)
	}
	return map[desk.Command]func(){
		desk.Save:      t.save,
		desk.Play:      t.controls.playOrPause,
		desk.Step:      t.controls.stepOnce,
		desk.StepBack:  t.controls.stepBack,
		desk.Stop:      t.controls.stopRun,
		desk.Reset:     t.reset,
		desk.Faster:    t.controls.faster,
		desk.Slower:    t.controls.slower,
		desk.Mode:      inEditor(modelEditor.Next, t.panels.next),
		desk.Fit:       during(drawingStart, func() { pad.TypedRune('0') }, t.fit),
		desk.Undo:      during(drawingStart, pad.Undo, inEditor(modelEditor.Undo, nil)),
		desk.Redo:      during(drawingStart, pad.Redo, inEditor(modelEditor.Redo, nil)),
		desk.Cut:       during(drawingStart, pad.Cut, nil),
		desk.Copy:      during(drawingStart, pad.Copy, func() { t.desk.CopyTable(t.panels.sheet, false) }),
		desk.Paste:     during(drawingStart, t.work.drawing.Paste, t.Data.Paste),
		desk.SelectAll: during(drawingStart, pad.SelectAll, nil),
		desk.Edit:      t.formView.focusFirst,
		desk.Present:   t.present,
		desk.Founders:  t.colouring.toggleFounders,
		desk.Create:    t.newModel,
		desk.Equations: t.chart.toggleEquations,
		desk.Gallery:   func() { t.ShowGallery(func() {}) },
		desk.Draw:      t.work.toggle(drawingStart),
		desk.Species:   t.work.toggle(editingSpecies),
		desk.Labels:    func() { labelview.Show(t.desk, t.form, t.formLoaded) },
		desk.Questions: t.teaching.goToQuestions,
		desk.NewSpecies: func() {
			if t.work.enter(editingSpecies); !t.form.IsFlask() { // a flask's appear as they are named
				t.work.editor.Add()
			}
		},
	}
}

// Exports implements desk.Tab.
func (t *Tab) Exports() []*fyne.MenuItem { return t.exporter.menu() }

func (t *Tab) save() { t.checker.whenValid(t.models.askToSave) }

// SetVisible implements desk.Tab. A hidden tab draws no frames.
func (t *Tab) SetVisible(visible bool) {
	if t.visible = visible; visible {
		t.dock.Take()
	}
	t.showLatest()
}

// unfocus does nothing while another tab is in front. A run or model may finish loading then, and the keyboard is that tab's.
func (t *Tab) unfocus() {
	if t.visible {
		look.Unfocus()
	}
}

// Close stops and saves any run.
func (t *Tab) Close() {
	t.checker.checking.Cancel()
	t.preview.cancel()
	t.chart.curves.cancel()
	t.session.Close()
}
