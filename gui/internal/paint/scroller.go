package paint

import (
	"image"

	"fyne.io/fyne/v2"
)

// A Scroller is a surface whose content may be larger than its view. All is in pixels, as last drawn.
type Scroller struct {
	Surface
	View    image.Rectangle
	Content image.Point
	Offset  image.Point
	bar     int         // how thick one is
	held    image.Point // 1 along the axis whose bar is being dragged
}

// Settle keeps the content in view.
func (s *Scroller) Settle(view image.Rectangle, content image.Point) {
	s.View, s.Content = view, content
	s.Offset.X = max(min(s.Offset.X, content.X-view.Dx()), 0)
	s.Offset.Y = max(min(s.Offset.Y, content.Y-view.Dy()), 0)
}

// BringIntoView scrolls as little as it takes to show a part of the content, in a view of some size.
func (s *Scroller) BringIntoView(r image.Rectangle, view image.Point) {
	s.Offset.X = min(max(s.Offset.X, r.Max.X-view.X), r.Min.X)
	s.Offset.Y = min(max(s.Offset.Y, r.Max.Y-view.Y), r.Min.Y)
}

// Scrolled implements fyne.Scrollable.
func (s *Scroller) Scrolled(event *fyne.ScrollEvent) {
	const speed = 2
	s.Offset = s.Offset.Sub(s.Pixel(fyne.NewPos(speed*event.Scrolled.DX, speed*event.Scrolled.DY)))
	s.Refresh()
}

// Grab reports whether a press is on a scroll bar.
func (s *Scroller) Grab(at image.Point) bool {
	s.held = image.Point{}
	switch {
	case s.Content.Y > s.View.Dy() && at.X > s.View.Max.X-2*s.bar:
		s.held.Y = 1
	case s.Content.X > s.View.Dx() && at.Y > s.View.Max.Y-2*s.bar:
		s.held.X = 1
	}
	return s.DragBar(at)
}

// DragBar reports whether a bar is held.
func (s *Scroller) DragBar(at image.Point) bool {
	at = at.Sub(s.View.Min)
	if s.held.Y == 1 {
		s.Offset.Y = at.Y*s.Content.Y/max(s.View.Dy(), 1) - s.View.Dy()/2
	}
	if s.held.X == 1 {
		s.Offset.X = at.X*s.Content.X/max(s.View.Dx(), 1) - s.View.Dx()/2
	}
	return s.held != image.Point{}
}

// DrawBars draws those that are needed.
func (s *Scroller) DrawBars(c *Canvas) { s.bar = c.ScrollBars(s.View, s.Content, s.Offset) }

// ScrollBars draws one just inside each side of a view that is shorter than its content, and returns how thick they are.
func (c *Canvas) ScrollBars(view image.Rectangle, content, offset image.Point) (thickness int) {
	thickness, colour := c.Px(0.45), Mix(c.Card, c.Faint, 0.7)
	thumb := func(start, shown, offset, content int) (from, to int) {
		length := max(shown*shown/content, c.Px(1.5))
		from = start + offset*(shown-length)/(content-shown)
		return from, from + length
	}
	if !view.Empty() && content.Y > view.Dy() {
		top, bottom := thumb(view.Min.Y, view.Dy(), offset.Y, content.Y)
		c.Fill(image.Rect(view.Max.X-thickness-2, top, view.Max.X-2, bottom), colour)
	}
	if !view.Empty() && content.X > view.Dx() {
		left, right := thumb(view.Min.X, view.Dx(), offset.X, content.X)
		c.Fill(image.Rect(left, view.Max.Y-thickness-2, right, view.Max.Y-2), colour)
	}
	return thickness
}
