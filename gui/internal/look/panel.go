package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// panel is a rounded box. It is a widget, so that it follows the theme.
//
// Only its two ends are drawn rounded, under a plain middle, because a rounded
// rectangle costs twice as much for each pixel where OpenGL runs in software.
type panel struct {
	widget.BaseWidget
	top, bottom, middle, left, right canvas.Rectangle
	fill, edge                       fyne.ThemeColorName
}

const cornerRadius = 6

func newPanel(fill, edge fyne.ThemeColorName) *panel {
	p := &panel{fill: fill, edge: edge}
	p.ExtendBaseWidget(p)
	return p
}

func (p *panel) CreateRenderer() fyne.WidgetRenderer {
	p.restyle()
	parts := container.New(panelLayout{p}, &p.top, &p.bottom, &p.middle, &p.left, &p.right)
	parts.Resize(p.Size()) // Fyne drops the renderer of a hidden widget, and does not lay out the next
	return widget.NewSimpleRenderer(parts)
}

func (p *panel) Refresh() {
	p.restyle()
	p.BaseWidget.Refresh()
}

func (p *panel) restyle() {
	fill, edge := theme.Color(p.fill), theme.Color(p.edge)
	for _, end := range []*canvas.Rectangle{&p.top, &p.bottom} {
		end.FillColor, end.StrokeColor, end.CornerRadius, end.StrokeWidth = fill, edge, cornerRadius, 1
	}
	p.middle.FillColor, p.left.FillColor, p.right.FillColor = fill, edge, edge
}

type panelLayout struct{ *panel }

func (panelLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l panelLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	place := func(r *canvas.Rectangle, x, y, width, height float32) {
		r.Move(fyne.NewPos(x, y))
		r.Resize(fyne.NewSize(width, height))
	}
	const end, y = 3 * cornerRadius, cornerRadius + 2
	whole := l.fill != ColorCard || size.Height < 4*end // a fill that shows through would show the overlap
	if l.bottom.Hidden, l.middle.Hidden, l.left.Hidden, l.right.Hidden = whole, whole, whole, whole; whole {
		place(&l.top, 0, 0, size.Width, size.Height)
		return
	}
	height := size.Height - 2*y
	place(&l.top, 0, 0, size.Width, end)
	place(&l.bottom, 0, size.Height-end, size.Width, end)
	place(&l.middle, 0, y, size.Width, height)
	place(&l.left, 0, y, 1, height)
	place(&l.right, size.Width-1, y, 1, height)
}
