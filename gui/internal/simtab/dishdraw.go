package simtab

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"petrilab/gui/internal/paint"
	"petrilab/sim"
	"petrilab/sim/plot"
	"petrilab/sim/sketch"
)

const (
	smallestMarkedCell = 12 // pixels
	smallestMark       = 6
)

func (v *dishView) draw(c *paint.Canvas) {
	if v.frame == nil {
		if v.tooLarge {
			c.Notice("A dish this large is filled", "when you press Run.")
		}
		return
	}
	dish, view := v.frame, c.Clip.Inset(c.Px(0.3))
	view.Max.Y -= c.Px(2)
	if view.Empty() {
		return
	}
	v.camera.Roomy = true
	v.camera.Frame(view, v.cells().Size(), c.Em)

	var colours []color.RGBA
	for _, s := range v.frame.Species {
		colours = append(colours, c.Legible(plot.Colour(s.Colour)))
	}
	var tints [16]color.RGBA
	hasFood := v.frame.Scenario.Uses("food_max")
	for food := range tints {
		if tints[food] = c.Card; hasFood {
			tints[food] = paint.Mix(c.Card, c.Food, 1-math.Pow(0.6, math.Sqrt(float64(food))))
		}
	}
	marked, hasWalls := v.camera.CellSize() >= smallestMarkedCell, v.geometry.HasWalls()
	ground := sketch.Ground(dish.Scenario, c.Card)
	v.camera.Scan(c, func(pixels []uint8, strip image.Rectangle, edges []int) {
		y := strip.Min.Y
		for i, x := range edges[:len(edges)-1] {
			food, occupants := dish.Cell(x, y)
			switch floor := ground[v.geometry.At(image.Pt(x, y))]; {
			case hasWalls && v.crossesWall(image.Rect(x, y, max(edges[i+1], x+1), strip.Max.Y)):
				paint.Set(pixels, i, ground[sim.Wall])
			case !marked && len(occupants) > 0:
				paint.Set(pixels, i, v.colourOf(x, y, i%len(occupants), colours)) // a mixed cell is striped
			case floor != c.Card:
				paint.Set(pixels, i, paint.Mix(tints[min(food, len(tints)-1)], floor, 0.7))
			default:
				paint.Set(pixels, i, tints[min(food, len(tints)-1)])
			}
		}
	})
	v.camera.Lines(c)
	if marked {
		v.drawMarks(c.Within(view), colours)
	}
	v.drawLights(c.Within(view.Inset(-2)))
	v.drawCaption(c, view, tints[1])
}

// crossesWall looks along a block's top and left, which any unbroken wall through it must meet, here or next door.
func (v *dishView) crossesWall(block image.Rectangle) bool {
	for x := block.Min.X; x < block.Max.X; x++ {
		if v.geometry.At(image.Pt(x, block.Min.Y)) == sim.Wall {
			return true
		}
	}
	for y := block.Min.Y + 1; y < block.Max.Y; y++ {
		if v.geometry.At(image.Pt(block.Min.X, y)) == sim.Wall {
			return true
		}
	}
	return false
}

var founderShades = func() (shades [256]color.RGBA) {
	for i := range shades {
		shades[i] = sketch.Shade(uint8(i))
	}
	return shades
}()

// colourOf returns that of one of a cell's occupants.
func (v *dishView) colourOf(x, y, occupant int, ofSpecies []color.RGBA) color.RGBA {
	if v.byFounder {
		if founders := v.frame.FoundersIn(x, y); founders != nil {
			return founderShades[founders[occupant]]
		}
	}
	_, occupants := v.frame.Cell(x, y)
	return ofSpecies[occupants[occupant]]
}

// ring outlines a cell, visibly however small the cell is.
func (v *dishView) ring(c *paint.Canvas, x, y int, colour color.RGBA) image.Point {
	r := v.camera.CellRect(x, y)
	r = r.Inset(min((r.Dx()-c.Px(1))/2, 0) - 1)
	c.Outline(r.Inset(-1), 4, c.Card)
	c.Outline(r, 2, colour)
	return paint.Centre(r)
}

