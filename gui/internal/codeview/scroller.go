package codeview

import (
	"image"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/paint"
)

// A scroller is a surface whose content may be larger than its view. All is in pixels, as last drawn.
type scroller struct {
	paint.Surface
	view    image.Rectangle
	content image.Point
	offset  image.Point
	bar     int         // how thick one is
	held    image.Point // 1 along the axis whose bar is being dragged
}

// settle keeps the content in view.
func (s *scroller) settle(view image.Rectangle, content image.Point) {
	s.view, s.content = view, content
	s.offset.X = max(min(s.offset.X, content.X-view.Dx()), 0)
	s.offset.Y = max(min(s.offset.Y, content.Y-view.Dy()), 0)
}

func (s *scroller) bringIntoView(r image.Rectangle, view image.Point) {
	s.offset.X = min(max(s.offset.X, r.Max.X-view.X), r.Min.X)
	s.offset.Y = min(max(s.offset.Y, r.Max.Y-view.Y), r.Min.Y)
}

// Scrolled implements fyne.Scrollable.
func (s *scroller) Scrolled(event *fyne.ScrollEvent) {
	const speed = 2
	s.offset = s.offset.Sub(s.Pixel(fyne.NewPos(speed*event.Scrolled.DX, speed*event.Scrolled.DY)))
	s.Refresh()
}

// grab reports whether a press is on a scroll bar.
func (s *scroller) grab(at image.Point) bool {
	s.held = image.Point{}
	switch {
	case s.content.Y > s.view.Dy() && at.X > s.view.Max.X-2*s.bar:
		s.held.Y = 1
	case s.content.X > s.view.Dx() && at.Y > s.view.Max.Y-2*s.bar:
		s.held.X = 1
	}
	return s.dragBar(at)
}

// dragBar reports whether a bar is held.
func (s *scroller) dragBar(at image.Point) bool {
	at = at.Sub(s.view.Min)
	if s.held.Y == 1 {
		s.offset.Y = at.Y*s.content.Y/max(s.view.Dy(), 1) - s.view.Dy()/2
	}
	if s.held.X == 1 {
		s.offset.X = at.X*s.content.X/max(s.view.Dx(), 1) - s.view.Dx()/2
	}
	return s.held != image.Point{}
}

func (s *scroller) drawBars(c *paint.Canvas) {
	s.bar = c.Px(0.45)
	colour := paint.Mix(c.Card, c.Faint, 0.7)
	if s.view.Empty() {
		return
	}
	if s.content.Y > s.view.Dy() {
		top, bottom := c.Thumb(s.view.Min.Y, s.view.Dy(), s.offset.Y, s.content.Y)
		c.Fill(image.Rect(s.view.Max.X-s.bar-2, top, s.view.Max.X-2, bottom), colour)
	}
	if s.content.X > s.view.Dx() {
		left, right := c.Thumb(s.view.Min.X, s.view.Dx(), s.offset.X, s.content.X)
		c.Fill(image.Rect(left, s.view.Max.Y-s.bar-2, right, s.view.Max.Y-2), colour)
	}
}
