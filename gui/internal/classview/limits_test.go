package classview

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"petrilab/gui/internal/uitest"
)

func TestAPasteThatWouldMakeACommentTooLongIsRefused(t *testing.T) {
	b, comment := uitest.New(t), newMarker(markerActions{}).comment
	comment.OnChanged = nil // it is of no student
	paste := func(text string) {
		clipboard := test.NewClipboard()
		clipboard.SetContent(text)
		comment.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	}
	longest := strings.Repeat("Très bien\n", 200)
	paste(longest)
	if paste("!"); comment.Text != longest || !strings.Contains(b.DialogText(), "takes 2000 characters") {
		t.Errorf("the comment has %d bytes, and the dialog says %q", len(comment.Text), b.DialogText())
	}
}
