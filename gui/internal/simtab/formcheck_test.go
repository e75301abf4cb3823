package simtab

import (
	"slices"
	"strings"
	"testing"

	"petrilab/gui/internal/uitest"
	"petrilab/sim"
)

func startDisks(t *testing.T) (*uitest.Bench, *Tab) {
	b, tab := start(t)
	presets := sim.Presets()
	tab.usePreset(presets[slices.IndexFunc(presets, func(p sim.Preset) bool { return p.Scenario.Name() == "Disk diffusion" })])
	return b, tab
}

func TestRunWaitsForTheCheckOfTheNewestForm(t *testing.T) {
	b, tab := startDisks(t)
	tab.field("N").entry().SetText("300")
	b.Press("Step")
	if !b.Status.Busy() || tab.session.Run() != nil {
		t.Errorf("Step did not wait, and says %q", b.Status.Text())
	}
	tab.field("N").entry().SetText("200")
	b.Until("the check", func() bool { return !tab.form.Unchecked() })
	if tab.session.Run() != nil || b.Status.Busy() {
		t.Error("an edit did not call off the run")
	}
	tab.field("N").entry().SetText("190")
	b.Press("Step")
	b.UntilSaid("Event ")
	if side := tab.session.Frame.Scenario.Value("N"); side != "190" {
		t.Errorf("it ran with N=%s", side)
	}
}

func TestAProblemThatIsFoundLateStopsTheRunAndClearsThePreview(t *testing.T) {
	b, tab := startDisks(t)
	tab.field("N").entry().SetText("76")
	b.Until("the preview", func() bool { return !tab.preview.making.Busy() && strings.Contains(tab.chart.title.Text, "N=76") })
	tab.field("N").entry().SetText("200")
	tab.field("dose").entry().SetText("-1")
	b.Press("Run")
	b.UntilSaid("the level in cell")
	if !tab.field("dose").problem.Visible() || tab.session.Run() != nil {
		t.Error("the problem is not beside its field, or the run began")
	}
	b.Until("the preview to go", func() bool { return tab.session.Frame == nil && tab.chart.title.Text == "" })
}

func TestTheTextOfALargeDishIsCheckedInTheBackground(t *testing.T) {
	b, tab := startDisks(t)
	b.Press("Species")
	text := toText(b, tab)
	text.SetText(strings.Replace(text.Text, "count = 3000", "count = 90000", 1))
	if !tab.form.Unchecked() {
		t.Errorf("it was checked at once: %v", tab.form.FirstProblem())
	}
	b.Until("the problem", func() bool { return tab.form.ModelProblem() != nil })
}
