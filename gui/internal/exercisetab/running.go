package exercisetab

import (
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/look"
)

// These are the two ways to try code with no verdict: running it, and stepping through a call.

func (v *codeView) buildConsole() {
	v.console = newConsoleView(v.python, v.refresh)
	v.console.output.OnRefused = v.desk.Status.Fail
	v.console.output.OnEscape = func() { look.Focus(v.editor) }
	v.console.answer.OnKey = look.OnEscape(v.console.output.OnEscape)
	v.runs = widget.NewButton("", func() {
		if v.console.state.isRunning {
			v.console.stop()
		} else {
			v.run()
		}
	})
}

func (v *codeView) buildCallField() {
	v.call = look.NewEntry()
	v.call.TextStyle.Monospace = true
	v.call.PlaceHolder = "A call to step through"
	v.call.OnChanged = func(text string) { v.sheet.call = text }
	v.call.OnSubmitted = func(string) { v.stepThroughCall() }
	v.call.OnKey = look.OnEscape(func() { look.Focus(v.editor) })
}

// firstCall is what the field holds until it is changed: the example, unless that is too long to edit there.
func firstCall(e *exercise.Exercise) string {
	const longest = 400
	if call := pycheck.ExampleCall(e); len(call) <= longest {
		return call
	}
	return ""
}

func (v *codeView) run() {
	v.sources.writing.save()
	v.console.start(v.shown.program())
}

func (v *codeView) goToCall() {
	look.Focus(v.call)
	v.call.SelectOnFocus(true)
}

func (v *codeView) stepThroughCall() {
	v.console.close()
	v.stepper.takeTyped(v.call.Text)
	v.refresh()
}

// goToBlameOrEndInput shares a key, as Ctrl+D ends the input in a terminal.
func (v *codeView) goToBlameOrEndInput() {
	if v.console.state.isRunning {
		v.console.endInput()
	} else if v.stepper.canStep() {
		v.console.close()
		v.stepper.goToBlame()
	}
}

// textInUse is the one that the commands of the Edit menu are for.
func (v *codeView) textInUse() *codeview.Editor {
	if v.console.state.isOpen && v.console.output.Focused {
		return v.console.output
	}
	return v.editor
}

// isAboutScript reports whether the console has the latest news of the code as it is now.
func (v *codeView) isAboutScript() bool {
	s := v.console.script
	return s != nil && (s.IsRunning() || s.Program == v.shown.program())
}

// showPanes gives the room to the console or to the steps, and the editor's mark with it. Examples stay beside the console.
func (v *codeView) showPanes() {
	state := v.console.state
	look.Show(!state.isOpen && v.stepper.hasContent() || v.stepper.hasOnlyExamples(), v.stepper.pane)
	v.stepper.setHidden(state.isOpen)
	if state.isOpen {
		var mark codeview.Mark
		if v.isAboutScript() {
			mark = codeview.Mark{Line: v.console.script.Ending.Line, IsWrong: true}
		}
		v.editor.SetMark(mark)
	}
	v.runs.Text, v.runs.Icon = "Run", theme.MediaPlayIcon()
	if state.isRunning {
		v.runs.Text, v.runs.Icon = "Stop", theme.MediaStopIcon()
	}
}
