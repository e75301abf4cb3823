package look

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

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
