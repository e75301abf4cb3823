package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/task"
)

const (
	fileKey   = "file of code"
	noSandbox = "Code can read your files and use the network, so check only code that you trust."
)

// watchFile calls changed with a file's code or why there is none, and again whenever that changes, until the slot is cancelled.
func watchFile(queue *task.Queue, slot *task.Slot, path string, changed func(source string, err error)) {
	type reading struct{ source, failure string }
	var last reading // no reading is the zero one, so the first is a change
	var poll func()
	poll = func() {
		task.Start(queue, slot, func(context.Context) (string, error) { return pycheck.ReadSource(path) }, func(source string, err error) {
			task.After(queue, slot, codestate.PollInterval, poll)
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

	withheld []*exercise.Exercise // from the check, as they need a teacher's code that is not allowed
	recorded map[string]string    // by each exercise's key, the source whose verdict was last recorded as an attempt

	checking, polling task.Slot
}

func (f *ownFile) choose() {
	f.desk.ChooseFile("Choose the Python file or notebook with your code", f.follow)
}

func (f *ownFile) listing(s *worksheet) listing {
	name := filepath.Base(f.path)
	l := listing{
		subject:   subject{report: f.report, exercise: s.Exercise},
		origin:    inOwnFile,
		name:      name,
		path:      f.path,
		text:      f.source,
		whyLocked: "this is " + name + ", which you change in your own editor; to write here instead, look under More",
		failure:   f.failure,
		isBusy:    f.report == nil && f.failure == nil,
	}
	if f.report != nil && slices.Contains(f.withheld, s.Exercise) {
		l.report, l.failure = nil, errNotAllowed
	}
	return l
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
	if f.path == "" {
		return
	}
	set := f.binder.current.set
	if !f.polling.Busy() || f.failure != nil || f.set != set || !slices.Equal(f.withheld, f.consent.withheld(set)) {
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
	f.source, f.set, f.withheld = source, set, f.consent.withheld(set)
	allowed := slices.DeleteFunc(slices.Clone(set.Exercises), func(e *exercise.Exercise) bool { return slices.Contains(f.withheld, e) })
	if isAsking, refusal := f.consent.permit(set, set.Exercises, f.resume); isAsking || len(allowed) == 0 {
		f.forget(refusal)
		return
	}
	f.forget(nil)
	codestate.WithPython(f.python, &f.checking, func(ctx context.Context, p pycheck.Python) (*pycheck.Report, error) {
		return p.CheckExercises(ctx, allowed, path, source)
	}, func(report *pycheck.Report, err error) {
		f.report, f.failure = report, err
		if err == nil {
			f.checked()
		}
		f.onChanged()
	})
}

func (f *ownFile) checked() {
	f.recordAttempts()
	f.source = f.report.Source // as Python decoded it
	if f.isNew {
		f.isNew = false
		f.onFirstVerdict(f.report)
	}
}

// recordAttempts counts each version of the file once for each exercise, however often it is checked.
func (f *ownFile) recordAttempts() {
	isRemembered := !f.isNew && f.recorded == nil // so its first verdicts were recorded before
	if f.recorded == nil {
		f.recorded = map[string]string{}
	}
	for _, verdict := range f.report.Verdicts {
		key := verdict.Exercise.Key()
		if f.recorded[key] != f.source && !isRemembered {
			f.progress.recordVerdict(verdict)
		}
		f.recorded[key] = f.source
	}
}

func (f *ownFile) cancel() {
	f.checking.Cancel()
	f.failure = errors.New("the check was cancelled; it starts again when you save the file")
	f.onChanged()
}
