package exercisetab

import (
	"context"
	"fmt"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

// syntaxDelay lets a line be finished before it is called wrong.
const syntaxDelay = 800 * time.Millisecond

// writing saves and checks the code that is written in the window.
type writing struct {
	workshop
	latest map[string]storage.Code // as the library last had it

	checked *codestate.Code // whose check is under way, or failed
	failure error
	syntax  *pycheck.SyntaxProblem // of the code on show

	checking, saving, parsing, exporting task.Slot
}

func (w *writing) adopt(latest map[string]storage.Code) {
	w.latest = latest
	for _, s := range w.binder.sheets {
		s.code.Adopt(latest[s.Key()])
	}
}

// followShelf saves the code, and takes up that of the exercises which are now on the shelf.
func (w *writing) followShelf() {
	w.save()
	w.checking.Cancel()
	w.binder.followShelf()
	w.adopt(w.latest)
}

func (w *writing) current() *codestate.Code { return w.binder.current.code }

func (w *writing) listing(s *worksheet) listing {
	l := listing{
		subject: subject{report: s.code.Report, exercise: s.Exercise},
		origin:  inEditor,
		buffer:  s.code.Buffer,
		syntax:  w.syntax,
		isStale: s.code.Report != nil && !s.code.IsChecked(),
	}
	if w.checked == s.code {
		l.failure, l.isBusy = w.failure, w.checking.Busy()
	}
	return l
}

func (w *writing) resume() { w.checkSyntaxAfter(0) }

// edited follows each change of the code on show.
func (w *writing) edited() {
	if w.checked == w.current() && w.checking.Busy() { // its verdict would be stale
		w.cancel()
	}
	if !w.saving.Busy() {
		task.After(w.desk.Queue, &w.saving, codestate.SavingDelay, w.save)
	}
	w.checkSyntaxAfter(syntaxDelay)
}

func (w *writing) save() {
	w.saving.Cancel()
	for _, s := range w.binder.sheets {
		if version, ok := s.code.Unsaved(time.Now()); ok {
			w.store(s.code, version)
		}
	}
}

func (w *writing) store(c *codestate.Code, version storage.Code) {
	w.desk.SaveThen(autosave.Change{
		Target: "code " + version.Identity,
		What:   fmt.Sprintf("your code for “%s”", c.Exercise.Title),
		Write:  func(ctx context.Context, store *storage.Store) error { return store.SaveCode(ctx, version) },
	}, func(error) {}) // no list of the library shows code
}

// checkSyntaxAfter also finds out whether there is a Python at all.
func (w *writing) checkSyntaxAfter(delay time.Duration) {
	source := w.current().Text()
	w.syntax = nil
	task.After(w.desk.Queue, &w.parsing, delay, func() {
		codestate.WithPython(w.python, &w.parsing, func(ctx context.Context, p pycheck.Python) (*pycheck.SyntaxProblem, error) {
			return p.CheckSyntax(ctx, source)
		}, func(problem *pycheck.SyntaxProblem, _ error) { // a check explains any failure
			w.syntax = problem
			w.onChanged()
		})
	})
}

func (w *writing) check() {
	c := w.current()
	w.save()
	version, isRepeat, e := c.Seal(), c.IsChecked(), c.Exercise
	w.checked, c.Report = c, nil
	if _, w.failure = w.consent.permit(w.binder.current.set, []*exercise.Exercise{e}, w.check); w.failure != nil {
		w.cancel()
		return
	}
	codestate.WithPython(w.python, &w.checking, func(ctx context.Context, p pycheck.Python) (*pycheck.Report, error) {
		return p.CheckExercises(ctx, []*exercise.Exercise{e}, "", version.Text)
	}, func(report *pycheck.Report, err error) {
		c.Report, w.failure = report, err
		if err == nil && !isRepeat {
			w.progress.recordVerdicts(report)
			w.keepVerdict(c, version)
		}
		if err == nil && report.Problem != "" {
			w.checkSyntaxAfter(0)
		}
		w.onChanged()
	})
	w.onChanged()
}

func (w *writing) keepVerdict(c *codestate.Code, version storage.Code) {
	version.Verdict = "fail"
	if c.Report.Passed() {
		version.Verdict = "pass"
	}
	if version.Identity != "" { // or it is only the signature
		w.store(c, version)
	}
}

func (w *writing) cancel() {
	w.checking.Cancel()
	w.onChanged()
}
