//go:build linux

package e2e

import (
	"context"
	"image"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/storage"
)

const lawn = `name = "Lawn"
[parameters]
N = 60
Q = 1
TS = 10
[[species]]
name = "Lawn"
colour = "#009e73"
region = "x >= 0"
rules = [{ do = "die", rate = 3, chance = "level(drug) > 2" }]
[[substances]]
name = "drug"
diffusion = 2
`

func TestADiskOfDrugIsPaintedOnALawnLeavesAClearRingAndIsReopened(t *testing.T) {
	u := newUser(t)
	w := u.open(u.write("lawn.toml", lawn))
	u.await("the model", func() bool {
		return strings.Contains(remembered[struct{ Form struct{ Base string } }](u, "simulation form").Form.Base, "Lawn")
	})
	w.await("the lawn", func() bool { return w.isAccent(400, 400) })
	w.press("ctrl+u", "u", "o")
	w.await("the drawing to take its place", func() bool { return !w.isAccent(400, 400) })
	w.drag(755, 353, 810, 408)
	w.press("ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright", "ctrl+r")
	saved := u.awaitItems(1)[0]
	run := inLibrary(u, func(s *storage.Store, ctx context.Context) (*sim.Record, error) { return s.Run(ctx, saved.ID) })
	if !strings.Contains(sim.FormatScenario(run.Scenario), `start = "100 * zone(z)"`) || run.Scenario.Geometry().At(image.Pt(30, 30)) != 'z' {
		t.Fatalf("the model is\n%s", sim.FormatScenario(run.Scenario))
	}
	for x, want := range map[int]int{30: 0, 38: 0, 40: 0, 21: 0, 56: 1, 3: 1} { // the disk is under 5 cells in radius
		if _, occupants := run.Dish.Cell(x, 30); len(occupants) != want {
			t.Errorf("column %d has %d bacteria", x, len(occupants))
		}
	}
	seesTheRing := func() bool {
		ring, lawn := w.pixel(645, 370), w.pixel(800, 370) // blue comes first
		return ring[0] > ring[1] && lawn[1] > lawn[0]
	}
	u.await("a ring that is tinted, in a green lawn", seesTheRing)
	counts := w.export("before.csv")
	w.quit()

	w = u.open()
	u.await("the same ring", seesTheRing)
	if got := w.export("after.csv"); got != counts || !strings.HasPrefix(got, "time,Lawn,drug\n0,3600,") {
		t.Errorf("the reopened run is %.60q", got)
	}
	w.quit()
}
