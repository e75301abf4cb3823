package desk_test

import (
	"testing"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/uitest"
)

func TestAClosedDialogLeavesNoCursorBlinking(t *testing.T) {
	b := uitest.New(t)
	for name, show := range map[string]func(){
		"question": func() { b.AskSize("Size", "Resize", 2, 3, nil) },
		"file":     func() { b.ChooseFile(nil) },
	} {
		show()
		field, blinking := b.Window.Canvas().Focused().(*look.Entry), true
		field.OnFocus = func(focused bool) { blinking = focused }
		if uitest.Keys(field, fyne.KeyEscape); blinking || b.Window.Canvas().Overlays().Top() != nil {
			t.Errorf("the %s dialog's field still has the focus", name)
		}
	}
}
