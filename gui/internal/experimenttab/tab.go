// Package experimenttab is the Experiments tab.
package experimenttab

import (
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/experimentstate"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/route"
	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/live"
)

// Tab is the Experiments tab.
type Tab struct {
	desk      *desk.Desk
	simulated func() (sim.Scenario, error)
	memory    *desk.Memory
	seen      sim.Scenario // what the Simulation tab had when last looked at

	display
	keeper *keeper
	job    *live.Job      // nil unless it is running or paused
	jobs   sync.WaitGroup // includes abandoned ones that are still to be saved

	form         *experimentstate.Form
	formView     *formView
	planner      *planner
	view         *view
	play, cancel *widget.Button
	progress     *paint.Progress
	content      fyne.CanvasObject
}

// A display is the experiment on show.
type display struct {
	name    string
	results experiment.Results // its Plan is nil if there are none
	visible bool               // the tab is in front
}

type state struct {
	Form experimentstate.Snapshot `json:"form"`
	Seen string                   `json:"seen"` // a scenario file

	Equations bool `json:"equations,omitempty"`
}

const (
	stateKey = "experiment form"
	openKey  = "open experiment"
)

// New returns the tab as it was left. simulated returns what the Simulation tab's form says, or why that cannot run.
func New(d *desk.Desk, simulated func() (sim.Scenario, error)) *Tab {
	t := &Tab{desk: d, simulated: simulated, progress: paint.NewProgress()}
	t.memory = d.Remember(stateKey, func() any { return state{t.form.Snapshot(), sim.FormatScenario(t.seen), t.view.equations.Checked} })
	t.memory.Work = "the form of the Experiments tab"
	t.form = experimentstate.NewForm()
	t.formView = newFormView(t.form, t.formChanged, t.submit, func() { t.hand(t.form.Scenario, false) })
	t.planner = &planner{desk: d, view: t.formView, waiter: desk.Waiter{Status: d.Status}}
	t.view = newView(d, &t.display, t.formView, t.sheet, t.openReplicate)
	t.play = look.Primary("Run", theme.MediaPlayIcon(), t.playOrPause)
	t.cancel = widget.NewButtonWithIcon("Cancel", theme.MediaStopIcon(), t.cancelJob)
	toolbar := look.Toolbar(look.Wide(7, t.play), t.cancel, look.Stretch(12, t.progress), t.view.equations, look.MenuButton("Export", t.Exports))
	body := look.Split(0.222, look.Stretch(17.5, look.Card(t.formView.content)), t.view.content)
	t.content = look.Margin(look.Column(body, toolbar, body))
	d.RememberDividers("experiment dividers", body, t.view.content, t.view.charts)

	left := state{Form: t.form.Snapshot()}
	d.Recall(stateKey, &left)
	t.view.equations.Checked = left.Equations
	t.view.equations.OnChanged = func(bool) {
		t.view.refreshNow()
		t.memory.Changed()
	}
	t.seen, _ = sim.ParseScenario(left.Seen) // failing that, the classic one
	scenario, _ := sim.ParseScenario(left.Form.Scenario)
	t.form.Restore(left.Form, scenario)
	t.formChanged()
	t.reopenLast()
	t.view.program.reopenLast()
	return t
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.Play: t.playOrPause, desk.Stop: t.cancelJob, desk.Mode: t.view.nextPanel, desk.Fit: t.view.fit,
		desk.Step: func() { t.view.pick(t.view.point + 1) }, desk.StepBack: func() { t.view.pick(t.view.point - 1) },
		desk.Copy: func() { t.desk.CopyTable(t.sheet, false) },
		desk.Edit: func() { look.Focus(t.formView.runs.Entry) },
	}
}

// SetVisible takes the Simulation tab's scenario, if the user has changed that since.
func (t *Tab) SetVisible(visible bool) {
	if t.visible = visible; !visible {
		return
	}
	switch s, err := t.simulated(); {
	case err != nil:
		t.desk.Status.Say("The Simulation tab's form has an error, so the model here stays as it was.")
	case !s.Same(t.seen) || s.Name() != t.seen.Name():
		t.seen = s
		t.form.SetScenario(s)
		t.formChanged()
	}
	t.planner.check()
	t.view.refresh()
}

// hand gives the Simulation tab a scenario, which is not to be taken back as a change.
func (t *Tab) hand(s sim.Scenario, run bool) {
	t.seen = s
	t.memory.Changed()
	t.desk.Go(route.Model{Scenario: s, Run: run})
}

// Close stops any job, and saves what it has finished.
func (t *Tab) Close() {
	t.planner.checking.Cancel()
	t.abandon()
	t.jobs.Wait()
}

// Unfinished implements desk.Finisher.
func (t *Tab) Unfinished() string {
	if t.job != nil {
		return "the experiment in progress"
	}
	return ""
}

// Finish implements desk.Finisher. The experiment can be resumed if the user stays.
func (t *Tab) Finish() (wait func()) {
	if t.job == nil {
		return func() {}
	}
	t.job.Cancel()
	return t.job.Wait
}

func (t *Tab) formChanged() {
	t.formView.show()
	t.planner.forget()
	if t.visible {
		t.planner.check()
	}
	t.view.followModel()
	t.memory.Changed()
	t.showControls()
}
