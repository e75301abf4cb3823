package growthtab

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// smallestLetteredCell is in pixels.
const smallestLetteredCell = 15

// pane is one drawing of the dish.
type pane struct {
	*paint.Canvas
	gridview.Camera
	scene   picture.Scene
	palette []color.RGBA
}

// layer keeps a pane's pixels, so that moving the pointer over a large dish does not scan it again.
type layer struct {
	key    layerKey
	pixels []uint8
}

type layerKey struct {
	camera          gridview.Camera
	revision, cycle int
	grown, arrival  bool
	card            color.RGBA
	em              float64
}

func (t *Tab) draw(c *paint.Canvas) {
	v := t.view
	cursor, inAfter, hasCursor := v.Pointed()
	area := c.Clip.Inset(c.Px(0.4))
	area.Max.Y -= c.Px(1.7)
	scene, palette := t.scene(), picture.Palette(c.Card)
	v.Mirror = image.Rectangle{}
	if t.sideBySide.Checked {
		v.MirrorShift = image.Pt(area.Dx()/2, 0)
		area.Max.X, area.Min.Y = area.Min.X+v.MirrorShift.X-c.Px(0.5), area.Min.Y+c.Px(1.4)
		v.Mirror = area.Add(v.MirrorShift)
	}
	size := scene.Dish.Bounds().Size()
	view := area
	view.Min = view.Min.Add(image.Pt(c.Px(0.5)+c.Measure(strconv.Itoa(size.Y), c.Caption(paint.Left)), c.Px(1.2)))
	if view.Empty() {
		return
	}
	v.Camera.Frame(view, size, c.Em)
	pointed := &pane{c.Within(area.Inset(-2)), v.Camera, scene, palette}
	t.drawPane(pointed, &t.layers[0])
	v.DrawSelection(pointed.Canvas)

	if t.sideBySide.Checked {
		after := &pane{c.Within(v.Mirror.Inset(-2)), v.Camera, scene, palette}
		after.Frame(view.Add(v.MirrorShift), size, c.Em)
		if scene.Growth != nil {
			after.scene.Cycle++
		}
		t.drawPane(after, &t.layers[1])
		at, style := image.Pt(paint.Centre(view).X, pointed.Bounds().Min.Y-c.Px(2)), paint.Style{Colour: c.Ink, Bold: true, Align: paint.Middle}
		c.Text("Before: cycle "+plot.Count(scene.Cycle), at, style)
		next := "After: cycle " + plot.Count(scene.Cycle+1)
		if t.timeline.atEnd() {
			next = "After: no more births"
		}
		c.Text(next, at.Add(v.MirrorShift), style)
		if inAfter {
			pointed = after
		}
	}
	at := image.Pt(c.Clip.Max.X-c.Px(0.5), c.Clip.Max.Y-c.Px(1))
	room := drawKey(c, at, scene, palette) - c.Px(1.5)
	if hasCursor {
		style := paint.Style{Colour: c.Ink}
		c.Text(c.Fit(pointed.explain(cursor), room, style), image.Pt(c.Px(0.5), at.Y), style)
	}
}

func (t *Tab) drawPane(p *pane, cache *layer) {
	key := layerKey{p.Camera, t.editor.Revision(), p.scene.Cycle, p.scene.Growth != nil, p.scene.ByArrival, p.Card, p.Em}
	r := p.Clip
	if cache.key == key && len(cache.pixels) == 4*r.Dx()*r.Dy() {
		for y := range r.Dy() {
			copy(p.Row(r.Min.X, r.Max.X, r.Min.Y+y), cache.pixels[4*r.Dx()*y:])
		}
		return
	}
	p.drawCells()
	p.Lines(p.Canvas)
	if p.CellSize() >= smallestLetteredCell {
		p.drawLetters()
		p.drawNumbers()
	}
	cache.key, cache.pixels = key, cache.pixels[:0]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		cache.pixels = append(cache.pixels, p.Row(r.Min.X, r.Max.X, y)...)
	}
}

func (p *pane) drawCells() {
	shades := make([]picture.Shade, p.Visible().Dx())
	p.Scan(p.Canvas, func(pixels []uint8, strip image.Rectangle, edges []int) {
		p.scene.Shades(strip, shades)
		for i, x := range edges[:len(edges)-1] {
			paint.Set(pixels, i, p.palette[slices.Max(shades[x-strip.Min.X:max(edges[i+1], x+1)-strip.Min.X])])
		}
	})
}

