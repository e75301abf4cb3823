package simtab

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim"
	"petrilab/sim/plot"
)

// summary is the table under the dish and chart. It is drawn, not made of
// labels, because Fyne keeps a texture for every text that a label has shown.
type summary struct {
	paint.Surface
	record *sim.Record
	phase  phase
}

func newSummary() *summary {
	s := &summary{}
	s.Init(s, fyne.NewSize(20, 10.6), s.draw)
	return s
}

func (s *summary) show(r *sim.Record, p phase) {
	s.record, s.phase = r, p
	s.Refresh()
}

func (s *summary) sentences() (headline, totals string) {
	r := s.record
	var placed, alive, births, fusions int64
	for _, species := range r.Species {
		p := species.Final()
		placed, alive, births, fusions = placed+p.Placed, alive+int64(p.Count), births+p.Born, fusions+p.Formed
	}
	headline = "In progress."
	totals = fmt.Sprintf("Start: %s, %s food.", look.Plural(placed, "bacterium", "bacteria"), look.Count(r.StartFood))
	if s.phase == ready {
		headline = "Ready. Press Run."
	} else {
		totals += fmt.Sprintf("  %s: %s, %s food, after %s, %s and %s in all.", s.nowOrFinal(), look.Plural(alive, "bacterium", "bacteria"),
			look.Count(r.Food[len(r.Food)-1]), look.Plural(births, "birth", "births"), look.Plural(fusions, "fusion", "fusions"),
			look.Plural(r.Events, "event", "events"))
	}
	if s.phase == ended {
		headline = r.Outcome() + "."
	}
	if r.Scenario.Value("timing") == "rounds" {
		headline += " Rounds are a different process from events: everything grows likelier as t grows."
	}
	return headline, totals
}

func (s *summary) nowOrFinal() string {
	if s.phase == ended {
		return "Final"
	}
	return "Now"
}

func (s *summary) table() [][]string {
	rows := [][]string{{"Species", "Start", s.nowOrFinal(), "Peak", "Peak at", "Extinct at", "Born", "Formed", "Fused", "Old age", "Starved", "Eaten"}}
	for _, species := range s.record.Species {
		p, peakAt, extinctAt := species.Final(), "–", "–"
		if species.Peak > 0 {
			peakAt = look.Short(species.PeakTime, 4)
		}
		if species.Extinct() {
			extinctAt = look.Short(species.ExtinctAt, 4)
		}
		rows = append(rows, []string{
			species.Name, look.Count(p.Placed), look.Count(p.Count), look.Count(species.Peak), peakAt, extinctAt,
			look.Count(p.Born), look.Count(p.Formed), look.Count(p.Fused), look.Count(p.Aged), look.Count(p.Starved), look.Count(p.Eaten),
		})
	}
	return rows
}

func (s *summary) draw(c *paint.Canvas) {
	if s.record == nil {
		c.Notice("The summary of a run appears here.")
		return
	}
	headline, totals := s.sentences()
	margin, line := c.Px(0.5), c.Px(1.45)
	width := c.Clip.Dx() - 2*margin
	for i, style := range []paint.Style{{Colour: c.Ink}, {Colour: c.Faint}} {
		text := []string{headline, totals}[i]
		style.Size = c.Em * min(max(float64(width)/float64(c.Measure(text, style)+c.Px(2)), 0.75), 1)
		c.Text(c.Fit(text, width, style), image.Pt(margin, i*line+line/2), style)
	}
	s.drawTable(c, image.Rect(margin, 2*line+c.Px(0.3), margin+width, c.Clip.Max.Y), line)
}

func (s *summary) drawTable(c *paint.Canvas, area image.Rectangle, line int) {
	rows := s.table()
	widths, total := make([]int, len(rows[0])), 0
	for column := range widths {
		for _, row := range rows {
			widths[column] = max(widths[column], c.Measure(row[column], paint.Style{})+c.Px(0.8), c.Px(3.4))
		}
		total += widths[column]
	}
	scale := float64(area.Dx()) / float64(total)
	for i, row := range rows {
		y, right := area.Min.Y+i*line, 0
		style := paint.Style{Colour: c.Ink, Size: c.Em * min(scale, 1)}
		if i == 0 {
			style.Colour = c.Faint
			c.Text(row[0], image.Pt(area.Min.X, y+line/2), style)
		} else {
			c.Fill(image.Rect(area.Min.X, y, area.Max.X, y+1), c.Rule)
			c.Mark(i-1, image.Pt(area.Min.X+c.Px(0.4), y+line/2+1), 0.36*c.Em, c.Legible(plot.Colour(s.record.Species[i-1].Colour)))
			c.Text(row[0], image.Pt(area.Min.X+c.Px(1.2), y+line/2+1), paint.Style{Colour: c.Ink, Size: style.Size, Bold: true})
		}
		style.Align = paint.Right
		for column, text := range row {
			if right += widths[column]; column > 0 {
				c.Text(text, image.Pt(area.Min.X+int(float64(right)*scale), y+line/2+min(i, 1)), style)
			}
		}
	}
}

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
