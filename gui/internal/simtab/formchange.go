package simtab

import (
	"petrilab/sim/live"
)

// formLoaded follows a change to all of the form, its species included.
func (t *Tab) formLoaded() {
	t.work.load()
	t.work.drawing.Forget()
	t.formChanged()
}

// fieldChanged clears a run that is over, which is saved, so that it does not pass for a run of the new form.
func (t *Tab) fieldChanged() {
	if t.session.Phase() == live.Ended && t.form.Outdates(t.session.Run()) {
		t.reset()
		return
	}
	t.formChanged()
}

func (t *Tab) speciesChanged() {
	if t.session.Phase() == live.Ended {
		t.reset()
	}
	t.formChanged()
}

func (t *Tab) showOutdated() {
	warning := ""
	if t.form.Outdates(t.session.Run()) {
		warning = "This run began before the form was changed. Press Reset to use the new values."
	}
	t.chart.say(t.chart.outdated, warning)
}

func (t *Tab) formChanged() {
	t.checker.check()
	if t.session.Run() == nil {
		t.chart.earlier.KeepFor(t.form.Scenario())
	}
	t.showOutdated()
	t.chart.showMistake()
	t.formView.show()
	t.work.follow()
	t.memory.Changed()
	t.models.show()
	t.Questions.Follow(t.form.Scenario())
	t.showStart()
	if t.session.Going() {
		t.desk.Status.Say("Changes apply to the next run. Press Enter in a field to start it now.")
	}
}

func (t *Tab) formChecked() {
	t.chart.showMistake()
	t.formView.show()
	t.work.follow()
	t.checker.waiter.Release()
	t.showStart()
}

// showProblem takes the user to what is wrong with the form.
func (t *Tab) showProblem() {
	t.formView.showProblem()
	if t.form.SpeciesProblem() != nil {
		t.work.enter(editingSpecies)
		t.work.current().Reveal()
		t.work.current().Focus()
	}
}

// showStart previews the dish that Run would begin with, unless a run is on show.
func (t *Tab) showStart() {
	if t.session.Phase() != live.Ready {
		return
	}
	t.controls.showPhase()
	t.preview.making.Cancel()
	if t.form.IsFlask() || t.lens.isFlask { // the equations need not wait for the preview
		t.show(nil)
	}
	if t.work.mode != drawingStart {
		t.preview.start()
	}
}
