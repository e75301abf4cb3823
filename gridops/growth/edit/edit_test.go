package edit

import (
	"context"
	"flag"
	"image"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"petrilab/gridops/growth"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override it
	os.Exit(m.Run())
}

func editorOf(rows string) *Editor {
	return New(State{Dish: written(rows), Rule: growth.Rule{Spread: growth.Diagonal}})
}

func (e *Editor) apply(edit Edit) { e.Commit(e.Prepare(edit)()) }

func (e *Editor) growTo(cycle int) {
	g, _ := growth.Grow(context.Background(), e.now.Dish, e.now.Rule)
	e.SetCourse(g)
	e.Seek(cycle)
}

func (e *Editor) stroke(tool Tool, ink growth.Cell, path ...image.Point) {
	e.Press(tool, ink, path[0])
	for _, p := range path[1:] {
		e.Drag(p)
	}
	if move := e.Release(); move != nil {
		e.apply(move)
	}
}

func (e *Editor) expect(t *testing.T, rows string) {
	t.Helper()
	if got, _ := e.Scene().Snapshot().MarshalText(); strings.ReplaceAll(string(got), "\n", " ") != rows {
		t.Errorf("got\n%s\nwant %s", got, rows)
	}
}

func TestTools(t *testing.T) {
	e := editorOf("..... ..... .....")
	e.stroke(Pencil, growth.Bacterium, image.Pt(0, 0), image.Pt(4, 0), image.Pt(4, 9))
	e.expect(t, "BBBBB ....B ....B")
	e.stroke(Pencil, growth.Bacterium, image.Pt(1, 0), image.Pt(3, 0))
	e.expect(t, "B...B ....B ....B")
	e.stroke(Line, growth.Wall, image.Pt(0, 2), image.Pt(4, 2), image.Pt(2, 0))
	e.expect(t, "B.#.B .##.B ##..B")
	e.stroke(Rectangle, growth.Empty, image.Pt(4, 2), image.Pt(0, 0))
	e.expect(t, "..... .##.. .....")
	for range 3 {
		e.Undo()
	}
	e.expect(t, "BBBBB ....B ....B")
}

func TestAStrokeIsUnbrokenWhereverThePointerJumps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(-50, 50)
		from, to := image.Pt(n.Draw(t, "x"), n.Draw(t, "y")), image.Pt(n.Draw(t, "x"), n.Draw(t, "y"))
		last := from
		for _, cell := range line(from, to, growth.Wall) {
			p := cell.Min
			if gap := Span(last, p).Size(); gap.X > 2 || gap.Y > 2 {
				t.Fatalf("%v follows %v", p, last)
			}
			last = p
		}
		if last != to {
			t.Fatalf("it ends at %v", last)
		}
	})
}

func TestAMovedSelectionLeavesNoHoleWhereItPassed(t *testing.T) {
	e := editorOf("Bb.#. .....")
	e.stroke(Selector, 0, image.Pt(0, 0), image.Pt(1, 0))
	e.stroke(Selector, 0, image.Pt(0, 0), image.Pt(3, 0))
	e.expect(t, "...Bb .....")
	e.apply(Move(image.Pt(1, 1)))
	e.expect(t, "...#. ....B")
	e.apply(Move(image.Pt(-4, 0)))
	e.apply(RotateRight)
	e.expect(t, "B..#. b....")
}

func TestWholeDishEdits(t *testing.T) {
	larger, _ := growth.NewDish(3, 2)
	for want, edit := range map[string]Edit{
		"#bB ...": FlipHorizontally, "... Bb#": FlipVertically, ".B .b .#": RotateRight, "#. b. B.": RotateLeft,
		"... ...": Clear, "Bb .. ..": Resize(larger), "BB# BBB": ScatterInk(growth.Bacterium, 1, 1), "Bb# .#.": Paste(written(".. #."), image.Pt(1, 0)),
	} {
		e := editorOf("Bb# ...")
		e.apply(edit)
		e.expect(t, want)
	}
}

func TestScatterHasItsDensity(t *testing.T) {
	const cells, density = 200 * 200, 0.15
	got := ScatterInk(growth.Bacterium, density, 1)(State{Dish: seeded(image.Pt(200, 200))}).Dish.Population()
	if z := (float64(got) - cells*density) / math.Sqrt(cells*density*(1-density)); math.Abs(z) > 4.5 {
		t.Errorf("%d bacteria: Z = %.1f", got, z)
	}
}

func TestEditingALaterCycleStartsANewDishAndUndoReturns(t *testing.T) {
	e := editorOf("B.. ... ...")
	e.growTo(1)
	e.stroke(Pencil, growth.Wall, image.Pt(-3, -3))
	if stepsToUndo(e) > 0 || e.State().Cycle != 1 {
		t.Error("a click beside the dish was an edit")
	}
	e.stroke(Pencil, growth.Wall, image.Pt(2, 2))
	e.expect(t, "B.. .b. ..#")
	e.Undo()
	if !e.State().Dish.Equal(written("B.. ... ...")) || e.State().Cycle != 1 {
		t.Errorf("undo gave cycle %d of another dish", e.State().Cycle)
	}
}

