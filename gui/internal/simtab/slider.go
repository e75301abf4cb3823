package simtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/task"
	"petrilab/sim/slider"
)

// sliderRow changes one parameter while presenting. The first move acts at once, and later ones wait their turn.
type sliderRow struct {
	widget.Slider
	parameter slider.Slider
	queue     *task.Queue
	apply     func(value string)
	isFree    func() bool // no run is going, so moves need not wait

	wanted, applied string
	seen            string // what the run last had
	resting         task.Slot

	label, value *widget.Label
	track        fyne.CanvasObject
}

func newSlider(queue *task.Queue, parameter slider.Slider, apply func(value string)) *sliderRow {
	s := &sliderRow{parameter: parameter, queue: queue, apply: apply, isFree: func() bool { return false }, value: look.Heading("")}
	s.Max, s.Step = float64(max(len(parameter.Stops)-1, 1)), 1
	s.OnChanged = s.moved
	s.ExtendBaseWidget(s)
	s.label, s.track = look.Paragraph(parameter.String()), look.Track(s)
	return s
}

func (s *sliderRow) moved(place float64) {
	s.wanted = s.parameter.Stops[min(int(place), len(s.parameter.Stops)-1)]
	s.value.SetText(s.wanted)
	if !s.resting.Busy() || s.isFree() {
		s.act()
	}
}

func (s *sliderRow) act() {
	if s.wanted != s.applied {
		s.applied = s.wanted
		task.After(s.queue, &s.resting, runstate.ChangeInterval, s.act)
		s.apply(s.wanted)
	}
}

// follow shows a value that something else has set: a reset, a rewind or a rule of the dish.
func (s *sliderRow) follow(value string) {
	if value == s.seen {
		return
	}
	s.seen = value
	if value != s.applied {
		s.wanted, s.applied = value, value
		s.value.SetText(value)
		s.Value = float64(s.parameter.Place(value))
		s.Refresh()
	}
}

// TypedKey leaves Escape and Space to the presenter.
func (s *sliderRow) TypedKey(key *fyne.KeyEvent) {
	s.Slider.TypedKey(key)
	look.PassOnKey(key)
}
