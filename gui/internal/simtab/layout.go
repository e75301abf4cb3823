package simtab

import (
	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/questionview"
	"petrilab/gui/internal/speciesview"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// build makes the views, and joins them.
func (t *Tab) build() {
	d := t.desk
	t.checker = &checker{desk: d, form: t.form, waiter: desk.Waiter{Status: d.Status}, onChecked: t.formChecked, onRefused: t.showProblem}
	t.launcher = &launcher{desk: d, session: t.session, onFrame: t.showLatest}
	t.controls = newControls(d, t.stage, t.session, controlHandlers{
		start:        t.startFromForm,
		reset:        t.reset,
		playing:      func() { t.work.showResults() },
		stopping:     t.checker.waiter.Cancel,
		speedChanged: t.memory.SettingChanged,
		resized:      func() { t.chart.layOut() },
	})
	side, below := t.buildResults()
	t.Questions = questionview.NewPanel(d, func() { t.teaching.editQuestions() })
	t.dock = t.Questions.NewDock(below)
	t.work = newWorkspace(d, t.form, t.dock.Content, speciesview.Handlers{
		Changed: t.speciesChanged,
		Unfocus: t.unfocus,
	}, t.showStart)
	t.preview = &previewer{queue: d.Queue, form: t.form, title: t.chart.title, show: func(f *live.Frame, isTooLarge bool) {
		t.dish.tooLarge = isTooLarge
		t.show(f)
	}}
	t.teaching = &teaching{desk: d, form: t.form, panel: t.Questions, reveal: t.work.showResults, changed: func() {
		t.formChanged()
		t.show(t.session.Frame)
	}}
	t.teaching.save = func(name string, done func()) { t.models.save(name, done) }
	t.exporter = &exporter{
		desk: d, session: t.session, lens: t.lens, chart: t.chart, catchUp: t.showLatest,
		exportModel:   func() { t.checker.whenValid(t.teaching.exportModel) },
		exportPage:    func() { t.checker.whenValid(t.teaching.exportPage) },
		exportHandout: func() { t.checker.whenValid(t.teaching.exportHandout) },
		exportSBML:    func() { t.checker.whenValid(t.models.askToExportSBML) },
	}
	body := look.Split(0.222, look.Card(t.buildSidebar()), t.work.content)
	t.content = look.Margin(look.Column(body, t.controls.toolbar(look.MenuButton("Export", t.Exports)), body))
	d.RememberDividers("simulation dividers", body, side, below, t.dock.Content)
}

// buildResults gives the dish the most room. The details open below it only when they are asked for.
func (t *Tab) buildResults() (side, below *look.Divided) {
	showAgain := func() { t.show(t.session.Frame) }
	t.lens = &lens{redraw: func() { t.dish.Refresh() }, sought: func() string { return t.formView.search.Text }}
	equations := &curves{queue: t.desk.Queue, changed: showAgain, toggle: look.NewCheck("Equations", func(bool) {
		if t.lens.presented {
			look.Focus(nil) // so that Space goes on meaning Run or Pause
		}
		t.memory.SettingChanged()
		showAgain()
	})}
	t.chart = newChartView(t.session, t.form, t.lens, equations, showAgain, t.useEquations, t.showProblem)
	changes := newWhatIf(t.desk.Status, t.session, t.lens, t.startFromForm, t.chart.substance.SetSelected)
	t.Data = newData(t.desk, t.form, func() {
		t.formChanged()
		showAgain()
	}, func() { t.work.showResults() })
	t.panels = newPanels(t.desk, t.session, t.lens, changes, t.Data, func() { below.Refresh() })
	t.panels.briefResized = t.chart.layOut
	t.dish = newDishView(t.lens, t.panels.pick, showAgain, changes.paint)
	t.colouring = &colouring{lens: t.lens, changed: func() {
		t.panels.refresh()
		t.dish.Refresh()
	}}
	menu := func() []*fyne.MenuItem {
		items := append(t.chart.options.Menu(),
			&fyne.MenuItem{Label: "Clear Earlier Runs", Disabled: t.chart.earlier.Count() == 0, Action: func() {
				t.chart.earlier = plot.Earlier{}
				showAgain()
			}})
		if t.lens.isFlask {
			return items
		}
		items = append(items, fyne.NewMenuItemSeparator())
		items = append(items, t.colouring.menu()...)
		return append(items, fyne.NewMenuItem("Open This Moment in Growth", func() { t.exporter.openInGrowth(t.controls.playOrPause) }))
	}
	chart := t.chart.card(t.stage, menu, t.panels.brief, t.panels.toggle, t.controls.again, t.controls.goOn)
	side = look.Split(0.565, t.dish.card(t.stage), chart)
	below = look.SplitDown(0.58, side, t.panels.content)
	return side, below
}

func (t *Tab) buildSidebar() fyne.CanvasObject {
	t.formView = newFormView(t.form, t.fieldChanged, t.panels.show, func() { t.startFromForm(t.controls.resume) })
	t.models = newModelView(t.desk, t.formView, modelHandlers{
		gallery:   func() { t.ShowGallery(func() {}) },
		create:    t.newModel,
		edit:      t.work.toggle(editingSpecies),
		draw:      t.work.toggle(drawingStart),
		save:      t.save,
		use:       t.useScenario,
		usePreset: t.usePreset,
		saved:     t.formChanged,
		restored: func() {
			t.formLoaded()
			t.fieldChanged()
		},
	})
	return t.models.content
}
