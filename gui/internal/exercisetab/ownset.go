package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
)

const (
	setFileKey  = "file of a set"
	draftPrefix = "file: " // begins the key of a teacher's own set
)

// ownSet follows a teacher's file of exercises, and shows what is wrong with it.
type ownSet struct {
	tab *Tab

	path, source string             // the path is empty if there is no such file
	report       *pycheck.SetReport // the last, or nil
	leftAt       string             // the key of the exercise on show when the window was last closed
	isWanted     bool               // the user has just opened it, so it comes forward

	polling, making task.Slot

	state         *widget.Label
	toProblems    *widget.Button
	export        *widget.Button
	editor        *codeview.Editor
	list          *fyne.Container
	bar, problems *fyne.Container
}

func newOwnSet(t *Tab) *ownSet {
	s := &ownSet{tab: t, state: look.Label(""), editor: codeview.NewEditor(), list: container.NewVBox()}
	t.desk.Recall(setFileKey, &s.path)
	s.toProblems = &widget.Button{Icon: theme.WarningIcon(), Importance: widget.WarningImportance, OnTapped: func() { t.showPage(s.problems) }}
	s.export = widget.NewButtonWithIcon("Export handout…", theme.DocumentSaveIcon(), s.exportHandout)
	s.editor.OnRefused = t.desk.Status.Fail
	s.editor.OnEscape = func() { look.Focus(t.list) }
	s.bar = container.NewStack(look.Card(look.Row([]float32{1, 0, 0, 0}, s.state, s.toProblems, s.export, widget.NewButton("Close", s.close))))
	s.problems = container.NewStack(look.Split(0.6, look.Card(s.editor), look.Card(container.NewVScroll(s.list))))
	look.Show(false, s.bar, s.problems)
	return s
}

func (s *ownSet) writeStarter() {
	source, _ := exercise.ShippedSource("starter")
	s.tab.desk.ChooseDestination("Write a set to start from", "my_set.py", func(path string) {
		desk.Load(s.tab.desk, filepath.Base(path), func() (any, error) {
			return nil, userfile.Write(path, func(w io.Writer) error {
				_, err := io.WriteString(w, source)
				return err
			})
		}, func(any) {
			s.open(path)
			s.tab.desk.Status.SayInFull("Wrote " + path + ". Change it in any editor.")
		})
	})
}

// open asks first if the file cannot be confined.
func (s *ownSet) open(path string) {
	follow := func() {
		whole, _ := filepath.Abs(path) // reading it reports any failure
		s.setPath(whole)
		s.isWanted, s.leftAt = true, ""
		s.poll(true)
	}
	if confinement := pycheck.Confines(); confinement.IsWhole() {
		follow()
	} else {
		s.tab.desk.Confirm("Run "+filepath.Base(path)+"?", confinement.String(), "Run it", follow)
	}
}

// resume goes on with the file that was open when the window was last closed.
func (s *ownSet) resume() {
	if s.path != "" && !s.polling.Busy() {
		s.isWanted = strings.HasPrefix(s.leftAt, draftPrefix)
		s.poll(true)
	}
}

func (s *ownSet) close() { s.setPath("") }

func (s *ownSet) setPath(path string) {
	s.polling.Cancel()
	s.making.Cancel()
	s.path, s.source, s.report = path, "", nil
	s.tab.desk.Keep(setFileKey, path)
	s.tab.shelf.Draft = nil
	s.tab.listSets(s.tab.current.Key())
}

func (s *ownSet) poll(force bool) {
	path, queue := s.path, s.tab.desk.Queue
	task.Start(queue, &s.polling, func(context.Context) (string, error) { return pycheck.ReadSource(path) }, func(source string, err error) {
		task.After(queue, &s.polling, pollInterval, func() { s.poll(false) })
		if err != nil {
			source = err.Error()
		}
		if !force && source == s.source {
			return
		}
		if s.source = source; err != nil {
			s.making.Cancel()
			s.made(nil, err)
			return
		}
		withPython(s.tab.python, &s.making, func(ctx context.Context, p pycheck.Python) (*pycheck.SetReport, error) {
			return p.MakeSet(ctx, path, source)
		}, s.made)
		s.showBar()
		s.tab.main.Refresh()
	})
}

// made keeps the last good exercises in the list while the whole file is broken, as it often is halfway through an edit.
func (s *ownSet) made(report *pycheck.SetReport, err error) {
	t := s.tab
	if err != nil {
		report = &pycheck.SetReport{Problems: []pycheck.SetProblem{{Message: desk.Sentence(err)}}}
	}
	comesForward, wasAtClass := s.isOnShow(), t.class.content.Visible()
	s.report, s.isWanted = report, false
	if report.Set != nil {
		t.shelf.Draft = report.Set.ForStudents().WithKey(draftPrefix + report.Set.Name())
		t.listSets(t.current.Key())
		if comesForward && !t.chooseByKey(s.leftAt) {
			t.showSet(t.shelf.Draft)
		}
	}
	s.leftAt = ""
	s.listProblems()
	switch {
	case comesForward && report.Problems != nil:
		t.showPage(s.problems)
	case wasAtClass && !comesForward:
		t.showPage(t.class.content)
	default:
		t.showPage(t.page)
	}
}

func (s *ownSet) isOnShow() bool {
	t := s.tab
	return s.path != "" && (s.isWanted || s.problems.Visible() || t.page.Visible() && t.current.set == t.shelf.Draft && t.class.inspected < 0)
}

func (s *ownSet) showBar() {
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
	look.Show(count+warnings > 0 && !s.problems.Visible(), s.toProblems)
	look.Enable(s.whyNotReady() == nil, s.export)
	look.Show(s.isOnShow(), s.bar)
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

func (s *ownSet) exportHandout() {
	if err := s.whyNotReady(); err != nil {
		s.tab.desk.Status.Fail(err)
		return
	}
	set := s.report.Set
	s.tab.desk.Export("Save the handout for students", set.Name()+exercise.HandoutExtension,
		func(_ context.Context, w io.Writer) error { return set.WriteHandout(w) })
}
