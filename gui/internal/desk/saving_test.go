package desk_test

import (
	"strings"
	"testing"

	"petrilab/gui/internal/uitest"
)

func TestQuittingAsksAboutWorkWhoseFirstSaveFailsOnlyThen(t *testing.T) {
	b := uitest.New(t)
	b.Window.SetContent(b.Status.Content)
	memory := b.Remember("dish", func() any { return "drawn" })
	memory.Work = "the dish"
	b.Begin()
	unlock := b.Lock()
	memory.Changed()
	left := false
	b.Leave(nil, func() { left = true })
	b.Until("the question", func() bool { return b.DialogText() != "" })
	if text := b.DialogText(); left || !strings.Contains(text, "• the dish") || !strings.Contains(text, "locked") {
		t.Errorf("it asks %q", text)
	}
	b.Press("Cancel")

	unlock()
	b.Press("1 unsaved: try again")
	b.Until("the error to go", func() bool { return b.Status.Text() == "" })
	b.Leave(nil, func() { left = true })
	b.Until("leaving", func() bool { return left })
	var stored string
	if err := b.Store.State(t.Context(), "dish", &stored); err != nil || stored != "drawn" {
		t.Errorf("the library has %q, %v", stored, err)
	}
}

func TestQuittingDoesNotAskAboutSettingsButStillSavesThem(t *testing.T) {
	b := uitest.New(t)
	untouched := b.Remember("form", func() any { return "as it began" })
	untouched.Work = "the form"
	untouched.Changed()
	b.Begin()
	unlock := b.Lock()
	b.Keep("size", 800)
	left := false
	b.Leave(nil, func() { left = true })
	b.Until("leaving", func() bool { return left })
	unlock()
	b.Restart()
	var size int
	if b.Recall("size", &size); size != 800 {
		t.Errorf("the size is %d", size)
	}
}
