package desk_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/uitest"
	"petrilab/storage"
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

func TestAWindowThatCouldNotOpenItsLibrarySavesOnceItCanAndKeepsWhatItDidNotRead(t *testing.T) {
	b := uitest.New(t)
	if err := b.Store.SetState(t.Context(), "form", "from before"); err != nil {
		t.Fatal(err)
	}
	var locked atomic.Bool
	locked.Store(true)
	d := desk.New(b.Window, b.Queue, func(context.Context) (*storage.Store, error) {
		if locked.Load() {
			return nil, storage.ErrLocked
		}
		return b.Store, nil
	})
	d.Remember("form", func() any { return "a default" }).Changed()
	dish := d.Remember("dish", func() any { return "drawn" })
	dish.Work = "the dish"
	d.Begin()
	dish.Changed()
	b.Until("the save to fail", func() bool { return d.Unsaved() == 1 })
	locked.Store(false)
	b.Until("it to be tried again", func() bool { return d.Unsaved() == 0 })

	var form, drawn string
	err := errors.Join(d.Close(), b.Store.State(t.Context(), "form", &form), b.Store.State(t.Context(), "dish", &drawn))
	if err != nil || form != "from before" || drawn != "drawn" {
		t.Errorf("the library has %q and %q, %v", form, drawn, err)
	}
}

func TestWhatAWindowCouldNotReadIsRescuedOnceBeforeItIsSavedOver(t *testing.T) {
	b := uitest.New(t)
	if err := b.Store.SetState(t.Context(), "dish", "from a release that left no stamp"); err != nil {
		t.Fatal(err)
	}
	locked := storage.ErrLocked
	d := desk.New(b.Window, b.Queue, func(context.Context) (*storage.Store, error) { return b.Store, locked })
	locked = nil
	var rescued []string
	dish := d.Remember("dish", func() any { return "drawn" })
	dish.Work = "the dish"
	dish.Rescue = func(ctx context.Context, store *storage.Store) error {
		rescued = append(rescued, "")
		return store.State(ctx, "dish", &rescued[len(rescued)-1])
	}
	d.Begin()
	for range 2 {
		left := false
		dish.Changed()
		d.Leave(nil, func() { left = true })
		b.Until("the save", func() bool { return left })
	}
	if err := d.Close(); err != nil || len(rescued) != 1 || !strings.Contains(rescued[0], "no stamp") {
		t.Errorf("it rescued %q, %v", rescued, err)
	}
}
