package exercisetab

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/look"
)

// exampleView is Try for a teacher's exercise. That holds no solution, so it can show only its own cases.
type exampleView struct {
	frame

	board        *board
	result       *widget.Label
	which, about *widget.Label
	call         *widget.Label
	another      *widget.Button
}

func newExampleView() *exampleView {
	v := &exampleView{board: newBoard(), result: newCodeText(), call: newCodeText(), which: look.Label(""), about: look.Quiet(look.Paragraph(""))}
	v.another = widget.NewButtonWithIcon("Another case", theme.ViewRefreshIcon(), v.showAnother)
	v.board.setAside(container.NewVScroll(v.result))
	toolbar := look.Toolbar(widget.NewButton("Example", v.nextExample), v.another, look.Stretch(8, v.which))
	below := look.Over(v.board.content, 6.6, look.Card(container.NewVScroll(look.Lines(v.call, v.about))))
	v.content = look.Column(below, toolbar, below)
	return v
}

func (v *exampleView) keyboard() fyne.Focusable { return v.another }

// place returns which example is on show, or -1.
func (v *exampleView) place() int {
	return slices.IndexFunc(v.sheet.ExampleCases(), func(c exercise.Case) bool { return c.Known() == v.sheet.inputs.Known() })
}

func (v *exampleView) nextExample() {
	cases := v.sheet.ExampleCases()
	v.sheet.inputs = cases[(v.place()+1)%len(cases)]
	v.enter(v.sheet)
}

func (v *exampleView) showAnother() {
	cases := v.sheet.AllCases()
	v.sheet.inputs = cases[rand.IntN(len(cases))]
	v.enter(v.sheet)
}

func (v *exampleView) enter(s *worksheet) {
	v.sheet = s
	want, _ := s.Solve(s.inputs) // it is one of the exercise's own cases
	v.board.showCase(s.Exercise, s.inputs)
	if model := modelOf(s.Output, want.Grid); !model.Cells.Empty() {
		v.board.showResult(resultTitle(s.Exercise)+sizeText(s.Output, model), model)
	} else {
		v.result.SetText(preview(want.Text()))
		v.board.showAside(resultTitle(s.Exercise))
	}
	v.which.SetText(fmt.Sprintf("This is one of the %d cases that your code is checked on.", len(s.AllCases())))
	if place := v.place(); place >= 0 {
		v.which.SetText(fmt.Sprintf("This is example %d of %d.", place+1, len(v.sheet.ExampleCases())))
	}
	v.call.SetText(preview(pycheck.Call(s.Exercise, s.inputs)))
	look.Say(v.about, s.set.About)
}
