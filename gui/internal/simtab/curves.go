package simtab

import (
	"context"
	"time"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/task"
)

// curvesPatience is how long the curves may lag behind the model. Clearing them at once would make them flicker under a slider.
const curvesPatience = 200 * time.Millisecond

// curves solves the equations of the flask on show in the background, while their switch is on.
type curves struct {
	runstate.Curves // to draw
	queue           *task.Queue
	changed         func()
	toggle          *look.Check

	asked    *runstate.Question // or nil
	solving  task.Newest
	clearing task.Slot
}

// follow takes what is on show, or nil if that has no equations.
func (c *curves) follow(q *runstate.Question) {
	if q == nil || !c.toggle.Checked {
		c.cancel()
		return
	}
	if c.asked != nil && c.asked.Same(*q) {
		return
	}
	if c.asked = q; !c.Scenario.SharesModelWith(q.Scenario) {
		c.Curves = runstate.Curves{}
	}
	if !c.clearing.Busy() {
		task.After(c.queue, &c.clearing, curvesPatience, func() { c.show(runstate.Curves{}) })
	}
	solve := func(ctx context.Context) (runstate.Curves, error) { return q.Solve(ctx), nil }
	task.StartNewest(c.queue, &c.solving, solve, func(solved runstate.Curves, _ error) {
		c.clearing.Cancel()
		c.show(solved)
	})
}

func (c *curves) show(solved runstate.Curves) {
	c.Curves = solved
	c.changed()
}

func (c *curves) cancel() {
	c.solving.Cancel()
	c.clearing.Cancel()
	c.Curves, c.asked = runstate.Curves{}, nil
}

// remark says why there are no curves, or why they end early.
func (c *curves) remark() string {
	switch {
	case c.Problem != nil:
		return desk.Sentence(c.Problem)
	case c.solving.Busy() && !c.clearing.Busy():
		return "Solving the equations… Untick Equations to stop."
	}
	return ""
}
