package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/task"
)

const (
	fileKey   = "file of code"
	noSandbox = "Code can read your files and use the network, so check only code that you trust."
	// pollInterval is how often the file is read. Comparing its text works with
	// every editor's way of saving, and on every file system.
	pollInterval = 400 * time.Millisecond
)

// watchFile calls changed with a file's code or why there is none, and again whenever that changes, until the slot is cancelled.
func watchFile(queue *task.Queue, slot *task.Slot, path string, changed func(source string, err error)) {
	type reading struct{ source, failure string }
	var last reading // no reading is the zero one, so the first is a change
	var poll func()
	poll = func() {
		task.Start(queue, slot, func(context.Context) (string, error) { return pycheck.ReadSource(path) }, func(source string, err error) {
			task.After(queue, slot, pollInterval, poll)
			if now := (reading{source, fmt.Sprint(err)}); now != last {
				last = now
				changed(source, err)
			}
		})
	}
	poll()
}

// ownFile follows a file that the learner writes in an editor of their own.
// One that is remembered from the last start runs only once the Code view is opened.
type ownFile struct {
	workshop
	onChosen       func()                // follows the choice of another file, or of none
	onFirstVerdict func(*pycheck.Report) // on a file that has just been chosen

	path, source string          // the path is empty if there is no such file
	report       *pycheck.Report // of source; nil while there is no current one
	set          *exercise.Set   // that it was last checked against
	failure      error           // why there is none, unless a check is under way
	isNew        bool            // it has just been chosen, and has had no verdict yet
	recorded     string          // the set and source whose verdicts were last recorded as attempts

	checking, polling task.Slot
}

func (f *ownFile) choose() { f.desk.ChooseFile(f.follow) }

func (f *ownFile) listing(s *worksheet) listing {
	name := filepath.Base(f.path)
	return listing{
		subject:   subject{report: f.report, exercise: s.Exercise},
		origin:    inOwnFile,
		name:      name,
		path:      f.path,
		text:      f.source,
		whyLocked: "this is " + name + ", which you change in your own editor; to write here instead, look under More",
		failure:   f.failure,
		isBusy:    f.report == nil && f.failure == nil,
	}
}

func (f *ownFile) follow(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	f.setPath(path)
	f.check()
}

// resume checks the file again, unless its verdict is on the set on show and is kept up to date.
func (f *ownFile) resume() {
	if f.path != "" && (!f.polling.Busy() || f.failure != nil || f.set != f.binder.current.set) {
		f.check()
	}
}

// setPath with "" goes back to the code that is written in the window.
func (f *ownFile) setPath(path string) {
	f.checking.Cancel()
	f.polling.Cancel()
	f.path, f.source = path, ""
	f.report, f.failure = nil, nil
	f.isNew = true
	f.desk.Keep(fileKey, path)
	f.onChosen()
}

// check forgets the verdict at once, so that an old one is never on show.
func (f *ownFile) check() {
	watchFile(f.desk.Queue, &f.polling, f.path, f.changed)
	f.forget(nil)
}

// forget drops the verdict, and any check that is under way.
func (f *ownFile) forget(failure error) {
	f.checking.Cancel()
	f.report, f.failure = nil, failure
	f.onChanged()
}

func (f *ownFile) changed(source string, err error) {
	if err != nil {
		f.forget(err)
		return
	}
	path, set := f.path, f.binder.current.set
	f.source, f.set = source, set
	_, err = f.consent.permit(set, set.Exercises, f.resume)
	if f.forget(err); err != nil {
		return
	}
	codestate.WithPython(f.python, &f.checking, func(ctx context.Context, p pycheck.Python) (*pycheck.Report, error) {
		return p.CheckExercises(ctx, set.Exercises, path, source)
	}, func(report *pycheck.Report, err error) {
		f.report, f.failure = report, err
		if err == nil {
			f.checked()
		}
		f.onChanged()
	})
}

func (f *ownFile) checked() {
	attempt := f.set.Key() + "\n" + f.source
	isRemembered := !f.isNew && f.recorded == "" // so its first verdicts were recorded before
	if f.recorded != attempt && !isRemembered {
		f.progress.recordVerdicts(f.report)
	}
	f.recorded = attempt
	f.source = f.report.Source // as Python decoded it
	if f.isNew {
		f.isNew = false
		f.onFirstVerdict(f.report)
	}
}

func (f *ownFile) cancel() {
	f.checking.Cancel()
	f.failure = errors.New("the check was cancelled; it starts again when you save the file")
	f.onChanged()
}
