package exercisetab

import (
	"context"

	"petrilab/gridops/growth"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/task"
)

// GrowWithCode grows a dish with the learner's growth_cycle, from their file if they have chosen one.
// progress is called in the background.
func (t *Tab) GrowWithCode(slot *task.Slot, dish growth.Dish, progress func(cycle int), done func(*pycheck.Grown, error)) {
	path, written := t.file.path, t.opened[exercise.Growth.Key()].code.Text()
	codestate.WithPython(t.python, slot, func(ctx context.Context, p pycheck.Python) (_ *pycheck.Grown, err error) {
		source := written
		if path != "" {
			if source, err = pycheck.ReadSource(path); err != nil {
				return nil, err
			}
		}
		return p.Grow(ctx, path, source, dish, progress)
	}, done)
}

// ShowGrowthCode opens the learner's growth_cycle. If it is given an input, it steps through that.
func (t *Tab) ShowGrowthCode(input *exercise.Case) {
	t.leaveStudent()
	t.chooseByKey(exercise.Growth.Key())
	t.modes.Choose(codeMode)
	if input == nil {
		return
	}
	if t.file.path != "" || !t.current.code.IsChecked() {
		t.codeView.checkNow()
	}
	t.codeView.stepper.takeFromGrowth(input)
	t.codeChanged()
}
