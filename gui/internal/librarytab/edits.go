package librarytab

import (
	"context"
	"fmt"

	"petrilab/gui/internal/autosave"
	"petrilab/storage"
)

// edits are names or notes that the user has typed, by item, and that the list
// may not have yet. Without them, an item whose save had failed would show its
// old notes, and typing more would lose the new ones.
type edits map[int64]*edit

type edit struct {
	text string
	// seen has the texts that it was typed over, any of which the library may still hold.
	seen []string
	// savedAfter is how many readings of the list had begun when it was saved, or 0 until then.
	savedAfter int
}

// over returns the text to show in place of a stored one, which came from this reading of the list.
func (e edits) over(id int64, stored string, reading int) string {
	typed := e[id]
	if typed == nil {
		return stored
	}
	if typed.savedAfter > 0 && reading > typed.savedAfter {
		delete(e, id)
		return stored
	}
	return typed.text
}

func (t *Tab) applyEdits(items []storage.Item, reading int) {
	for i := range items {
		item := &items[i]
		item.Name = t.names.over(item.ID, item.Name, reading)
		item.Notes = t.notes.over(item.ID, item.Notes, reading)
	}
}

func (t *Tab) saveNotes(item storage.Item, before string) {
	typed := &edit{text: item.Notes, seen: []string{before}}
	if earlier := t.notes[item.ID]; earlier != nil {
		typed.seen = append(typed.seen, earlier.seen...)
	}
	t.saveEdit(t.notes, item.ID, typed, "Notes saved.", autosave.Change{
		Target: fmt.Sprint("notes of item ", item.ID),
		What:   fmt.Sprintf("the notes of “%s”", item.Name),
		Write: func(ctx context.Context, store *storage.Store) error {
			return store.EditNotes(ctx, item.ID, typed.text, typed.seen)
		},
	})
}

func (t *Tab) saveName(item storage.Item) {
	t.saveEdit(t.names, item.ID, &edit{text: item.Name}, fmt.Sprintf("Renamed to “%s”.", item.Name), autosave.Change{
		Target: fmt.Sprint("name of item ", item.ID),
		What:   fmt.Sprintf("the new name “%s”", item.Name),
		Write:  func(ctx context.Context, store *storage.Store) error { return store.Rename(ctx, item.ID, item.Name) },
	})
}

func (t *Tab) saveEdit(pending edits, id int64, typed *edit, message string, change autosave.Change) {
	pending[id] = typed
	t.applyEdits(t.items, 0)
	t.applyEdits(t.matches, 0)
	t.desk.SaveThen(change, func(refusal error) {
		typed.savedAfter = t.readings
		if refusal == nil {
			t.desk.Status.Say(message)
		}
	})
}
