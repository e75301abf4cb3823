package growthtab

import (
	"fmt"
	"sync/atomic"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/drawview"
	"petrilab/gui/internal/route"
)

// exerciseRule is the one that growth_cycle must follow.
var exerciseRule = growth.Rule{Spread: growth.Diagonal}

// ownCode is the learner's growth_cycle, while that drives the dish. It is off at each start, so that no code runs unasked.
type ownCode struct {
	isOn    bool
	grown   *pycheck.Grown
	failure error // why nothing was grown
	reached int   // the cycle that is being run
}

// UseOwnCode lets the learner's growth_cycle drive the dish.
func (t *Tab) UseOwnCode() {
	t.setRule(exerciseRule)
	if t.own.isOn = t.editor.State().Rule == exerciseRule; t.own.isOn {
		t.editor.Seek(0)
		t.regrow()
	}
	t.refresh()
}

func (t *Tab) switchOwnCode() {
	if t.own.isOn {
		t.setRule(exerciseRule)
	} else {
		t.UseOwnCode()
	}
}

func (t *Tab) runOwnCode(dish growth.Dish) {
	t.own = ownCode{isOn: true}
	var reached atomic.Int64
	showProgress := t.desk.Queue.Coalesce(func() {
		t.own.reached = int(reached.Load())
		t.note.show(t.remark(t.scene()))
	})
	t.growWithCode(&t.growing, dish, func(cycle int) {
		reached.Store(int64(cycle))
		showProgress()
	}, func(grown *pycheck.Grown, err error) {
		if t.own.failure = err; err != nil {
			grown = pycheck.Ungrown(dish)
		}
		t.own.grown = grown
		t.setFuture(edit.Future{Course: grown})
		t.refresh()
	})
}

func (t *Tab) ownCodeRemark(cycle int) remark {
	switch grown := t.own.grown; {
	case grown == nil:
		return remark{text: fmt.Sprintf("Running your growth_cycle: cycle %d…", max(t.own.reached, 1)), label: "Cancel", act: t.switchOwnCode}
	case max(grown.At(0).Bounds().Dx(), grown.At(0).Bounds().Dy()) > pycheck.MaxGrownSide:
		return remark{text: desk.Sentence(t.own.failure), isError: true, label: "Use the diagonal rule", act: t.switchOwnCode}
	case t.own.failure != nil:
		return remark{text: desk.Sentence(t.own.failure), isError: true, label: "Go to my code", act: func() { t.desk.Go(route.GrowthCode{}) }}
	case grown.FirstWrong > 0:
		return remark{text: grown.Remark(cycle), isError: true, label: fmt.Sprint("Step through cycle ", grown.FirstWrong), act: t.stepThroughMistake}
	default:
		return remark{text: grown.Remark(cycle)}
	}
}

func (t *Tab) stepThroughMistake() {
	grown := t.own.grown
	if grown == nil || grown.FirstWrong == 0 {
		return
	}
	t.timeline.jump(grown.FirstWrong)
	t.desk.Go(route.GrowthCode{Input: &grown.Input})
	if rows, columns := grown.Input.Grids[0].Size(); rows*columns < drawview.CellCount(grown.At(0)) {
		t.desk.Status.Say(fmt.Sprintf("The dish is too large to step through, so this is a %d×%d part of it that your code gets wrong too.", rows, columns))
	}
}
