package look

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Sentences shows each on a line of its own. It stops at a number that a label lays out at once, and counts the rest.
func Sentences(lines []string) fyne.CanvasObject {
	const most = 200
	text := strings.Join(lines[:min(len(lines), most)], "\n")
	if len(lines) > most {
		text += fmt.Sprintf("\n… and %d more.", len(lines)-most)
	}
	return Paragraph(text)
}

// ConfirmList shows sentences to read before an action, which can be cancelled.
func ConfirmList(title string, lines []string, action string, act func()) {
	var box Dialog
	scroll := container.NewVScroll(Sentences(lines))
	accept := box.Answer(action, widget.HighImportance, act)
	accept.OnKey = func(key fyne.KeyName) { ScrollByKey(scroll, key) }
	box.Show(title, Wide(44, Tall(14, scroll)), box.Dismiss("Cancel"), accept)
	Focus(accept)
}
