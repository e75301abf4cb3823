package edit

import (
	"image"

	"petrilab/gridops/growth"
)

// Tool is what pressing and dragging does.
type Tool int

// The tools.
const (
	Pencil Tool = iota
	Line
	Rectangle
	Selector // selects, or moves the selection if pressed inside it
	Ellipse
)

// gesture is a press, some drags and a release, by mouse or keyboard.
type gesture struct {
	tool       Tool
	ink        growth.Cell
	before     State // for undo
	base       State // what a line or shape is drawn on
	from, last image.Point
	moving     bool
	erases     bool // its ink
}

// drawn returns the base with a shape on it.
func (g *gesture) drawn(blocks shape) growth.Dish {
	under, apply := g.base.Dish, g.base.over
	if g.erases {
		apply = g.base.without
	}
	var results [256]growth.Cell // for each kind of cell, as a solid shape may cover millions
	return changed(under, blocks, func(p image.Point) growth.Cell {
		cell := under.At(p)
		if results[cell] == 0 {
			results[cell] = apply(cell, g.ink)
		}
		return results[cell]
	})
}

// Press begins a gesture. A pencil pressed on its own ink erases, as in Golly.
func (e *Editor) Press(tool Tool, ink growth.Cell, at image.Point) {
	e.Cancel()
	g := &gesture{tool: tool, ink: ink, before: e.now, from: at, last: at}
	inside := at.In(e.now.Dish.Bounds())
	if tool == Selector {
		if g.moving = at.In(e.now.Selection); !g.moving {
			e.Select(image.Rectangle{})
		}
		e.gesture = g
		return
	}
	g.erases = tool == Pencil && inside && e.now.holds(e.Scene().At(at), ink)
	g.base = e.Prepare(func(s State) State { return s })()
	g.base.Selection, g.base.floating = image.Rectangle{}, nil
	e.gesture = g
	e.Drag(at)
}

// Drag continues a gesture. However far the pointer jumped, the stroke is unbroken.
func (e *Editor) Drag(to image.Point) {
	g := e.gesture
	if g == nil {
		return
	}
	from := g.last
	g.last = to
	next := g.base
	switch g.tool {
	case Selector:
		if !g.moving {
			e.Select(Span(g.from, to))
		}
		return
	case Pencil:
		next.Dish = g.drawn(line(from, to, g.ink))
		g.base = next
	case Line:
		next.Dish = g.drawn(line(g.from, to, g.ink))
	case Rectangle:
		next.Dish = g.drawn(rectangle(g.from, to, e.IsSolid))
	case Ellipse:
		next.Dish = g.drawn(ellipse(Span(g.from, to), g.ink, e.IsSolid))
	}
	// Until a stroke touches the dish it changes nothing, not even the cycle on show.
	if next.Cycle == e.now.Cycle || !Span(from, to).Intersect(next.Dish.Bounds()).Empty() {
		e.set(next)
	}
}

// Release ends a gesture, as one step of undo. If it moved the selection, that
// is left to the returned edit, as a large one takes time.
func (e *Editor) Release() Edit {
	g := e.gesture
	e.gesture = nil
	switch {
	case g == nil:
	case g.moving && g.last != g.from:
		return Move(g.last.Sub(g.from))
	case g.tool != Selector:
		e.remember(g.before)
	}
	return nil
}

// Cancel takes back a gesture that is under way.
func (e *Editor) Cancel() {
	if g := e.gesture; g != nil {
		e.gesture = nil
		e.set(g.before)
	}
}

// Pressed reports whether a gesture is under way.
func (e *Editor) Pressed() bool { return e.gesture != nil }

// Carried returns how far the selection has been dragged, before it is dropped.
func (e *Editor) Carried() image.Point {
	if g := e.gesture; g != nil && g.moving {
		return g.last.Sub(g.from)
	}
	return image.Point{}
}

// Span returns the block with two cells as opposite corners.
func Span(a, b image.Point) image.Rectangle {
	return image.Rect(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X)+1, max(a.Y, b.Y)+1)
}
