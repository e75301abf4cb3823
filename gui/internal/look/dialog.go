package look

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"petrilab/gui/internal/fynefix"
)

// ShowDialog shows a dialog that Escape closes.
func ShowDialog(box dialog.Dialog) {
	box.Show()
	fynefix.CloseOnEscape(theWindow().Canvas(), box)
}

// Bullets lists names, one to a line. It shows as many as a dialog has room for, and counts the rest.
func Bullets(names []string) string {
	const most = 8
	var lines []string
	for i, name := range names {
		if i == most-1 && len(names) > most {
			lines = append(lines, fmt.Sprintf("… and %s", Plural(len(names)-i, "other", "others")))
			break
		}
		if short := fmt.Sprintf("%.60s", name); short != name {
			name = short + "…"
		}
		lines = append(lines, "• "+name)
	}
	return strings.Join(lines, "\n")
}

// ScrollByKey moves a scroller for the arrows, Page Up, Page Down, Home and End.
func ScrollByKey(scroll *container.Scroll, key fyne.KeyName) {
	pages := map[fyne.KeyName]float32{fyne.KeyUp: -0.1, fyne.KeyDown: 0.1, fyne.KeyPageUp: -0.9, fyne.KeyPageDown: 0.9, fyne.KeyHome: -99, fyne.KeyEnd: 99}
	scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -pages[key]*scroll.Size().Height)})
}
