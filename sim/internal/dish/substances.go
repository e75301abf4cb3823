package dish

import (
	"context"
	"fmt"
	"math"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// The limits on the work of diffusion and decay in one run.
const (
	maxSubstanceSteps = 10_000_000
	maxCellSteps      = 1e12 // for each cell of each substance
)

// substanceStep returns the time between two steps of diffusion and decay, or 0 if there are none. It also says which setting makes it so short.
func (p *Program) substanceStep() (step float64, cause model.Error) {
	for i, s := range p.scenario.Substances() {
		rates := engine.Substance{Diffusion: p.Number(s.Diffusion), Decay: p.Number(s.Decay)}
		if own := rates.LongestStep(); rates.Changes() && (step == 0 || own < step) {
			step, cause = own, model.Error{Substance: i + 1, Name: s.Name, Key: "diffusion"}
			if (engine.Substance{Diffusion: rates.Diffusion}).LongestStep() > own {
				cause.Key = "decay"
			}
		}
	}
	if text := p.scenario.Model().Step; text != "" && p.Number(text) < step {
		return p.Number(text), model.Error{Key: "step", IsOfLayout: true}
	}
	return step, cause
}

// checkSteps refuses a run whose substances would take too long.
func (p *Program) checkSteps() error {
	step, cause := p.substanceStep()
	if step == 0 {
		return nil
	}
	steps := math.Floor(engine.Tidy(p.scenario.Duration() / step))
	most := min(maxSubstanceSteps, math.Floor(maxCellSteps/float64(p.Geometry().Cells()*len(p.scenario.Substances()))))
	if steps <= most {
		return nil
	}
	remedy := "lower " + cause.Key + " or TS"
	switch {
	case cause.IsOfLayout:
		remedy = "raise step, or lower TS"
	case step == 1:
		remedy = "lower TS"
	}
	if most < maxSubstanceSteps {
		remedy += ", or make the dish smaller"
	}
	problem := fmt.Sprintf("would need %s steps to reach TS, and the limit for this dish is %s; %s",
		spelling.Grouped(int64(min(steps, 1e18))), spelling.Grouped(int64(most)), remedy)
	return cause.With(cause.Key, &model.ParameterError{Symbol: cause.Key, Problem: problem})
}

// checkStarts sees that each starting level is in range in every cell.
func (p *Program) checkStarts(ctx context.Context) error {
	g := p.Geometry()
	for _, site := range p.scenario.StartingLevels() {
		start := p.Formula(site.Text)
		for x, y := range g.OpenPositions {
			if level := g.ValueAt(start, x, y); !model.AnyLevel.Allows(level) {
				return site.Place.With(site.Place.Key, model.AnyLevel.OutOfRange(fmt.Sprintf("the level in cell (%d, %d)", x, y), site.Text, level))
			}
			if x == g.Columns/2 && ctx.Err() != nil { // about once in each row
				return ctx.Err()
			}
		}
	}
	return nil
}

func (p *Program) compileSubstance(s model.SubstanceRules) engine.Substance {
	return engine.Substance{
		Start:     p.Formula(s.Start),
		Diffusion: p.Number(s.Diffusion),
		Decay:     p.Number(s.Decay),
		Held:      p.Formula(s.Held),
	}
}
