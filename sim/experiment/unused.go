package experiment

import (
	"petrilab/sim"
	"petrilab/sim/model"
)

// CheckEffect refuses to vary a parameter that plays no part at any point, and so with those that the user has set.
// It is no part of [NewPlan], because an experiment that was stored must still open.
func (p *Plan) CheckEffect(set ...string) error {
	scenarios := make([]sim.Scenario, len(p.Points))
	for i, point := range p.Points {
		scenarios[i] = point.Scenario
	}
	for _, v := range p.Vary {
		if err := model.CheckVaried(v.Symbol, scenarios); err != nil {
			return err
		}
	}
	for _, symbol := range set {
		if err := model.CheckSet(symbol, scenarios...); err != nil {
			return err
		}
	}
	return nil
}
