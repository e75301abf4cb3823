//go:build linux

package e2e

import (
	"context"
	"encoding/csv"
	"image/gif"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/storage"
)

func (u *user) writeExample(key string) string {
	return u.write(key+".toml", sim.FormatScenario(must(sim.PresetScenario(key)).WithSeed(7)))
}

func (w *window) awaitSize(size string) {
	w.Helper()
	w.await("a window of "+size, func() bool { return strings.Contains(w.xdotool("getwindowgeometry", w.id), size) })
}

// isAccent reports whether a pixel has the colour of a primary button or a slider's knob.
func (w *window) isAccent(x, y int16) bool {
	pixel := w.pixel(x, y)
	return int(pixel[1]) > int(pixel[2])+60 && int(pixel[0]) > int(pixel[2])+60
}

// saveFigure chooses an item of the Simulation tab's Export menu, and accepts its preview.
func (w *window) saveFigure(menuY int, name string) string {
	w.Helper()
	before := w.pixel(1270, 290)
	w.click(1235, 79)
	w.await("the menu", func() bool { return w.pixel(1270, 290) != before })
	w.click(1150, menuY)
	w.awaitDialog()
	w.press("Return")
	w.write(name + "\n")
	file := w.awaitFile(name)
	w.awaitNoDialog()
	return file
}

func TestALecturerPresentsSIRDragsBetaAndHasAGIFAndACaptionedPDF(t *testing.T) {
	u := newUser(t)
	w := u.open(u.writeExample("sir"))
	w.await("the model", func() bool { return w.showing("Simulation") })
	w.press("ctrl+shift+p")
	w.awaitSize("1280x800")
	const knobX, knobY = 1102, 629
	w.await("the slider of beta", func() bool { return w.isAccent(knobX, knobY-6) })
	w.press("space")
	w.await("the clock to move", func() bool { return w.isAccent(640, 780) })
	w.drag(knobX, knobY, knobX-48, knobY)
	w.press("ctrl+Up", "ctrl+Up", "ctrl+Up")
	item := u.awaitItems(1)[0]
	w.press("Escape")
	w.awaitSize("1280x720")
	w.await("the tabs", func() bool { return w.isAccent(20, 79) })

	run := inLibrary(u, func(s *storage.Store, ctx context.Context) (*sim.Record, error) { return s.Run(ctx, item.ID) })
	replay := must(sim.Replay(run))
	replay.Advance(math.Inf(1), math.MaxInt64)
	if len(run.Interventions) == 0 || run.Interventions[0].Symbol != "beta" || run.Interventions[0].Time == 0 || replay.Digest() != run.Digest {
		t.Fatalf("%s has the changes %v", item.Name, run.Interventions)
	}
	if animation := must(gif.DecodeAll(strings.NewReader(w.saveFigure(248, "run.gif")))); len(animation.Image) != 100 {
		t.Errorf("the GIF has %d frames", len(animation.Image))
	}
	w.saveFigure(180, "chart.pdf")
	text := u.finish(u.command("pdftotext", "chart.pdf", "-")).out
	for _, want := range []string{"Model: SIR epidemic", "beta=0.4", "seed=7", "By hand: set beta to"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in the PDF: %q", want, text)
		}
	}
	w.quit()
}

func TestAStudentSweepsTRAndPastesTheOutcomes(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.goTo("Experiments")
	w.press("ctrl+l")
	w.write("20\t 7\t\t")
	w.press(slices.Repeat([]string{"Right"}, 10)...) // from nothing to TR
	w.write("\t")
	w.press("ctrl+a")
	w.write("1, 2, 3\n")
	u.await("the sweep", func() bool { items := u.items(); return len(items) == 1 && items[0].Summary == "60 runs over 3 points" })
	w.goTo("Growth") // which takes the focus from the field
	w.goTo("Experiments")
	want := must(csv.NewReader(strings.NewReader(u.run("experiment", "--runs", "20", "--seed", "7", "--vary", "TR=1,2,3", "--outcomes"))).ReadAll())
	u.await("the outcomes on the clipboard", func() bool {
		w.press("ctrl+c")
		pasted := csv.NewReader(strings.NewReader(u.finish(u.command("xclip", "-out", "-selection", "clipboard")).out))
		pasted.Comma = '\t'
		got, _ := pasted.ReadAll()
		return slices.EqualFunc(got, want, func(g, w []string) bool { return len(g) == len(w)+12 && slices.Equal(g[:len(w)], w) })
	})
	if header := strings.Join(want[0], ","); len(want) != 13 || header != "TR,species,mean,mean_low,mean_high,sd,extinct,extinct_low,extinct_high,runs" {
		t.Errorf("there are %d rows under %s", len(want)-1, header)
	}
	w.quit()
}