// drawLights shows the cells of the last event, the picked one, the followed bacterium's and the brush's.
func (v *dishView) drawLights(c *paint.Canvas) {
	if v.picked != nil {
		v.ring(c, v.picked.X, v.picked.Y, c.Ink)
	}
	if life := v.frame.Life; life.Origin != "" && life.Fate == "" {
		at := v.ring(c, life.X, life.Y, c.Error)
		label, style := fmt.Sprint(life.Species, " ", life.ID), paint.Style{Colour: c.Card, Bold: true, Size: 0.85 * c.Em, Align: paint.Middle}
		half, away := image.Pt(c.Measure(label, style)/2+c.Px(0.3), c.Px(0.6)), max(int(v.camera.CellSize()), c.Px(1))/2+c.Px(0.6)
		if at.Y -= away; at.Y-half.Y < c.Clip.Min.Y {
			at.Y += 2 * away
		}
		c.Fill(image.Rectangle{Min: at.Sub(half), Max: at.Add(half)}, c.Error)
		c.Text(label, at, style)
	}
	if e := v.frame.Last; e != nil && e.X >= 0 && (!v.frame.Sealed || v.frame.Rewound()) {
		from, to := v.ring(c, e.X, e.Y, c.Accent), v.ring(c, e.TargetX, e.TargetY, c.Accent)
		if from.In(c.Clip) && to.In(c.Clip) {
			c.Arrow(from, to, 0.16*c.Em, c.Accent)
		}
	}
	for cell := range v.stroke {
		r := v.camera.CellRect(cell.X, cell.Y)
		c.Tint(r.Union(image.Rectangle{Min: r.Min, Max: r.Min.Add(image.Pt(1, 1))}), c.Accent, 0.5)
	}
	if v.brush > 0 && v.pointer != nil && v.pointer.In(v.camera.Bounds()) {
		c.Dashes(v.camera.Rect(v.bristles(v.camera.CellAt(*v.pointer))).Inset(-2), 2, c.Px(0.3), c.Accent)
	}
}

// drawMarks lays each cell's bacteria on a little grid. If they do not all fit,
// it shows an even sample of them.
func (v *dishView) drawMarks(c *paint.Canvas, colours []color.RGBA) {
	dish, cells, size := v.frame, v.camera.Visible(), v.camera.CellSize()
	fullest := 1
	if v.frame.Scenario.Value("Q") != "1" {
		fullest = 4
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			_, occupants := dish.Cell(x, y)
			across := min(int(math.Ceil(math.Sqrt(float64(max(len(occupants), fullest))))), int(size/smallestMark))
			shown, pitch, corner := min(len(occupants), across*across), 0.9*size/float64(across), v.camera.CellRect(x, y).Min
			offset := func(place int) int { return int(0.05*size + (float64(place)+0.5)*pitch + 1) }
			for i := range shown {
				occupant := i * len(occupants) / shown
				c.Mark(int(occupants[occupant]), corner.Add(image.Pt(offset(i%across), offset(i/across))), 0.36*pitch, v.colourOf(x, y, occupant, colours))
			}
		}
	}
}

// drawCaption describes the cell under the pointer, or else gives the key.
func (v *dishView) drawCaption(c *paint.Canvas, view image.Rectangle, foodTint color.RGBA) {
	at, style := image.Pt(view.Min.X, view.Max.Y+c.Px(1.1)), c.Caption(paint.Left)
	end := view.Max.X - c.Px(5) // the menu is there
	if v.pointer == nil || !v.pointer.In(v.camera.Bounds()) {
		hint := "click a cell, scroll to zoom, drag to pan"
		if v.byFounder {
			hint = "each founder's descendants have one colour"
		}
		if v.brush > 0 {
			hint = "click or drag to paint"
		}
		if swatch := image.Rect(at.X, at.Y-c.Px(0.4), at.X+c.Px(0.8), at.Y+c.Px(0.4)); foodTint != c.Card {
			c.Fill(swatch, foodTint)
			c.Outline(swatch, 1, c.Food)
			hint, at.X = "food  ·  "+hint, at.X+c.Px(1.2)
		}
		c.Text(c.Fit(hint, end-at.X, style), at, style)
		return
	}
	cell := v.camera.CellAt(*v.pointer)
	c.Within(view).Outline(v.camera.CellRect(cell.X, cell.Y).Inset(-1), 2, c.Ink)
	style.Colour = c.Ink
	c.Text(c.Fit(describeCell(v.frame, cell), end-at.X, style), at, style)
}
