//go:build linux

package e2e

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/storage"
)

func releasedSecond(name string) string {
	return string(must(os.ReadFile("testdata/release-2/" + name)))
}

func newUserOfTheSecondRelease(t *testing.T) *user {
	u := newUser(t)
	u.write("library.db", releasedSecond("library.db"))
	return u
}

func TestEveryNewKindOfItemOfTheSecondReleaseOpensWhole(t *testing.T) {
	u := newUserOfTheSecondRelease(t)
	for id := 1; id <= 5; id++ {
		if meaningOf(u.run("library", "export", fmt.Sprint(id))) != meaningOf(releasedSecond(fmt.Sprintf("item-%d.txt", id))) {
			t.Errorf("item %d has changed", id)
		}
	}
	ctx := t.Context()
	store := must(storage.Open(ctx, u.library))
	defer func() { check(store.Close()) }()

	if tags, glider := must(store.Item(ctx, 1)).Tags, must(store.Item(ctx, 5)); tags != "week 1, drugs" || !glider.Starred {
		t.Errorf("the tags are %q, and the glider is %+v", tags, glider)
	}
	if rule := must(store.Dish(ctx, 5)).Rule; rule.Life.String() != "B3/S23" || !rule.Wrap {
		t.Errorf("the glider's rule is %+v", rule)
	}
	check(store.Restore(ctx, must(store.ListTrash(ctx))[0].ID))
	if name := must(store.Scenario(ctx, 6)).Name(); name != "Sectors in a colony" {
		t.Errorf("the Trash had %q", name)
	}
	versions := must(store.CodeVersions(ctx, "Week 2/first_column"))
	if len(versions) != 2 || versions[0].Verdict != "pass" || versions[1].Text != "def first_column(grid):\n    return grid[0]\n" {
		t.Errorf("the code is %+v", versions)
	}
	if handouts := must(store.Handouts(ctx)); len(handouts) != 1 || handouts[0].File != releasedSecond("set.handout") {
		t.Errorf("there are %d handouts, or one has changed", len(handouts))
	}

	painted := must(store.Run(ctx, 4))
	if change := painted.Interventions[0]; change.Substance != "drug" || change.Value != "9" || len(painted.Substances) != 2 {
		t.Errorf("the painted run has %+v and %d substances", change, len(painted.Substances))
	}
	w := must(sim.Replay(painted))
	if w.Advance(math.Inf(1), math.MaxInt64); w.Digest() != painted.Digest {
		t.Error("the painted run replays differently")
	}
}

func TestTheWindowOfTheSecondReleaseReopensAsItWasLeft(t *testing.T) {
	u := newUserOfTheSecondRelease(t)
	w := u.open()
	w.press("ctrl+t", "ctrl+period")
	if run := u.awaitItems(6)[0]; !strings.Contains(run.Details, "beta=2, dose=40") {
		t.Errorf("the Simulation tab ran %+v", run)
	}
	w.goTo("Growth")
	if dish := w.export("dish.txt"); dish != releasedSecond("cycle-2.txt") {
		t.Errorf("the dish is\n%s", dish)
	}
	w.goTo("Exercises")
	w.press("ctrl+l", "ctrl+End")
	w.write("\n# later")
	u.await("the code of the handout's exercise", func() bool {
		code := inLibrary(u, (*storage.Store).LatestCode)["Week 2/first_column"].Text
		return strings.Contains(code, "line[0]") && strings.HasSuffix(code, "# later")
	})
	w.quit()
}

func TestTheFilesOfTheSecondReleaseAreRead(t *testing.T) {
	u := newUser(t)
	for _, name := range []string{"every-rule.toml", "glider.rle", "set.py", "set.handout"} {
		u.write(name, releasedSecond(name))
	}
	if u.run("simulate", "every-rule.toml", "--seed=7") != releasedSecond("item-1.txt") {
		t.Error("the model and its seed give another run")
	}
	if u.run("grow", "glider.rle", "--rule=file", "--wrap", "--cycles=2") != releasedSecond("cycle-2.txt") {
		t.Error("the glider grows differently")
	}
	for _, set := range []string{"set.py", "set.handout"} {
		u.write("wrong.py", "def first_column(grid):\n    return grid[0]\n")
		if right, wrong := u.try("check", "set.py", "--exercises", set), u.try("check", "wrong.py", "--exercises", set); right.code != 0 || wrong.code != 1 {
			t.Errorf("%s: %+v and %+v", set, right, wrong)
		}
	}
}