func TestANewcomerHasThreeChoicesAndIsAskedOnlyOnce(t *testing.T) {
	for tab, x := range map[string]int{"Exercises": 345, "Growth": 640, "Simulation": 935} {
		u := newUser(t)
		w := u.open()
		w.await("the welcome", func() bool { return w.showing("Welcome") })
		w.click(x, 528)
		w.await(tab, func() bool { return w.showing(tab) })
		w.quit()
		if w = u.open(); !w.showing(tab) {
			t.Errorf("it did not come back to %s", tab)
		}
		w.quit()
	}
}

func TestEveryTabFitsASmallWindowWithLargerText(t *testing.T) {
	w := newUser(t).open()
	w.runSeven()
	w.awaitItems(1)
	w.xdotool("windowsize", "--sync", w.id, "1024", "640")
	w.press("ctrl+plus")
	for _, tab := range []string{"Exercises", "Growth", "Simulation", "Experiments", "Library"} {
		w.goTo(tab)
		w.press("ctrl+g", "ctrl+g", "ctrl+g")
	}
	w.quit()
	// Fyne makes a window grow if its content needs more room.
	if got := remembered[struct{ Width, Height, Zoom float32 }](w.user, "window"); got.Width != 1024 || got.Height != 640 || got.Zoom != 1.125 {
		t.Errorf("the window ended as %+v", got)
	}
}

func TestAWindowThatWasLeftOnALargerScreenFitsASmallerOne(t *testing.T) {
	type appearance struct{ Width, Height, Zoom float32 }
	u := newUser(t)
	u.screen = "1920x1080"
	w := u.open()
	w.goTo("Growth")
	// A window that is still starting would set its own size again.
	u.await("the tab to be remembered", func() bool { return remembered[struct{ Tab string }](u, "window").Tab == "Growth" })
	w.xdotool("windowsize", "--sync", w.id, "1800", "1000")
	w.press("ctrl+plus", "ctrl+plus", "ctrl+plus", "ctrl+plus", "ctrl+plus", "ctrl+plus")
	w.quit()
	if got := remembered[appearance](u, "window"); got != (appearance{1800, 1000, 1.75}) {
		t.Fatalf("the window was left as %+v", got)
	}

	u.screen = "1024x640"
	u.startDisplay()
	u.open().quit()
	if got := remembered[appearance](u, "window"); got != (appearance{1024, 600, 1.125}) {
		t.Errorf("the window came back as %+v", got)
	}
}

func TestSimulateDrawsTheDishAndPrintsWhatItAlwaysDid(t *testing.T) {
	u := newUser(t)
	want := u.run("simulate", "--seed", "7", "--every", "2.5")
	for _, name := range []string{"dish.png", "run.GIF"} {
		if u.run("simulate", "--seed", "7", "--every", "2.5", "--dish", name) != want {
			t.Errorf("--dish %s changed the output", name)
		}
	}
	picture, animation := must(png.DecodeConfig(strings.NewReader(u.awaitFile("dish.png")))), must(gif.DecodeAll(strings.NewReader(u.awaitFile("run.GIF"))))
	if picture.Width != 1400 || len(animation.Image) != 100 {
		t.Errorf("the picture is %d wide, and the GIF has %d frames", picture.Width, len(animation.Image))
	}
	if got := u.run("simulate", "--seed", "7", "--every", "2.5", "--semicolons"); got != strings.NewReplacer(",", ";", ".", ",").Replace(want) {
		t.Errorf("got %q", got)
	}
}

func TestGrowthAndExperimentsArePresentedWithTheSameKeys(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.goTo("Growth")
	w.press("ctrl+shift+p")
	w.awaitSize("1280x800")
	w.await("the stage", func() bool { return w.isAccent(20, 775) })
	w.click(400, 400) // which must not draw
	w.press("Right", "Right", "Left")
	u.awaitCycle("a step", func(cycle int) bool { return cycle == 1 })
	w.press("space")
	u.awaitCycle("the end", func(cycle int) bool { return cycle == 5 })
	w.press("Escape")
	w.awaitSize("1280x720")
	if edited := remembered[struct{ Name string }](u, "growth dish").Name; edited != "" {
		t.Errorf("presenting changed the dish to %q", edited)
	}

	w.goTo("Experiments")
	w.press("ctrl+shift+p")
	w.awaitSize("1280x800")
	w.press("space")
	u.await("the runs", func() bool {
		items := u.items()
		return len(items) == 1 && strings.HasPrefix(items[0].Summary, "200 runs")
	})
	w.press("Escape")
	w.awaitSize("1280x720")
	w.await("the tabs", func() bool { return w.isAccent(20, 79) })
	w.quit()
}
