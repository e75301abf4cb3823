package simtab

import (
	"testing"

	"petrilab/sim/live"
	"petrilab/sim/plot"
)

func TestEarlierRunsStayBehindUntilTheModelChanges(t *testing.T) {
	b, tab := start(t)
	tab.field("TS").entry().SetText("1")
	tab.flatOut()
	for earlier := range 3 {
		b.Press("Run")
		b.Until("the run ends", func() bool {
			return tab.session.Phase() == live.Ended && len(runs(t, b)) > earlier && tab.session.Frame.Sealed
		})
		r := tab.session.Frame.Whole
		if got := len(tab.chart.earlier.Behind(plot.Populations(r), r).Series); got != (earlier+1)*len(r.Species) {
			t.Errorf("after %d earlier runs, the chart has %d lines", earlier, got)
		}
	}
	if tab.field("TS").entry().SetText("2"); tab.chart.earlier.Count() != 0 {
		t.Error("they outlived a change of the model")
	}
}
