package look

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

const gap = 6

// Wide gives an object a fixed width, in text heights.
func Wide(ems float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(widthLayout{ems: ems}, object)
}

// Stretch is like [Wide], but in a [Toolbar] it also takes the spare width of its row.
func Stretch(ems float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(widthLayout{ems: ems, stretch: true}, object)
}

type widthLayout struct {
	ems     float32
	stretch bool
}

func (l widthLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(Em(l.ems), objects[0].MinSize().Height)
}

func (widthLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// Tall gives an object a fixed height, in text heights, so that changing text does not shift its neighbours.
func Tall(ems float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(heightLayout(ems), container.NewVScroll(object))
}

type heightLayout float32

func (l heightLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, Em(float32(l))) }

func (heightLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// Spacer takes the spare width of its row in a [Toolbar].
func Spacer() fyne.CanvasObject { return Stretch(0, layout.NewSpacer()) }

// Lines stacks labels as closely as lines of text.
func Lines(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(-10), objects...)
}

// Margin surrounds an object with the usual gap.
func Margin(object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(gap, gap, gap, gap), object)
}

// Toolbar is a row that wraps when the window is narrow or the text large.
// It goes in a [Column], which gives it the height that it then needs.
func Toolbar(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(flowLayout{}, objects...)
}

type flowLayout struct{}

// Flow is a row that wraps anywhere. Like wrapped text, it learns its height from the width that it is given.
func Flow(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&wrappingLayout{width: math.MaxFloat32}, objects...)
}

type wrappingLayout struct{ width float32 }

func (l *wrappingLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	_, height := wrap(objects, l.width)
	return fyne.NewSize(flowLayout{}.MinSize(objects).Width, height)
}

func (l *wrappingLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	l.width = size.Width
	flowLayout{}.Layout(objects, size)
}

type flowRow struct {
	objects   []fyne.CanvasObject
	size      fyne.Size
	stretches float32
}

func stretches(object fyne.CanvasObject) bool {
	if c, ok := object.(*fyne.Container); ok {
		l, ok := c.Layout.(widthLayout)
		return ok && l.stretch
	}
	return false
}

func wrap(objects []fyne.CanvasObject, width float32) (rows []flowRow, height float32) {
	for _, object := range objects {
		if !object.Visible() {
			continue
		}
		size := object.MinSize()
		if len(rows) == 0 || rows[len(rows)-1].size.Width+theme.Padding()+size.Width > width {
			rows = append(rows, flowRow{size: fyne.NewSize(-theme.Padding(), 0)})
		}
		row := &rows[len(rows)-1]
		row.objects = append(row.objects, object)
		row.size = fyne.NewSize(row.size.Width+theme.Padding()+size.Width, max(row.size.Height, size.Height))
		if stretches(object) {
			row.stretches++
		}
	}
	for _, row := range rows {
		height += row.size.Height + theme.Padding()
	}
	return rows, max(height-theme.Padding(), 0)
}

func (flowLayout) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	for _, object := range objects {
		if object.Visible() {
			size = size.Max(object.MinSize())
		}
	}
	return size
}

func (flowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	rows, _ := wrap(objects, size.Width)
	var y float32
	for _, row := range rows {
		var x float32
		for _, object := range row.objects {
			width := object.MinSize().Width
			if stretches(object) {
				width += (size.Width - row.size.Width) / row.stretches
			}
			object.Move(fyne.NewPos(x, y))
			object.Resize(fyne.NewSize(width, row.size.Height))
			x += width + theme.Padding()
		}
		y += row.size.Height + theme.Padding()
	}
}

// Column stacks objects from top to bottom. The one called fill takes the spare height.
func Column(fill fyne.CanvasObject, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(columnLayout{fill}, objects...)
}

type columnLayout struct{ fill fyne.CanvasObject }

func (columnLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedVBoxLayout(gap).MinSize(objects)
}

func (l columnLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	heights, spare := make([]float32, len(objects)), size.Height+gap
	for i, object := range objects {
		if !object.Visible() {
			continue
		}
		if c, ok := object.(*fyne.Container); ok && c.Layout == (flowLayout{}) {
			_, heights[i] = wrap(c.Objects, size.Width)
		} else if object != l.fill {
			// Wrapped text knows its height only once it has its width.
			object.Resize(fyne.NewSize(size.Width, object.Size().Height))
			heights[i] = object.MinSize().Height
		}
		spare -= heights[i] + gap
	}
	var y float32
	for i, object := range objects {
		if object == l.fill {
			heights[i] = max(spare, 0)
		}
		if object.Visible() {
			object.Move(fyne.NewPos(0, y))
			object.Resize(fyne.NewSize(size.Width, heights[i]))
			y += heights[i] + gap
		}
	}
}

// Row puts objects side by side, sharing the width by weight. An object of weight 0 keeps its own width.
func Row(weights []float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&rowLayout{weights}, objects...)
}

type rowLayout struct{ weights []float32 }

func (*rowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedHBoxLayout(gap).MinSize(objects)
}

func (l *rowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	spare, total := size.Width+gap, float32(0)
	for i, object := range objects {
		if object.Visible() {
			spare, total = spare-gap, total+l.weights[i]
			if l.weights[i] == 0 {
				spare -= object.MinSize().Width
			}
		}
	}
	var x float32
	for i, object := range objects {
		if !object.Visible() {
			continue
		}
		width := object.MinSize().Width
		if l.weights[i] > 0 {
			width = spare * l.weights[i] / total
		}
		object.Move(fyne.NewPos(x, 0))
		object.Resize(fyne.NewSize(width, size.Height))
		x += width + gap
	}
}

// Tight stacks objects with no gap.
func Tight(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(0), objects...)
}

// Over puts one object over another. The lower one is ems high, but gives way
// when that would be more than a third or so of the room.
func Over(upper fyne.CanvasObject, ems float32, lower fyne.CanvasObject) *fyne.Container {
	return container.New(overLayout(ems), upper, lower)
}

type overLayout float32

func (overLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return columnLayout{}.MinSize(objects)
}

func (l overLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	lower := max(min(Em(float32(l)), 0.38*size.Height), objects[1].MinSize().Height)
	objects[0].Resize(fyne.NewSize(size.Width, size.Height-lower-gap))
	objects[1].Move(fyne.NewPos(0, size.Height-lower))
	objects[1].Resize(fyne.NewSize(size.Width, lower))
}
