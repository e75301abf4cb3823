package simtab

import (
	"context"
	"errors"
	"time"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/task"
	"petrilab/sim"
	"petrilab/sim/live"
)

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

// showForm makes the fields, and the drawing or the editor, agree with the form.
func (t *Tab) showForm() {
	t.formView.show()
	if t.isDrawing() {
		t.drawing.Follow()
	} else {
		t.editor.Refresh()
	}
}

func (t *Tab) formChanged() {
	t.stopWaiting()
	t.checkForm()
	t.showOutdated()
	t.showForm()
	t.memory.Changed()
	t.picker.SetQuietly(t.form.Scenario().Name())
	t.desk.Status.Withdraw(t.refusal)
	switch t.session.Phase() {
	case live.Ready:
		t.showStart()
	case live.Running, live.Paused:
		t.desk.Status.Say("Changes apply to the next run. Press Enter in a field to start it now.")
	case live.Ended:
	}
}

// previewPatience is how long the dish may lag behind the form. Clearing it at once would make it flicker at every key.
const previewPatience = 300 * time.Millisecond

// showStart previews the dish that Run would begin with.
func (t *Tab) showStart() {
	s := t.form.Scenario()
	t.showPhase()
	t.preview.Cancel()
	if t.isDrawing() {
		return
	}
	if !t.clearing.Busy() {
		task.After(t.desk.Queue, &t.clearing, previewPatience, t.clearPreview)
	}
	if t.form.FirstProblem() != nil {
		return
	}
	look.SetText(t.title, titleOf(s))
	task.StartNewest(t.desk.Queue, &t.preview, func(ctx context.Context) (*sim.Record, error) {
		ctx, cancel := context.WithTimeout(ctx, previewPatience)
		defer cancel()
		return live.Preview(ctx, s)
	}, func(start *sim.Record, err error) {
		t.clearing.Cancel()
		t.dish.tooLarge = err != nil
		if t.show(nil); err == nil {
			t.show(live.FrameOfPreview(start, titleOf(s)))
		}
	})
}

// clearPreview takes away the dish of an earlier form, so that it does not pass for this one's.
func (t *Tab) clearPreview() {
	t.dish.tooLarge = false
	t.show(nil)
	title := ""
	if problem := t.form.FirstProblem(); problem == nil {
		title = titleOf(t.form.Scenario())
	} else if errors.Is(problem, runstate.ErrUnchecked) {
		title = checkingMessage
	}
	look.SetText(t.title, title)
}