func (p *pane) drawLetters() {
	canvas, cells := p.Within(p.Bounds()), p.Visible()
	shades := make([]picture.Shade, cells.Dx())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		p.scene.Shades(image.Rect(cells.Min.X, y, cells.Max.X, y+1), shades)
		for i, shade := range shades {
			cell := p.scene.At(image.Pt(cells.Min.X+i, y))
			if cell != growth.Empty {
				style := paint.Style{Colour: plot.Contrasting(p.palette[shade]), Size: float64(int(0.3*p.CellSize()) * 2), Bold: cell.Alive(), Align: paint.Middle}
				if cell == growth.Wall {
					style.Colour = paint.Mix(p.palette[shade], style.Colour, 0.4)
				}
				canvas.Text(string(rune(cell)), paint.Centre(p.CellRect(cells.Min.X+i, y)), style)
			}
		}
	}
}

func (p *pane) drawNumbers() {
	bounds, cells := p.Bounds(), p.Visible()
	every := 1 + int(float64(p.Measure(strconv.Itoa(cells.Max.X), p.Caption(paint.Middle))+2)/p.CellSize())
	for x := cells.Min.X; x < cells.Max.X; x++ {
		if at := paint.Centre(p.CellRect(x, 0)).X; x%every == 0 && at >= bounds.Min.X && at < bounds.Max.X {
			p.Text(strconv.Itoa(x), image.Pt(at, bounds.Min.Y-p.Px(0.7)), p.Caption(paint.Middle))
		}
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		if at := paint.Centre(p.CellRect(0, y)).Y; at >= bounds.Min.Y && at < bounds.Max.Y {
			p.Text(strconv.Itoa(y), image.Pt(bounds.Min.X-p.Px(0.4), at), p.Caption(paint.Right))
		}
	}
}

// explain marks the cell under the cursor and its parent, and describes it.
func (p *pane) explain(at image.Point) string {
	canvas, cell, here := p.Within(p.Bounds().Inset(-2)), p.scene.At(at), p.CellRect(at.X, at.Y)
	canvas.Outline(here.Inset(-2), 2, p.Ink)
	place := fmt.Sprintf("Row %d, column %d: ", at.Y, at.X)
	born := 0
	if p.scene.Growth != nil {
		born = int(p.scene.Growth.Arrivals(at.Y)[at.X])
	}
	switch {
	case cell == growth.Wall:
		return place + "a wall"
	case cell == growth.Empty && born > 0:
		return place + "empty until cycle " + plot.Count(born)
	case cell == growth.Empty && born < 0:
		return place + "empty, and never reached"
	case cell == growth.Empty:
		return place + "empty"
	case born == 0:
		return place + "there from the start"
	}
	parent, _ := p.scene.Growth.Parent(at)
	from, step := p.CellRect(parent.X, parent.Y), at.Sub(parent)
	canvas.Outline(from.Inset(-1), 1, p.Ink)
	if size := p.CellSize(); size >= smallestLetteredCell && step.In(image.Rect(-1, -1, 2, 2)) {
		clearance := step.Mul(int(size / 4))
		canvas.Arrow(paint.Centre(from).Add(clearance), paint.Centre(here).Sub(clearance), max(size/16, 1.5), p.Ink)
	}
	return fmt.Sprintf("%sborn in cycle %s to row %d, column %d", place, plot.Count(born), parent.Y, parent.X)
}

// drawKey draws leftwards from a point, and returns where it ends.
func drawKey(c *paint.Canvas, at image.Point, scene picture.Scene, palette []color.RGBA) int {
	label := func(text string) { at.X -= c.Text(text, at, c.Caption(paint.Right)) + c.Px(0.35) }
	swatch := func(shade picture.Shade, width int) {
		c.Fill(image.Rect(at.X-width, at.Y-c.Px(0.4), at.X, at.Y+c.Px(0.4)), palette[shade])
		at.X -= width
	}
	entry := func(text string, shade picture.Shade) {
		label(text)
		swatch(shade, c.Px(0.8))
		at.X -= c.Px(0.9)
	}
	entry("# wall", picture.Wall)
	if !scene.ByArrival || scene.Growth == nil {
		entry("b newborn", picture.Newborn)
		entry("B bacterium", picture.Bacterium)
		return at.X
	}
	label(plot.Count(scene.Growth.Cycles()))
	for shade := picture.Latest; shade >= picture.Earliest; shade-- {
		swatch(shade, max(c.Px(0.12), 1))
	}
	at.X -= c.Px(0.35)
	label("born in cycle 0")
	return at.X
}
