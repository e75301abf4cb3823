package plot_test

import (
	"testing"

	"petrilab/sim/plot"
)

func TestAPrintedFigureIsTakenUpToTheLimitsOfItsUnit(t *testing.T) {
	for unit, sides := range map[plot.Unit]map[float64]bool{
		plot.Centimetres: {4.9: false, 5: true, 50: true, 50.1: false, 1e300: false},
		plot.Inches:      {1.9: false, 2: true, 20: true, 20.1: false, 1e300: false},
	} {
		for side, want := range sides {
			if _, err := (plot.Figure{}).Sized(side, side, unit); (err == nil) != want {
				t.Errorf("%v %s: %v", side, unit.Name, err)
			}
		}
	}
	if _, err := (plot.Figure{}).Sized(2, 6.1, plot.Inches); err == nil {
		t.Error("one side is over three times the other")
	}
}
