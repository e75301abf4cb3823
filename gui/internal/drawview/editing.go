package drawview

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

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

// Busy reports whether a slow edit is under way.
func (p *Pad) Busy() bool { return p.editing.Busy() }

// Ready gets the dish ready for a change, and reports whether it can have one now.
func (p *Pad) Ready() bool {
	if p.Busy() {
		return false
	}
	p.on.Pause()
	p.Editor.Cancel()
	return true
}

// Apply makes an edit, in the background if the dish is large.
func (p *Pad) Apply(change edit.Edit) { p.ApplySized(change, 0) }

// ApplySized is for an edit that may make the dish this large.
func (p *Pad) ApplySized(change edit.Edit, cells int) {
	if !p.Ready() {
		return
	}
	work := p.Editor.Prepare(change)
	if max(cells, CellCount(p.Editor.State().Dish)) <= QuickEdit {
		p.commit(work())
		return
	}
	p.desk.Status.Working("Changing the dish…")
	p.desk.Status.Offer("Cancel", p.editing.Cancel)
	task.Start(p.desk.Queue, &p.editing, func(context.Context) (edit.State, error) { return work(), nil }, func(next edit.State, _ error) {
		p.desk.Status.Say("")
		p.commit(next)
	})
}

// Replace shows another dish, as a step of undo.
func (p *Pad) Replace(next edit.State) {
	p.editing.Cancel()
	p.Ready()
	p.Camera.Fit()
	p.commit(next)
}

// Start shows the dish of another editor, with its own history.
func (p *Pad) Start(editor *edit.Editor) {
	p.editing.Cancel()
	p.Editor = editor
	p.Camera.Fit()
	p.ShowHistory()
}

func (p *Pad) commit(next edit.State) {
	if p.Editor.Commit(next); !next.Selection.In(next.Dish.Bounds()) {
		p.desk.Status.Say("Part of the selection is off the dish. Move it back before you let it go, or that part is cut off.")
	}
	p.on.Edited()
	p.refresh()
	look.Focus(p)
}

// Undo goes back a step.
func (p *Pad) Undo() { p.travel(p.Editor.Undo) }

// Redo goes forward a step.
func (p *Pad) Redo() { p.travel(p.Editor.Redo) }

func (p *Pad) travel(step func()) {
	if p.Busy() {
		return
	}
	p.on.Pause()
	step()
	p.desk.Status.Say("")
	p.on.Edited()
	p.refresh()
	look.Focus(p)
}

// SelectAll selects the whole dish.
func (p *Pad) SelectAll() {
	p.choose(edit.Selector)
	p.Editor.Select(p.Editor.State().Dish.Bounds())
	p.refresh()
}

// Target names what an edit would work on.
func (p *Pad) Target() string {
	if p.Editor.State().Selection.Empty() {
		return "Dish"
	}
	return "Selection"
}

// ChangeMenu lists the edits, and then Copy.
func (p *Pad) ChangeMenu() []*fyne.MenuItem {
	item := func(label string, act func()) *fyne.MenuItem {
		return fyne.NewMenuItem(fmt.Sprintf(label, p.Target()), act)
	}
	applying := func(change edit.Edit) func() { return func() { p.Apply(change) } }
	return []*fyne.MenuItem{
		item("Flip %s Left to Right  (X)", applying(edit.FlipHorizontally)),
		item("Flip %s Top to Bottom  (Y)", applying(edit.FlipVertically)),
		item("Rotate %s Right  (>)", applying(edit.RotateRight)),
		item("Rotate %s Left  (<)", applying(edit.RotateLeft)),
		item("Fill %s at Random…  (F)", p.askDensity),
		item("Clear %s", applying(edit.Clear)),
		fyne.NewMenuItem("Resize Dish…", p.AskResize),
		fyne.NewMenuItemSeparator(),
		item("Copy %s as Text", p.Copy),
	}
}

func (p *Pad) askDensity() {
	p.desk.Ask("Fill at random", "Fill", []desk.Field{{Label: "Density, %", Value: "5"}}, func(values []string) error {
		percent, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "%", "", " ", "").Replace(values[0]), 64)
		if err != nil || !(percent >= 0 && percent <= 100) {
			return errors.New("the density must be a number from 0 to 100")
		}
		p.desk.Queue.Post(func() { p.Apply(edit.ScatterInk(p.on.Filling(), percent/100, rand.Uint64())) })
		return nil
	})
}

// AskResize keeps the top left of the dish.
func (p *Pad) AskResize() {
	p.AskSize("Resize the dish", "Resize", func(empty growth.Dish) { p.ApplySized(edit.Resize(empty), CellCount(empty)) })
}

// AskSize asks for rows and columns, and gives an empty dish of that size to use.
func (p *Pad) AskSize(title, action string, use func(empty growth.Dish)) {
	size := p.Editor.State().Dish.Bounds().Size()
	p.desk.AskSize(title, action, size.Y, size.X, func(rows, columns int) error {
		if p.on.CheckSize != nil {
			if err := p.on.CheckSize(rows, columns); err != nil {
				return err
			}
		}
		empty, err := growth.NewDish(rows, columns)
		if err == nil {
			p.desk.Queue.Post(func() { use(empty) })
		}
		return err
	})
}

// Lay pastes a piece at the cursor, and reports whether the dish is large enough for it.
func (p *Pad) Lay(piece growth.Dish) bool {
	room := p.Editor.State().Dish.Bounds().Max.Sub(piece.Bounds().Max)
	if room.X < 0 || room.Y < 0 {
		return false
	}
	p.choose(edit.Selector)
	p.Apply(edit.Paste(piece, image.Pt(min(max(p.cursor.X, 0), room.X), min(max(p.cursor.Y, 0), room.Y))))
	return true
}

// Copy copies the selection, or else the dish, as text.
func (p *Pad) Copy() { p.CopyAs("text", growth.Dish.WriteText, nil) }

// Cut also clears it.
func (p *Pad) Cut() {
	before := p.Editor.State()
	p.CopyAs("text", growth.Dish.WriteText, func() {
		if now := p.Editor.State(); now.Selection == before.Selection && now.Dish.Equal(before.Dish) {
			p.Apply(edit.Clear)
		}
	})
}

// CopyAs copies the selection, or else the dish, at the cycle on show. then may be nil.
func (p *Pad) CopyAs(form string, write func(growth.Dish, io.Writer) error, then func()) {
	shown, size := p.Editor.Prepare(func(s edit.State) edit.State { return s }), image.Point{}
	desk.Load(p.desk, "the dish", func() (string, error) {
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
		if !p.Busy() {
			p.desk.Status.Say(fmt.Sprintf("Copied %d×%d cells as %s.", size.Y, size.X, form))
		}
	})
}
