package edit

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"petrilab/gridops/growth"
)

// reaches draws a wall, and reports whether a bacterium that spreads to all eight neighbours gets from one cell to another.
func reaches(t *rapid.T, size image.Point, tool Tool, from, to, start, goal image.Point) bool {
	empty, _ := growth.NewDish(size.Y, size.X)
	e := New(State{Dish: empty})
	e.Press(tool, growth.Wall, from)
	e.Drag(to)
	e.Release()
	if e.State().Dish.At(start) == growth.Wall {
		t.Skip("the start is under the wall")
	}
	e.Press(Pencil, growth.Bacterium, start)
	g, err := growth.Grow(t.Context(), e.State().Dish, growth.Rule{Spread: growth.All})
	if err != nil {
		t.Fatal(err)
	}
	return g.Arrivals(goal.Y)[goal.X] >= 0
}

func TestASlantedOrRoundWallDoesNotLeak(t *testing.T) {
	size := image.Pt(30, 24)
	rapid.Check(t, func(t *rapid.T) {
		column := rapid.IntRange(1, size.X-2)
		top, bottom := image.Pt(column.Draw(t, "top"), 0), image.Pt(column.Draw(t, "bottom"), size.Y-1)
		for _, tool := range []Tool{Line, Pencil} {
			if reaches(t, size, tool, top, bottom, image.Pt(0, 5), image.Pt(size.X-1, 5)) {
				t.Fatalf("tool %d leaks", tool)
			}
		}
		corner := image.Pt(rapid.IntRange(3, size.X-2).Draw(t, "right"), rapid.IntRange(3, size.Y-2).Draw(t, "low"))
		if reaches(t, size, Ellipse, image.Pt(1, 1), corner, corner.Add(image.Pt(1, 1)).Div(2), image.Point{}) {
			t.Fatal("the ellipse leaks")
		}
	})
}

func TestAnEllipseOfBacteriaIsThin(t *testing.T) {
	empty, _ := growth.NewDish(5, 7)
	e := New(State{Dish: empty})
	e.Press(Ellipse, growth.Bacterium, image.Point{})
	e.Drag(image.Pt(6, 4))
	got, _ := e.State().Dish.MarshalText()
	if want := ".BBBBB.\nB.....B\nB.....B\nB.....B\n.BBBBB."; string(got) != want {
		t.Errorf("got\n%s", got)
	}
}
