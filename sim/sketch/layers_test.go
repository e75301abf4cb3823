package sketch

import (
	"fmt"
	"image"
	"strconv"
	"strings"
	"testing"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/model"
)

// An easel draws on a dish of one row, as the window does.
type easel struct {
	model  draft.Model
	sketch *Sketch
	editor *edit.Editor
}

const twoOfEach = `
[parameters]
Q = 1
[[species]]
name = "X"
[[species]]
name = "Y"
[[substances]]
name = "sugar"
[[substances]]
name = "drug"
[dish]
rows = 1
columns = 6
`

func newEasel(text string) *easel {
	s := must(sim.ReadScenario(strings.NewReader(text)))
	e := &easel{model: draft.ModelOf(s)}
	var cells growth.Dish
	e.sketch, cells = New(e.model, s.Geometry().Bounds().Size())
	e.editor = edit.New(edit.State{Dish: cells, Layers: e.sketch.Layers})
	e.follow()
	return e
}

func (e *easel) follow() {
	e.model = e.sketch.Apply(e.model, e.editor.State().Dish)
	e.sketch.Brushes(e.model)
}

func (e *easel) stroke(tool edit.Tool, ink growth.Cell, from, to int) {
	e.editor.Press(tool, ink, image.Pt(from, 0))
	e.editor.Drag(image.Pt(to, 0))
	if move := e.editor.Release(); move != nil {
		e.editor.Commit(move(e.editor.State()))
	}
	e.follow()
}

func (e *easel) level(substance, level string) growth.Cell {
	return must(e.sketch.Ink(e.model, substance, level))
}

func (e *easel) file() string { return sim.FormatScenario(must(e.model.Scenario(draft.Blank()))) }

// expect takes the model through its file, and lists each cell's occupants, sugar and drug at the start.
func (e *easel) expect(t *testing.T, want string) {
	t.Helper()
	w := must(sim.NewWorld(must(sim.ParseScenario(e.file()))))
	w.Advance(1, 100) // there are no rules, so this only places them
	var cells []string
	for x := range 6 {
		_, occupants := w.Record().Dish.Cell(x, 0)
		cells = append(cells, fmt.Sprintf("%d %v %v", occupants, w.Level("sugar", x, 0), w.Level("drug", x, 0)))
	}
	if got := strings.Join(cells, ", "); got != want {
		t.Errorf("the dish starts as\n%s, want\n%s, from\n%s", got, want, e.file())
	}
}

func TestACellHoldsASpeciesAZoneAndLevelsTogether(t *testing.T) {
	e := newEasel(twoOfEach)
	e.stroke(edit.Line, 'A', 0, 2)
	e.stroke(edit.Line, growth.Wall, 5, 5)
	e.stroke(edit.Line, e.level("sugar", "7"), 1, 5)
	e.stroke(edit.Line, e.level("drug", "2"), 2, 3)
	e.stroke(edit.Line, 'a', 0, 3)
	const drawn = "[0] 0 0, [0] 7 0, [0] 7 2, [] 7 2, [] 7 0, [] 0 0"
	e.expect(t, drawn)
	if layout := e.model.Layout; layout.ZonesOf(layout.Map[2]) != "Aawz" || layout.Map[5] != model.Wall {
		t.Errorf("the layout is %+v", layout)
	}

	e = newEasel(e.file()) // as after a restart
	e.stroke(edit.Line, 'B', 2, 3)
	e.stroke(edit.Line, e.level("sugar", "9"), 0, 2)
	e.expect(t, "[0] 9 0, [0] 9 0, [1] 9 2, [1] 7 2, [] 7 0, [] 0 0")
	e.stroke(edit.Pencil, 'A', 1, 4) // on its own kind, it erases only that
	e.stroke(edit.Line, growth.Empty, 3, 3)
	e.expect(t, "[0] 9 0, [] 9 0, [1] 9 2, [] 0 0, [] 7 0, [] 0 0")
	steps, _ := e.editor.Steps()
	for range steps {
		e.editor.Undo()
		e.follow()
	}
	e.expect(t, drawn)

	e.model, _ = RemoveSubstance(e.model, 1)
	if layout := e.model.Layout; layout.Zones() != "azA" || layout.ZonesOf(layout.Map[2]) != "Aaz" {
		t.Errorf("without the drug, the layout is %+v", layout)
	}
}

func TestFillingAndMovingLeaveTheOtherLayersAlone(t *testing.T) {
	e := newEasel(twoOfEach)
	e.stroke(edit.Line, 'A', 0, 0)
	e.stroke(edit.Line, e.level("sugar", "7"), 2, 3)
	e.stroke(edit.Selector, 0, 0, 0)
	e.stroke(edit.Selector, 0, 0, 2)
	e.editor.Select(image.Rectangle{})
	for _, density := range []float64{0, 1} {
		e.editor.Commit(edit.ScatterInk(e.level("drug", "1"), density, 1)(e.editor.State()))
		e.follow()
	}
	e.expect(t, "[] 0 1, [] 0 1, [0] 7 1, [] 7 1, [] 0 1, [] 0 1")
}

func TestPaintReplacesALevelThatAFileGivesToASpeciesZone(t *testing.T) {
	e := newEasel(strings.NewReplacer(`"X"`, `"X"`+"\nregion = 'zone(a)'", `"sugar"`, `"sugar"`+"\nstart = '5 * zone(a)'").Replace(twoOfEach) + "map = 'aa....'")
	e.stroke(edit.Line, e.level("sugar", "7"), 1, 2)
	e.expect(t, "[0] 5 0, [0] 7 0, [] 7 0, [] 0 0, [] 0 0, [] 0 0")
}

func TestWithNoMarkLeftACellStaysAsItWasAndTheDrawingSaysSo(t *testing.T) {
	e := newEasel(twoOfEach)
	e.stroke(edit.Line, 'A', 0, 0)
	for level := range len(model.OverlapMarks) + 1 {
		if err := e.sketch.Layers.TakeProblem(); err != nil {
			t.Fatal(err)
		}
		e.stroke(edit.Line, e.level("sugar", strconv.Itoa(level+1)), 0, 0)
	}
	if e.expect(t, "[0] 36 0"+strings.Repeat(", [] 0 0", 5)); e.sketch.Layers.TakeProblem() == nil {
		t.Error("nothing is said")
	}
}

func TestBadOverlapsAreRefusedWithTheirLine(t *testing.T) {
	for overlaps, want := range map[string]string{"a=bc": `line 16: `, "1=ab 1=ac": "say twice", "2=ab": `has "1" in column 1`} {
		_, err := sim.ReadScenario(strings.NewReader(twoOfEach + "map = '1.....'\noverlaps = '" + overlaps + "'"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", overlaps, err)
		}
	}
}
