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
	tab *Tab

	board        *board
	result       *widget.Label
	which, about *widget.Label
	call         *widget.Label
	another      *widget.Button
	content      *fyne.Container
}

func newExampleView(t *Tab) *exampleView {
	v := &exampleView{tab: t, board: newBoard(), result: newCodeText(), call: newCodeText(), which: look.Label(""), about: look.Quiet(look.Paragraph(""))}
	v.another = widget.NewButtonWithIcon("Another case", theme.ViewRefreshIcon(), v.showAnother)
	v.board.setAside(container.NewVScroll(v.result))
	toolbar := look.Toolbar(widget.NewButton("Example", v.nextExample), v.another, look.Stretch(8, v.which))
	below := look.Over(v.board.content, 6.6, look.Card(container.NewVScroll(look.Lines(v.call, v.about))))
	v.content = look.Column(below, toolbar, below)
	return v
}

func (v *exampleView) examples() []exercise.Case {
	cases := []exercise.Case{v.tab.current.Example}
	for _, example := range v.tab.current.More {
		cases = append(cases, example.Case)
	}
	return cases
}

// place returns which example is on show, or -1.
func (v *exampleView) place() int {
	return slices.IndexFunc(v.examples(), func(c exercise.Case) bool { return c.Known() == v.tab.current.inputs.Known() })
}

func (v *exampleView) nextExample() {
	v.tab.current.inputs = v.examples()[(v.place()+1)%len(v.examples())]
	v.enter()
}

func (v *exampleView) showAnother() {
	cases := v.tab.current.AllCases()
	v.tab.current.inputs = cases[rand.IntN(len(cases))]
	v.enter()
}

func (v *exampleView) enter() {
	s := v.tab.current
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
		v.which.SetText(fmt.Sprintf("This is example %d of %d.", place+1, len(v.examples())))
	}
	v.call.SetText(preview(pycheck.Call(s.Exercise, s.inputs)))
	look.Say(v.about, s.set.About)
}
