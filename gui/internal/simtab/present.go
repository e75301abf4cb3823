package simtab

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/sim/live"
)

// presenter is the full-screen view. It borrows the tab's dish, chart, title and clock.
type presenter struct {
	tab     *Tab
	play    *look.DialogButton
	sliders []*slider
	rows    *fyne.Container
	content *fyne.Container
}

// loans are the widgets that the presenter borrows, by the holders that keep their places in the tab.
// A holder is empty meanwhile, or laying out the tab would move them on the full screen.
type loans map[*fyne.Container]fyne.CanvasObject

func (l loans) hold(object fyne.CanvasObject) fyne.CanvasObject {
	holder := container.NewStack(object)
	l[holder] = object
	return holder
}

func (l loans) lend() {
	for holder := range l {
		holder.RemoveAll()
	}
}

func (l loans) takeBack() {
	for holder, object := range l {
		holder.Add(object)
	}
}

func (t *Tab) present() {
	switch {
	case t.presenter != nil:
		t.screen.StopPresenting()
	case t.session.Run() != nil:
		t.fillScreen()
	default:
		t.whenValid(t.fillScreen)
	}
}

func (t *Tab) fillScreen() {
	if !t.visible { // the user has moved on while the form was being checked
		return
	}
	t.editSpecies(false)
	t.dish.picked = nil
	t.dish.presented = true
	t.lendable.lend()
	t.presenter = newPresenter(t)
	t.screen.Present(t.presenter.content, t.presenter.press, func() {
		t.presenter = nil
		t.dish.presented = false
		t.panels.update()
		t.lendable.takeBack()
		t.content.Refresh()
	})
	t.panels.update()
	t.presenter.show(t.frame)
	t.showPhase()
}

func newPresenter(t *Tab) *presenter {
	p := &presenter{tab: t, rows: container.NewGridWithColumns(1)}
	button := func(label string, icon fyne.Resource, tapped func()) *look.DialogButton {
		b := look.NewDialogButton(label, t.screen.StopPresenting, func() {
			look.Focus(nil) // so that Space goes on meaning Run or Pause
			tapped()
		})
		b.Icon = icon
		return b
	}
	p.play = button("Run", theme.MediaPlayIcon(), t.playOrPause)
	p.play.Importance = widget.HighImportance
	controls := look.Toolbar(
		look.Wide(6.6, p.play),
		button("Back", theme.MediaSkipPreviousIcon(), t.stepBack),
		button("Step", theme.MediaSkipNextIcon(), t.stepOnce),
		button("Reset", theme.MediaReplayIcon(), t.reset),
		button("", theme.ContentRemoveIcon(), func() { t.changeSpeed(-1) }),
		container.NewCenter(look.Wide(6.8, t.speedLabel)),
		button("", theme.ContentAddIcon(), func() { t.changeSpeed(1) }),
		look.Stretch(7, look.Margin(t.progress)),
		button("Leave (Esc)", theme.ViewRestoreIcon(), t.screen.StopPresenting))
	body := container.New(stageLayout{p}, t.dish, t.title, t.chart, container.NewVScroll(p.rows))
	p.content = look.Margin(look.Column(body, body, controls))
	return p
}

func (p *presenter) press(key fyne.KeyName) {
	switch key {
	case fyne.KeyEscape:
		p.tab.screen.StopPresenting()
	case fyne.KeySpace:
		p.tab.playOrPause()
	case fyne.KeyLeft:
		p.tab.stepBack()
	case fyne.KeyRight:
		p.tab.stepOnce()
	}
}

// show makes the sliders agree with a frame, or with nil the form.
func (p *presenter) show(f *live.Frame) {
	start := p.tab.form.Scenario()
	s := start
	if f != nil && p.tab.session.Run() != nil {
		start, s = f.Scenario, f.Current()
	}
	if p.sliders == nil || slices.ContainsFunc(p.sliders, func(each *slider) bool { return s.Value(each.parameter.Symbol) == "" }) {
		p.makeSliders(start)
	}
	for _, each := range p.sliders {
		each.follow(s.Value(each.parameter.Symbol))
	}
}

func (p *presenter) makeSliders(s sim.Scenario) {
	p.sliders, p.rows.Objects = []*slider{}, nil
	for _, parameter := range runstate.Sliders(s) {
		each := newSlider(p.tab.desk.Queue, parameter, func(value string) { p.tab.slide(parameter.Symbol, value) })
		p.sliders = append(p.sliders, each)
		p.rows.Add(each.row)
	}
	p.content.Refresh()
}

// slide changes the run that is going, or else the form for the next.
func (t *Tab) slide(symbol, value string) {
	if t.session.Going() {
		t.session.Run().Adjust(symbol, value)
		return
	}
	if t.presenter == nil { // the last step of a drag has come after Escape
		return
	}
	for _, each := range t.presenter.sliders { // the others may have been moved during the run that is over
		t.form.Type(each.parameter.Symbol, each.applied)
	}
	t.fieldChanged()
	if err := t.form.Problem(symbol); err != nil {
		t.refusal = err
		t.desk.Status.Fail(err)
	}
}

// stageLayout gives the dish the whole height, and the rest of the width to the title, chart and sliders.
type stageLayout struct{ presenter *presenter }

func (stageLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l stageLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	dish, title, chart, sliders := objects[0], objects[1], objects[2], objects[3]
	side := float32(int(min(size.Height, 0.55*size.Width)))
	dish.Move(fyne.Position{})
	dish.Resize(fyne.NewSize(side, size.Height))
	left, y := side+float32(int(look.Em(0.5))), float32(0)
	place := func(object fyne.CanvasObject, height float32) {
		object.Move(fyne.NewPos(left, y))
		object.Resize(fyne.NewSize(size.Width-left, height))
		y += float32(int(height))
	}
	forSliders := min(l.presenter.rows.MinSize().Height, 0.48*size.Height)
	place(title, title.MinSize().Height)
	place(chart, size.Height-y-forSliders)
	place(sliders, forSliders)
}
