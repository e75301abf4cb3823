package librarystate

import (
	"fmt"
	"maps"
	"slices"

	"petrilab/storage"
)

// Field is a part of an item that the user can edit.
type Field string

// The fields.
const (
	Name  Field = "name"
	Notes Field = "notes"
	Tags  Field = "tags"
	Star  Field = "star"
)

// An Edit is a change to a field, which the list may not have yet. Without it, an item
// whose save had failed would show its old notes, and typing more would lose the new ones.
type Edit struct {
	// Target names the item and its field.
	Target string
	// Seen has the notes that it was typed over, any of which the library may still hold.
	Seen []string

	id    int64
	apply func(*storage.Item)
	// savedAfter is how many readings of the list had begun when it was saved, or 0 until then.
	savedAfter int
}

// Settled says that the library has taken or refused the edit, after so many readings of the list had begun.
func (e *Edit) Settled(readings int) { e.savedAfter = readings }

// Edit shows a change to an item, until a reading that began after it was settled.
func (b *Browser) Edit(item storage.Item, field Field, apply func(*storage.Item)) *Edit {
	e := &Edit{Target: fmt.Sprint(field, " of item ", item.ID), Seen: []string{item.Notes}, id: item.ID, apply: apply}
	if b.edits == nil {
		b.edits = map[string]*Edit{}
	}
	if earlier := b.edits[e.Target]; earlier != nil {
		e.Seen = append(e.Seen, earlier.Seen...)
	}
	b.edits[e.Target] = e
	e.showIn(b.Items)
	e.showIn(b.Matches)
	return e
}

// Take replaces the items with those of a reading of the list. Readings count from 1.
func (b *Browser) Take(items, trash []storage.Item, reading int) {
	b.Items, b.Trash = items, trash
	maps.DeleteFunc(b.edits, func(_ string, e *Edit) bool { return e.savedAfter > 0 && reading > e.savedAfter })
	for _, e := range b.edits {
		e.showIn(items)
	}
}

func (e *Edit) showIn(items []storage.Item) {
	if i := placeOf(e.id, items); i >= 0 {
		e.apply(&items[i])
	}
}

func placeOf(id int64, items []storage.Item) int {
	return slices.IndexFunc(items, func(item storage.Item) bool { return item.ID == id })
}
