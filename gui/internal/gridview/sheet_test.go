package gridview

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/uitest"
)

func TestAScrollBarTakesThePeersAlongAndLeavesTheCursor(t *testing.T) {
	b := uitest.New(t)
	sheet, peer := NewSheet(), NewSheet()
	sheet.Peers = []*Sheet{peer}
	for _, s := range []*Sheet{sheet, peer} {
		s.SetModel(Model{Cells: image.Rect(0, 0, 100, 100), At: func(image.Point) Cell { return Cell{Text: "7"} }})
	}
	b.Window.SetContent(container.NewGridWithColumns(2, sheet, peer))
	b.Window.Resize(fyne.NewSize(600, 300))
	b.Look()

	bar := image.Pt(sheet.area.Max.X+3, paint.Centre(sheet.area).Y)
	sheet.MouseDown(uitest.Mouse(bar))
	sheet.Dragged(uitest.Drag(bar, image.Pt(bar.X, sheet.area.Max.Y)))
	b.Look()
	for _, s := range []*Sheet{sheet, peer} {
		if last := s.CellRect(image.Pt(0, 99)); !last.In(s.area) || s.Cursor != (image.Point{}) {
			t.Errorf("the last row is at %v in %v, and the cursor at %v", last, s.area, s.Cursor)
		}
	}
}
