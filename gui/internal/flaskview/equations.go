package flaskview

import (
	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/paint"
	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/plot/typeset"
)

// equationsView shows equations as mathematics, and scrolls if they need more room.
type equationsView struct {
	paint.Scroller
	of        sim.Scenario
	equations []equations.Equation
	problem   error
	isStale   bool // they are those of the reactions as they last made sense

	sheet  typeset.Sheet
	setFor setting
}

// A setting is all that the layout depends on, apart from the equations.
type setting struct {
	width int
	style paint.Style
}

var _ fyne.Draggable = (*equationsView)(nil)

func newEquationsView() *equationsView {
	v := &equationsView{}
	v.Init(v, fyne.NewSize(12, 6), v.draw)
	return v
}

func (v *equationsView) show(s sim.Scenario, isStale bool) {
	isAnother := !s.SharesModelWith(v.of)
	if isAnother {
		v.of, v.setFor = s, setting{}
		v.equations, v.problem = equations.Of(s)
	}
	if isAnother || isStale != v.isStale {
		v.isStale = isStale
		v.Refresh()
	}
}

func (v *equationsView) draw(c *paint.Canvas) {
	if v.problem != nil {
		c.Notice(desk.Sentence(v.problem))
		return
	}
	if len(v.equations) == 0 {
		c.Notice("The equations appear here as you type reactions.")
		return
	}
	view := c.Clip.Inset(c.Px(0.6))
	wanted := setting{view.Dx() - c.Px(0.8), paint.Style{Colour: c.Ink, Size: 1.3 * c.Em}}
	if v.isStale {
		wanted.style.Colour = paint.Mix(c.Card, c.Ink, 0.4)
	}
	if wanted != v.setFor {
		v.sheet, v.setFor = typeset.Set(c, v.equations, wanted.width, wanted.style), wanted
	}
	v.Settle(view, v.sheet.Size)
	v.sheet.Draw(c, view.Min.Sub(v.Offset), c.Clip)
	v.DrawBars(c)
}

// Dragged moves a scroll bar, or else the equations themselves.
func (v *equationsView) Dragged(event *fyne.DragEvent) {
	from, to := v.Pixel(event.Position.Subtract(event.Dragged)), v.Pixel(event.Position)
	if !v.Grab(to) {
		v.Offset = v.Offset.Add(from.Sub(to))
	}
	v.Refresh()
}
