package simtab

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/sim"
	"petrilab/sim/plot"
)

// dishView shows food as a tint and bacteria as marks, or as pixels when cells are small.
type dishView struct {
	paint.Surface
	record   *sim.Record
	camera   gridview.Camera
	pointer  *image.Point
	tooLarge bool // to preview
}

var (
	_ desktop.Hoverable = (*dishView)(nil)
	_ fyne.Draggable    = (*dishView)(nil)
	_ fyne.Focusable    = (*dishView)(nil)
	_ fyne.Scrollable   = (*dishView)(nil)
)

const (
	smallestMarkedCell = 12 // pixels
	smallestMark       = 6
)

func newDishView() *dishView {
	v := &dishView{}
	v.Init(v, fyne.NewSize(10, 8), v.draw)
	return v
}

func (v *dishView) show(r *sim.Record) {
	v.record = r
	v.Refresh()
}

func (v *dishView) fit() {
	v.camera.Fit()
	v.Refresh()
}

func (v *dishView) Scrolled(event *fyne.ScrollEvent) {
	v.camera.Zoom(v.Pixel(event.Position), gridview.WheelSteps(event))
	v.Refresh()
}

func (v *dishView) Dragged(event *fyne.DragEvent) {
	v.pointer = new(v.Pixel(event.Position))
	v.camera.Pan(v.pointer.Sub(v.Pixel(event.Position.Subtract(event.Dragged))))
	v.Refresh()
}

func (v *dishView) MouseMoved(event *desktop.MouseEvent) {
	v.pointer = new(v.Pixel(event.Position))
	v.Refresh()
}

func (v *dishView) MouseOut() {
	v.pointer = nil
	v.Refresh()
}

func (v *dishView) TypedKey(key *fyne.KeyEvent) {
	v.camera.Pan(gridview.Direction(key.Name).Mul(-40))
	v.Refresh()
}

func (v *dishView) TypedRune(r rune) {
	v.camera.ZoomKey(r)
	v.Refresh()
}

func (*dishView) DragEnd()                            {}
func (v *dishView) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }
func (v *dishView) Tapped(*fyne.PointEvent)           { look.Focus(v) }
func (v *dishView) TappedSecondary(*fyne.PointEvent)  { v.fit() }
func (v *dishView) FocusGained()                      { v.SetFocused(true) }
func (v *dishView) FocusLost()                        { v.SetFocused(false) }

func (v *dishView) draw(c *paint.Canvas) {
	if v.record == nil {
		if v.tooLarge {
			c.Notice("A dish this large is filled", "when you press Run.")
		}
		return
	}
	dish, view := &v.record.Dish, c.Clip.Inset(c.Px(0.3))
	view.Max.Y -= c.Px(1.6)
	if view.Empty() {
		return
	}
	v.camera.Frame(view, image.Pt(dish.Side, dish.Side))

	var colours []color.RGBA
	for _, s := range v.record.Species {
		colours = append(colours, c.Legible(plot.Colour(s.Colour)))
	}
	var tints [16]color.RGBA
	for food := range tints {
		tints[food] = paint.Mix(c.Card, c.Food, 1-math.Pow(0.6, math.Sqrt(float64(food))))
	}
	marked := v.camera.CellSize() >= smallestMarkedCell
	v.camera.Scan(c, func(pixels []uint8, strip image.Rectangle, edges []int) {
		for i, x := range edges[:len(edges)-1] {
			if food, occupants := dish.Cell(x, strip.Min.Y); marked || len(occupants) == 0 {
				paint.Set(pixels, i, tints[min(food, len(tints)-1)])
			} else {
				paint.Set(pixels, i, colours[occupants[i%len(occupants)]]) // a mixed cell is striped
			}
		}
	})
	v.camera.Lines(c)
	if marked {
		v.drawMarks(c.Within(view), colours)
	}
	v.drawCaption(c, view, tints[1])
}

// drawMarks lays each cell's bacteria on a little grid. If they do not all fit,
// it shows an even sample of them.
func (v *dishView) drawMarks(c *paint.Canvas, colours []color.RGBA) {
	dish, cells, size := &v.record.Dish, v.camera.Visible(), v.camera.CellSize()
	fullest := 1
	if v.record.Scenario.Value("Q") != "1" {
		fullest = 4
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			_, occupants := dish.Cell(x, y)
			across := min(int(math.Ceil(math.Sqrt(float64(max(len(occupants), fullest))))), int(size/smallestMark))
			shown, pitch, corner := min(len(occupants), across*across), 0.9*size/float64(across), v.camera.CellRect(x, y).Min
			offset := func(place int) int { return int(0.05*size + (float64(place)+0.5)*pitch + 1) }
			for i := range shown {
				species := occupants[i*len(occupants)/shown]
				c.Mark(int(species), corner.Add(image.Pt(offset(i%across), offset(i/across))), 0.36*pitch, colours[species])
			}
		}
	}
}

// drawCaption describes the cell under the pointer, or else gives the key.
func (v *dishView) drawCaption(c *paint.Canvas, view image.Rectangle, foodTint color.RGBA) {
	at, style := image.Pt(view.Min.X, view.Max.Y+c.Px(1.1)), c.Caption(paint.Left)
	if v.pointer == nil || !v.pointer.In(v.camera.Bounds()) {
		swatch := image.Rect(at.X, at.Y-c.Px(0.4), at.X+c.Px(0.8), at.Y+c.Px(0.4))
		c.Fill(swatch, foodTint)
		c.Outline(swatch, 1, c.Food)
		c.Text(c.Fit("food  ·  scroll to zoom, drag to pan", view.Dx()-c.Px(1.2), style), at.Add(image.Pt(c.Px(1.2), 0)), style)
		return
	}
	cell := v.camera.CellAt(*v.pointer)
	food, occupants := v.record.Dish.Cell(cell.X, cell.Y)
	counts := make([]int, len(v.record.Species))
	for _, species := range occupants {
		counts[species]++
	}
	text := fmt.Sprintf("Cell (%d, %d): food %s", cell.X, cell.Y, look.Count(food))
	for i, count := range counts {
		if count > 0 {
			text += fmt.Sprintf(", %s %s", v.record.Species[i].Name, look.Count(count))
		}
	}
	c.Within(view).Outline(v.camera.CellRect(cell.X, cell.Y).Inset(-1), 2, c.Ink)
	style.Colour = c.Ink
	c.Text(c.Fit(text, view.Dx(), style), at, style)
}
