package draft

import (
	"context"
	"strconv"

	"petrilab/sim"
	"petrilab/sim/plot"
)

// SweepValues returns values to start a sweep from: all of a switch's, or a few around a parameter's own.
// It leaves out those that cannot run, where that is quick to tell.
func SweepValues(s sim.Scenario, symbol string) (values []string) {
	for _, p := range s.Parameters() {
		if p.Symbol == symbol && p.Choices != nil {
			return p.Choices
		}
	}
	own, _ := strconv.ParseFloat(s.Value(symbol), 64)
	if own == 0 { // or never
		own = 2
	}
	for _, factor := range []float64{0.5, 1, 1.5, 2} {
		text := plot.Short(own*factor, 9)
		if changed, err := s.With(symbol, text); err == nil && mayRun(changed) {
			values = append(values, text)
		}
	}
	return values
}

func mayRun(s sim.Scenario) bool {
	if !s.IsQuickToCheck() {
		return true
	}
	_, err := sim.Compile(context.Background(), s)
	return err == nil
}