func anyEdit(t *rapid.T, e *Editor) {
	point := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(-2, 8).Draw(t, "x"), rapid.IntRange(-2, 8).Draw(t, "y"))
	})
	side := rapid.IntRange(1, 8)
	switch rapid.IntRange(0, 5).Draw(t, "action") {
	case 0, 1:
		e.stroke(Tool(rapid.IntRange(0, 3).Draw(t, "tool")), rapid.SampledFrom([]growth.Cell("B#.")).Draw(t, "ink"),
			rapid.SliceOfN(point, 1, 4).Draw(t, "path")...)
	case 2:
		e.growTo(side.Draw(t, "cycle"))
	case 3:
		s := e.State()
		s.Rule.Spread = growth.Spread(rapid.Uint8().Draw(t, "spread"))
		e.Commit(s)
	default:
		other := seeded(image.Pt(side.Draw(t, "columns"), side.Draw(t, "rows")), image.Point{})
		e.apply(rapid.SampledFrom([]Edit{
			FlipHorizontally, FlipVertically, RotateLeft, RotateRight, Clear, ScatterInk(growth.Bacterium, 0.3, 1), Resize(other),
			Paste(other, image.Pt(1, 1).Mod(e.now.Dish.Bounds())), Move(point.Draw(t, "by")),
		}).Draw(t, "edit"))
	}
}

func TestAnyEditsUndoAndRedoThroughTheSameDishes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := editorOf("..... .B... ...#. .....")
		// Text, so that a later edit which corrupted a shared row would show.
		describe := func() string {
			text, _ := e.now.Dish.MarshalText()
			return e.now.Title() + string(text) + e.now.Rule.Spread.String()
		}
		seen := []string{describe()}
		for range 40 {
			if anyEdit(t, e); describe() != seen[len(seen)-1] {
				seen = append(seen, describe())
			}
		}
		for i := len(seen) - 2; i >= 0; i-- {
			if e.Undo(); describe() != seen[i] {
				t.Fatalf("undoing to step %d gave\n%s", i, describe())
			}
		}
		for i := 1; i < len(seen); i++ {
			if e.Redo(); describe() != seen[i] {
				t.Fatalf("redoing step %d gave\n%s", i, describe())
			}
		}
		if back, forward := e.Steps(); back != len(seen)-1 || forward > 0 {
			t.Fatalf("%d steps for %d changes", stepsToUndo(e), len(seen)-1)
		}
	})
}

func TestUndoKeepsWhatItsBudgetAllows(t *testing.T) {
	e := New(State{Dish: seeded(image.Pt(1000, 100))})
	e.history.Budget = 550_000
	for x := range 100 {
		e.stroke(Pencil, growth.Bacterium, image.Pt(x, 0))
	}
	if stepsToUndo(e) != 100 {
		t.Errorf("%d of 100 small strokes are kept", stepsToUndo(e))
	}
	for seed := range uint64(20) {
		e.apply(ScatterInk(growth.Bacterium, 0.5, seed))
	}
	if stepsToUndo(e) != 5 {
		t.Errorf("%d whole dishes of 100 KB are kept in 550 KB", stepsToUndo(e))
	}
}

func TestTheEndingIsExplained(t *testing.T) {
	for rows, want := range map[string]string{
		"B.. ... ...": "after cycle 2. Like a bishop", "BB ..": "The dish is full", "BB#. ..#.": "2 empty cells are out of reach", ".": "nothing to grow",
	} {
		e := editorOf(rows)
		e.growTo(0)
		if got := Ending(e.now.Dish, e.now.Rule, e.Scene().Growth()); !strings.Contains(got, want) {
			t.Errorf("%s: %s", rows, got)
		}
	}
}

func TestTheMazeAndSpiralHaveAWayToEveryCell(t *testing.T) {
	for _, example := range Examples()[5:7] {
		e := New(example.State)
		e.growTo(0)
		if got := Ending(e.now.Dish, e.now.Rule, e.Scene().Growth()); !strings.Contains(got, "full") || e.Scene().Growth().Cycles() < 300 {
			t.Errorf("%s: %s", example.Name, got)
		}
	}
}

func TestUndoTakesBackOnlyAStrokeUnderWayAndKeepsANewName(t *testing.T) {
	e := editorOf("B.. ...")
	e.Select(e.now.Dish.Bounds())
	e.apply(RotateRight)
	e.Rename("mine")
	e.Press(Line, growth.Wall, image.Pt(0, 2))
	e.Undo()
	e.expect(t, ".B .. ..")
	if e.Undo(); e.State().Name != "mine" {
		t.Errorf("the name is %q", e.State().Name)
	}
}

func stepsToUndo(e *Editor) int {
	steps, _ := e.Steps()
	return steps
}
