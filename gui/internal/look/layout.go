package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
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

// LayOut places everything in a container afresh, from the inside out. It is far cheaper than
// a Refresh, which draws every widget again.
func LayOut(object fyne.CanvasObject) {
	c, isContainer := object.(*fyne.Container)
	if !isContainer || !c.Visible() {
		return
	}
	for _, inner := range c.Objects {
		LayOut(inner)
	}
	c.Layout.Layout(c.Objects, c.Size())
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

// Footnoted puts a note under an object, unless that would take over a quarter or so of the height.
func Footnoted(object, note fyne.CanvasObject) *fyne.Container {
	return container.New(footnoteLayout{}, object, container.NewClip(note))
}

type footnoteLayout struct{}

func (footnoteLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (footnoteLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	note := objects[1].(*container.Clip).Content
	// Wrapped text knows its height only once it is resized, and forgets after a minute in hiding.
	note.Resize(fyne.NewSize(size.Width, note.Size().Height+1))
	height := note.MinSize().Height
	note.Resize(fyne.NewSize(size.Width, height))
	if !note.Visible() || height > 0.27*size.Height {
		height = 0
	}
	objects[0].Resize(size.SubtractWidthHeight(0, height))
	objects[1].Move(fyne.NewPos(0, size.Height-height))
	objects[1].Resize(fyne.NewSize(size.Width, height))
}
