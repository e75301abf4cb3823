package flaskview

import (
	"strconv"
	"testing"

	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/uitest"
	"petrilab/sim/draft"
)

func TestTheLastHundredChangesOfAFlaskCanBeUndone(t *testing.T) {
	form := runstate.NewForm(draft.BlankFlask(), "")
	e := New(uitest.New(t).Desk, form, Handlers{Changed: func() {}, Done: func() {}, Unfocus: func() {}})
	e.Load()
	for step := range 55 { // each turn to the other field begins a step
		e.notes.SetText(strconv.Itoa(step + 1))
		e.reactions.Entry.SetText("-> X; " + strconv.Itoa(step+1))
	}
	for range 110 {
		e.Undo()
	}
	if got := form.Flask(); got.Notes != "5" || got.Lines != "-> X; 5" {
		t.Errorf("Undo leads back to %+v", got)
	}
}
