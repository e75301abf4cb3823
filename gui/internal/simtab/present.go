package simtab

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gridops/util/lists"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/questionview"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/stage"
	"petrilab/gui/internal/task"
	"petrilab/sim"
	"petrilab/sim/live"
)

// presenter is the full-screen view. It borrows the tab's dish, chart, title and clock.
type presenter struct {
	queue    *task.Queue
	form     *runstate.Form
	session  *runstate.Session
	controls *controls
	sought   string              // among the parameters, if they are too many to have a slider each
	typed    func(symbol string) // a slider has changed the form
	chosen   func()              // the form has another choice of sliders
	fail     func(error)

	isOver  bool
	isWide  bool // there is no dish
	sliders []*sliderRow
	rows    *fyne.Container
	content *fyne.Container
}

func (p *presenter) build(dish, title, chart fyne.CanvasObject) {
	p.isWide = !dish.Visible()
	p.rows = container.New(&sliderGrid{columns: 1})
	p.content = arrangeStage(dish, title, chart, p.rows)
}

// tools leaves a handout the sliders that its teacher chose.
func (p *presenter) tools(onStage *stage.Stage) []fyne.CanvasObject {
	choose := onStage.Button("Sliders…", nil, func() {
		shown := lists.Map(p.sliders, func(each *sliderRow) string { return each.parameter.Symbol })
		questionview.ChooseSlidersToPresent(p.form.Scenario(), shown, p.keepSliders)
	})
	choose.Hidden = p.form.Scenario().IsHandout()
	return append(onStage.Playback(p.controls.speedLabel), look.Stretch(7, look.Margin(p.controls.progress)), choose)
}

// keepSliders makes a choice of them part of the model.
func (p *presenter) keepSliders(symbols []string) {
	s, err := p.form.ToKeep().WithSliders(symbols)
	if err != nil {
		p.fail(err)
		return
	}
	p.form.Attach(runstate.Lesson, s)
	p.sliders = nil // so that they are made afresh
	p.chosen()
}

// show makes the sliders agree with a frame, or with nil the form.
func (p *presenter) show(f *live.Frame) {
	start := p.form.Scenario()
	s := start
	if f != nil && p.session.Run() != nil {
		start, s = f.Scenario, f.Current()
	}
	if p.sliders == nil || slices.ContainsFunc(p.sliders, func(each *sliderRow) bool { return s.Value(each.parameter.Symbol) == "" }) {
		p.makeSliders(start)
	}
	for _, each := range p.sliders {
		each.follow(s.Value(each.parameter.Symbol))
		look.Enable(!p.session.Going() || s.CanChange(each.parameter.Symbol), each)
	}
}

func (p *presenter) makeSliders(s sim.Scenario) {
	if now := p.form.Scenario(); s.IsKinOf(now) { // they may have been chosen since the run began
		s = s.WithLessonOf(now)
	}
	p.sliders, p.rows.Objects = []*sliderRow{}, nil
	for _, parameter := range runstate.Sliders(s, p.sought) {
		each := newSlider(p.queue, parameter, func(value string) { p.slide(parameter.Symbol, value) })
		each.isFree = func() bool { return s.IsFlask() && !p.session.Going() }
		p.sliders = append(p.sliders, each)
		p.rows.Objects = append(p.rows.Objects, each.label, each.track, each.value)
	}
	const mostInOneColumn = 4
	grid := &sliderGrid{sliders: p.sliders, columns: 1}
	if p.isWide && len(p.sliders) > mostInOneColumn { // which would squash the chart
		grid.columns = 2
	}
	p.rows.Layout = grid
	p.content.Refresh()
}

// slide changes the run that is going, or else the form for the next.
func (p *presenter) slide(symbol, value string) {
	if p.session.Going() {
		p.session.Run().Adjust(symbol, value)
		return
	}
	if p.isOver { // the last step of a drag has come after Escape
		return
	}
	for _, each := range p.sliders { // the others may have been moved during the run that is over
		p.form.Type(each.parameter.Symbol, each.applied)
	}
	p.typed(symbol)
}

// arrangeStage gives any dish the whole height, and the rest of the width to the title, chart and sliders.
func arrangeStage(dish, title, chart fyne.CanvasObject, rows *fyne.Container) *fyne.Container {
	sliders := container.NewVScroll(rows)
	return look.Arrange(func() fyne.Size { return fyne.Size{} }, func(size fyne.Size) {
		side := float32(int(min(size.Height, 0.55*size.Width)))
		if !dish.Visible() {
			side = 0
		}
		dish.Move(fyne.Position{})
		dish.Resize(fyne.NewSize(side, size.Height))
		left, y := side+float32(int(look.Em(0.5))), float32(0)
		place := func(object fyne.CanvasObject, height float32) {
			object.Move(fyne.NewPos(left, y))
			object.Resize(fyne.NewSize(size.Width-left, height))
			y += float32(int(height))
		}
		rows.Layout.Layout(rows.Objects, fyne.NewSize(size.Width-left, 0)) // which finds their height
		forSliders := min(rows.MinSize().Height, 0.48*size.Height)
		place(title, title.MinSize().Height)
		place(chart, size.Height-y-forSliders)
		place(sliders, forSliders)
	}, dish, title, chart, sliders)
}
