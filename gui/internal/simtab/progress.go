package simtab

import (
	"image"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim"
)

// progress shows how far the run has got.
type progress struct {
	paint.Surface
	record *sim.Record
}

func newProgress() *progress {
	p := &progress{}
	p.Init(p, fyne.NewSize(9, 2), p.draw)
	return p
}

func (p *progress) show(r *sim.Record) {
	p.record = r
	p.Refresh()
}

func (p *progress) draw(c *paint.Canvas) {
	c.Fill(c.Clip, c.Backdrop)
	bar := image.Rect(0, c.Clip.Max.Y-c.Px(0.55), c.Clip.Max.X-c.Px(0.5), c.Clip.Max.Y-c.Px(0.2))
	c.Fill(bar, paint.Mix(c.Rule, c.Faint, 0.2))
	if r := p.record; r != nil {
		bar.Max.X = int(float64(bar.Dx()) * r.Time / r.Scenario.Duration())
		c.Fill(bar, c.Accent)
		c.Text("t = "+look.Short(r.Time, 4), image.Pt(0, bar.Min.Y/2), paint.Style{Colour: c.Ink})
		c.Text("of "+r.Scenario.Value("TS"), image.Pt(c.Clip.Max.X-c.Px(0.5), bar.Min.Y/2), paint.Style{Colour: c.Faint, Align: paint.Right})
	}
}
