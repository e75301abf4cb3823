package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Split puts two objects side by side, with a divider that can be dragged. The left starts with a share of the width.
func Split(share float64, left, right fyne.CanvasObject) *container.Split {
	split := container.NewHSplit(left, right)
	split.Offset = share
	return split
}

// SplitDown is like [Split], with one object over the other.
func SplitDown(share float64, upper, lower fyne.CanvasObject) *container.Split {
	split := container.NewVSplit(upper, lower)
	split.Offset = share
	return split
}

// Followed puts a scroller over another object, and gives it only the height that its content needs.
// The other gets the rest, and at least so many text heights.
func Followed(upper fyne.CanvasObject, content fyne.CanvasObject, ems float32, lower fyne.CanvasObject) *fyne.Container {
	return container.New(followedLayout{content, ems}, upper, widget.NewSeparator(), lower)
}

type followedLayout struct {
	content fyne.CanvasObject
	ems     float32
}

func (followedLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(Em(10), Em(6)) }

func (l followedLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	upper := min(l.content.MinSize().Height, size.Height-min(Em(l.ems), 0.4*size.Height))
	objects[0].Resize(fyne.NewSize(size.Width, upper))
	objects[1].Move(fyne.NewPos(0, upper+gap/2))
	objects[1].Resize(fyne.NewSize(size.Width, 1))
	objects[2].Move(fyne.NewPos(0, upper+gap))
	objects[2].Resize(fyne.NewSize(size.Width, size.Height-upper-gap))
}
