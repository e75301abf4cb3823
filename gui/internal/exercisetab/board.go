package exercisetab

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
)

// board is the inputs and the result, side by side.
type board struct {
	inputs [2]*pane
	result *pane
	// These stand in for the inputs and the result of a teacher's exercise, where those are not grids.
	arguments            *widget.Label
	asideTitle           *widget.Label
	argumentsCard, aside *fyne.Container
	weights              []float32
	content              *fyne.Container
}

type pane struct {
	*gridview.Sheet
	title   *widget.Label
	extras  *fyne.Container
	content fyne.CanvasObject
}

func newPane() *pane {
	p := &pane{Sheet: gridview.NewSheet(), title: look.Heading(""), extras: container.NewHBox()}
	p.content = look.Card(look.Column(p.Sheet, look.Row([]float32{1, 0}, p.title, p.extras), p.Sheet))
	return p
}

func newBoard() *board {
	b := &board{inputs: [2]*pane{newPane(), newPane()}, result: newPane(), weights: []float32{0, 0, 6, 0, 6}}
	b.arguments, b.asideTitle, b.aside = newCodeText(), look.Heading(""), container.NewStack()
	arguments := container.NewVScroll(b.arguments)
	b.argumentsCard = container.NewStack(look.Card(look.Column(arguments, look.Heading("It is given"), arguments)))
	look.Show(false, b.argumentsCard, b.aside)
	sheets := []*gridview.Sheet{b.inputs[0].Sheet, b.inputs[1].Sheet, b.result.Sheet}
	for i, sheet := range sheets {
		sheet.Peers = slices.Delete(slices.Clone(sheets), i, i+1)
	}
	b.content = look.Row(b.weights, b.inputs[0].content, b.inputs[1].content, b.argumentsCard, b.result.content, b.aside)
	return b
}

func newCodeText() *widget.Label {
	label := look.Paragraph("")
	label.TextStyle.Monospace = true
	return label
}

// setAside gives the board what it shows in place of a result that is no grid.
func (b *board) setAside(object fyne.CanvasObject) {
	b.aside.Add(look.Card(look.Column(object, b.asideTitle, object)))
}

func (b *board) showAside(title string) {
	b.showResult(title, gridview.Model{})
	look.SetText(b.asideTitle, title)
	look.Show(false, b.result.content)
	look.Show(true, b.aside)
	b.content.Refresh()
}

// showCase shows every argument: as grids if it can, and else as text.
func (b *board) showCase(e *exercise.Exercise, c exercise.Case) {
	const roomInTitle = 44 // characters
	asText := e.IsTaught() && (!hasGrids(c) || len(strings.Join(e.OtherArguments(c), ",  ")) > roomInTitle)
	if look.Show(asText, b.argumentsCard); asText {
		look.Show(false, b.inputs[0].content, b.inputs[1].content)
		b.arguments.SetText(cmp.Or(preview(strings.Join(e.Arguments(c), "\n")), "nothing"))
	} else {
		b.showInputs(e, c, nil)
		b.showNumbers(e, c)
	}
	b.content.Refresh()
}

// hasGrids reports whether a case has grids, and each is worth drawing.
func hasGrids(c exercise.Case) bool {
	return len(c.Grids) > 0 && !slices.ContainsFunc(c.Grids, func(g exercise.Grid) bool { return !isWorthDrawing(g) })
}

// isWorthDrawing is false for an empty grid, and for lines of text, whether a line or a character is in each cell.
func isWorthDrawing(g exercise.Grid) bool {
	const longestCell, longestLine = 14, 30 // characters
	_, columns := g.Size()
	isLongText := func(value gridops.Value) bool {
		text, isText := value.Any().(string)
		return isText && (utf8.RuneCountInString(text) > longestCell || columns > longestLine)
	}
	cells := gridops.Flatten(g)
	return len(cells) > 0 && !slices.ContainsFunc(cells, isLongText)
}

// showInputs shows a case's grids. Each cell goes through adorn, which may be nil.
func (b *board) showInputs(e *exercise.Exercise, c exercise.Case, adorn func(at image.Point, cell *gridview.Cell)) {
	for i, p := range b.inputs {
		if look.Show(i < len(e.Inputs), p.content); i >= len(e.Inputs) {
			continue
		}
		input := e.Inputs[i]
		model := adorned(modelOf(input.Kind, c.Grids[i]), adorn)
		name := input.Name
		if input.Kind == exercise.File {
			name = "The file"
		}
		look.SetText(p.title, name+sizeText(input.Kind, model))
		p.SetModel(model)
	}
}

