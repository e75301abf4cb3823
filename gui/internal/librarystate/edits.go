package librarystate

import "petrilab/storage"

// edits are names, notes, tags or stars that the user has typed, by item, and that the list
// may not have yet. Without them, an item whose save had failed would show its
// old notes, and typing more would lose the new ones.
type edits map[int64]*Edit

// Edit is a name or notes as typed.
type Edit struct {
	Text string
	// Seen has the texts that it was typed over, any of which the library may still hold.
	Seen []string
	// savedAfter is how many readings of the list had begun when it was saved, or 0 until then.
	savedAfter int
}

// Settled says that the library has taken or refused the edit, after so many readings of the list had begun.
func (e *Edit) Settled(readings int) { e.savedAfter = readings }

func (e *edits) add(id int64, text, before string) *Edit {
	if *e == nil {
		*e = edits{}
	}
	typed := &Edit{Text: text, Seen: []string{before}}
	if earlier := (*e)[id]; earlier != nil {
		typed.Seen = append(typed.Seen, earlier.Seen...)
	}
	(*e)[id] = typed
	return typed
}

// over returns the text to show in place of a stored one, which came from this reading of the list.
func (e *edits) over(id int64, stored string, reading int) string {
	typed := (*e)[id]
	if typed == nil {
		return stored
	}
	if typed.savedAfter > 0 && reading > typed.savedAfter {
		delete(*e, id)
		return stored
	}
	return typed.Text
}

// Rename shows a new name for an item, until a reading after it is settled.
func (b *Browser) Rename(item storage.Item, name string) *Edit {
	defer b.showEdits()
	return b.names.add(item.ID, name, item.Name)
}

// Annotate is like [Browser.Rename], for notes.
func (b *Browser) Annotate(item storage.Item, notes string) *Edit {
	defer b.showEdits()
	return b.notes.add(item.ID, notes, item.Notes)
}

// Tag is like [Browser.Rename], for tags.
func (b *Browser) Tag(item storage.Item, tags string) *Edit {
	defer b.showEdits()
	return b.tags.add(item.ID, tags, item.Tags)
}

// Star is like [Browser.Rename], for the star.
func (b *Browser) Star(item storage.Item, starred bool) *Edit {
	defer b.showEdits()
	return b.stars.add(item.ID, starText(starred), starText(item.Starred))
}

func starText(starred bool) string {
	if starred {
		return "*"
	}
	return ""
}

// Take replaces the items with those of a reading of the list. Readings count from 1.
func (b *Browser) Take(items, trash []storage.Item, reading int) {
	b.applyEdits(items, reading)
	b.Items = items
	b.Trash = trash
}

func (b *Browser) showEdits() {
	b.applyEdits(b.Items, 0)
	b.applyEdits(b.Matches, 0)
}

func (b *Browser) applyEdits(items []storage.Item, reading int) {
	for i := range items {
		item := &items[i]
		item.Name = b.names.over(item.ID, item.Name, reading)
		item.Notes = b.notes.over(item.ID, item.Notes, reading)
		item.Tags = b.tags.over(item.ID, item.Tags, reading)
		item.Starred = b.stars.over(item.ID, starText(item.Starred), reading) != ""
	}
}
