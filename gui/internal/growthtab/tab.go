// Package growthtab is the Growth tab.
package growthtab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/drawview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/sim"
)

// Opener shows a model in the Simulation tab.
type Opener interface{ OpenModel(sim.Scenario) }

// Tab is the Growth tab.
type Tab struct {
	desk                   *desk.Desk
	opener                 Opener
	dishMemory, viewMemory *desk.Memory

	editor        *edit.Editor
	revision      int // of the editor, when the growth was last asked for
	growing       task.Slot
	about, ending string // what to say before the last cycle, and at it

	inks                  *look.Segments
	title, note           *widget.Label
	view                  *drawview.Pad
	layers                [2]layer
	rule                  *rulePanel
	sideBySide, byArrival *widget.Check
	chart                 *chart.Chart
	timeline              *timeline
	content               fyne.CanvasObject
}

var _ desk.Tab = (*Tab)(nil)

var inks = []growth.Cell{growth.Bacterium, growth.Wall, growth.Empty}

// The dish is remembered apart from the view, so that scrubbing does not save it again.
const dishKey, viewKey = "growth dish", "growth view"

type dishState struct {
	Name   string        `json:"name"`
	Cells  growth.Dish   `json:"cells"`
	Spread growth.Spread `json:"spread"`
	Wrap   bool          `json:"wrap"`
}

type viewState struct {
	Cycle      int  `json:"cycle"`
	Speed      int  `json:"speed"`
	SideBySide bool `json:"side_by_side"`
	ByArrival  bool `json:"by_arrival"`
}

// New returns the tab as it was left.
func New(d *desk.Desk, opener Opener) *Tab {
	t := &Tab{desk: d, opener: opener, revision: -1}
	dish, view := dishState{}, viewState{Speed: normalSpeed}
	d.Recall(dishKey, &dish)
	d.Recall(viewKey, &view)
	state := edit.State{Name: dish.Name, Dish: dish.Cells, Rule: growth.Rule{Spread: dish.Spread, Wrap: dish.Wrap}, Cycle: max(view.Cycle, 0)}
	if dish.Cells.Bounds().Empty() {
		first := edit.WorkedExamples()[0]
		state, t.about = first.State, first.About
	}
	t.editor = edit.New(state)
	t.dishMemory = d.Remember(dishKey, func() any {
		s := t.editor.State()
		return dishState{s.Name, s.Dish, s.Rule.Spread, s.Rule.Wrap}
	})
	t.dishMemory.Work = "the dish in the Growth tab"
	t.dishMemory.Rescue = rescueDish
	t.viewMemory = d.Remember(viewKey, func() any {
		return viewState{t.editor.State().Cycle, t.timeline.speed.SelectedIndex(), t.sideBySide.Checked, t.byArrival.Checked}
	})

	t.view, t.timeline = t.buildPad(), newTimeline(t, view.Speed)
	t.title, t.note = look.Heading(""), look.Paragraph("")
	dishCard := look.Card(look.Column(t.view, t.buildDishHeader(), t.view, look.Tall(3.9, t.note)))
	middle := look.Row([]float32{1, 0}, dishCard, t.buildSidebar(view))
	t.content = look.Margin(look.Column(middle, t.buildToolbar(), middle, t.timeline.content))
	t.refresh()
	return t
}

func (t *Tab) buildPad() *drawview.Pad {
	return drawview.New(t.desk, t.editor, drawview.Handlers{
		Draw:    t.draw,
		Ink:     func() growth.Cell { return inks[t.inks.Chosen()] },
		Filling: func() growth.Cell { return growth.Bacterium },
		Pause:   func() { t.timeline.pause() },
		Edited:  t.edited,
		Refresh: t.refresh,
		Key:     t.typedKey,
		Rune:    t.typedRune,
	})
}

func (t *Tab) buildToolbar() fyne.CanvasObject {
	t.inks = look.NewSegments(func(int) { t.view.InkChanged() }, "Bacteria", "Wall", "Eraser")
	return look.Toolbar(append(t.view.Controls(t.inks.Content), look.MenuButton("Change", t.changeMenu), look.Spacer(),
		look.MenuButton("Dishes", t.dishMenu), widget.NewButton("Save…", t.save), look.MenuButton("Export", t.Exports))...)
}

func (t *Tab) buildDishHeader() fyne.CanvasObject {
	simulate := &widget.Button{Text: "Open in Simulation", Importance: widget.LowImportance, OnTapped: t.simulate}
	return look.Row([]float32{1, 0, 0}, t.title, simulate, t.view.ZoomButtons())
}

func (t *Tab) buildSidebar(view viewState) fyne.CanvasObject {
	t.rule, t.chart = newRulePanel(t.setRule), chart.New()
	t.chart.MinEms = fyne.NewSize(10, 0)
	t.sideBySide = widget.NewCheck("Before and after, side by side", func(bool) { t.view.Interrupt() })
	t.byArrival = widget.NewCheck("Colour by cycle of arrival", func(bool) { t.view.Interrupt() })
	t.sideBySide.Checked, t.byArrival.Checked = view.SideBySide, view.ByArrival
	return look.Wide(19.5, look.Card(look.Column(t.chart,
		t.rule.content, widget.NewSeparator(), look.Tight(t.sideBySide, t.byArrival), widget.NewSeparator(), t.chart)))
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.Save: t.save, desk.Undo: t.view.Undo, desk.Redo: t.view.Redo,
		desk.Cut: t.view.Cut, desk.Copy: t.view.Copy, desk.Paste: func() { t.paste(false) }, desk.SelectAll: t.view.SelectAll,
		desk.Play: t.timeline.playOrPause, desk.Stop: t.timeline.pause,
		desk.Step:     func() { t.timeline.step(1) },
		desk.StepBack: func() { t.timeline.step(-1) },
		desk.Reset:    func() { t.timeline.jump(0) },
		desk.Faster:   func() { t.timeline.changeSpeed(1) },
		desk.Slower:   func() { t.timeline.changeSpeed(-1) },
		desk.Fit:      func() { t.view.TypedRune('0') },
		desk.Edit:     func() { look.Focus(t.view) },
	}
}

// SetVisible implements desk.Tab.
func (t *Tab) SetVisible(visible bool) {
	t.timeline.pause()
	if visible {
		look.Focus(t.view)
	}
}

// Close implements desk.Tab. The desk's memories hold the dish.
func (t *Tab) Close() { t.growing.Cancel() }
