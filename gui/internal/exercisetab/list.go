package exercisetab

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gridops/exercise"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
)

// exerciseList shows each exercise with how far the learner has got in its practice and with their code.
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
		l.drawPractice(c, at(0.8, 2.5), s.Exercise, background)
		l.drawCode(c, at(0.8, 3.75), s.Exercise)
	}
}

// drawPractice has a dot for each level, once one of them is solved.
func (l *exerciseList) drawPractice(c *paint.Canvas, at image.Point, e *exercise.Exercise, background color.RGBA) {
	solved := l.tab.progress[e.Function].Solved
	at.X += c.Text(fmt.Sprintf("Practice: %d of %d levels", len(solved), len(e.Levels)), at, c.Caption(paint.Left))
	for level := range len(e.Levels) * min(len(solved), 1) {
		centre := at.Add(image.Pt(c.Px(0.6+0.7*float64(level)), 0))
		if solved[level] {
			c.Mark(0, centre, 0.28*c.Em, c.Success)
		} else {
			c.Mark(0, centre, 0.26*c.Em, c.Faint)
			c.Mark(0, centre, 0.18*c.Em, background)
		}
	}
}

// drawCode gives the current verdict on the learner's code, or else says whether some code of theirs has passed.
func (l *exerciseList) drawCode(c *paint.Canvas, at image.Point, e *exercise.Exercise) {
	style, verdict := c.Caption(paint.Left), l.tab.verdictOn(e)
	write := func(text string) image.Point {
		return at.Add(image.Pt(c.Text("Your code: "+text, at, style)+c.Px(0.7), 0))
	}
	switch {
	case verdict != nil && verdict.Failure == nil:
		style.Colour = c.Success
		c.Tick(write("passes"), 0.3*c.Em, c.Success)
	case verdict != nil && !verdict.IsUnwritten():
		style.Colour = c.Error
		c.Cross(write("fails"), 0.26*c.Em, c.Error)
	case l.tab.progress[e.Function].CodePassed:
		c.Tick(write("has passed"), 0.3*c.Em, c.Success)
	default:
		write("not passed yet")
	}
}
