package chart

import (
	"image"
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/uitest"
	"petrilab/sim/plot"
)

var red = color.RGBA{R: 255, A: 255}

// spiky is level at 10, but for one moment at 100 that falls between two points.
func spiky(t *testing.T) (*uitest.Bench, *Chart) {
	b, c := uitest.New(t), New()
	s := plot.Series{Name: "A", Colour: red, At: func(i int) (float64, float64, float64) {
		if i == 777 {
			return 10, 10, 100
		}
		return 10, 10, 10
	}}
	for i := range 2001 {
		s.X = append(s.X, float64(i))
	}
	c.SetData(plot.Lines{XName: "time", End: 2000, Series: []plot.Series{s}})
	b.Window.SetPadded(false)
	b.Window.SetContent(c)
	b.Window.Resize(fyne.NewSize(400, 300))
	return b, c
}

func redAcrossTheMiddle(b *uitest.Bench, c *Chart) (count int) {
	picture := b.Look()
	for x := c.area.Min.X; x < c.area.Max.X; x++ {
		if color.RGBAModel.Convert(picture.At(x, paint.Centre(c.area).Y)) == red {
			count++
		}
	}
	return count
}

func TestABriefSpikeShowsUntilItsSeriesIsHidden(t *testing.T) {
	b, c := spiky(t)
	if n := redAcrossTheMiddle(b, c); n < 1 || n > 3 {
		t.Errorf("the spike is %d pixels wide", n)
	}
	c.Tapped(&uitest.Mouse(paint.Centre(c.legend[0])).PointEvent)
	if n := redAcrossTheMiddle(b, c); n != 0 {
		t.Errorf("a hidden series has %d pixels", n)
	}
}

func TestDraggingZoomsAndShowAllGoesBack(t *testing.T) {
	b, c := spiky(t)
	b.Look()
	middle := paint.Centre(c.area)
	c.Dragged(uitest.Drag(image.Pt(c.area.Max.X+9, middle.Y), middle))
	c.DragEnd()
	if from, to := c.Range(); math.Abs(from-1000) > 10 || math.Abs(to-2000) > 1e-9 {
		t.Errorf("zoomed to %v–%v", from, to)
	}
	b.Look()
	c.Tapped(&uitest.Mouse(paint.Centre(c.showAll)).PointEvent)
	if from, to := c.Range(); from != 0 || to != 2000 {
		t.Errorf("shows %v–%v", from, to)
	}
}

func TestDraggingTheCursorSeeksAndDoesNotZoom(t *testing.T) {
	b, c := spiky(t)
	c.OnSeek = c.SetCursor
	c.SetCursor(2000)
	b.Look()
	c.Dragged(uitest.Drag(paint.Centre(c.grip), paint.Centre(c.area)))
	c.DragEnd()
	uitest.Keys(c, fyne.KeyPageUp, fyne.KeyRight)
	if _, to := c.Range(); math.Abs(c.cursor-820) > 10 || to != 2000 {
		t.Errorf("the cursor is at %v, and the axis ends at %v", c.cursor, to)
	}
}
