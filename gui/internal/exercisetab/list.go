package exercisetab

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gridops/exercise"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
)

// exerciseList shows each exercise with a dot for each level of practice.
type exerciseList struct {
	paint.Surface
	tab *Tab
}

const rowEms = 4.9

func newExerciseList(t *Tab) *exerciseList {
	l := &exerciseList{tab: t}
	l.Init(l, fyne.NewSize(12, rowEms*float32(len(t.sheets))), l.draw)
	return l
}

func (l *exerciseList) Tapped(event *fyne.PointEvent) {
	if row := int(event.Position.Y / look.Em(rowEms)); row < len(l.tab.sheets) {
		l.tab.choose(row)
	}
	look.Focus(l)
}

func (l *exerciseList) TypedKey(key *fyne.KeyEvent) {
	if step := gridview.Direction(key.Name).Y; step != 0 {
		l.tab.choose(slices.Index(l.tab.sheets, l.tab.current) + step)
	} else if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
		l.tab.focusMode()
	}
}

func (*exerciseList) TypedRune(rune) {}
func (l *exerciseList) FocusGained() { l.SetFocused(true) }
func (l *exerciseList) FocusLost()   { l.SetFocused(false) }

func (l *exerciseList) draw(c *paint.Canvas) {
	for i, s := range l.tab.sheets {
		row, background := image.Rect(0, c.Px(rowEms*float64(i)), c.Clip.Max.X, c.Px(rowEms*float64(i+1))), c.Card
		if s == l.tab.current {
			background = paint.Mix(c.Card, c.Accent, 0.14)
			c.Fill(row, background)
			c.Fill(image.Rect(0, row.Min.Y, c.Px(0.25), row.Max.Y), c.Accent)
		}
		at := func(x, y float64) image.Point { return row.Min.Add(image.Pt(c.Px(x), c.Px(y))) }
		c.Text(fmt.Sprintf("%d. %s", i+1, s.Title), at(0.8, 1.1), paint.Style{Colour: c.Ink, Bold: true})
		c.Text(s.Function, at(0.8, 2.4), c.Caption(paint.Left))
		progress := l.tab.progress[s.Function]
		for level := range s.Levels {
			centre := at(1.2+0.95*float64(level), 3.75)
			if progress.Solved[level] {
				c.Mark(0, centre, 0.42*c.Em, c.Success)
				c.Tick(centre, 0.2*c.Em, c.Card)
			} else {
				c.Mark(0, centre, 0.36*c.Em, c.Faint)
				c.Mark(0, centre, 0.26*c.Em, background)
			}
		}
		l.drawCode(c, image.Pt(row.Max.X-c.Px(0.9), at(0, 2.4).Y), s.Exercise)
		status := "not tried"
		if progress.Attempts > 0 {
			status = look.Plural(progress.Attempts, "attempt", "attempts")
		}
		c.Text(status, image.Pt(row.Max.X-c.Px(0.6), at(0, 3.75).Y), c.Caption(paint.Right))
	}
}

// drawCode marks the current verdict on the learner's code, or else that some code of theirs once passed.
func (l *exerciseList) drawCode(c *paint.Canvas, at image.Point, e *exercise.Exercise) {
	style, label := c.Caption(paint.Right), "code"
	switch mark := l.tab.report().Mark(e); {
	case mark == "pass":
		style.Colour = c.Success
		c.Tick(at, 0.3*c.Em, style.Colour)
	case mark == "fail":
		style.Colour = c.Error
		c.Cross(at, 0.28*c.Em, style.Colour)
	case l.tab.progress[e.Function].CodePassed:
		label, at.X = "passed once", at.X+c.Px(0.9)
	default:
		return
	}
	c.Text(label, at.Sub(image.Pt(c.Px(0.6), 0)), style)
}
