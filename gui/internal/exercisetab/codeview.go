package exercisetab

import (
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
)

// codeView shows code with its verdict and its steps. The code is written here,
// or is the learner's own file, or is a student's in a class.
type codeView struct {
	tab     *Tab
	editor  *codeview.Editor
	copy    *codeedit.Buffer // of a file, which is not edited here
	stepper *stepper
	verdict *verdictView

	find          *look.Entry
	findBar       *fyne.Container
	origin        *widget.Label
	check, cancel *widget.Button
	content       *fyne.Container
}

// An origin is where the code on show comes from, and how its check stands.
type origin struct {
	name     string // of its file, or empty for the editor's
	report   *pycheck.Report
	exercise *exercise.Exercise // as it was checked
	failure  error
	isBusy   bool
	isStale  bool // it has changed since the report
}

func newCodeView(t *Tab) *codeView {
	v := &codeView{tab: t, editor: codeview.NewEditor(), copy: codeedit.New(""), origin: look.Quiet(look.Label(""))}
	v.stepper, v.verdict = newStepper(t, v.editor), newVerdictView(t)
	v.check = look.Primary("Check", theme.ConfirmIcon(), v.checkNow)
	v.cancel = widget.NewButton("Cancel", v.cancelCheck)
	v.editor.OnChanged = v.edited
	v.editor.OnRefused = t.desk.Status.Fail
	v.editor.OnSubmit = v.checkNow
	v.editor.OnEscape = func() { look.Focus(v.stepper.variables) }
	v.buildFindBar()

	code := look.Column(v.editor, v.origin, v.findBar, v.editor)
	panes := look.Split(0.5, look.Card(code), look.Card(v.stepper.content))
	s := v.stepper
	controls := look.Toolbar(v.check, v.cancel, s.wrongWrite, s.back, s.forward, look.Stretch(6, look.Track(s.slider)), look.MenuButton("More", v.menu))
	v.content = look.Column(panes, panes, v.verdict.content, controls)
	return v
}

func (v *codeView) buildFindBar() {
	v.find = look.NewEntry()
	v.find.PlaceHolder = "Find in the code"
	search := func(afterSelection bool) {
		if !v.editor.Buffer().Find(v.find.Text, afterSelection) && v.find.Text != "" {
			v.tab.desk.Status.Say("“" + v.find.Text + "” is not in the code.")
		} else {
			v.tab.desk.Status.Say("")
		}
		v.editor.RevealCursor()
	}
	leave := func() {
		v.findBar.Hide()
		look.LayOut(v.content)
		look.Focus(v.editor)
	}
	v.find.OnChanged = func(string) { search(false) }
	v.find.OnSubmitted = func(string) { search(true) }
	v.find.OnKey, v.find.OnFocus = look.OnEscape(leave), v.find.SelectOnFocus
	v.findBar = look.Row([]float32{1, 0, 0}, v.find, widget.NewButton("Next", func() { search(true) }), widget.NewButton("Close", leave))
	v.findBar.Hide()
}

func (v *codeView) showFindBar() {
	look.Show(true, v.findBar)
	v.content.Refresh()
	look.Focus(v.find)
	v.find.SelectOnFocus(true)
}

func (v *codeView) menu() []*fyne.MenuItem {
	t, separator := v.tab, fyne.NewMenuItemSeparator
	items := []*fyne.MenuItem{fyne.NewMenuItem("Find…", v.showFindBar)}
	if t.current.Exercise == exercise.Growth && t.class.inspected < 0 {
		items = append(items, fyne.NewMenuItem("Grow a dish with my code", func() { t.desk.Go(route.OwnGrowth{}) }))
	}
	if v.isWrittenHere() {
		items = append(items,
			fyne.NewMenuItem("Earlier versions…", v.showVersions),
			fyne.NewMenuItem(handInLabel, t.writing.handIn),
			separator(),
			fyne.NewMenuItem("Use my own editor: choose my file…", t.file.choose),
			fyne.NewMenuItem("Use my own editor: write a file to start from…", t.file.writeStarter))
	} else {
		items = append(items,
			separator(),
			fyne.NewMenuItem("Write my code here instead", t.file.drop),
			fyne.NewMenuItem("Choose another file…", t.file.choose))
	}
	return append(items,
		separator(),
		fyne.NewMenuItem("Which Python…", func() { t.python.ask(v.enter) }))
}

