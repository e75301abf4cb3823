package simtab

import (
	"context"
	"errors"

	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/task"
	"petrilab/sim"
	"petrilab/sim/live"
)

const checkingMessage = "Checking the model…"

// checkForm does in the background what the form has left unchecked, in place of any earlier check.
func (t *Tab) checkForm() {
	if !t.form.Unchecked() {
		t.checking.Cancel()
		return
	}
	s := t.form.Scenario()
	validate := func(context.Context) (sim.Scenario, error) { return s, s.Validate() }
	task.StartNewest(t.desk.Queue, &t.checking, validate, t.formChecked)
}

func (t *Tab) formChecked(s sim.Scenario, problem error) {
	t.form.SetVerdict(s, problem)
	t.showForm()
	if act := t.waiting; act != nil {
		t.stopWaiting()
		t.whenValid(act)
	}
	if t.session.Phase() == live.Ready {
		t.showStart()
	}
}

// whenValid calls act once the form has been checked, or else shows what is wrong. A change to the form in the meantime calls it off.
func (t *Tab) whenValid(act func()) {
	switch problem := t.form.FirstProblem(); {
	case problem == nil:
		act()
	case errors.Is(problem, runstate.ErrUnchecked):
		t.waiting = act
		t.desk.Status.Working(checkingMessage)
		t.desk.Status.Offer("Cancel", t.stopWaiting)
		if !t.checking.Busy() {
			t.checkForm()
		}
	default:
		t.refuse(problem)
	}
}

func (t *Tab) stopWaiting() {
	t.waiting = nil
	if t.desk.Status.Text() == checkingMessage {
		t.desk.Status.Say("")
	}
}

func (t *Tab) refuse(problem error) {
	t.refusal = problem
	t.desk.Status.Fail(problem)
	t.formView.showProblem()
	if t.form.SpeciesProblem() != nil {
		t.editSpecies(true)
		t.editor.Reveal()
	}
}
