package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
)

const setFileKey = "file of a set"

// ownSet follows a teacher's file of exercises, and shows what is wrong with it.
type ownSet struct {
	desk      *desk.Desk
	python    *codestate.Python
	onDropped func() // follows the choice of another file, or of none
	onMaking  func()
	onMade    func(*pycheck.SetReport)

	path     string             // empty if there is no such file
	report   *pycheck.SetReport // the last, or nil
	leftAt   string             // the key of the exercise on show when the window was last closed
	isWanted bool               // the user has just opened it, so it comes forward

	polling, making task.Slot

	state         *widget.Label
	toProblems    *widget.Button
	export        *widget.Button
	editor        *codeview.Editor
	list          *fyne.Container
	bar, problems *fyne.Container
}

func newOwnSet(d *desk.Desk, python *codestate.Python) *ownSet {
	s := &ownSet{desk: d, python: python, state: look.Label(""), editor: codeview.NewEditor(), list: container.NewVBox()}
	d.Recall(setFileKey, &s.path)
	s.toProblems = &widget.Button{Icon: theme.WarningIcon(), Importance: widget.WarningImportance}
	s.export = widget.NewButtonWithIcon("Export handout…", theme.DocumentSaveIcon(), s.exportHandout)
	s.editor.OnRefused = d.Status.Fail
	s.bar = container.NewStack(look.Card(look.Row([]float32{1, 0, 0, 0}, s.state, s.toProblems, s.export, widget.NewButton("Close", s.close))))
	s.problems = container.NewStack(look.Split(0.6, look.Card(s.editor), look.Card(container.NewVScroll(s.list))))
	look.Show(false, s.bar, s.problems)
	return s
}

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
	s.path, s.report = path, nil
	s.desk.Keep(setFileKey, path)
	s.onDropped()
}

func (s *ownSet) watch() {
	path := s.path
	watchFile(s.desk.Queue, &s.polling, path, func(source string, err error) {
		if err != nil {
			s.making.Cancel()
			s.made(nil, err)
			return
		}
		codestate.WithPython(s.python, &s.making, func(ctx context.Context, p pycheck.Python) (*pycheck.SetReport, error) {
			return p.MakeSet(ctx, path, source, func(int, int) {})
		}, s.made)
		s.onMaking()
	})
}

func (s *ownSet) made(report *pycheck.SetReport, err error) {
	if err != nil {
		report = &pycheck.SetReport{Problems: []pycheck.SetProblem{{Message: desk.Sentence(err)}}}
	}
	s.report = report
	s.listProblems()
	s.onMade(report)
}

func (s *ownSet) showBar(isOnShow, isAtProblems bool) {
	name, count, warnings := filepath.Base(s.path), 0, 0
	if s.report != nil {
		count, warnings = len(s.report.Problems), len(s.report.Warnings)
	}
	switch {
	case s.making.Busy() || s.report == nil:
		look.SetText(s.state, "Making the cases of "+name+"…")
	case count > 0:
		look.SetText(s.state, "Mend "+name+" in your editor. It reloads when you save it.")
	default:
		look.SetText(s.state, "This is "+name+" as students will see it. It reloads when you save it.")
	}
	if s.toProblems.SetText(look.Plural(count, "problem", "problems")); count == 0 {
		s.toProblems.SetText(look.Plural(warnings, "warning", "warnings"))
	}
	look.Show(count+warnings > 0 && !isAtProblems, s.toProblems)
	look.Enable(s.whyNotReady() == nil, s.export)
	look.Show(isOnShow, s.bar)
}

func (s *ownSet) listProblems() {
	s.editor.SetBuffer(codeedit.New(s.report.Source), errors.New("change "+filepath.Base(s.path)+" in your own editor"))
	s.list.RemoveAll()
	mark := func(line int) {
		s.editor.SetProblem(codeview.Problem{Line: line})
		s.editor.SetMark(codeview.Mark{Line: line, IsWrong: true})
	}
	for i, problem := range slices.Concat(s.report.Problems, s.report.Warnings) {
		if i == 0 {
			mark(problem.Line)
		}
		if problem.Line > 0 {
			s.list.Add(container.NewHBox(widget.NewButton(fmt.Sprint("Line ", problem.Line), func() { mark(problem.Line) })))
		}
		if i >= len(s.report.Problems) {
			problem.Message = "Warning: " + problem.Message
		}
		s.list.Add(look.Paragraph(problem.Message))
	}
}

func (s *ownSet) whyNotReady() error {
	switch {
	case s.path == "":
		return errors.New("first open your set of exercises, under Sets and classes")
	case s.making.Busy() || s.report == nil:
		return errors.New("the cases of the set are still being made; try again in a moment")
	case s.report.Problems != nil:
		return errors.New("first mend the problems in " + filepath.Base(s.path))
	}
	return nil
}

// whole returns the set with its cases for grading, under the key of the draft that was made of it.
func (s *ownSet) whole(draft *exercise.Set) (*exercise.Set, error) {
	if err := s.whyNotReady(); err != nil {
		return nil, err
	}
	return s.report.Set.WithKey(draft.Key()), nil
}

func (s *ownSet) exportHandout() {
	if err := s.whyNotReady(); err != nil {
		s.desk.Status.Fail(err)
		return
	}
	set := s.report.Set
	s.desk.Export("Save the handout for students", set.Name()+exercise.HandoutExtension,
		func(_ context.Context, w io.Writer) error { return set.WriteHandout(w) })
}
