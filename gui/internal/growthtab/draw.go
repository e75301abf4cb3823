package growthtab

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strconv"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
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
	rule    growth.Rule
	palette []color.RGBA
}

// layer keeps a pane's pixels, so that moving the pointer over a large dish does not scan it again.
type layer struct {
	key    layerKey
	pixels image.RGBA
}

type layerKey struct {
	camera                   gridview.Camera
	revision, cycle, futures int
	card                     color.RGBA
	em                       float64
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
	pointed := &pane{c.Within(area.Inset(-2)), v.Camera, scene, t.editor.State().Rule, palette}
	t.drawPane(pointed, &t.layers[0])
	v.DrawSelection(pointed.Canvas)

	if t.sideBySide.Checked {
		after := &pane{c.Within(v.Mirror.Inset(-2)), v.Camera, scene, pointed.rule, palette}
		after.Frame(view.Add(v.MirrorShift), size, c.Em)
		if scene.Course != nil {
			after.scene.Cycle++
		}
		t.drawPane(after, &t.layers[1])
		at, style := image.Pt(paint.Centre(view).X, pointed.Bounds().Min.Y-c.Px(2)), paint.Style{Colour: c.Ink, Bold: true, Align: paint.Middle}
		c.Text("Before: cycle "+plot.Count(scene.Cycle), at, style)
		next := "After: cycle " + plot.Count(scene.Cycle+1)
		if isOver := t.timeline.isOver(); isOver && scene.Growth() != nil {
			next = "After: no more births"
		} else if isOver {
			next = "After: there are no more cycles"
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
	key := layerKey{p.Camera, t.editor.Revision(), p.scene.Cycle, t.futures, p.Card, p.Em}
	r := p.Clip
	if cache.key == key && cache.pixels.Rect == r {
		draw.Draw(p.Image, r, &cache.pixels, r.Min, draw.Src)
		return
	}
	shades := make([]picture.Shade, p.Visible().Dx())
	p.Scan(p.Canvas, func(pixels []uint8, strip image.Rectangle, edges []int) {
		p.scene.Line(strip, edges, shades, func(pixel int, shade picture.Shade) { paint.Set(pixels, pixel, p.palette[shade]) })
	})
	p.Lines(p.Canvas)
	if p.CellSize() >= smallestLetteredCell {
		p.drawLetters()
		p.drawNumbers()
	}
	p.drawFounders()
	if cache.key = key; cache.pixels.Rect != r {
		cache.pixels = *image.NewRGBA(r)
	}
	draw.Draw(&cache.pixels, r, p.Image, r.Min, draw.Src)
}

func (p *pane) drawLetters() {
	canvas := p.Within(p.Bounds())
	for at := range edit.Cells(p.Visible()) {
		var shade [1]picture.Shade
		p.scene.Shades(edit.Span(at, at), shade[:])
		cell, area, colour := p.scene.At(at), p.CellRect(at.X, at.Y), p.palette[shade[0]]
		if shade[0] == picture.Wrong {
			canvas.Dashes(area.Inset(1), 1, 3, plot.Contrasting(colour))
		}
		if cell != growth.Empty {
			style := paint.Style{Colour: plot.Contrasting(colour), Size: float64(int(0.3*p.CellSize()) * 2), Bold: cell.Alive(), Align: paint.Middle}
			if cell == growth.Wall {
				style.Colour = paint.Mix(colour, style.Colour, 0.4)
			}
			canvas.Text(string(rune(cell)), paint.Centre(area), style)
		}
	}
}

// drawFounders numbers the colonies, if there are few, so that they are not told apart by colour alone.
func (p *pane) drawFounders() {
	const mostNumbered = 40
	if p.scene.Colonies == nil || len(p.scene.Colonies.Founders) > mostNumbered {
		return
	}
	canvas := p.Within(p.Bounds())
	for colony, founder := range p.scene.Colonies.Founders {
		cell := p.CellRect(founder.X, founder.Y)
		at := paint.Centre(cell)
		if cell.Dx() > p.Px(2.5) { // beside its letter
			at = cell.Min.Add(image.Pt(p.Px(0.75), p.Px(0.75)))
		}
		inside := p.Bounds().Inset(p.Px(0.75))
		at = image.Pt(min(max(at.X, inside.Min.X), inside.Max.X), min(max(at.Y, inside.Min.Y), inside.Max.Y))
		canvas.Mark(0, at, 0.75*p.Em, p.palette[picture.ColonyShade(colony)])
		canvas.Mark(0, at, 0.62*p.Em, p.Card)
		style := p.Caption(paint.Middle)
		style.Colour, style.Bold = p.Ink, true
		canvas.Text(strconv.Itoa(colony+1), at, style)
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
	if scene.Expected != nil {
		entry("departs from the rule", picture.Wrong)
	}
	if scene.Colonies != nil {
		return at.X
	}
	if !scene.ByArrival {
		entry("b newborn", picture.Newborn)
		entry("B bacterium", picture.Bacterium)
		return at.X
	}
	label(plot.Count(scene.Growth().Cycles()))
	for shade := picture.Latest; shade >= picture.Earliest; shade-- {
		swatch(shade, max(c.Px(0.12), 1))
	}
	at.X -= c.Px(0.35)
	label("born in cycle 0")
	return at.X
}

// explain marks the cell under the cursor, and describes it.
func (p *pane) explain(at image.Point) string {
	p.Within(p.Bounds().Inset(-2)).Outline(p.CellRect(at.X, at.Y).Inset(-2), 2, p.Ink)
	place, cell := fmt.Sprintf("Row %d, column %d: ", at.Y, at.X), p.scene.At(at)
	switch {
	case p.scene.Expected != nil:
		if expected := p.scene.Expected(p.scene.Cycle).At(at); expected != cell {
			return fmt.Sprintf("%syour code gives '%c', and the rule gives '%c'", place, cell, expected)
		}
	case cell == growth.Wall:
	case !p.rule.Life.IsZero():
		return place + edit.Outlook(p.scene.Snapshot(), p.rule, at)
	case p.scene.Growth() != nil:
		return place + p.explainGrowth(at)
	}
	return place + map[growth.Cell]string{growth.Wall: "a wall", growth.Empty: "empty", growth.Bacterium: "a bacterium", growth.Newborn: "a newborn"}[cell]
}

// explainGrowth also marks the cell's parent.
func (p *pane) explainGrowth(at image.Point) string {
	born, isEmpty, colony := int(p.scene.Growth().Arrivals(at.Y)[at.X]), p.scene.At(at) == growth.Empty, ""
	if p.scene.Colonies != nil {
		colony = fmt.Sprintf("colony %d, ", p.scene.Colonies.Row(at.Y)[at.X]+1)
	}
	switch {
	case isEmpty && born > 0:
		return "empty until cycle " + plot.Count(born)
	case isEmpty:
		return "empty, and never reached"
	case born == 0:
		return colony + "there from the start"
	}
	parent, _ := p.scene.Growth().Parent(at)
	canvas, from, step := p.Within(p.Bounds().Inset(-2)), p.CellRect(parent.X, parent.Y), at.Sub(parent)
	canvas.Outline(from.Inset(-1), 1, p.Ink)
	if size := p.CellSize(); size >= smallestLetteredCell && step.In(image.Rect(-1, -1, 2, 2)) {
		clearance := step.Mul(int(size / 4))
		canvas.Arrow(paint.Centre(from).Add(clearance), paint.Centre(p.CellRect(at.X, at.Y)).Sub(clearance), max(size/16, 1.5), p.Ink)
	}
	return fmt.Sprintf("%sborn in cycle %s to row %d, column %d", colony, plot.Count(born), parent.Y, parent.X)
}
