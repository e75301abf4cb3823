package desk

import (
	"context"
	"fmt"
	"slices"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
)

// Save has a change written in the background, however many tries that takes,
// and then calls saved on the UI thread. If the library refuses the change for
// good, it shows why. It may be called from any goroutine.
func (d *Desk) Save(change autosave.Change, saved func()) {
	d.SaveThen(change, func(refusal error) {
		if refusal == nil {
			saved()
		}
		d.Changed()
	})
}

// SaveThen is [Desk.Save] that tells no watchers, and also calls done after a refusal.
func (d *Desk) SaveThen(change autosave.Change, done func(refusal error)) {
	change.Done = func(refusal error) {
		d.Queue.Post(func() {
			if refusal != nil {
				d.Status.Fail(fmt.Errorf("not saved: %w", refusal))
			}
			done(refusal)
		})
	}
	d.saver.Save(change)
}

// Unsaved returns how many of the user's changes have failed and are waiting to be tried again.
func (d *Desk) Unsaved() int {
	return len(slices.DeleteFunc(d.unsavedWork(), func(change autosave.Unsaved) bool { return change.Cause == nil }))
}

func (d *Desk) unsavedWork() []autosave.Unsaved {
	return slices.DeleteFunc(d.saver.Unsaved(), func(change autosave.Unsaved) bool { return change.Minor })
}

// showUnsaved tells of each failure once, and not at every try.
func (d *Desk) showUnsaved() {
	failing := map[string]bool{}
	for _, change := range d.saver.Unsaved() {
		if change.Cause == nil {
			continue
		}
		canWait := change.Minor && d.Status.failure != nil // the user may be about to act on that error
		if !d.reported[change.What] && !failing[change.What] && !canWait {
			d.failure = change.Failure()
			d.Status.Fail(d.failure)
		}
		failing[change.What] = true
	}
	d.reported = failing
	if len(failing) == 0 {
		d.Status.Withdraw(d.failure)
		d.failure = nil
	}
	d.Status.showUnsaved(d.Unsaved(), d.saver.Retry)
	if d.OnUnsaved != nil {
		d.OnUnsaved()
	}
}

// Leave saves the tabs' work, and calls quit once all of it is safe or the user has agreed to go without it.
func (d *Desk) Leave(tabs []Finisher, quit func()) {
	d.flush()
	if d.Unsaved() > 0 && d.isLibraryFailing() {
		d.askToLeave(tabs, quit)
		return
	}
	var waits []func()
	for _, tab := range tabs {
		waits = append(waits, tab.Finish())
	}
	d.Status.Working("Saving before quitting…")
	d.Status.Offer("Cancel", d.leaving.Cancel)
	task.Start(d.Queue, &d.leaving, func(context.Context) (any, error) {
		for _, wait := range waits {
			wait()
		}
		d.saver.Flush()
		return nil, nil
	}, func(any, error) {
		if d.Unsaved() > 0 {
			d.askToLeave(tabs, quit)
		} else {
			quit()
		}
	})
}

// isLibraryFailing is false if only files of the user's cannot be written.
func (d *Desk) isLibraryFailing() bool {
	return d.unread || slices.ContainsFunc(d.saver.Unsaved(), func(change autosave.Unsaved) bool {
		return change.Cause != nil && !change.SkipsLibrary
	})
}

func (d *Desk) askToLeave(tabs []Finisher, quit func()) {
	var (
		names []string
		cause error
	)
	for _, change := range d.unsavedWork() {
		if !slices.Contains(names, change.What) {
			names = append(names, change.What)
		}
		if change.Cause != nil {
			cause = change.Cause
		}
	}
	if cause == nil { // a retry has just succeeded
		quit()
		return
	}
	for _, tab := range tabs {
		if name := tab.Unfinished(); name != "" {
			names = append(names, name)
		}
	}
	if d.Status.Busy() {
		d.Status.Fail(fmt.Errorf("not saved: %w", cause))
	}
	outcome := "Your text is kept in the library. If you quit, it comes back when you start Petrilab again."
	if d.isLibraryFailing() {
		outcome = "If you quit, Petrilab tries once more, and what it still cannot save is lost. To be safe, cancel and export what you want to keep."
	}
	message := "This work is not saved:\n" + look.Bullets(names) + "\n\n" + Sentence(cause) + "\n\n" + outcome
	d.Confirm("Not everything is saved", message, "Quit", quit)
}
