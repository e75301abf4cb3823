package exercisetab

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
)

// exerciseList shows each set, and opens the one on show. Each of its exercises has a mark for how far the learner has got.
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

const rowEms, headingEms = 2, 2.3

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
		style, centre := paint.Style{Colour: c.Ink, Bold: s == l.binder.current}, image.Pt(row.Max.X-c.Px(1), paint.Centre(row).Y)
		title := c.Fit(fmt.Sprintf("%d. %s", s.number(), s.Title), row.Dx()-c.Px(2.4), style)
		c.Text(title, image.Pt(c.Px(0.7), centre.Y), style)
		l.standingOf(s).draw(c, centre, background)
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

// A standing is how far someone has got with an exercise.
type standing int

const (
	notBegun standing = iota
	practised
	undecided // a student's code could not be checked
	failing
	passed
)

// standingOf goes by the current verdict, and else by what has been done before.
// While a student's work is on show, it is the student's.
func (l *exerciseList) standingOf(s *worksheet) standing {
	if work := l.sources.student; work != nil {
		check, _ := work.For(s.Exercise)
		return map[gradebook.Outcome]standing{
			gradebook.Passed: passed, gradebook.Failed: failing, gradebook.Unloadable: failing, gradebook.Unknown: undecided,
		}[check.Outcome()]
	}
	switch verdict, progress := l.sources.verdictOn(s), l.progress.of[s.Key()]; {
	case verdict != nil && verdict.Failure != nil && !verdict.IsUnwritten():
		return failing
	case verdict != nil && verdict.Failure == nil || progress.CodePassed:
		return passed
	case len(progress.Solved) > 0:
		return practised
	}
	return notBegun
}

func (s standing) draw(c *paint.Canvas, centre image.Point, background color.RGBA) {
	switch s {
	case notBegun:
		c.Mark(0, centre, 0.3*c.Em, paint.Mix(background, c.Faint, 0.6))
		c.Mark(0, centre, 0.21*c.Em, background)
	case practised:
		c.Mark(0, centre, 0.3*c.Em, c.Accent)
	case undecided:
		c.Text("?", centre, paint.Style{Colour: c.Warning, Bold: true, Align: paint.Middle})
	case failing:
		c.Cross(centre, 0.32*c.Em, c.Error)
	case passed:
		c.Tick(centre, 0.38*c.Em, c.Success)
	}
}
