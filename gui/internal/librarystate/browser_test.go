package librarystate

import (
	"slices"
	"testing"

	"petrilab/storage"
)

func stored() []storage.Item {
	return []storage.Item{
		{ID: 1, Kind: storage.KindRun, Name: "red run"},
		{ID: 2, Kind: storage.KindDish, Name: "red dish"},
		{ID: 3, Kind: storage.KindRun, Name: "blue run"},
	}
}

func expectIDs(t *testing.T, what string, items []storage.Item, want ...int64) {
	t.Helper()
	var got []int64
	for _, item := range items {
		got = append(got, item.ID)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: got the items %v, want %v", what, got, want)
	}
}

func TestWhatASearchHidesIsNeverChosen(t *testing.T) {
	var b Browser
	b.Take(stored(), nil, 1)
	b.Filter(Filter{}, 0)
	expectIDs(t, "with no ticks", b.Chosen(2), 2)
	b.Tick(true, b.Matches...)
	b.Filter(Filter{Search: "red", Kind: storage.KindRun}, 0)
	expectIDs(t, "during the search", b.Chosen(2), 1)
	b.Filter(Filter{}, 0)
	expectIDs(t, "after it", b.Chosen(2), 1)
	b.Filter(Filter{Search: "blue"}, 2)
	expectIDs(t, "with one kept", b.Matches, 3, 2)
}

func TestTypedNotesShowUntilAReadingThatBeganAfterTheirSave(t *testing.T) {
	var b Browser
	b.Take(stored(), nil, 1)
	b.Edit(b.Items[0], Notes, func(item *storage.Item) { item.Notes = "first" })
	typed := b.Edit(b.Items[0], Notes, func(item *storage.Item) { item.Notes = "second" })
	if !slices.Equal(typed.Seen, []string{"first", ""}) {
		t.Errorf("it was typed over %q", typed.Seen)
	}
	notesAfter := func(reading int) string {
		b.Take(stored(), nil, reading)
		return b.Items[0].Notes
	}
	unsaved := notesAfter(2)
	typed.Settled(3)
	if got := []string{unsaved, notesAfter(3), notesAfter(4)}; !slices.Equal(got, []string{"second", "second", ""}) {
		t.Errorf("the readings show %q", got)
	}
}

func TestUndoSkipsWhatHasLeftTheTrash(t *testing.T) {
	var b Browser
	items := stored()
	b.NoteDeletion(items[:2])
	b.NoteDeletion(items[2:])
	b.ForgetDeletions(items[1:])
	expectIDs(t, "Undo", b.LastDeletion(), 1)
	b.ForgetDeletions(items)
	expectIDs(t, "Undo with an empty trash", b.LastDeletion())
}
