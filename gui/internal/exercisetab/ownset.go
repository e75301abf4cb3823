package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/task"
)

const setFileKey = "file of a set"

// ownSet follows a teacher's file of exercises. After each save it makes a draft, which has only the examples, and then the whole set.
type ownSet struct {
	desk      *desk.Desk
	python    *codestate.Python
	onDropped func() // follows the choice of another file, or of none
	onMaking  func() // follows each step of the work
	onMade    func(report *pycheck.SetReport, isDraft bool)

	path     string             // empty if there is no such file
	report   *pycheck.SetReport // the last, or nil
	leftAt   string             // the key of the exercise to go back to, after a restart or once its problem is mended
	isWanted bool               // the user has just opened it, so it comes forward

	done, total     int // exercises whose cases are made; total is 0 until the draft is
	polling, making task.Slot
	waiter          desk.Waiter // for the whole set
}

func newOwnSet(d *desk.Desk, python *codestate.Python) *ownSet {
	s := &ownSet{desk: d, python: python, waiter: desk.Waiter{Status: d.Status}}
	d.Recall(setFileKey, &s.path)
	return s
}

func (s *ownSet) name() string { return filepath.Base(s.path) }

func (s *ownSet) writeStarter() {
	source, _ := exercise.ShippedSource("starter")
	s.desk.ChooseDestination("Write a set to start from", "my_set.py", func(path string) {
		writeText(s.desk, path, source, func() {
			s.open(path)
			s.desk.Status.SayInFull("Wrote " + path + ". Change it in any editor.")
		})
	})
}

// open asks first if the file cannot be confined.
func (s *ownSet) open(path string) {
	follow := func() {
		whole, _ := filepath.Abs(path) // reading it reports any failure
		s.setPath(whole)
		s.isWanted, s.leftAt = true, ""
		s.watch()
	}
	if confinement := pycheck.Confines(); confinement.IsWhole() {
		follow()
	} else {
		s.desk.Confirm("Run "+filepath.Base(path)+"?", confinement.String(), "Run it", follow)
	}
}

// resume goes on with the file that was open when the window was last closed.
func (s *ownSet) resume() {
	if s.path != "" && !s.polling.Busy() {
		s.isWanted = codestate.IsDraftKey(s.leftAt)
		s.watch()
	}
}

func (s *ownSet) close() { s.setPath("") }

func (s *ownSet) setPath(path string) {
	s.polling.Cancel()
	s.making.Cancel()
	s.waiter.Cancel()
	s.path, s.report = path, nil
	s.desk.Keep(setFileKey, path)
	s.onDropped()
}

func (s *ownSet) watch() {
	watchFile(s.desk.Queue, &s.polling, s.path, func(source string, err error) {
		if err != nil {
			s.making.Cancel()
			s.finish(nil, err)
			return
		}
		s.makeDraft(source)
	})
}

func (s *ownSet) makeDraft(source string) {
	path := s.path
	codestate.WithPython(s.python, &s.making, func(ctx context.Context, p pycheck.Python) (*pycheck.SetReport, error) {
		return p.DraftSet(ctx, path, source)
	}, func(draft *pycheck.SetReport, err error) {
		if err != nil || draft.Set == nil {
			s.finish(draft, err)
			return
		}
		s.report, s.total = draft, len(draft.Set.Exercises)
		s.makeWhole(source)
		s.onMade(draft, true)
	})
	s.showProgress(0, 0)
}

func (s *ownSet) makeWhole(source string) {
	path := s.path
	codestate.WithPython(s.python, &s.making, func(ctx context.Context, p pycheck.Python) (*pycheck.SetReport, error) {
		return p.MakeSet(ctx, path, source, func(done, total int) {
			s.desk.Queue.Post(func() {
				if ctx.Err() == nil { // or the file has been saved again
					s.showProgress(max(done, s.done), total)
				}
			})
		})
	}, s.finish)
}

func (s *ownSet) showProgress(done, total int) {
	s.done, s.total = done, total
	s.waiter.Reword(s.progress())
	s.onMaking()
}

func (s *ownSet) isMaking() bool { return s.making.Busy() || s.report == nil }

// progress says how the making stands.
func (s *ownSet) progress() string {
	if s.total == 0 {
		return "Reading " + s.name() + "…"
	}
	return fmt.Sprintf("Making the cases of %s: %d of %d done…", s.name(), s.done, s.total)
}

func (s *ownSet) finish(report *pycheck.SetReport, err error) {
	if err != nil {
		report = &pycheck.SetReport{Problems: []pycheck.SetProblem{{Message: desk.Sentence(err)}}}
	}
	s.report = report
	s.onMade(report, false)
	s.waiter.Release()
}

// withWhole gives use the set with its cases for grading, as soon as those are made. It tells the user if that cannot be.
func (s *ownSet) withWhole(use func(*exercise.Set)) {
	switch {
	case s.path == "":
		s.desk.Status.Fail(errors.New("first open your set of exercises, under Sets and classes"))
	case s.isMaking():
		s.resume()
		s.waiter.Hold(s.progress(), func() { s.withWhole(use) })
	case s.report.Problems != nil:
		s.desk.Status.Fail(errors.New("first mend the problems in " + s.name()))
	default:
		use(s.report.Set)
	}
}

func (s *ownSet) exportHandout() {
	s.withWhole(func(set *exercise.Set) {
		s.desk.Export("Save the handout for students", set.Name()+exercise.HandoutExtension,
			func(_ context.Context, w io.Writer) error { return set.WriteHandout(w) })
	})
}
