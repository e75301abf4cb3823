package exercisetab

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
)

const pythonKey = "path of Python"

// codeView shows code with its verdict, and its steps or its console.
type codeView struct {
	frame
	desk    *desk.Desk
	python  *codestate.Python
	consent *consent
	sources *sources
	shown   listing

	editor  *codeview.Editor
	copy    *codeedit.Buffer // of a file, which is not edited here
	stepper *stepper
	console *consoleView
	verdict *verdictView

	find                *findBar
	call                *look.Entry
	origin              *widget.Label
	check, cancel, runs *widget.Button
}

// codeShare of the width holds 80 columns in a window that is 1280 wide.
const codeShare = 0.675

func newCodeView(d *desk.Desk, python *codestate.Python, consent *consent, sources *sources, watch watchAside) *codeView {
	v := &codeView{desk: d, python: python, consent: consent, sources: sources, editor: codeview.NewEditor(), copy: codeedit.New("")}
	v.origin = look.Quiet(look.Label(""))
	v.stepper = newStepper(python, consent, v.editor)
	v.verdict = newVerdictView(watch)
	v.verdict.reconsider.OnTapped = v.reconsider
	v.check = look.Primary("Check", theme.ConfirmIcon(), v.checkNow)
	v.cancel = widget.NewButton("Cancel", v.stop)
	v.editor.OnChanged = v.edited
	v.editor.OnRefused = d.Status.Fail
	v.editor.OnSubmit = v.checkNow
	v.editor.OnEscape = v.leaveEditor
	v.find = newFindBar(v.editor, d.Status, func() { v.content.Refresh() })
	v.buildConsole()
	v.buildCallField()

	code := look.Card(look.Column(v.stepper.code, v.origin, v.find.content, v.stepper.code))
	left := look.Fitted(look.SplitDown(0.6, code, v.console.content), 0.45, v.verdict.content)
	panes := look.Split(codeShare, left, v.stepper.pane)
	stepThrough := widget.NewButton("Step through", v.stepThroughCall)
	controls := look.Toolbar(v.check, v.cancel, v.runs, stepThrough, look.Stretch(10, v.call), look.MenuButton("More", v.menu))
	v.content = look.Column(panes, panes, controls)
	return v
}

func (v *codeView) menu() []*fyne.MenuItem {
	writing, file, separator := v.sources.writing, v.sources.file, fyne.NewMenuItemSeparator
	items := []*fyne.MenuItem{fyne.NewMenuItem("Find…", v.find.open)}
	if v.sheet.Exercise == exercise.Growth && v.shown.origin != inStudentsWork {
		items = append(items, fyne.NewMenuItem("Grow with My Code", func() { v.desk.Go(route.OwnGrowth{}) }))
	}
	if v.consent.isNeeded(v.sheet.set, v.sheet.set.Exercises) {
		items = append(items, fyne.NewMenuItem("Read the Teacher's Code…", v.reconsider))
	}
	switch v.shown.origin {
	case inEditor:
		items = append(items,
			fyne.NewMenuItem("Earlier Versions…", func() { writing.showVersions(v.editor) }),
			fyne.NewMenuItem(handInLabel, writing.handIn),
			separator(),
			fyne.NewMenuItem("Use My Own Editor: Choose My File…", file.choose),
			fyne.NewMenuItem("Use My Own Editor: Start a File…", func() { writing.export("Write a file to start from", file.follow) }))
	case inOwnFile:
		items = append(items,
			separator(),
			fyne.NewMenuItem("Write My Code Here Instead", v.writeHere),
			fyne.NewMenuItem("Choose Another File…", file.choose))
	}
	return append(items, separator(), fyne.NewMenuItem("Which Python…", v.askForPython))
}

// reconsider shows the teacher's code, and then tries again whatever was refused.
func (v *codeView) reconsider() {
	v.consent.ask(v.sheet.set, func() {
		if errors.Is(v.shown.failure, errNotAllowed) {
			v.checkNow()
		} else {
			v.sources.own().resume()
		}
		v.stepper.record()
	})
}

