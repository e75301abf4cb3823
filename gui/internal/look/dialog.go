package look

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
)

// ShowDialog shows a dialog that Escape closes even when none of its controls
// has the focus, as after a click outside it.
func ShowDialog(box dialog.Dialog) {
	box.Show()
	canvas := theWindow().Canvas()
	overlay, previous := canvas.Overlays().Top(), canvas.OnTypedKey()
	canvas.SetOnTypedKey(func(key *fyne.KeyEvent) {
		if key.Name == fyne.KeyEscape && canvas.Overlays().Top() == overlay {
			box.Hide()
		}
	})
	box.SetOnClosed(func() { canvas.SetOnTypedKey(previous) })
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
