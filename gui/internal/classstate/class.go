// Package classstate is the class that is open, without its widgets: its book, its history, and its saving.
package classstate

import (
	"context"
	"fmt"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/util/undo"
	"petrilab/gui/internal/autosave"
	"petrilab/storage"
)

const mostUndone = 500

// Class saves every change of its book. It belongs to the UI thread.
type Class struct {
	ID   int64 // 0 until it is in the library
	Name string

	current version
	history undo.History[version]
	isOpen  bool // more typing at the same target belongs to the last step

	save   Saver
	stored *stored
}

// A Saver has a change written, and calls done on the UI thread if the library takes it.
type Saver func(change autosave.Change, done func())

// Step is a change that can be undone.
type Step struct {
	What string           // as in "the late penalty"
	At   gradebook.Target // or the zero one, if it is of the whole class
}

// A version is a book, and the step that led to it.
type version struct {
	book gradebook.Book
	Step
}

// stored is what the library has. Only the writes use it, and they take turns.
type stored struct {
	id   int64
	book gradebook.Book
}

// Opened returns a class that was read from the library.
func Opened(item storage.Item, book gradebook.Book, save Saver) *Class {
	return &Class{
		ID:      item.ID,
		Name:    item.Name,
		current: version{book: book},
		history: undo.History[version]{MostSteps: mostUndone},
		save:    save,
		stored:  &stored{id: item.ID, book: book},
	}
}

// New returns a class, and adds it to the library.
func New(name string, book gradebook.Book, save Saver) *Class {
	c := Opened(storage.Item{Name: storage.FitName(name)}, book, save)
	c.write()
	return c
}

// Book returns the class as it is now.
func (c *Class) Book() gradebook.Book { return c.current.book }

// write sends the whole book, so a newer one can take its place while it waits.
func (c *Class) write() {
	book, name, s := c.Book(), c.Name, c.stored
	var id int64
	c.save(autosave.Change{
		Target: fmt.Sprintf("class %p", s),
		What:   fmt.Sprintf("the class “%s”", name),
		Write: func(ctx context.Context, store *storage.Store) (err error) {
			if id = s.id; id == 0 {
				id, err = store.SaveClass(ctx, name, book)
			} else {
				err = store.UpdateClass(ctx, id, s.book, book)
			}
			if err == nil {
				s.id, s.book = id, book
			}
			return err
		},
	}, func() { c.ID = id })
}

// Change makes one step of undo.
func (c *Class) Change(step Step, book gradebook.Book) {
	changed := version{book, step}
	c.history.Record(c.current, changed)
	c.current, c.isOpen = changed, false
	c.write()
}

// Decide gives a target a decision. All that is decided on it until [Class.Seal] is one step.
func (c *Class) Decide(at gradebook.Target, d gradebook.Decision) {
	switch book := c.Book(); {
	case book.Decisions[at] == d:
	case c.isOpen && c.current.At == at:
		c.history.Extend()
		c.current.book = book.With(at, d)
		c.write()
	default:
		c.Change(Step{What: "the mark or comment", At: at}, book.With(at, d))
		c.isOpen = true
	}
}

// Seal ends the step that is being typed.
func (c *Class) Seal() { c.isOpen = false }

// Learn takes in what is no choice of the teacher's, such as a result. Undo does not take that back.
func (c *Class) Learn(with func(gradebook.Book) gradebook.Book) {
	c.current.book = with(c.Book())
	c.history.Amend(func(v *version) bool {
		v.book = with(v.book)
		return true
	})
	c.write()
}

// Undo returns the step that it took back, if there was one.
func (c *Class) Undo() (undone Step, ok bool) {
	undone = c.current.Step
	return undone, c.travel(c.history.Undo)
}

// Redo returns the step that it made again, if there was one.
func (c *Class) Redo() (redone Step, ok bool) {
	ok = c.travel(c.history.Redo)
	return c.current.Step, ok
}

func (c *Class) travel(move func(version) (version, bool)) (ok bool) {
	if c.current, ok = move(c.current); ok {
		c.Seal()
		c.write()
	}
	return ok
}
