//go:build linux

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestARunIsThereAfterARestartAndRepeatsExactly(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.press("ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright", "ctrl+l")
	w.write("12\n")
	run := u.awaitItems(1)[0]
	_, seed, _ := strings.Cut(run.Details, "seed=")
	want := u.run("simulate", "--set", "N=12", "--seed", seed)
	if got := u.run("library", "export", fmt.Sprint(run.ID)); got != want || !strings.HasPrefix(run.Details, "N=12,") {
		t.Fatalf("the window saved %+v with other samples than simulate prints", run)
	}
	w.press("ctrl+shift+r", "ctrl+l")
	w.write("30")
	w.quit()

	w = u.open()
	if open := remembered[int64](u, "open run"); open != 0 {
		t.Fatalf("run %d is open after a reset", open)
	}
	w.openNewest("Simulation")
	u.await("the run to open", func() bool { return remembered[int64](u, "open run") == run.ID })
	if w.export("reopened.csv") != want {
		t.Error("the reopened run has other samples")
	}
	w.press("ctrl+r")
	if again := u.awaitItems(2)[0]; again.Details != run.Details || u.run("library", "export", fmt.Sprint(again.ID)) != want {
		t.Errorf("the restored form ran %s", again.Details)
	}
	w.quit()
}

func TestSimulatePrintsSamplesAndTouchesNoLibrary(t *testing.T) {
	u := newUser(t)
	file := u.write("slow.toml", "seed = 7\r\n[parameters]\r\nTF = \"never\"\r\n")
	const want = "time,A,B,C,BC\n0,30,50,50,0\n10,37,48,32,0\n20,108,87,16,0\n"
	if got := u.run("simulate", file, "--every", "10", "--plot", "run.svg"); got != want {
		t.Errorf("got %q", got)
	}
	if !strings.Contains(u.awaitFile("run.svg"), "TF=never") {
		t.Error("the chart has no caption")
	}
	if u.run("simulate", "--set", "TR=0,5", "--seed", "1") != u.run("simulate", "--set", "TR=0.5", "--seed", "1") {
		t.Error("0,5 is not 0.5")
	}
	if _, err := os.Stat(u.library); err == nil {
		t.Error("a library was created")
	}
}

func TestARandomSeedIsShownAndASavedRunExportsTheSame(t *testing.T) {
	u := newUser(t)
	first := u.try("simulate", "--preset", "rounds", "--save", `=1+1, "mine"`)
	_, rest, _ := strings.Cut(first.err, "seed ")
	seed, _, _ := strings.Cut(rest, ":")
	if u.run("simulate", "--preset", "rounds", "--seed", seed) != first.out || u.run("library", "export", "1") != first.out {
		t.Errorf("seed %q or the export does not give the same samples", seed)
	}
	if list := u.run("library", "list"); !strings.HasPrefix(list, "id,kind,name,created\n"+`1,run,"'=1+1, ""mine""",20`) {
		t.Errorf("got %q", list)
	}
}

func (u *user) expectRefusals(code int, messages map[string]string) {
	u.Helper()
	for line, want := range messages {
		if r := u.try(strings.Fields(line)...); r.code != code || !strings.Contains(r.err, want) || code == 2 && r.out != "" {
			u.Errorf("%s: exit %d, %q; want exit %d, %q", line, r.code, r.err, code, want)
		}
	}
}

func TestBadInputExitsWith2AndAFailedJobWith1(t *testing.T) {
	u := newUser(t)
	u.write("bad.toml", "[parameters]\nTRR = 1\n")
	u.expectRefusals(2, map[string]string{
		"simulate --set N=2.5":                  "N must be a whole number",
		"simulate --set N=2":                    "holds only",
		"simulate --set TR":                     "NAME=VALUE",
		"simulate --preset clasic":              "did you mean classic?",
		"simulate --seed -1":                    "seed must be",
		"simulate --every 0":                    "--every must be a positive",
		"simulate --every 1e-9":                 "ten million samples",
		"simulate --plot x.eps":                 ".png or .svg",
		"simulate --dish x.svg":                 ".png or .gif",
		"simulate --dish nowhere/x.gif":         "there is no folder nowhere",
		"simulate --dish x.gif --frames 1001":   "from 2 to 1000 frames",
		"simulate --dish x.png --frames 9":      "ends in .gif",
		"experiment --runs 2 --each --outcomes": "not both",
		"simulate --plot nowhere/x.png":         "there is no folder nowhere",
		"simulate --plot bad.toml/x.png":        "there is no folder bad.toml",
		"experiment --runs 2 --report .":        "not an ordinary file",
		"simulate --save x --library bad.toml":  "not a Petrilab library",
		"simulate --save \x01":                  "a name must have",
		"experiment --runs 2 --save \x01":       "a name must have",
		"simulate --speed 2":                    "unknown flag",
		"simulate bad.toml":                     "bad.toml: line 2",
		"simulate none.toml":                    "none.toml: no such file",
		"simulate bad.toml --preset classic":    "not both",
		"simulte":                               "neither a command nor a file",
		"library":                               "say what to do",
		"library lst":                           "unknown command",
		"library export 9":                      "not in the library",
	})
	u.expectRefusals(1, map[string]string{
		"library list --library bad.toml":  "not a Petrilab library",
		"simulate --save x --library /dev": "cannot open the library",
	})
}

func TestEventsAreStreamedAndEndWithTheLastSample(t *testing.T) {
	u := newUser(t)
	events := strings.Split(strings.TrimSpace(u.run("simulate", "--seed", "7", "--events")), "\n")
	_, final, _ := strings.Cut(strings.TrimSpace(u.run("simulate", "--seed", "7", "--every", "20")), "\n20,")
	if events[0] != "time,event,id,species,x,y,outcome,A,B,C,BC" || !strings.HasPrefix(events[1], "0,place,1,A,") || !strings.HasSuffix(events[len(events)-1], ","+final) {
		t.Errorf("got %q … %q, want it to end with %s", events[:2], events[len(events)-1], final)
	}
}

func TestARewoundRunResumesIntoTheSameFuture(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.runSeven()
	u.awaitItems(1)
	w.press("ctrl+shift+t", "ctrl+shift+t", "ctrl+shift+t", "ctrl+t", "ctrl+r")
	if w.export("again.csv") != u.run("simulate", "--seed", "7") {
		t.Error("the run changed")
	}
	w.quit()
	if items := u.items(); len(items) != 1 {
		t.Errorf("the library has %+v", items)
	}
}

func TestTheCommandsGiveAChartTheShortCaptionOfTheWindow(t *testing.T) {
	u := newUser(t)
	model := u.write("long.toml", flaskOf(numbered(30, "-> X; k * %d\n"))+"parameters = {k = 1, TS = 2}\ndata = {time = [1, 2], X = [400, 900]}")
	for i, line := range []string{"simulate --seed 7", "simulate --equations", "fit --fit k --seed 7"} {
		name := fmt.Sprint(i, ".svg")
		u.run(append(strings.Fields(line), model, "--plot", name)...)
		if chart := u.awaitFile(name); !strings.Contains(chart, "TS=2") || strings.Contains(chart, "engine=") || strings.Contains(chart, "k * 1") {
			t.Errorf("%s: the caption lacks the settings, or has the engine or the reactions", line)
		}
	}
}
