//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestATwoSpeciesModelBuiltInTheWindowRunsAsItsFileDoes(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.press("ctrl+p", "Down", "Down", "Right", "Return", "ctrl+m") // the contact process
	w.write("Grass\t\t5000")
	w.press("ctrl+shift+m")
	w.write("Sheep\t\t300\t\t\tpace\t")
	w.press("Right", "Right", "Right", "Right") // from move to kill, whose prey is the next species
	w.press("ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright", "ctrl+l", "Tab", "Tab")
	w.write("5\n")
	run := u.awaitItems(1)[0]
	w.quit()

	_, seed, _ := strings.Cut(run.Details, "seed=")
	file := u.write("sheep.toml", `[parameters]
N = 100
Q = 1
TS = 5
[[species]]
name = "Grass"
count = 5000
rules = [{ do = "reproduce", every = 0.55, where = "four" }, { do = "die", every = 1 }]
[[species]]
name = "Sheep"
count = 300
rules = [
  { do = "kill", every = 1, where = "four", prey = ["Grass"] },
  { do = "reproduce", every = 2, where = "four" },
  { do = "die", every = 5 },
]`)
	got := u.run("library", "export", fmt.Sprint(run.ID))
	if got != u.run("simulate", file, "--seed", seed) || !strings.HasPrefix(got, "time,Grass,Sheep\n0,5000,300\n") || !strings.Contains(run.Details, "pace=1") {
		t.Errorf("the window ran %s, and gave %.80q", run.Details, got)
	}
}

func TestANamedParameterCanBeSetAndSwept(t *testing.T) {
	got := newUser(t).run(strings.Fields("experiment --preset contact --set TS=1 --set TB=never --vary start=0,7 --runs 1 --every 1 --each")...)
	if rows := strings.Split(got, "\n"); rows[0] != "start,run,seed,time,X" || !strings.HasSuffix(rows[3], ",0,7") {
		t.Error(got)
	}
}
