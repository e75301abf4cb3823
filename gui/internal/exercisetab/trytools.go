package exercisetab

import (
	"context"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"

	"petrilab/gridops"
	"petrilab/gridops/growth"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
)

// replace is one step of undo.
func (v *tryView) replace(c exercise.Case, message string) {
	v.sheet.setInputs(c, false)
	v.desk.Status.SayInFull(message)
	v.reload()
	look.Focus(v.board.inputs[v.active].Sheet)
}

func (v *tryView) undo() { v.travel(v.sheet.history.Undo) }
func (v *tryView) redo() { v.travel(v.sheet.history.Redo) }

func (v *tryView) travel(step func(exercise.Case) (exercise.Case, bool)) {
	if target, ok := step(v.sheet.inputs); ok {
		v.sheet.inputs = target
		v.sheet.inputsMemory.Changed()
	}
	v.desk.Status.Say("")
	v.reload()
}

// splice changes both grids of a comparison, while they are the same size.
func (v *tryView) splice(how exercise.Splice) {
	s, sheet := v.sheet, v.board.inputs[v.active]
	c, at := s.inputs, sheet.Cursor
	for i, input := range s.Inputs {
		if v.board.inputs[i].Model.Cells != sheet.Model.Cells {
			continue
		}
		g, err := input.Splice(c.Grids[i], how, at)
		if err != nil {
			v.desk.Status.Fail(err)
			return
		}
		c = c.WithGrid(i, g)
	}
	v.replace(c, "")
	sheet.MoveTo(at.Add(map[exercise.Splice]image.Point{exercise.AddRow: {Y: 1}, exercise.AddColumn: {X: 1}}[how]))
}

func (v *tryView) askSize() {
	s, index := v.sheet, v.active
	rows, columns := s.inputs.Grids[index].Size()
	v.desk.AskSize("Size of "+s.Inputs[index].Name, "Resize", rows, columns, func(rows, columns int) error {
		g, err := s.Inputs[index].Resize(s.inputs.Grids[index], rows, columns)
		if err == nil {
			v.desk.Queue.Post(func() { v.replace(s.inputs.WithGrid(index, g), "") }) // once the dialog has let go of the keyboard
		}
		return err
	})
}

func (v *tryView) randomise() {
	s := v.sheet
	v.replace(s.Randomise(s.inputs, rand.New(rand.NewPCG(rand.Uint64(), 0))), "")
}

// nextExample loads the example, or the next one if that is on show already.
func (v *tryView) nextExample() {
	s := v.sheet
	examples := append([]exercise.Example{{Case: s.Example}}, s.More...)
	if reflect.DeepEqual(s.inputs, examples[v.example].Case) {
		v.example = (v.example + 1) % len(examples)
	}
	v.replace(examples[v.example].Case, fmt.Sprintf("Example %d of %d. %s", v.example+1, len(examples), examples[v.example].Remark))
}

func (v *tryView) open(path string) {
	s, index := v.sheet, v.active
	desk.LoadFile(v.desk, path, s.Inputs[index].Read, func(r gridops.Reading) { v.useReading(s, index, r) })
}

func (v *tryView) paste() {
	s, index := v.sheet, v.active
	desk.LoadClipboard(v.desk, s.Inputs[index].Read, func(r gridops.Reading) { v.useReading(s, index, r) })
}

// useReading goes back to the exercise that it was read for, if the user has moved on.
func (v *tryView) useReading(s *worksheet, index int, r gridops.Reading) {
	v.returnTo(s)
	v.active = index
	v.replace(s.inputs.WithGrid(index, r.Grid), fmt.Sprintf("Read %s.", r))
	if other := r.Other; other != nil {
		other.Other = &r
		v.desk.Status.SayInFull(fmt.Sprintf("Read %s. It could also be %s.", r, other))
		v.desk.Status.Offer("Read it that way", func() { v.useReading(s, index, *other) })
	}
}

// resultText returns the work of writing out the whole result.
func (s *worksheet) resultText() func() (string, error) {
	e, c := s.Exercise, s.inputs
	return func() (string, error) {
		result, err := e.Solve(c)
		return result.Text(), err
	}
}

func (v *tryView) copyResult() {
	desk.Load(v.desk, "the result", v.sheet.resultText(), func(text string) {
		fyne.CurrentApp().Clipboard().SetContent(text)
		v.desk.Status.Say("Copied the result.")
	})
}

func (s *worksheet) exportResult(d *desk.Desk) {
	work := s.resultText()
	d.Export("Save the result", s.Function+".txt", func(_ context.Context, w io.Writer) error {
		text, err := work()
		if err == nil {
			_, err = fmt.Fprintln(w, strings.TrimSuffix(text, "\n"))
		}
		return err
	})
}

func (v *tryView) sendToGrowth() {
	dish, err := exercise.ToDish(v.sheet.inputs.Grids[0])
	if err != nil {
		v.desk.Status.Fail(err)
		return
	}
	v.desk.Go(route.Dish{Name: "From the exercise", Cells: dish, Rule: growth.Rule{Spread: growth.Diagonal}})
}
