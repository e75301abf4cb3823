package simtab

import (
	"context"
	"errors"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/task"
)

const checkingMessage = "Checking the model…"

// checker does in the background what the form has left unchecked.
type checker struct {
	desk                 *desk.Desk
	form                 *runstate.Form
	onChecked, onRefused func()

	checking task.Newest
	waiter   desk.Waiter
	refusal  error // why it last refused
}

// check follows each change to the form. It calls off any earlier check, and what was waiting for it.
func (c *checker) check() {
	c.waiter.Cancel()
	c.desk.Status.Withdraw(c.refusal)
	c.checking.Cancel()
	if !c.form.Unchecked() {
		return
	}
	compile := c.form.Compiler()
	work := func(ctx context.Context) (runstate.Verdict, error) { return compile(ctx), nil }
	task.StartNewest(c.desk.Queue, &c.checking, work, func(v runstate.Verdict, _ error) {
		c.form.SetVerdict(v)
		c.onChecked()
	})
}

// whenValid calls act once the form has been checked, or else shows what is wrong. A change to the form in the meantime calls it off.
func (c *checker) whenValid(act func()) {
	switch problem := c.form.FirstProblem(); {
	case problem == nil:
		act()
	case errors.Is(problem, runstate.ErrUnchecked):
		if !c.checking.Busy() {
			c.check()
		}
		c.waiter.Hold(checkingMessage, func() { c.whenValid(act) })
	default:
		c.refuse(problem)
		c.onRefused()
	}
}

// refuse shows a problem until the form changes.
func (c *checker) refuse(problem error) {
	c.refusal = problem
	c.desk.Status.Fail(problem)
}
