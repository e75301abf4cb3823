package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Opaque is an object that paints every one of its pixels.
type Opaque interface {
	fyne.CanvasObject
	Opaque()
}

// panel is a rounded box. It is a widget, so that it follows the theme.
//
// Where OpenGL runs in software, every pixel of every shape costs, and a rounded
// one costs double. So a large panel is two rounded ends and plain strips
// between them, which leave out whatever an [Opaque] object will cover.
type panel struct {
	widget.BaseWidget
	fill, edge fyne.ThemeColorName
	content    fyne.CanvasObject // what is drawn over it, or nil
}

func newPanel(fill, edge fyne.ThemeColorName) *panel {
	p := &panel{fill: fill, edge: edge}
	p.ExtendBaseWidget(p)
	return p
}

func (p *panel) CreateRenderer() fyne.WidgetRenderer {
	r := &panelRenderer{panel: p}
	for i := range r.parts {
		r.objects = append(r.objects, &r.parts[i])
	}
	r.Refresh()
	return r
}

type panelRenderer struct {
	panel   *panel
	parts   [8]canvas.Rectangle // two ends, four strips and two edges
	objects []fyne.CanvasObject
}

const cornerRadius = 6

func (*panelRenderer) Destroy()           {}
func (*panelRenderer) Layout(fyne.Size)   {}
func (*panelRenderer) MinSize() fyne.Size { return fyne.Size{} }

func (r *panelRenderer) Refresh() {
	fill, edge := theme.Color(r.panel.fill), theme.Color(r.panel.edge)
	for i := range r.parts {
		switch part := &r.parts[i]; {
		case i < 2:
			part.FillColor, part.StrokeColor, part.CornerRadius, part.StrokeWidth = fill, edge, cornerRadius, 1
		case i < 6:
			part.FillColor = fill
		default:
			part.FillColor = edge
		}
	}
	canvas.Refresh(r.panel)
}

// Objects lays the parts out. Fyne calls it before each drawing, whereas Layout would miss a move inside the content.
func (r *panelRenderer) Objects() []fyne.CanvasObject {
	const end, inset = 3 * cornerRadius, cornerRadius + 2
	w, h, placed := r.panel.Size().Width, r.panel.Size().Height, 0
	place := func(left, top, right, bottom float32) {
		part := &r.parts[placed]
		if at := fyne.NewPos(left, top); part.Position() != at {
			part.Move(at)
		}
		part.Resize(fyne.NewSize(max(right-left, 0), max(bottom-top, 0)))
		placed++
	}
	if r.panel.content == nil || h < 4*end {
		place(0, 0, w, h)
		return r.objects[:placed]
	}
	at, size := largestOpaque(r.panel.content)
	const overlap = 2
	top, left := min(max(at.Y+overlap, inset), h-inset), at.X+overlap
	bottom, right := max(min(at.Y+size.Height-overlap, h-inset), top), max(at.X+size.Width-overlap, left)
	place(0, 0, w, end)
	place(0, h-end, w, h)
	place(0, inset, w, top+overlap)
	place(0, bottom-overlap, w, h-inset)
	place(0, top, left, bottom)
	place(right, top, w, bottom)
	place(0, inset, 1, h-inset)
	place(w-1, inset, w, h-inset)
	return r.objects
}

// largestOpaque looks through containers only, and returns a place relative to the object's parent.
func largestOpaque(object fyne.CanvasObject) (at fyne.Position, size fyne.Size) {
	if !object.Visible() {
		return at, size
	}
	switch o := object.(type) {
	case Opaque:
		return o.Position(), o.Size()
	case *fyne.Container:
		for _, child := range o.Objects {
			if childAt, s := largestOpaque(child); s.Width*s.Height > size.Width*size.Height {
				at, size = childAt.Add(o.Position()), s
			}
		}
	}
	return at, size
}
