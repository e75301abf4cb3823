package paint

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
)

// Surface is the base of a widget that draws itself.
type Surface struct {
	widget.BaseWidget
	// MinEms is the smallest size, in text heights.
	MinEms fyne.Size
	// Focused says whether the widget has the keyboard.
	Focused bool

	draw   func(*Canvas)
	raster *canvas.Raster
	image  *image.RGBA
	scale  float32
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

// FocusGained is for a widget that implements the rest of fyne.Focusable.
func (s *Surface) FocusGained() { s.SetFocused(true) }

// FocusLost goes with it.
func (s *Surface) FocusLost() { s.SetFocused(false) }

// SetFocused is for a widget that has more to do in those two.
func (s *Surface) SetFocused(focused bool) {
	s.Focused = focused
	s.Refresh()
}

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
