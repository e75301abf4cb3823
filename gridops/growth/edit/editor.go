// Package edit edits a dish at any cycle, with undo. It serves only the app.
//
// An edit is a function from one immutable [State] to the next, so undo is
// written once: it keeps the old states. They share their untouched rows, and
// the oldest are dropped when the rest outgrow a budget.
package edit

import (
	"fmt"
	"image"
	"regexp"
	"strconv"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/gridops/util/undo"
)

// undoBudget is the memory, in bytes, that past states may hold.
const undoBudget = 256 << 20

// State is all that undo brings back.
type State struct {
	Name      string
	EditedAt  int         // the cycle of the dish of that name that this one starts from
	Dish      growth.Dish // at cycle 0
	Rule      growth.Rule
	Cycle     int // on show
	Selection image.Rectangle
	Layers    Layers // nil if a cell holds only one thing
	floating  *floating
}

// Layers says how the inks of a map combine, as its cells can hold several. An edit may use it on any goroutine.
type Layers interface {
	// Over returns what a cell becomes when it is drawn on.
	Over(under, ink growth.Cell) growth.Cell
	// Without returns what is left of a cell when one ink is rubbed out.
	Without(under, ink growth.Cell) growth.Cell
}

func (s State) over(under, ink growth.Cell) growth.Cell {
	if s.Layers == nil {
		return ink
	}
	return s.Layers.Over(under, ink)
}

func (s State) without(under, ink growth.Cell) growth.Cell {
	if s.Layers == nil {
		return growth.Empty
	}
	return s.Layers.Without(under, ink)
}

// holds reports whether a cell has an ink in it. A newborn counts as a bacterium.
func (s State) holds(cell, ink growth.Cell) bool {
	if s.Layers == nil {
		return cell == ink || cell.Alive() && ink.Alive()
	}
	return s.Layers.Without(cell, ink) != cell
}

// floating is a selection that has been pasted or moved. It remembers what is
// under it, so that moving it on leaves no hole.
type floating struct{ under, piece growth.Dish }

// Edit is a change to the state.
type Edit func(State) State

// Editor holds the current state and its history.
type Editor struct {
	// IsSolid makes the rectangle and the ellipse fill their insides.
	IsSolid bool

	now      State
	course   growth.Course // of now, or nil until it is given
	revision int
	history  undo.History[State]
	gesture  *gesture
}

// New returns an editor with no history.
func New(s State) *Editor {
	return &Editor{now: s, history: undo.History[State]{Budget: undoBudget, Cost: bytesOnlyIn}}
}

// State returns the current state.
func (e *Editor) State() State { return e.now }

// Revision changes whenever the dish or rule does.
func (e *Editor) Revision() int { return e.revision }

// SetCourse gives the editor the cycles of its current dish and rule. Until then, or with nil, it shows cycle 0.
func (e *Editor) SetCourse(course growth.Course) {
	e.course = course
	e.Seek(e.now.Cycle)
}

// Scene returns what is on show.
func (e *Editor) Scene() picture.Scene {
	if e.course == nil {
		return picture.Scene{Dish: e.now.Dish}
	}
	return picture.Scene{Dish: e.now.Dish, Course: e.course, Cycle: e.now.Cycle}
}

// Seek goes to a cycle, or the nearest that there is.
func (e *Editor) Seek(cycle int) {
	if e.course != nil {
		cycle = min(cycle, e.course.Cycles())
	}
	e.now.Cycle = max(cycle, 0)
}

// Select selects a block of cells, or with an empty one none. It is not a step of undo.
func (e *Editor) Select(block image.Rectangle) {
	e.now.Selection, e.now.floating = block.Intersect(e.now.Dish.Bounds()), nil
}

// Rename gives the name that the dish is stored under. It is not a step of undo either: it renames the dish's other versions too.
func (e *Editor) Rename(name string) {
	title := e.now.Title()
	rename := func(s *State) bool {
		isSameDish := s.Title() == title
		if isSameDish {
			*s = s.WithStoredTitle(name)
		}
		return isSameDish
	}
	e.history.Amend(rename)
	rename(&e.now)
}

// Prepare returns the work of an edit, which may run on any goroutine, for
// [Editor.Commit]. The edit is given the cycle on show as a new starting dish.
func (e *Editor) Prepare(edit Edit) func() State {
	s, scene := e.now, e.Scene()
	return func() State {
		if s.Cycle > 0 {
			s.EditedAt += scene.Cycle
			s.Dish, s.Cycle = scene.Snapshot(), 0
			s.Selection, s.floating = s.Selection.Intersect(s.Dish.Bounds()), nil
		}
		return edit(s)
	}
}

// Commit makes next the current state, as one step of undo if anything differs.
func (e *Editor) Commit(next State) {
	before := e.now
	e.gesture = nil
	e.set(next)
	e.remember(before)
}

func (e *Editor) set(next State) {
	if next.Rule != e.now.Rule || !next.Dish.Equal(e.now.Dish) {
		e.course = nil
		e.revision++
	}
	e.now = next
	e.Seek(next.Cycle)
}

func (e *Editor) remember(before State) {
	if before.Title() != e.now.Title() || before.Rule != e.now.Rule || !before.Dish.Equal(e.now.Dish) {
		e.history.Record(before, e.now)
	}
}

// bytesOnlyIn errs on the high side.
func bytesOnlyIn(s, next State) int {
	const perRow, perState = 24, 200
	dishes, bytes := []growth.Dish{s.Dish}, perState
	if s.floating != nil && s.floating != next.floating {
		dishes = append(dishes, s.floating.under, s.floating.piece)
	}
	for _, d := range dishes {
		for y := range d.Bounds().Dy() {
			if bytes += perRow; y >= next.Dish.Bounds().Dy() || &d.Row(y)[0] != &next.Dish.Row(y)[0] {
				bytes += len(d.Row(y))
			}
		}
	}
	return bytes
}

// Steps returns how many steps can be undone, and how many redone.
func (e *Editor) Steps() (back, forward int) { return e.history.Steps() }

// Undo goes back one step, if it can.
func (e *Editor) Undo() { e.travel(e.history.Undo) }

// Redo goes forward one step, if it can.
func (e *Editor) Redo() { e.travel(e.history.Redo) }

func (e *Editor) travel(step func(State) (State, bool)) {
	if e.Pressed() { // the stroke under way is the step
		e.Cancel()
	} else if target, ok := step(e.now); ok {
		e.set(target)
	}
}

// Title is what the dish is called, with the cycle that it starts from if that is not the first.
func (s State) Title() string {
	if s.EditedAt == 0 {
		return s.Name
	}
	return fmt.Sprintf("%.170s, edited at cycle %d", s.Name, s.EditedAt)
}

var storedTitle = regexp.MustCompile(`^(.*), edited at cycle ([1-9]\d{0,8})$`)

// WithStoredTitle names a dish that comes from the library or a file. Their formats have only the title, as one text.
func (s State) WithStoredTitle(title string) State {
	s.Name = title
	s.EditedAt = 0
	if found := storedTitle.FindStringSubmatch(title); found != nil {
		s.Name = found[1]
		s.EditedAt, _ = strconv.Atoi(found[2]) // the pattern lets only numbers through
	}
	return s
}
