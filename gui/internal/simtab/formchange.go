package simtab

import (
	"context"
	"time"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/sim"
	"petrilab/sim/live"
)

func (t *Tab) formIsValid() bool {
	problem := t.form.FirstProblem()
	if problem == nil {
		return true
	}
	t.refusal = problem
	t.desk.Status.Fail(problem)
	t.formView.showProblem()
	if t.form.SpeciesProblem() != nil {
		t.editSpecies(true)
		t.editor.Reveal()
	}
	return false
}

// formLoaded follows a change to all of the form, its species included.
func (t *Tab) formLoaded() {
	t.editor.Load()
	t.drawing.Forget()
	t.formChanged()
}

// fieldChanged clears a run that is over, which is saved, so that it does not pass for a run of the new form.
func (t *Tab) fieldChanged() {
	if t.session.Phase() == live.Ended && t.isOutdated() {
		t.reset()
		return
	}
	t.formChanged()
}

// isOutdated reports whether the form has other parameters than the run on show, or another seed that is fixed.
func (t *Tab) isOutdated() bool {
	s := t.form.Scenario()
	typed, _ := s.Seed()
	used, _ := t.launched.Seed()
	return t.session.Run() != nil && (!s.Same(t.launched) || !t.form.RandomSeeds() && typed != used)
}

func (t *Tab) showOutdated() {
	warning := ""
	if t.isOutdated() {
		warning = "This run began before the form was changed. Press Reset to use the new values."
	}
	if look.Say(t.outdated, warning) {
		look.LayOut(t.chartCard)
	}
}

func (t *Tab) formChanged() {
	t.showOutdated()
	t.formView.show()
	t.memory.Changed()
	t.picker.SetQuietly(t.form.Scenario().Name())
	if t.isDrawing() {
		t.drawing.Follow()
	} else {
		t.editor.Refresh()
	}
	t.desk.Status.Withdraw(t.refusal)
	switch t.session.Phase() {
	case live.Ready:
		t.showStart()
	case live.Running, live.Paused:
		t.desk.Status.Say("Changes apply to the next run. Press Enter in a field to start it now.")
	case live.Ended:
	}
}

// showStart previews the dish that Run would begin with.
func (t *Tab) showStart() {
	s := t.form.Scenario()
	t.showPhase()
	if t.form.FirstProblem() != nil || t.isDrawing() {
		t.preview.Cancel()
		return
	}
	look.SetText(t.title, titleOf(s))
	const patience = 300 * time.Millisecond
	task.Start(t.desk.Queue, &t.preview, func(ctx context.Context) (*sim.Record, error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return live.Preview(ctx, s)
	}, func(start *sim.Record, err error) {
		t.dish.tooLarge = err != nil
		if t.show(nil); err == nil {
			t.show(live.FrameOfPreview(start, titleOf(s)))
		}
	})
}
