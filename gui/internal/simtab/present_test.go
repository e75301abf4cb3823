package simtab

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/task"
	"petrilab/sim"
)

// The clock in a synctest bubble is virtual, so this measures no real time.
func TestOneDragActsAtOnceThenAtMostTwiceASecondAndEndsWhereItStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		posted := make(chan func(), 9)
		queue := task.NewQueue(func(f func()) { posted <- f })
		defer queue.Close()
		began := time.Now()
		var times []time.Duration
		var last string
		parameter := runstate.Sliders(sim.Scenario{}, "")[0]
		s := newSlider(queue, parameter, func(value string) {
			times = append(times, time.Since(began))
			last = value
		})
		for place := range 200 { // for three seconds, of which the last two are still
			s.moved(float64(min(place, 70)))
			<-time.After(15 * time.Millisecond)
			for len(posted) > 0 {
				(<-posted)()
			}
		}
		if len(times) != 4 || times[0] != 0 || last != parameter.Stops[70] {
			t.Fatalf("it acted at %v, and ended with %s", times, last)
		}
		for i := 1; i < len(times); i++ {
			if times[i]-times[i-1] < time.Second/2 {
				t.Errorf("it acted at %v", times)
			}
		}
	})
}

func TestASlidersLabelIsShownWholeAboveTheNext(t *testing.T) {
	b, tab := start(t)
	tab.useFile(t, "parameters = {k = 1, d = 1}\nflask.reactions = ['-> X; k', 'X -> ; d * X']\n"+
		"labels.k = 'How often a given activator and repressor bind in an hour'")
	p := &presenter{queue: b.Queue, form: tab.form, session: tab.session}
	p.build(look.Label("dish"), look.Label("title"), look.Label("chart"))
	p.show(nil)
	b.Window.SetContent(p.content)
	for width, wraps := range map[float32]bool{900: true, 2400: false} {
		b.Window.Resize(fyne.NewSize(width, 600))
		long, next := p.sliders[0], p.sliders[1]
		height := long.label.MinSize().Height
		if wraps != (height > next.label.MinSize().Height) || next.label.Position().Y < height || long.track.Size().Width < look.Em(shortestTrack)-1 {
			t.Errorf("at %v, the label is %v, its track is %v, and the next is at %v", width, long.label.Size(), long.track.Size(), next.label.Position())
		}
	}
}

func TestWhatAModelDoesNotUseHasNoFieldAndNoSlider(t *testing.T) {
	_, tab := start(t)
	sir, _ := sim.PresetScenario("sir")
	tab.useScenario(sir, "")
	var fields, sliders []string
	for _, f := range tab.formView.fields {
		if f.Visible() {
			fields = append(fields, f.Symbol)
		}
	}
	for _, s := range runstate.Sliders(sir, "") {
		sliders = append(sliders, s.Symbol)
	}
	if strings.Join(fields, " ") != "N Q TS cases beta gamma" || !slices.Equal(sliders, []string{"beta", "gamma"}) {
		t.Errorf("there are fields for %v, and sliders for %v", fields, sliders)
	}
}

func TestTheDishHasThreeTenthsOfTheWindow(t *testing.T) {
	b, tab := start(t)
	b.Until("the first dish", func() bool { return tab.session.Frame != nil })
	b.Look()
	dish := tab.dish.camera.CellRect(0, 0).Union(tab.dish.camera.CellRect(9, 9))
	if share := float64(dish.Dx()*dish.Dy()) / (1280 * 720); share < 0.3 {
		t.Errorf("the dish is %v, which is %.3f of the window", dish.Size(), share)
	}
}

func TestAnOldRunDoesNotPassForOneOfTheNewFormAndNamesSayWhatDiffers(t *testing.T) {
	b, tab := finished(t)
	for run, count := range []string{"60", "10"} {
		if tab.field("NA").entry().SetText(count); tab.session.Run() != nil {
			t.Error("the finished run stands beside the new form")
		}
		b.Press("Run")
		b.UntilSaid(fmt.Sprintf("“Classic, run %d (NA=%s)”", run+2, count))
	}
	b.Press("Reset")
	b.Press("Step")
	if tab.field("NA").entry().SetText("20"); !tab.chart.outdated.Visible() {
		t.Error("the paused run stands beside the new form with no warning")
	}
	if tab.field("NA").entry().SetText("10"); tab.chart.outdated.Visible() {
		t.Error("the warning outlived its cause")
	}
}

func TestWithNoDishTheChartHasItsRoom(t *testing.T) {
	b, tab := finished(t)
	b.Look()
	before := tab.chart.chart.Size().Width + tab.dish.Size().Width
	tab.dish.setAbsent(true)
	tab.content.Refresh()
	if width := tab.chart.chart.Size().Width; width < before {
		t.Errorf("the chart is %v wide, of %v", width, before)
	}
}
