package teachcmd

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"petrilab/gridops/teaching/gradebook"
)

// Library is the part of the library that keeps classes.
type Library interface {
	ClassNamed(ctx context.Context, name string) (id int64, book gradebook.Book, err error)
	SaveClass(ctx context.Context, name string, book gradebook.Book) (id int64, err error)
	UpdateClass(ctx context.Context, id int64, stored, book gradebook.Book) error
}

// A keptClass is the library's copy of the class that is being graded. Without --save, it does nothing.
type keptClass struct {
	open func(context.Context) (Library, error)
	name string

	library Library
	id      int64          // 0 until it is in the library
	found   gradebook.Book // as it was before this command
	stored  gradebook.Book
	savedAt time.Time
}

func (k *keptClass) find(ctx context.Context) (err error) {
	if k.library, err = k.open(ctx); err != nil {
		return err
	}
	k.id, k.found, err = k.library.ClassNamed(ctx, k.name)
	k.stored = k.found
	return err
}

func (k *keptClass) isFound() bool { return k.found.Assignment != nil }

// saveNowAndThen keeps a kill from losing much. The last save reports any failure.
func (k *keptClass) saveNowAndThen(ctx context.Context, book gradebook.Book) {
	if time.Since(k.savedAt) > time.Second {
		_ = k.save(ctx, book, false)
		k.savedAt = time.Now()
	}
}

// save keeps a corrected set only once everyone is graded by it, so that the changes are told in full.
func (k *keptClass) save(ctx context.Context, book gradebook.Book, isFinished bool) (err error) {
	ctx = context.WithoutCancel(ctx) // what is graded is kept after Ctrl+C too
	switch {
	case k.library == nil, k.isFound() && book.Cases != k.found.Cases && !isFinished:
		return nil
	case k.id == 0:
		k.id, err = k.library.SaveClass(ctx, k.name, book)
	default:
		err = k.library.UpdateClass(ctx, k.id, k.stored, book)
	}
	if err != nil {
		return fmt.Errorf("the class was not saved: %w", err)
	}
	k.stored = book
	return nil
}

// report says where the class is, and whose marks have changed.
func (k *keptClass) report(command *cobra.Command, book gradebook.Book) {
	if k.library == nil {
		return
	}
	command.PrintErrf("Saved as item %d of the library.\n", k.id)
	if changes := book.ChangesSince(k.found); changes != nil {
		command.PrintErrln("These marks have changed:")
		printLines(command, changes)
	}
}