// showNumbers writes out a case's other arguments, where they cannot be edited.
func (b *board) showNumbers(e *exercise.Exercise, c exercise.Case) {
	settings := e.OtherArguments(c)
	extras := b.inputs[0].extras
	if extras.RemoveAll(); settings != nil {
		extras.Add(widget.NewLabelWithStyle(strings.Join(settings, ",  "), fyne.TextAlignTrailing, fyne.TextStyle{Bold: true}))
	}
}

// showResult also shares out the width, by how many columns each grid has.
func (b *board) showResult(title string, model gridview.Model) {
	look.SetText(b.result.title, title)
	b.result.SetModel(model)
	before, wasAside := slices.Clone(b.weights), b.aside.Visible()
	look.Show(true, b.result.content)
	look.Show(false, b.aside)
	for i, p := range map[int]*pane{0: b.inputs[0], 1: b.inputs[1], 3: b.result} {
		if columns := p.Model.Cells.Dx(); columns > 0 || b.weights[i] == 0 {
			b.weights[i] = float32(min(max(columns, 6), 10))
		}
		if p.extras.MinSize().Width > look.Em(12) { // its title has to share the line
			b.weights[i] = 10
		}
	}
	if wasAside || !slices.Equal(before, b.weights) {
		b.content.Refresh()
	}
}

// showNoResult shows the inputs, and says why there is nothing beside them.
func (b *board) showNoResult(e *exercise.Exercise, c exercise.Case, why ...string) {
	b.showInputs(e, c, nil)
	b.showResult(resultTitle(e), gridview.Model{Notice: why})
}

func adorned(model gridview.Model, adorn func(image.Point, *gridview.Cell)) gridview.Model {
	if plain := model.At; adorn != nil {
		model.At = func(at image.Point) gridview.Cell {
			cell := plain(at)
			adorn(at, &cell)
			return cell
		}
	}
	return model
}

func sizeText(kind exercise.Kind, model gridview.Model) string {
	switch size := model.Cells.Size(); {
	case model.Cells.Empty() || kind == exercise.Table:
		return ""
	case kind == exercise.List:
		return "  ·  " + look.Plural(size.X, "item", "items")
	case kind == exercise.Picture:
		return "  ·  " + look.Plural(size.Y, "string", "strings")
	case kind == exercise.File:
		return "  ·  " + look.Plural(size.Y, "line", "lines")
	default:
		return fmt.Sprintf("  ·  %d×%d", size.Y, size.X)
	}
}

func resultTitle(e *exercise.Exercise) string {
	switch {
	case e.Prints():
		return "Prints"
	case e.Changes() != "":
		return e.Changes() + " afterwards"
	}
	return "Returns"
}

func modelOf(kind exercise.Kind, g exercise.Grid) gridview.Model {
	return modelFrom(kind, g, func(at image.Point, value gridops.Value) gridview.Cell { return cellOf(kind, at, value) })
}

// modelFrom shows any grid. A nil one is None.
func modelFrom[T any](kind exercise.Kind, g gridops.Grid[T], cell func(image.Point, T) gridview.Cell) gridview.Model {
	rows, columns := g.Size()
	model := gridview.Model{
		Cells: image.Rect(0, 0, columns, rows), Instead: "None",
		NoRowLabels: kind == exercise.List || kind == exercise.Table, NoColumnLabels: kind == exercise.Table || kind == exercise.File,
		At: func(at image.Point) gridview.Cell {
			if at.Y < 0 || at.Y >= rows || at.X < 0 || at.X >= len(g[at.Y]) {
				return gridview.Cell{Look: gridview.Absent}
			}
			return cell(at, g[at.Y][at.X])
		},
	}
	if kind == exercise.File {
		model.RowLabel = func(row int) string { return fmt.Sprint("line ", row+1) }
	}
	return model
}

var dishLooks = map[string]gridview.Look{"B": gridview.Bacterium, "b": gridview.Newborn, "#": gridview.Wall}

// cellOf shows a value as Python does, except in a file, a printed table, a picture or a dish.
func cellOf(kind exercise.Kind, at image.Point, value gridops.Value) gridview.Cell {
	switch {
	case kind == exercise.Dish:
		return gridview.Cell{Text: value.String(), Look: dishLooks[value.String()]}
	case kind == exercise.Table && (at.X == 0 || at.Y == 0):
		return gridview.Cell{Text: value.String(), Look: gridview.Header}
	case kind == exercise.Table || kind == exercise.File || kind == exercise.Picture:
		return gridview.Cell{Text: value.String()}
	case kind == exercise.Booleans:
		return gridview.Cell{Text: value.Literal(), Look: matchLook(value == gridops.Bool(true))}
	case value == gridops.Value{}:
		return gridview.Cell{Text: value.Literal(), Look: gridview.Vacant}
	}
	return gridview.Cell{Text: value.Literal()}
}

func matchLook(matches bool) gridview.Look {
	if matches {
		return gridview.Match
	}
	return gridview.Mismatch
}
