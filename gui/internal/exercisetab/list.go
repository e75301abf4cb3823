package exercisetab

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/grading"
	"petrilab/gui/internal/classview"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
)

// exerciseList shows each set, and opens the one on show. Each of its exercises says how far the learner has got in its practice and with their code.
type exerciseList struct {
	paint.Surface
	binder   *binder
	progress *progress
	sources  *sources

	onChosen func(index int) // among the binder's sheets
	onEnter  func()
	onRune   func(rune)

	rows   []listRow
	scroll *container.Scroll
}

const rowEms, headingEms = 4.7, 2.3

// A listRow is a set's heading, which stands for its first exercise, or an exercise.
type listRow struct {
	*worksheet
	isHeading   bool
	top, bottom float64 // in text heights
}

func newExerciseList(binder *binder, progress *progress, sources *sources) *exerciseList {
	l := &exerciseList{binder: binder, progress: progress, sources: sources}
	l.Init(l, fyne.NewSize(12, rowEms), l.draw)
	l.scroll = container.NewVScroll(l)
	return l
}

// follow lists the rows afresh, and scrolls to the exercise on show.
func (l *exerciseList) follow() {
	l.rows = nil
	y, current := 0.0, listRow{}
	add := func(s *worksheet, isHeading bool, height float64) {
		l.rows = append(l.rows, listRow{s, isHeading, y, y + height})
		y += height
	}
	for _, s := range l.binder.sheets {
		if s.number() == 1 {
			add(s, true, headingEms)
		}
		if s.set == l.binder.current.set {
			add(s, false, rowEms)
		}
		if s == l.binder.current {
			current = l.rows[len(l.rows)-1]
		}
	}
	l.MinEms.Height = float32(y)
	if height := l.scroll.Size().Height; height > 0 {
		l.scroll.Offset.Y = max(min(max(l.scroll.Offset.Y, look.Em(float32(current.bottom+headingEms))-height), look.Em(float32(current.top-headingEms))), 0)
	}
	l.scroll.Refresh()
}

func (l *exerciseList) Tapped(event *fyne.PointEvent) {
	if i := slices.IndexFunc(l.rows, func(r listRow) bool { return event.Position.Y < look.Em(float32(r.bottom)) }); i >= 0 {
		l.onChosen(slices.Index(l.binder.sheets, l.rows[i].worksheet))
	}
	look.Focus(l)
}

func (l *exerciseList) TypedKey(key *fyne.KeyEvent) {
	if step := gridview.Direction(key.Name).Y; step != 0 {
		l.onChosen(slices.Index(l.binder.sheets, l.binder.current) + step)
	} else if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
		l.onEnter()
	}
}

func (l *exerciseList) TypedRune(r rune) { l.onRune(r) }

func (l *exerciseList) draw(c *paint.Canvas) {
	for _, r := range l.rows {
		s, row, background := r.worksheet, image.Rect(0, c.Px(r.top), c.Clip.Max.X, c.Px(r.bottom)), c.Card
		if r.isHeading {
			l.drawHeading(c, row, s.set)
			continue
		}
		if s == l.binder.current {
			background = paint.Mix(c.Card, c.Accent, 0.14)
			c.Fill(row, background)
			c.Fill(image.Rect(0, row.Min.Y, c.Px(0.25), row.Max.Y), c.Accent)
		}
		at := func(y float64) image.Point { return row.Min.Add(image.Pt(c.Px(0.8), c.Px(y))) }
		style := paint.Style{Colour: c.Ink, Bold: true}
		c.Text(c.Fit(fmt.Sprintf("%d. %s", s.number(), s.Title), row.Dx()-c.Px(1.2), style), at(1.1), style)
		if work := l.sources.student; work != nil {
			drawMark(c, at(2.4), work, s.Exercise)
			continue
		}
		l.drawPractice(c, at(2.4), s.Exercise, background)
		l.drawCode(c, at(3.6), s)
	}
}

// drawHeading counts the exercises of a closed set.
func (l *exerciseList) drawHeading(c *paint.Canvas, row image.Rectangle, set *exercise.Set) {
	c.Fill(image.Rect(row.Min.X, row.Min.Y, row.Max.X, row.Max.Y-1), paint.Mix(c.Card, c.Ink, 0.06))
	style, y, room := c.Caption(paint.Left), paint.Centre(row).Y, row.Dx()-c.Px(1.2)
	if set != l.binder.current.set {
		room -= c.Text(fmt.Sprint(len(set.Exercises)), image.Pt(row.Max.X-c.Px(0.6), y), c.Caption(paint.Right)) + c.Px(0.4)
	}
	style.Colour, style.Bold = c.Accent, true
	c.Text(c.Fit(set.Title, room, style), image.Pt(c.Px(0.6), y), style)
}

// drawPractice has a dot for each level, once one of them is solved.
func (l *exerciseList) drawPractice(c *paint.Canvas, at image.Point, e *exercise.Exercise, background color.RGBA) {
	solved := l.progress.of[e.Key()].Solved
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

// drawMark takes the place of the teacher's own progress while a student's work is on show.
func drawMark(c *paint.Canvas, at image.Point, work *classview.Work, e *exercise.Exercise) {
	mark, graded := work.For(e)
	style, word := c.Caption(paint.Left), mark.Outcome().String()
	switch outcome := mark.Outcome(); {
	case graded == nil:
		word = "not graded"
	case outcome == grading.Missing:
		word = "not written"
	case outcome == grading.Passed:
		style.Colour = c.Success
	case outcome == grading.Failed || outcome == grading.Unloadable:
		style.Colour = c.Error
	}
	c.Text("This student: "+word, at, style)
}

// drawCode gives the current verdict on the learner's code, or else says whether some code of theirs has passed.
func (l *exerciseList) drawCode(c *paint.Canvas, at image.Point, s *worksheet) {
	style, verdict := c.Caption(paint.Left), l.sources.verdictOn(s)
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
	case l.progress.of[s.Key()].CodePassed:
		c.Tick(write("has passed"), 0.3*c.Em, c.Success)
	default:
		write("not passed yet")
	}
}
