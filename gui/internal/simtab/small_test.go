package simtab

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim"
)

// smallWindow is what one of 1024×640 leaves below its menus and tabs.
var smallWindow = fyne.NewSize(1024, 581)

func TestNoLabelOfAnExampleIsCutInASmallWindow(t *testing.T) {
	b, tab := start(t)
	b.Window.Resize(smallWindow)
	for _, p := range sim.Presets() {
		if p.Scenario.IsFlask() != tab.form.IsFlask() { // whose form is narrower
			tab.usePreset(p)
			tab.content.Refresh()
		}
		tab.form.Load(p.Scenario, "")
		tab.formView.show()
		for _, f := range tab.formView.fields {
			whole := widget.NewLabel(f.Label).MinSize().Width
			if f.Visible() && f.label.Size().Width < whole {
				t.Errorf("%s: %q (%s) needs %v, and has %v", p.Key, f.Label, f.Symbol, whole, f.label.Size().Width)
			}
		}
	}
}

func TestTheChartOfAFlaskWithDataAndQuestionsGetsTheRoomOfASmallWindow(t *testing.T) {
	b, tab := start(t)
	b.Window.Resize(smallWindow)
	flu, _ := sim.PresetScenario("flu")
	tab.useScenario(flu, "")
	tab.teaching.setQuestions(oneQuestion)
	tab.flatOut()
	b.Press("Run")
	b.UntilSaid("Saved in the library")
	if chart, card := tab.chart.chart.Size().Height, tab.chart.content.Size().Height; chart < 0.65*card || tab.chart.distance.Size().Width < look.Em(20) {
		t.Errorf("the chart has %v of %v, or the distance from the data has no room", chart, card)
	}
}
