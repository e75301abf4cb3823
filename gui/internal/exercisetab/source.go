package exercisetab

import (
	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/classview"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
)

// A source is where code comes from: the editor, a file of the learner's, or a student's work.
type source interface {
	listing(*worksheet) listing
	// resume is called when the Code view comes to an exercise.
	resume()
	check()
	cancel()
}

// An origin is a kind of source.
type origin int

const (
	inEditor origin = iota
	inOwnFile
	inStudentsWork
)

// A listing is a source's code for one exercise, and how its check stands.
type listing struct {
	subject
	origin origin
	name   string // of its file, or empty for the editor's
	path   string // of the learner's own file

	buffer *codeedit.Buffer // of the editor's code
	// Other code is text, and whyLocked says why it cannot be changed here.
	text, whyLocked string

	syntax  *pycheck.SyntaxProblem // found without a check
	failure error
	isBusy  bool
	isStale bool // it has changed since the report
}

// program returns the code as it is now.
func (l listing) program() pycheck.Program {
	switch l.origin {
	case inEditor:
		return pycheck.Program{Source: l.buffer.Text()}
	case inOwnFile:
		return pycheck.Program{Path: l.path, Source: l.text}
	}
	return l.report.Program()
}

// A subject is a function that may have been checked.
type subject struct {
	report   *pycheck.Report
	exercise *exercise.Exercise // as it was checked
}

func (s subject) verdict() *pycheck.Verdict {
	if s.report == nil {
		return nil
	}
	return s.report.For(s.exercise)
}

// A workshop is what the learner's own code is saved and checked with.
type workshop struct {
	desk      *desk.Desk
	python    *codestate.Python
	consent   *consent
	binder    *binder
	progress  *progress
	onChanged func() // follows any change of a listing
}

// sources says whose code is on show.
type sources struct {
	writing *writing
	file    *ownFile
	student *classview.Work // or nil
}

func (s *sources) onShow() source {
	if s.student != nil {
		return studentsWork{s.student}
	}
	return s.own()
}

// own returns the source of the user's own code.
func (s *sources) own() source {
	if s.file.path != "" {
		return s.file
	}
	return s.writing
}

// verdictOn returns the current verdict on the user's own code for an exercise, or nil.
func (s *sources) verdictOn(sheet *worksheet) *pycheck.Verdict {
	if l := s.own().listing(sheet); !l.isStale {
		return l.verdict()
	}
	return nil
}

// studentsWork was checked when it was opened, and cannot change.
type studentsWork struct{ *classview.Work }

func (studentsWork) resume() {}
func (studentsWork) check()  {}
func (studentsWork) cancel() {}

func (w studentsWork) listing(s *worksheet) listing {
	check, graded := w.For(s.Exercise)
	if check.Report == nil {
		check.File = "the work of " + w.Student
		check.Report = &pycheck.Report{}
	}
	return listing{
		subject:   subject{report: check.Report, exercise: graded},
		origin:    inStudentsWork,
		name:      check.File,
		text:      check.Report.Source,
		whyLocked: "this is a copy of a student's file, which cannot be changed here",
	}
}
