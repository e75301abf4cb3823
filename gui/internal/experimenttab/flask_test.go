package experimenttab

import (
	"math"
	"slices"
	"testing"

	"petrilab/gui/internal/uitest"
	"petrilab/sim"
	"petrilab/sim/plot"
)

func dashed(l plot.Lines, name string) (plot.Series, bool) {
	i := slices.IndexFunc(l.Series, func(s plot.Series) bool { return s.Name == name && s.Style == plot.Dashed })
	if i < 0 {
		return plot.Series{}, false
	}
	return l.Series[i], true
}

func TestOneSwitchDrawsTheEquationsOverASweepOfThePeak(t *testing.T) {
	flu, _ := sim.PresetScenario("flu")
	b := uitest.New(t)
	tab := open(b, &neighbour{flu})
	tab.formView.runs.SetText("20")
	tab.vary(0, "beta", "1:3:1")
	b.Press("Run")
	b.Until("the results", tab.settled)
	if _, found := dashed(tab.view.shown.course, "I"); found {
		t.Error("the equations are drawn unasked")
	}
	tab.view.measure.SetSelected("Mean height of the peak")
	tab.view.equations.SetChecked(true)
	b.Until("the equations", func() bool { return tab.view.shown.withEquations })

	a := tab.view.shown
	sweep := tab.outcomeFigure(a).Figure.Chart.(plot.Lines)
	curve, _ := dashed(sweep, "I")
	threshold := 763 * 0.44 / 3
	want := 763 - threshold*(1+math.Log(762/threshold)) // the peak of the SIR equations
	if got, _, _ := curve.At(len(curve.X) - 1); math.Abs(got-want) > 0.01 || len(curve.X) < 50 {
		t.Errorf("the curve has %d points, and ends at %v and not %v", len(curve.X), got, want)
	}
	if _, found := dashed(a.course, "I"); !found || a.course.XName != "time (days)" || sweep.YName != "Mean height of the peak (boys)" {
		t.Errorf("the charts are of %q and %q, and the course has equations: %v", a.course.XName, sweep.YName, found)
	}
}

func TestTheTotalOfASubstanceHasAChartOfItsOwn(t *testing.T) {
	chemostat, _ := sim.PresetScenario("chemostat")
	b := uitest.New(t)
	tab := open(b, &neighbour{chemostat})
	tab.formView.runs.SetText("2")
	b.Press("Run")
	b.Until("the results", tab.settled)
	if got := tab.view.shown.course.Series; len(got) != 1 || tab.view.equations.Visible() {
		t.Fatalf("the chart has %d series", len(got))
	}
	tab.view.group.SetSelectedIndex(1)
	b.Until("the totals", func() bool { return tab.view.shown.course.Series[0].Name == chemostat.SubstanceNames()[0] })
}
