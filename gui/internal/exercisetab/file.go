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
	var last *reading
	var poll func()
	poll = func() {
		task.Start(queue, slot, func(context.Context) (string, error) { return pycheck.ReadSource(path) }, func(source string, err error) {
			task.After(queue, slot, pollInterval, poll)
			now := reading{source, fmt.Sprint(err)}
			if last == nil || now != *last {
				last = &now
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
	introduced   bool            // the file's first verdict has been brought forward
	recorded     string          // the set and source whose verdicts were last recorded as attempts
	isRemembered bool            // its first verdicts were recorded before

	checking, polling task.Slot
}

func newOwnFile(w workshop) *ownFile {
	f := &ownFile{workshop: w}
	w.desk.Recall(fileKey, &f.path)
	f.introduced = f.path != ""
	f.isRemembered = f.path != ""
	return f
}

func (f *ownFile) choose() { f.desk.ChooseFile(f.follow) }

func (f *ownFile) listing(s *worksheet) listing {
	name := filepath.Base(f.path)
	return listing{
		subject:   subject{report: f.report, exercise: s.Exercise},
		origin:    inOwnFile,
		name:      name,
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
	if !f.polling.Busy() || f.failure != nil || f.set != f.binder.current.set {
		f.check()
	}
}

// setPath with "" goes back to the code that is written in the window.
func (f *ownFile) setPath(path string) {
	f.checking.Cancel()
	f.polling.Cancel()
	f.path, f.source = path, ""
	f.report, f.failure = nil, nil
	f.introduced, f.isRemembered = false, false
	f.desk.Keep(fileKey, path)
	f.onChosen()
}

// check forgets the verdict at once, so that an old one is never on show.
func (f *ownFile) check() {
	f.checking.Cancel()
	f.report, f.failure = nil, nil
	watchFile(f.desk.Queue, &f.polling, f.path, f.changed)
	f.onChanged()
}

func (f *ownFile) changed(source string, err error) {
	defer f.onChanged()
	if err != nil {
		f.checking.Cancel()
		f.report, f.failure = nil, err
		return
	}
	path, set := f.path, f.binder.current.set
	f.set = set
	f.source, f.report, f.failure = source, nil, nil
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
	if f.recorded != attempt && !f.isRemembered {
		f.progress.recordVerdicts(f.report)
	}
	wasIntroduced := f.introduced
	f.source = f.report.Source // as Python decoded it
	f.recorded, f.isRemembered, f.introduced = attempt, false, true
	if !wasIntroduced {
		f.onFirstVerdict(f.report)
	}
}

func (f *ownFile) cancel() {
	f.checking.Cancel()
	f.failure = errors.New("the check was cancelled; it starts again when you save the file")
	f.onChanged()
}
