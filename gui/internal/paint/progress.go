package paint

import (
	"image"

	"fyne.io/fyne/v2"
)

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
