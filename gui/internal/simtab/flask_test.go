package simtab

import (
	"testing"

	"petrilab/sim"
)

func TestAFlaskIsRunSavedAndRepeated(t *testing.T) {
	b, tab := start(t)
	s, err := sim.ParseScenario("parameters.k = 5\nflask.reactions = ['-> X; k * (1 + sin(time))', 'X -> ; X']\nderived.top = 'peak(X)'")
	if err != nil {
		t.Fatal(err)
	}
	tab.ShowScenario(s, false)
	tab.work.enter(editingSpecies)
	if tab.work.enter(drawingStart) {
		t.Error("a flask has a drawing")
	}
	tab.flatOut()
	b.Press("Run")
	b.UntilSaid("Saved in the library")
	tab.OpenRun(runs(t, b)[0], true)
	b.UntilSaid("Reproduced exactly")
	tab.session.SeekEvent(10)
	b.UntilSaid("Event 10 ")
}
