package experiment

import (
	"fmt"
	"slices"

	"petrilab/sim"
)

// CheckEffect refuses to vary a parameter that plays no part at any point, and so with those that the user has set.
// It is no part of [NewPlan], because an experiment that was stored must still open.
func (p *Plan) CheckEffect(set ...string) error {
	scenarios := make([]sim.Scenario, len(p.Points))
	for i, point := range p.Points {
		scenarios[i] = point.Scenario
	}
	for _, v := range p.Vary {
		if slices.Contains(set, v.Symbol) {
			return fmt.Errorf("%s is varied, so setting it would change nothing", v.Symbol)
		}
		if err := sim.CheckUsed(v.Symbol, "varying", scenarios...); err != nil {
			return err
		}
	}
	for _, symbol := range set {
		if err := sim.CheckUsed(symbol, "setting", scenarios...); err != nil {
			return err
		}
	}
	return nil
}