func (v *codeView) isWrittenHere() bool {
	return v.tab.file.path == "" && v.tab.class.inspected < 0
}

// enter follows a change of the view or of the exercise.
func (v *codeView) enter() {
	if t := v.tab; t.file.path == "" {
		t.writing.checkSyntaxAfter(0)
	} else if !t.file.polling.Busy() || t.file.failure != nil || t.file.set != t.current.set {
		t.file.restart()
	}
	before := v.stepper.subject
	v.refresh()
	if v.stepper.subject == before {
		v.stepper.catchUpWithTry()
	}
	if !v.isWrittenHere() {
		v.revealFunction()
	}
}

func (v *codeView) revealFunction() {
	if v.copy.Find("def "+v.tab.current.Function, false) {
		v.editor.RevealCursor()
	}
}

func (v *codeView) checkNow() {
	switch t := v.tab; {
	case v.isWrittenHere():
		t.writing.check()
	case t.class.inspected < 0:
		t.file.restart()
	}
}

func (v *codeView) cancelCheck() {
	if v.isWrittenHere() {
		v.tab.writing.cancel()
	} else {
		v.tab.file.cancel()
	}
}

func (v *codeView) edited() {
	t := v.tab
	wasMarked := t.writing.syntax != nil
	t.writing.edited()
	if wasMarked || v.showCode().isStale != v.stepper.isStale { // most keys change nothing but the text
		t.codeChanged()
	}
}

// showCode puts the right code in the editor.
func (v *codeView) showCode() origin {
	t := v.tab
	switch {
	case t.class.inspected >= 0:
		o, source := t.class.origin()
		v.showCopy(source, "this is a copy of a student's file, which cannot be changed here")
		return o
	case t.file.path != "":
		name := filepath.Base(t.file.path)
		source := t.file.source
		if t.file.report != nil {
			source = t.file.report.Source // as Python decoded it
		}
		v.showCopy(source, "this is "+name+", which you change in your own editor; to write here instead, look under More")
		return origin{name: name, exercise: t.current.Exercise, report: t.file.report, failure: t.file.failure, isBusy: t.file.report == nil && t.file.failure == nil}
	}
	w, code := t.writing, t.writing.current()
	v.editor.SetBuffer(code.Buffer, nil)
	o := origin{exercise: t.current.Exercise, report: code.Report, isStale: code.Report != nil && !code.IsChecked()}
	if w.checked == code {
		o.failure, o.isBusy = w.failure, w.checking.Busy()
	}
	return o
}

func (v *codeView) showCopy(source, whyLocked string) {
	isNew := source != v.copy.Text()
	if isNew {
		v.copy = codeedit.New(source)
	}
	v.editor.SetBuffer(v.copy, errors.New(whyLocked))
	if isNew {
		v.revealFunction()
	}
}

func (v *codeView) refresh() {
	t, o := v.tab, v.showCode()
	var problem codeview.Problem
	if syntax := t.writing.syntax; syntax != nil && v.isWrittenHere() {
		problem = codeview.Problem{Line: syntax.Line, Column: syntax.Column}
	} else if o.report != nil && !o.isStale {
		problem.Line = o.report.ProblemLine
		if unchecked := o.report.WhyUnchecked(o.exercise); unchecked != nil {
			problem.Line = unchecked.Line
		}
	}
	v.editor.SetProblem(problem)
	v.stepper.follow(subject{report: o.report, exercise: o.exercise}, o.isStale)
	v.verdict.show(o)
	look.SetText(v.origin, o.name+" is checked each time that you save it.")
	look.Show(o.name != "" && t.class.inspected < 0, v.origin)
	look.Show(t.class.inspected < 0, v.check)
	look.Show(o.isBusy, v.cancel)
	v.content.Refresh()
}
