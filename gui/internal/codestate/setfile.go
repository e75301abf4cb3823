package codestate

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

const (
	// SavingDelay leaves time to save within a second of any key.
	SavingDelay = 300 * time.Millisecond
	// PollInterval is how often a file that is followed is read. Comparing its text works with
	// every editor's way of saving, and on every file system.
	PollInterval = 400 * time.Millisecond
)

// SetFile keeps an editor's text and a teacher's file the same, whichever of them changes.
// If both do, it changes neither until it is told which to keep. It belongs to the UI thread.
type SetFile struct {
	Buffer *codeedit.Buffer
	// Rival is the file on disk while the user has to choose between that and the editor's text, or else nil.
	Rival *pycheck.SourceFile

	// OnLoaded follows a change of [SetFile.Source] that was not made in the editor.
	OnLoaded func()
	// OnStatus follows a change of Rival or [SetFile.Locked], and each try at saving.
	OnStatus func()

	path   string
	queue  *task.Queue
	submit func(autosave.Change)
	disk   disk

	isLoaded        bool
	unreadable      error
	failure         error  // of the last try at saving
	afterTry        func() // or nil
	saving, polling task.Slot
}

// Unwritten is a text that could not be saved in its file. The zero Unwritten is none.
type Unwritten struct {
	Text string           `json:"text"`
	Over pycheck.Snapshot `json:"over"` // the file as it was before that was typed
}

// disk is the part of a SetFile that the background shares.
type disk struct {
	turn sync.Mutex // is held while the file is read or written, so that a save is never taken for another program's

	mu     sync.Mutex
	seen   *pycheck.SourceFile // the only contents that may be written over
	wanted string

	keep func(Unwritten)
	kept Unwritten // last given to keep; it belongs to whoever has the turn

	isClosed atomic.Bool
}

func (d *disk) get() (seen *pycheck.SourceFile, wanted string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.seen, d.wanted
}

func (d *disk) change(change func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change()
}

// write has a text that the file does not take kept elsewhere, until the file has it or it is given up.
func (d *disk) write() error {
	d.turn.Lock()
	defer d.turn.Unlock()
	seen, wanted := d.get()
	if d.isClosed.Load() || wanted == seen.Text && !seen.IsMissing {
		d.setAside(Unwritten{})
		return nil
	}
	written, err := seen.Replace(wanted)
	if err != nil {
		d.setAside(Unwritten{Text: wanted, Over: seen.Snapshot()})
		return err
	}
	d.change(func() { d.seen = written })
	d.setAside(Unwritten{})
	return nil
}

func (d *disk) setAside(text Unwritten) {
	if text != d.kept {
		d.kept = text
		d.keep(text)
	}
}

// A reading is the file as the window knew it, and as it was found just then.
type reading struct{ seen, found *pycheck.SourceFile }

func (d *disk) read(context.Context) (r reading, err error) {
	d.turn.Lock()
	defer d.turn.Unlock()
	r.seen, _ = d.get()
	r.found, err = r.seen.Reread()
	return r, err
}

// OpenSetFile starts to follow a file. It gives each save to submit, which has to try until that succeeds.
// In the background, it gives keep any text that the file does not take. Left is what keep was last given, and is taken up again.
func OpenSetFile(queue *task.Queue, path string, left Unwritten, submit func(autosave.Change), keep func(Unwritten)) *SetFile {
	f := &SetFile{Buffer: codeedit.New(left.Text), path: path, queue: queue, submit: submit}
	f.disk.seen = &pycheck.SourceFile{Path: path}
	f.disk.keep, f.disk.kept = keep, left
	if left != (Unwritten{}) {
		f.disk.seen = left.Over.File(path)
		f.Edited()
	}
	f.poll()
	return f
}

func (f *SetFile) poll() {
	task.Start(f.queue, &f.polling, f.disk.read, func(r reading, err error) {
		task.After(f.queue, &f.polling, PollInterval, f.poll)
		if seen, _ := f.disk.get(); seen != r.seen { // it has been saved since
			return
		}
		rival, locked, source, unreadable := f.Rival, f.Locked(), f.Buffer.Text(), f.unreadable
		isFirst := !f.isLoaded && err == nil
		if f.unreadable = err; err == nil {
			f.follow(r)
			f.isLoaded = true
		}
		if f.Rival != rival || !isSameError(f.Locked(), locked) {
			f.OnStatus()
		}
		if isFirst || f.Buffer.Text() != source || !isSameError(err, unreadable) {
			f.OnLoaded()
		}
	})
}

func isSameError(a, b error) bool { return fmt.Sprint(a) == fmt.Sprint(b) }

