package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/task"
)

const (
	setFileKey = "file of a set"
	// unwrittenKey and a path name the text that a file did not take, which the library keeps in case the program is killed.
	unwrittenKey = "unwritten text of "
	// remakeDelay is the pause in typing after which the set is made again. A line that is half typed is no problem yet.
	remakeDelay = 1200 * time.Millisecond
)

// ownSet is a teacher's file of exercises. After each change it makes a draft, which has only the examples, and then the whole set.
type ownSet struct {
	desk      *desk.Desk
	python    *codestate.Python
	onDropped func() // follows the choice of another file, or of none
	onStarted func() // follows the writing of a new set
	onText    func() // follows a change of the text or its lock, from outside the editor
	onMaking  func() // follows each step of the work
	onMade    func(report *pycheck.SetReport, isDraft bool)

	path      string             // empty if there is no such file
	file      *codestate.SetFile // nil until it is followed
	report    *pycheck.SetReport // the last, or nil
	searches  *pycheck.Searches  // for the cases of this file
	leftAt    string             // the key of the exercise to go back to, after a restart or once its problem is mended
	isWanted  bool               // the user has just opened it, so it comes forward
	isEditing bool               // the user has chosen the editor or typed in it, so it stays on show
	wasTyped  bool               // the last change was made in the window

	followed map[string]bool // the paths whose unwritten text has been taken up

	done, total   int // exercises whose cases are made; total is 0 until the draft is
	pause, making task.Slot
	waiter        desk.Waiter // for the whole set
}

func newOwnSet(d *desk.Desk, python *codestate.Python) *ownSet {
	s := &ownSet{desk: d, python: python, followed: map[string]bool{}, waiter: desk.Waiter{Status: d.Status}}
	d.Recall(setFileKey, &s.path)
	d.OnFlush(func() {
		if s.file != nil {
			s.file.Save()
		}
	})
	return s
}

func (s *ownSet) name() string { return filepath.Base(s.path) }

func (s *ownSet) writeStarter() {
	source, _ := exercise.ShippedSource("starter")
	s.desk.ChooseDestination("Where to keep your set", "my_set.py", func(path string) {
		s.leave(func() {
			writeText(s.desk, path, source, func() { s.openThen(path, s.onStarted) })
		})
	})
}

func (s *ownSet) open(path string) { s.openThen(path, func() {}) }

// openThen asks first if the file cannot be confined.
func (s *ownSet) openThen(path string, opened func()) {
	follow := func() {
		s.leave(func() {
			whole, _ := filepath.Abs(path) // reading it reports any failure
			s.setPath(whole)
			s.isWanted, s.leftAt = true, ""
			s.watch()
			opened()
		})
	}
	if confinement := pycheck.Confines(); confinement.IsWhole() {
		follow()
	} else {
		s.desk.Confirm("Run "+filepath.Base(path)+"?", confinement.String(), "Run it", follow)
	}
}

// resume goes on with the file that was open when the window was last closed.
func (s *ownSet) resume() {
	if s.path != "" && s.file == nil {
		s.isWanted = codestate.IsDraftKey(s.leftAt)
		s.watch()
	}
}

func (s *ownSet) close() { s.leave(func() {}) }

// leave closes any file once it is saved, or once the user has agreed to go without that.
func (s *ownSet) leave(then func()) {
	closeIt := func() {
		if s.path != "" {
			s.setPath("")
		}
		then()
	}
	if s.file == nil {
		closeIt()
		return
	}
	s.file.SaveThen(func(err error) {
		if err == nil {
			closeIt()
			return
		}
		message := "Your last changes to " + s.name() + " are not saved. " + desk.Sentence(err) + "\n\nIf you close the set, they are lost."
		s.desk.Confirm("Close without saving?", message, "Close without saving", closeIt)
	})
}

func (s *ownSet) setPath(path string) {
	if s.file != nil {
		s.file.Close()
	}
	s.pause.Cancel()
	s.making.Cancel()
	s.waiter.Cancel()
	s.path, s.file, s.report = path, nil, nil
	s.desk.Keep(setFileKey, path)
	s.onDropped()
}

func (s *ownSet) watch() {
	s.searches = &pycheck.Searches{}
	var left codestate.Unwritten
	key := unwrittenKey + s.path
	if !s.followed[s.path] {
		s.followed[s.path] = true
		s.desk.Recall(key, &left)
	}
	s.file = codestate.OpenSetFile(s.desk.Queue, s.path, left,
		func(change autosave.Change) { s.desk.SaveThen(change, func(error) {}) },
		func(text codestate.Unwritten) { s.desk.Keep(key, text) })
	s.file.OnStatus = func() {
		s.onText()
		s.onMaking()
	}
	s.file.OnLoaded = func() {
		s.wasTyped = false
		s.onText()
		s.remake()
	}
	s.onText()
}

// edited follows each change in the editor.
func (s *ownSet) edited() {
	wasMaking := s.making.Busy()
	s.isEditing, s.wasTyped = true, true
	s.file.Edited()
	s.making.Cancel()
	task.After(s.desk.Queue, &s.pause, remakeDelay, s.remake)
	if wasMaking || s.report != nil && s.report.Problems != nil { // then the bar changes
		s.onMaking()
	}
}

func (s *ownSet) keepMine() {
	if err := s.file.KeepMine(); err != nil {
		s.desk.Status.Fail(err)
	}
}

// remake saves the text and makes the set of it, without waiting for a pause.
func (s *ownSet) remake() {
	s.pause.Cancel()
	s.file.Save()
	source, err := s.file.Source()
	if err != nil {
		s.making.Cancel()
		s.finish(nil, err)
		return
	}
	s.makeDraft(source)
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
	path, searches := s.path, s.searches
	codestate.WithPython(s.python, &s.making, func(ctx context.Context, p pycheck.Python) (*pycheck.SetReport, error) {
		return p.RemakeSet(ctx, path, source, searches, func(done, total int) {
			s.desk.Queue.Post(func() {
				if ctx.Err() == nil { // or the text has changed again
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

func (s *ownSet) isMaking() bool { return s.pause.Busy() || s.making.Busy() || s.report == nil }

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
		if s.resume(); s.pause.Busy() {
			s.remake()
		}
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
