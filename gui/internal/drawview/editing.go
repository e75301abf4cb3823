package drawview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
)

// QuickEdit is how many cells can be edited on the UI thread, where doing it avoids a flicker.
const QuickEdit = 1024 * 1024

// CellCount returns the size of a dish.
func CellCount(d growth.Dish) int { return d.Bounds().Dx() * d.Bounds().Dy() }

// Edits are the changes to a pad's dish that take no gesture, and their history.
type Edits struct {
	Editor *edit.Editor

	desk       *desk.Desk
	on         Handlers
	pad        fyne.Focusable // gets the keyboard after each change
	editing    task.Slot
	undo, redo *widget.Button
}

// Busy reports whether a slow edit is under way.
func (e *Edits) Busy() bool { return e.editing.Busy() }

// Ready gets the dish ready for a change, and reports whether it can have one now.
func (e *Edits) Ready() bool {
	if e.Busy() {
		return false
	}
	e.on.Pause()
	e.Editor.Cancel()
	return true
}

// Apply makes an edit, in the background if the dish is large.
func (e *Edits) Apply(change edit.Edit) { e.ApplySized(change, 0) }

// ApplySized is for an edit that may make the dish this large.
func (e *Edits) ApplySized(change edit.Edit, cells int) {
	if !e.Ready() {
		return
	}
	work := e.Editor.Prepare(change)
	if max(cells, CellCount(e.Editor.State().Dish)) <= QuickEdit {
		e.commit(work())
		return
	}
	e.desk.Status.Working("Changing the dish…")
	e.desk.Status.Offer("Cancel", e.editing.Cancel)
	task.Start(e.desk.Queue, &e.editing, func(context.Context) (edit.State, error) { return work(), nil }, func(next edit.State, _ error) {
		e.desk.Status.Say("")
		e.commit(next)
	})
}

func (e *Edits) commit(next edit.State) {
	if e.Editor.Commit(next); !next.Selection.In(next.Dish.Bounds()) {
		e.desk.Status.Say("Part of the selection is off the dish. Move it back before you let it go, or that part is cut off.")
	}
	e.on.Edited()
	e.refresh()
	look.Focus(e.pad)
}

// Undo goes back a step.
func (e *Edits) Undo() { e.travel(e.Editor.Undo) }

// Redo goes forward a step.
func (e *Edits) Redo() { e.travel(e.Editor.Redo) }

func (e *Edits) travel(step func()) {
	if e.Busy() {
		return
	}
	e.on.Pause()
	step()
	e.desk.Status.Say("")
	e.on.Edited()
	e.refresh()
	look.Focus(e.pad)
}

// Target names what an edit would work on.
func (e *Edits) Target() string {
	if e.Editor.State().Selection.Empty() {
		return "Dish"
	}
	return "Selection"
}

// ChangeMenu lists the edits, and then Copy.
func (e *Edits) ChangeMenu() []*fyne.MenuItem {
	item := func(label string, act func()) *fyne.MenuItem {
		return fyne.NewMenuItem(fmt.Sprintf(label, e.Target()), act)
	}
	applying := func(change edit.Edit) func() { return func() { e.Apply(change) } }
	return []*fyne.MenuItem{
		item("Flip %s Left to Right  (X)", applying(edit.FlipHorizontally)),
		item("Flip %s Top to Bottom  (Y)", applying(edit.FlipVertically)),
		item("Rotate %s Right  (>)", applying(edit.RotateRight)),
		item("Rotate %s Left  (<)", applying(edit.RotateLeft)),
		item("Fill %s at Random…  (F)", e.askDensity),
		item("Clear %s", applying(edit.Clear)),
		fyne.NewMenuItem("Resize Dish…", e.AskResize),
		fyne.NewMenuItemSeparator(),
		item("Copy %s as Text", e.Copy),
	}
}

func (e *Edits) askDensity() {
	e.desk.Ask("Fill at random", "Fill", []desk.Field{{Label: "Density, %", Value: "5"}}, func(values []string) error {
		percent, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "%", "", " ", "").Replace(values[0]), 64)
		if err != nil || !(percent >= 0 && percent <= 100) {
			return errors.New("the density must be a number from 0 to 100")
		}
		e.desk.Queue.Post(func() { e.Apply(edit.ScatterInk(e.on.Filling(), percent/100, rand.Uint64())) })
		return nil
	})
}

// AskResize keeps the top left of the dish.
func (e *Edits) AskResize() {
	e.AskSize("Resize the dish", "Resize", func(empty growth.Dish) { e.ApplySized(edit.Resize(empty), CellCount(empty)) })
}

// AskSize asks for rows and columns, and gives an empty dish of that size to use.
func (e *Edits) AskSize(title, action string, use func(empty growth.Dish)) {
	size := e.Editor.State().Dish.Bounds().Size()
	e.desk.AskSize(title, action, size.Y, size.X, func(rows, columns int) error {
		empty, err := growth.NewDish(rows, columns)
		if e.on.CheckSize != nil {
			err = cmp.Or(e.on.CheckSize(rows, columns), err)
		}
		if err == nil {
			e.desk.Queue.Post(func() { use(empty) })
		}
		return err
	})
}

// Copy copies the selection, or else the dish, as text.
func (e *Edits) Copy() { e.CopyAs("text", growth.Dish.WriteText, nil) }

// Cut also clears it.
func (e *Edits) Cut() {
	before := e.Editor.State()
	e.CopyAs("text", growth.Dish.WriteText, func() {
		if now := e.Editor.State(); now.Selection == before.Selection && now.Dish.Equal(before.Dish) {
			e.Apply(edit.Clear)
		}
	})
}

// CopyAs copies the selection, or else the dish, at the cycle on show. then may be nil.
func (e *Edits) CopyAs(form string, write func(growth.Dish, io.Writer) error, then func()) {
	shown, size := e.Editor.Prepare(func(s edit.State) edit.State { return s }), image.Point{}
	desk.Load(e.desk, "the dish", func() (string, error) {
		var text strings.Builder
		piece := shown().Piece()
		size = piece.Bounds().Size()
		err := write(piece, &text)
		return text.String(), err
	}, func(text string) {
		fyne.CurrentApp().Clipboard().SetContent(text)
		if then != nil {
			then()
		}
		if !e.Busy() {
			e.desk.Status.Say(fmt.Sprintf("Copied %d×%d cells as %s.", size.Y, size.X, form))
		}
	})
}

// ShowHistory enables Undo and Redo if there is a step for them.
func (e *Edits) ShowHistory() {
	back, forward := e.Editor.Steps()
	look.Enable(back > 0, e.undo)
	look.Enable(forward > 0, e.redo)
}

func (e *Edits) refresh() {
	e.ShowHistory()
	e.on.Refresh()
}