func (f *SetFile) follow(r reading) {
	switch {
	case r.found.HasContentsOf(r.seen): // though its permissions may have changed
		f.disk.change(func() {
			if f.disk.seen == r.seen {
				f.disk.seen = r.found
			}
		})
		f.Rival = nil
	case r.found.IsMissing || f.IsUnsaved() && r.found.Text != f.Buffer.Text():
		if f.Rival == nil || !f.Rival.HasContentsOf(r.found) || !isSameError(f.Rival.Locked, r.found.Locked) {
			f.Rival = r.found
		}
	default:
		f.load(r.found)
	}
}

func (f *SetFile) load(file *pycheck.SourceFile) {
	if f.isLoaded {
		f.Buffer.Rewrite(file.Text)
	} else {
		f.Buffer = codeedit.New(file.Text)
	}
	f.Rival = nil
	f.disk.change(func() { f.disk.seen, f.disk.wanted = file, file.Text })
	f.Save()
}

// Source returns the editor's text as a command would read it from the file, or why the file cannot be read.
func (f *SetFile) Source() (string, error) {
	if seen, _ := f.disk.get(); f.unreadable != nil || seen.IsLockedByForm() {
		return f.Buffer.Text(), f.unreadable
	}
	return pycheck.DecodeSource(f.path, strings.NewReader(f.Buffer.Text()))
}

// IsLoaded reports whether the editor has been given the file's text.
func (f *SetFile) IsLoaded() bool { return f.isLoaded }

// Locked says why the text cannot be edited, or returns nil.
func (f *SetFile) Locked() error {
	if !f.isLoaded && f.unreadable == nil {
		return fmt.Errorf("%s is still being read", filepath.Base(f.path))
	}
	seen, _ := f.disk.get()
	return cmp.Or(f.unreadable, seen.Locked)
}

// IsUnsaved reports whether the editor has a change that the file has not.
func (f *SetFile) IsUnsaved() bool {
	seen, wanted := f.disk.get()
	return wanted != seen.Text || seen.IsMissing
}

// Edited has to follow each change of the Buffer.
func (f *SetFile) Edited() {
	f.disk.change(func() { f.disk.wanted = f.Buffer.Text() })
	if !f.saving.Busy() {
		task.After(f.queue, &f.saving, SavingDelay, f.Save)
	}
}

// Save begins at once what would be done soon. A save that has failed is tried again, or ends if it is no longer needed.
func (f *SetFile) Save() {
	wasEdited := f.saving.Busy() // so a save under way may be of a text that has been undone
	f.saving.Cancel()
	if !wasEdited && !f.IsUnsaved() && f.failure == nil {
		return
	}
	f.submit(autosave.Change{
		Target:       "file " + f.path,
		What:         "your changes to " + filepath.Base(f.path),
		SkipsLibrary: true,
		Write: func(context.Context, *storage.Store) error {
			err := f.disk.write()
			f.queue.Post(func() { f.tried(err) })
			return err
		},
	})
}

func (f *SetFile) tried(err error) {
	f.failure = err
	f.OnStatus()
	if next := f.afterTry; next != nil && (err != nil || !f.IsUnsaved()) {
		f.afterTry = nil
		next()
	}
}

// SaveThen calls done once the text is in the file, or with the reason why it is not.
func (f *SetFile) SaveThen(done func(error)) {
	if !f.saving.Busy() && !f.IsUnsaved() {
		done(nil)
		return
	}
	f.afterTry = func() { done(f.failure) }
	f.Save()
}

// KeepMine writes the editor's text over the Rival, whose text Undo then brings back.
func (f *SetFile) KeepMine() error {
	rival, mine, cursor := f.Rival, f.Buffer.Text(), f.Buffer.Cursor()
	if rival.Locked != nil {
		return rival.Locked
	}
	if !rival.IsMissing {
		f.Buffer.Rewrite(rival.Text)
		f.Buffer.Rewrite(mine)
		f.Buffer.MoveTo(cursor, false)
	}
	f.Rival = nil
	f.disk.change(func() { f.disk.seen = rival })
	f.Save()
	f.OnStatus()
	return nil
}

// TakeRival puts the text of the file on disk in the editor. Undo brings back the editor's own.
func (f *SetFile) TakeRival() {
	f.load(f.Rival)
	f.OnStatus()
	f.OnLoaded()
}

// Close stops following the file, and gives up any change that is unsaved.
func (f *SetFile) Close() {
	f.polling.Cancel()
	f.OnStatus, f.afterTry = func() {}, nil
	f.disk.isClosed.Store(true)
	f.Save() // which takes the place of one that keeps failing
}
