package simtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// build lays the tab out. The dish gets the most room, and the details open below it only when they are asked for.
func (t *Tab) build() {
	side := look.Split(0.565, look.Card(t.buildDish()), look.Card(t.buildChart()))
	below := look.SplitDown(0.58, side, t.panels.content)
	t.results = below
	body := look.Split(0.222, look.Card(t.buildSidebar()), container.NewStack(t.results, t.editor.Content, t.drawing.Content))
	t.content = look.Margin(look.Column(body, t.buildToolbar(), body))
	t.desk.RememberDividers("simulation dividers", body, side, below)
}

func (t *Tab) buildSidebar() fyne.CanvasObject {
	t.picker = look.NewSelect(nil, t.pick)
	actions := look.Row([]float32{5, 5, 4, 4},
		widget.NewButton("Gallery…", t.showGallery),
		widget.NewButton("Species", func() { t.editSpecies(!t.editing()) }),
		widget.NewButton("Draw", t.toggleDrawing),
		widget.NewButton("Save…", t.saveScenario))
	t.bringBack = widget.NewButtonWithIcon("Bring back my edits", theme.ContentUndoIcon(), t.bringEditsBack)
	t.replacedName = look.Quiet(look.Label(""))
	look.Show(false, t.bringBack, t.replacedName)
	t.sidebar = look.Column(t.formView.content,
		t.picker,
		actions,
		t.bringBack,
		t.replacedName,
		t.formView.seed,
		t.formView.reseed,
		widget.NewSeparator(),
		t.formView.content)
	return t.sidebar
}

func (t *Tab) buildToolbar() fyne.CanvasObject {
	t.play = look.Primary("Run", theme.MediaPlayIcon(), t.playOrPause)
	t.back = widget.NewButtonWithIcon("Back", theme.MediaSkipPreviousIcon(), t.stepBack)
	t.stop = widget.NewButtonWithIcon("Stop", theme.MediaStopIcon(), t.stopRun)
	t.speedLabel, t.speed = look.Label(""), widget.NewSlider(0, float64(len(speeds)-1))
	t.speed.OnChanged = t.speedChanged
	t.speedChanged(0)
	t.progress = paint.NewProgress()
	return look.Toolbar(
		look.Wide(7, t.play),
		t.back,
		widget.NewButtonWithIcon("Step", theme.MediaSkipNextIcon(), t.stepOnce),
		t.stop,
		widget.NewButtonWithIcon("Reset", theme.MediaReplayIcon(), t.reset),
		look.Row([]float32{0, 0}, look.Wide(5.5, look.Track(t.speed)), look.Wide(6.8, t.lendable.hold(t.speedLabel))),
		look.Stretch(7, t.lendable.hold(t.progress)),
		widget.NewButtonWithIcon("Present", theme.ViewFullScreenIcon(), t.present),
		look.MenuButton("Export", t.Exports))
}

func (t *Tab) buildDish() fyne.CanvasObject {
	t.dish = newDishView(t.panels.pick, t.panels.whatIf.paint)
	t.dish.onProfile = func() { t.show(t.frame) }
	return t.lendable.hold(t.dish)
}

func (t *Tab) buildChart() fyne.CanvasObject {
	t.chart, t.title = chart.New(), look.Heading("")
	t.chart.Empty = "Press Run to chart each species."
	t.chartOptions = chart.NewOptions(func(view plot.View) {
		t.chart.SetView(view)
		look.LayOut(t.chartCard)
	})
	t.outdated, t.substances = look.Warning(), newSubstanceBar(t)
	t.known = look.Quiet(look.Paragraph(""))
	t.known.Hide()
	view := look.MenuButton("View", t.viewMenu)
	t.again = widget.NewButtonWithIcon("Run again", theme.ViewRefreshIcon(), t.runAgain)
	t.goOn = widget.NewButtonWithIcon("Go on…", theme.MediaFastForwardIcon(), t.askGoOn)
	view.Importance, t.again.Importance, t.goOn.Importance = widget.LowImportance, widget.LowImportance, widget.LowImportance
	chart := look.Footnoted(t.lendable.hold(t.chart), t.known)
	t.chartCard = look.Column(chart,
		look.Row([]float32{1, 0}, t.lendable.hold(t.title), view),
		t.outdated,
		t.substances.content,
		t.chartOptions.Axes,
		chart,
		t.panels.brief,
		look.Toolbar(t.panels.toggle, look.Spacer(), t.again, t.goOn))
	return t.chartCard
}

func (t *Tab) viewMenu() []*fyne.MenuItem {
	return append(t.chartOptions.Menu(),
		fyne.NewMenuItemSeparator(),
		&fyne.MenuItem{Label: "Colour by Founder", Checked: t.dish.byFounder, Action: t.toggleFounders},
		fyne.NewMenuItem("Open This Moment in Growth", t.openInGrowth))
}
