package librarytab

import (
	"context"
	"fmt"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/librarystate"
	"petrilab/storage"
)

func (t *Tab) saveNotes(item storage.Item, notes string) {
	typed := t.state.Annotate(item, notes)
	t.saveEdit(typed, "Notes saved.", autosave.Change{
		Target: fmt.Sprint("notes of item ", item.ID),
		What:   fmt.Sprintf("the notes of “%s”", item.Name),
		Write: func(ctx context.Context, store *storage.Store) error {
			return store.EditNotes(ctx, item.ID, notes, typed.Seen)
		},
	})
}

func (t *Tab) saveName(item storage.Item, name string) {
	t.saveEdit(t.state.Rename(item, name), fmt.Sprintf("Renamed to “%s”.", name), autosave.Change{
		Target: fmt.Sprint("name of item ", item.ID),
		What:   fmt.Sprintf("the new name “%s”", name),
		Write:  func(ctx context.Context, store *storage.Store) error { return store.Rename(ctx, item.ID, name) },
	})
}

func (t *Tab) saveEdit(typed *librarystate.Edit, message string, change autosave.Change) {
	t.desk.SaveThen(change, func(refusal error) {
		typed.Settled(t.readings)
		if refusal == nil {
			t.desk.Status.Say(message)
		}
	})
}
