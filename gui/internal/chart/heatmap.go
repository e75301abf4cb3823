package chart

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// HeatMap is the widget for a value against two settings. One cell is picked.
type HeatMap struct {
	paint.Surface
	onPick  func(cell image.Point)
	data    plot.HeatMap
	picked  image.Point
	pointer image.Point
	area    image.Rectangle // where the cells were last drawn
}

var (
	_ desktop.Hoverable = (*HeatMap)(nil)
	_ fyne.Focusable    = (*HeatMap)(nil)
	_ fyne.Tappable     = (*HeatMap)(nil)
)

// NewHeatMap returns an empty map, which tells onPick the column and row that the user picks.
func NewHeatMap(onPick func(cell image.Point)) *HeatMap {
	h := &HeatMap{onPick: onPick}
	h.Init(h, fyne.NewSize(14, 8), h.draw)
	return h
}

// SetData changes what is shown.
func (h *HeatMap) SetData(data plot.HeatMap, picked image.Point) {
	h.data, h.picked = data, picked
	h.Refresh()
}

func (h *HeatMap) cells() image.Rectangle {
	return image.Rect(0, 0, len(h.data.Columns), len(h.data.Rows))
}

func (h *HeatMap) rect(cell image.Point) image.Rectangle {
	a, size := h.area, h.cells().Max
	return image.Rect(a.Min.X+a.Dx()*cell.X/size.X, a.Max.Y-a.Dy()*(cell.Y+1)/size.Y, a.Min.X+a.Dx()*(cell.X+1)/size.X, a.Max.Y-a.Dy()*cell.Y/size.Y)
}

func (h *HeatMap) cellAt(p image.Point) image.Point {
	return image.Pt((p.X-h.area.Min.X)*len(h.data.Columns)/h.area.Dx(), (h.area.Max.Y-1-p.Y)*len(h.data.Rows)/h.area.Dy())
}

func (h *HeatMap) draw(c *paint.Canvas) {
	labels := 0
	for _, label := range h.data.Rows {
		labels = max(labels, c.Measure(label, c.Caption(paint.Right)))
	}
	h.area = image.Rectangle{Min: image.Pt(labels+c.Px(1.2), c.Px(3)), Max: c.Clip.Max.Sub(image.Pt(c.Px(4.6), c.Px(3)))}
	if h.area.Empty() || h.cells().Empty() {
		h.area = image.Rectangle{}
		return
	}
	top, full := h.data.Top(), c.Legible(h.data.Colour)
	for i, value := range h.data.Values {
		if r := h.rect(image.Pt(i%len(h.data.Columns), i/len(h.data.Columns))); !math.IsNaN(value) {
			shade := paint.Mix(c.Backdrop, full, value/top)
			c.Fill(r, shade)
			if text, style := look.Amount(value), (paint.Style{Colour: plot.Contrasting(shade), Size: 0.88 * c.Em, Align: paint.Middle}); r.Dy() > c.Px(1.1) && r.Dx() > c.Measure(text, style)+4 {
				c.Text(text, paint.Centre(r), style)
			}
		}
	}
	c.Outline(h.area.Inset(-1), 1, c.Rule)
	if h.picked.In(h.cells()) {
		c.Outline(h.rect(h.picked).Inset(-1), 2, c.Ink)
	}
	h.drawAxes(c)

	scale := image.Rect(h.area.Max.X+c.Px(0.6), h.area.Min.Y, h.area.Max.X+c.Px(1.2), h.area.Max.Y)
	for y := range scale.Dy() {
		c.Fill(image.Rect(scale.Min.X, scale.Max.Y-y-1, scale.Max.X, scale.Max.Y-y), paint.Mix(c.Backdrop, full, float64(y)/float64(scale.Dy())))
	}
	c.Text("0", image.Pt(scale.Max.X+c.Px(0.3), scale.Max.Y-c.Px(0.4)), c.Caption(paint.Left))
	c.Text(look.Amount(top), image.Pt(scale.Max.X+c.Px(0.3), scale.Min.Y+c.Px(0.4)), c.Caption(paint.Left))
}

func (h *HeatMap) drawAxes(c *paint.Canvas) {
	d, heading := h.data, h.data.Name
	if h.pointer.In(h.area) {
		if cell := h.cellAt(h.pointer); !math.IsNaN(d.At(cell.X, cell.Y)) {
			heading = d.XName + "=" + d.Columns[cell.X] + ", " + d.YName + "=" + d.Rows[cell.Y] + ":  " + look.Amount(d.At(cell.X, cell.Y))
		}
	}
	bold := paint.Style{Colour: c.Ink, Bold: true}
	c.Text(c.Fit(heading, c.Clip.Dx()-c.Px(1), bold), image.Pt(c.Px(0.6), c.Px(0.9)), bold)
	c.Text(d.YName, image.Pt(c.Px(0.6), c.Px(2.2)), c.Caption(paint.Left))
	c.Text(d.XName, image.Pt(paint.Centre(h.area).X, h.area.Max.Y+c.Px(2.2)), c.Caption(paint.Middle))
	free := math.MinInt
	for column, label := range d.Columns {
		if x, half := paint.Centre(h.rect(image.Pt(column, 0))).X, c.Measure(label, c.Caption(paint.Middle))/2; x-half >= free {
			c.Text(label, image.Pt(x, h.area.Max.Y+c.Px(0.9)), c.Caption(paint.Middle))
			free = x + half + c.Px(0.8)
		}
	}
	free = math.MaxInt
	for row, label := range d.Rows {
		if y := paint.Centre(h.rect(image.Pt(0, row))).Y; y <= free {
			c.Text(label, image.Pt(h.area.Min.X-c.Px(0.5), y), c.Caption(paint.Right))
			free = y - c.Px(1.2)
		}
	}
}

// Tapped picks a cell.
func (h *HeatMap) Tapped(event *fyne.PointEvent) {
	if at := h.Pixel(event.Position); at.In(h.area) {
		look.Focus(h)
		h.onPick(h.cellAt(at))
	}
}

// TypedKey picks the next cell with the arrows.
func (h *HeatMap) TypedKey(key *fyne.KeyEvent) {
	step := gridview.Direction(key.Name)
	if cell := h.picked.Add(image.Pt(step.X, -step.Y)); cell != h.picked && cell.In(h.cells()) {
		h.onPick(cell)
	}
}

// TypedRune implements fyne.Focusable.
func (*HeatMap) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (h *HeatMap) FocusGained() { h.SetFocused(true) }

// FocusLost implements fyne.Focusable.
func (h *HeatMap) FocusLost() { h.SetFocused(false) }

// MouseIn implements desktop.Hoverable.
func (h *HeatMap) MouseIn(event *desktop.MouseEvent) { h.MouseMoved(event) }

// MouseMoved shows the value under the pointer.
func (h *HeatMap) MouseMoved(event *desktop.MouseEvent) {
	h.pointer = h.Pixel(event.Position)
	h.Refresh()
}

// MouseOut implements desktop.Hoverable.
func (h *HeatMap) MouseOut() { h.MouseMoved(&desktop.MouseEvent{}) }
