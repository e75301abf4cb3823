package experimenttab

import (
	"slices"
	"testing"

	"petrilab/gui/internal/uitest"
	"petrilab/sim"
)

func TestALongCheckGivesWayToTheNewestFormAndRunWaitsForThat(t *testing.T) {
	presets := sim.Presets()
	disks := presets[slices.IndexFunc(presets, func(p sim.Preset) bool { return p.Scenario.Name() == "Disk diffusion" })].Scenario
	brief, err := disks.With("TS", "0.01")
	if err != nil {
		t.Fatal(err)
	}
	b := uitest.New(t)
	tab := open(b, &neighbour{brief})
	tab.formView.runs.SetText("1")
	tab.vary(0, "N · Side", "150:1100:1") // which would take minutes to check
	b.Press("Run")
	if !b.Status.Busy() || tab.job != nil {
		t.Errorf("Run did not wait, and says %q", b.Status.Text())
	}
	tab.vary(0, "N · Side", "150, 160")
	b.Until("the total", func() bool { return tab.formView.total.Text == "2 points × 1 = 2 runs in all." })
	if tab.results.Plan != nil || b.Status.Busy() {
		t.Error("an edit did not call off the run")
	}
	tab.vary(0, "N · Side", "170")
	b.Press("Run")
	b.UntilSaid("Saved")
	if points := tab.results.Points; len(points) != 1 || points[0].Label != "N=170" {
		t.Errorf("it ran %s", tab.results.Plan)
	}
}

func TestEachRunOfAnUnchangedFormGetsANewSeed(t *testing.T) {
	b := uitest.New(t)
	tab := open(b, &neighbour{})
	tab.formView.runs.SetText("1")
	seeds := map[int64]bool{}
	for range 3 {
		b.Press("Run")
		b.UntilSaid("Saved")
		seeds[tab.results.Seed(1)] = true
	}
	if len(seeds) == 1 {
		t.Error("three experiments had the same seed")
	}
}
