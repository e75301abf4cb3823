package experimenttab

import (
	"context"
	"time"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/experimentstate"
	"petrilab/gui/internal/task"
	"petrilab/sim/experiment"
	"petrilab/sim/model"
)

const checkingMessage = "Checking the experiment…"

// A planner makes the plan of the form in the background. It never holds that of an earlier form.
type planner struct {
	desk *desk.Desk
	view *formView

	plan    *experiment.Plan // this and problem are both nil until the form has been checked
	problem error
	waiter  desk.Waiter

	checking task.Newest
	lagging  task.Slot
}

// forget follows each change to the form. It also calls off what was waiting for a plan.
func (p *planner) forget() {
	p.waiter.Cancel()
	p.checking.Cancel()
	p.lagging.Cancel()
	p.plan, p.problem = nil, p.view.form.Problem
}

// check shows the verdict on the form, now or when it comes.
func (p *planner) check() {
	if p.plan != nil || p.problem != nil {
		p.view.showTotal(p.plan, p.problem)
		return
	}
	if p.checking.Busy() {
		return
	}
	const moment = 200 * time.Millisecond // most checks are over by then, and the line would flicker
	task.After(p.desk.Queue, &p.lagging, moment, func() { p.view.showTotal(nil, nil) })
	design := p.view.form.Design
	work := func(ctx context.Context) (*experiment.Plan, error) { return experimentstate.PlanOf(ctx, design) }
	task.StartNewest(p.desk.Queue, &p.checking, work, func(plan *experiment.Plan, problem error) {
		p.lagging.Cancel()
		p.plan, p.problem = plan, problem
		p.view.showTotal(plan, problem)
		p.waiter.Release()
	})
}

// whenPlanned gives use the plan of the form, or else shows why there is none. With no seed in the form, each plan has a new one.
func (p *planner) whenPlanned(use func(*experiment.Plan)) {
	_, isSeeded := p.view.form.Design.Scenario.Seed()
	switch {
	case p.problem != nil:
		p.desk.Status.Fail(p.problem)
	case p.plan == nil:
		p.waiter.Hold(checkingMessage, func() { p.whenPlanned(use) })
		p.check()
	case isSeeded:
		use(p.plan)
	default:
		use(p.plan.WithSeed(model.RandomSeed()))
	}
}
