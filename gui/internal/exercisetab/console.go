package exercisetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/look"
)

// consoleView shows what a script prints, and takes what it asks for.
type consoleView struct {
	python *codestate.Python
	// onChanged follows a change of the state, which more output is not.
	onChanged func()

	script *codestate.Script // or nil while the console is closed
	state  consoleState

	output    *codeview.Editor
	answer    *look.Entry
	answerBar *fyne.Container
	content   *fyne.Container
}

type consoleState struct {
	isOpen, isRunning, isWaiting bool
	hasAsked                     bool // for a line, at some time in this run
	isCut                        bool // its earliest output has been dropped
}

func newConsoleView(python *codestate.Python, onChanged func()) *consoleView {
	v := &consoleView{python: python, onChanged: onChanged, output: codeview.NewOutput(), answer: look.NewEntry()}
	v.answer.PlaceHolder = "Type your answer, and press Enter"
	v.answer.OnSubmitted = func(line string) {
		if v.state.isRunning && v.script.Type(line) {
			v.answer.SetText("")
		}
	}
	v.answerBar = look.Row([]float32{1, 0}, v.answer, widget.NewButton("End the input", v.endInput))
	v.content = container.NewStack(look.Card(look.Column(v.output, v.output, v.answerBar)))
	v.content.Hide()
	return v
}

func (v *consoleView) start(program pycheck.Program) {
	v.close()
	v.answer.SetText("")
	v.script = v.python.RunScript(program, v.follow)
	v.follow()
}

func (v *consoleView) stop() {
	if v.script != nil {
		v.script.Stop()
	}
}

func (v *consoleView) close() {
	v.stop()
	v.script = nil
	v.follow()
}

func (v *consoleView) endInput() {
	if v.state.isRunning {
		v.script.EndInput()
		look.Focus(v.answer)
	}
}

func (v *consoleView) follow() {
	var printed string
	var now consoleState
	if s := v.script; s != nil {
		now = consoleState{isOpen: true, isRunning: s.IsRunning(), isWaiting: s.IsWaiting()}
		now.hasAsked = v.state.hasAsked || now.isWaiting
		printed, now.isCut = s.Printed()
	}
	v.output.SetOutput(printed)
	if before := v.state; now != before {
		v.state = now
		look.Show(now.isOpen, v.content)
		look.Show(now.isRunning && now.hasAsked, v.answerBar)
		v.onChanged()
		v.moveKeyboard(before)
	}
}

// moveKeyboard does not give it back to the code, where an answer that comes too late would do harm.
func (v *consoleView) moveKeyboard(before consoleState) {
	switch now := v.state; {
	case now.isWaiting && !before.isWaiting:
		look.Focus(v.answer)
	case now.isOpen && now.hasAsked && before.isRunning && !now.isRunning:
		look.Focus(v.output)
	}
}