func (v *codeView) writeHere() {
	v.sources.file.setPath("")
	v.enter(v.sheet)
	look.Focus(v.editor)
}

func (v *codeView) askForPython() {
	d := v.desk
	d.Ask("Which Python? Leave it empty to search for one", "Use", []desk.Field{{Label: "Path", Value: v.python.Path()}}, func(values []string) error {
		path := strings.Trim(values[0], ` "`)
		v.python.SetPath(path)
		d.Keep(pythonKey, path)
		desk.Load(d, "Python", func() (pycheck.Python, error) { return pycheck.FindPython(context.Background(), path) },
			func(found pycheck.Python) { d.Status.Say("Using " + string(found) + ".") })
		v.enter(v.sheet)
		return nil
	})
}

func (v *codeView) enter(s *worksheet) {
	v.sheet = s
	if v.stepper.enter(s) {
		v.console.close()
	}
	v.call.SetQuietly(cmp.Or(s.call, firstCall(s.Exercise)))
	v.sources.own().resume()
	before := v.stepper.shown.subject
	v.refresh()
	if v.stepper.shown.subject == before {
		v.stepper.catchUpWithTry()
	}
	if v.shown.origin != inEditor {
		v.revealFunction()
	}
}

func (v *codeView) keyboard() fyne.Focusable { return v.editor }

func (v *codeView) revealFunction() {
	if line := pycheck.DefinitionLine(v.copy.Text(), v.sheet.Function); line > 0 {
		v.copy.MoveTo(codeedit.Position{Line: line - 1}, false)
		v.copy.Find(v.sheet.Function, false)
		v.editor.RevealCursor()
	}
}

func (v *codeView) checkNow() {
	v.console.close()
	v.sources.onShow().check()
}

func (v *codeView) stop() {
	v.console.stop()
	if v.shown.isBusy {
		v.sources.onShow().cancel()
	}
}

func (v *codeView) leaveEditor() {
	if v.stepper.pane.Visible() {
		look.Focus(v.stepper.variables)
	} else {
		look.Focus(v.call)
	}
}

func (v *codeView) edited() {
	writing := v.sources.writing
	writing.edited()
	if writing.listing(v.sheet) != v.shown || v.isAboutScript() != v.verdict.isAboutScript { // most keys change nothing but the text
		writing.onChanged()
	}
	v.stepper.follow(v.shown)
}

func (v *codeView) showCode(l listing) {
	if l.origin == inEditor {
		v.editor.SetBuffer(l.buffer, nil)
		return
	}
	isNew := l.text != v.copy.Text()
	if isNew {
		v.copy = codeedit.New(l.text)
	}
	v.editor.SetBuffer(v.copy, errors.New(l.whyLocked))
	if isNew {
		v.revealFunction()
	}
}

func (v *codeView) refresh() {
	l := v.sources.onShow().listing(v.sheet)
	v.shown = l
	v.showCode(l)
	var problem codeview.Problem
	if l.syntax != nil {
		problem = codeview.Problem{Line: l.syntax.Line, Column: l.syntax.Column}
	} else if l.report != nil && !l.isStale {
		problem.Line = l.report.ProblemLine
		if unchecked := l.report.WhyUnchecked(l.exercise); unchecked != nil {
			problem.Line = unchecked.Line
		}
	}
	v.editor.SetProblem(problem)
	v.stepper.follow(l)
	v.showPanes()
	if v.isAboutScript() {
		v.verdict.showScript(v.console.script, v.sheet.Exercise)
	} else {
		v.verdict.show(l, v.python.Missing)
	}
	look.SetText(v.origin, l.name+" is checked each time that you save it.")
	look.Show(l.origin == inOwnFile, v.origin)
	look.Show(l.origin != inStudentsWork, v.check)
	look.Show(l.isBusy, v.cancel)
	v.content.Refresh()
}
