package paint

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
)

// Surface is the base of a widget that draws itself. It has the dull half of each of Fyne's
// interfaces for input, so a widget takes keys by adding TypedKey, and drags by adding Dragged.
type Surface struct {
	widget.BaseWidget
	// MinEms is the smallest size, in text heights.
	MinEms fyne.Size
	// Focused says whether the widget has the keyboard, and Shift whether that key is held there.
	Focused, Shift bool

	draw   func(*Canvas)
	raster *canvas.Raster
	image  *image.RGBA
	scale  float32
}

// NewSurface returns a picture that takes no input.
func NewSurface(minEms fyne.Size, draw func(*Canvas)) *Surface {
	s := &Surface{}
	s.Init(s, minEms, draw)
	return s
}

// Init ties the surface to the widget that embeds it.
func (s *Surface) Init(self fyne.Widget, minEms fyne.Size, draw func(*Canvas)) {
	s.MinEms, s.draw, s.scale = minEms, draw, 1
	s.raster = canvas.NewRaster(s.generate)
	s.raster.ScaleMode = canvas.ImageScalePixels
	s.ExtendBaseWidget(self)
}

// CreateRenderer implements fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// Opaque implements look.Opaque.
func (*Surface) Opaque() {}

// MinSize implements fyne.Widget.
func (s *Surface) MinSize() fyne.Size {
	return fyne.NewSize(look.Em(s.MinEms.Width), look.Em(s.MinEms.Height))
}

// Resize keeps to whole units, or the image would be stretched by a fraction of a pixel.
func (s *Surface) Resize(size fyne.Size) {
	s.BaseWidget.Resize(fyne.NewSize(float32(int(size.Width)), float32(int(size.Height))))
}

// Pixel converts the position of a pointer event.
func (s *Surface) Pixel(at fyne.Position) image.Point {
	return image.Pt(int(at.X*s.scale), int(at.Y*s.scale))
}

// FocusGained implements fyne.Focusable.
func (s *Surface) FocusGained() {
	s.Focused = true
	s.Refresh()
}

// FocusLost implements fyne.Focusable.
func (s *Surface) FocusLost() {
	s.Focused, s.Shift = false, false
	s.Refresh()
}

// TypedRune implements fyne.Focusable.
func (*Surface) TypedRune(rune) {}

// KeyDown implements desktop.Keyable.
func (s *Surface) KeyDown(key *fyne.KeyEvent) { s.Shift = s.Shift || isShift(key.Name) }

// KeyUp implements desktop.Keyable.
func (s *Surface) KeyUp(key *fyne.KeyEvent) { s.Shift = s.Shift && !isShift(key.Name) }

func isShift(key fyne.KeyName) bool {
	return key == desktop.KeyShiftLeft || key == desktop.KeyShiftRight
}

// MouseUp implements desktop.Mouseable.
func (*Surface) MouseUp(*desktop.MouseEvent) {}

// DragEnd implements fyne.Draggable.
func (*Surface) DragEnd() {}

func (s *Surface) generate(width, height int) image.Image {
	if bounds := image.Rect(0, 0, max(width, 1), max(height, 1)); s.image == nil || s.image.Rect != bounds {
		s.image = image.NewRGBA(bounds)
	}
	if s.Size().Width > 0 {
		s.scale = float32(width) / s.Size().Width
	}
	c := &Canvas{Image: s.image, Clip: s.image.Rect, Em: float64(theme.TextSize() * s.scale), Palette: CurrentPalette()}
	c.Fill(c.Clip, c.Card)
	s.draw(c)
	if s.Focused {
		c.Outline(c.Clip, 1, Mix(c.Card, c.Accent, 0.5))
	}
	return s.image
}

// Hover is a [Surface] that is drawn again as the pointer moves over it.
type Hover struct {
	Surface
	// Pointer is the pixel that is pointed at, or nil.
	Pointer *image.Point
}

// MouseIn implements desktop.Hoverable.
func (h *Hover) MouseIn(event *desktop.MouseEvent) { h.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (h *Hover) MouseMoved(event *desktop.MouseEvent) {
	h.Pointer = new(h.Pixel(event.Position))
	h.Refresh()
}

// MouseOut implements desktop.Hoverable.
func (h *Hover) MouseOut() {
	h.Pointer = nil
	h.Refresh()
}

// Progress is a thin bar, with a text over each end.
type Progress struct {
	Surface
	fraction    float64
	left, right string
}

// NewProgress returns an empty bar.
func NewProgress() *Progress {
	p := &Progress{}
	p.Init(p, fyne.NewSize(7, 2), p.draw)
	return p
}

// Set changes the bar and its texts.
func (p *Progress) Set(fraction float64, left, right string) {
	p.fraction, p.left, p.right = fraction, left, right
	p.Refresh()
}

func (p *Progress) draw(c *Canvas) {
	c.Fill(c.Clip, c.Backdrop)
	bar := image.Rect(0, c.Clip.Max.Y-c.Px(0.55), c.Clip.Max.X-c.Px(0.5), c.Clip.Max.Y-c.Px(0.2))
	c.Fill(bar, Mix(c.Rule, c.Faint, 0.2))
	used, faint := c.Text(p.left, image.Pt(0, bar.Min.Y/2), Style{Colour: c.Ink}), Style{Colour: c.Faint, Align: Right}
	if used+c.Measure(p.right, faint)+c.Px(0.3) < bar.Dx() {
		c.Text(p.right, image.Pt(bar.Max.X, bar.Min.Y/2), faint)
	}
	bar.Max.X = int(float64(bar.Dx()) * p.fraction)
	c.Fill(bar, c.Accent)
}
