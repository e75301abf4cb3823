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
	line := widget.NewSeparator()
	return Arrange(func() fyne.Size { return fyne.NewSize(Em(10), Em(6)) }, func(size fyne.Size) {
		height := min(content.MinSize().Height, size.Height-min(Em(ems), 0.4*size.Height))
		band(upper, size, 0, height)
		band(line, size, height+gap/2, 1)
		band(lower, size, height+gap, size.Height-height-gap)
	}, upper, line, lower)
}
