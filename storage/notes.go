package storage

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"
)

// EditNotes changes an item's notes, for an editor that has shown the versions
// in seen. It keeps any line that another program has added since.
func (s *Store) EditNotes(ctx context.Context, id int64, notes string, seen []string) error {
	if n := utf8.RuneCountInString(notes); n > maxNotesLength {
		return errorf(Invalid, "notes can have up to %d characters, not %d", maxNotesLength, n)
	}
	seenLines := strings.Split(strings.Join(seen, "\n"), "\n")
	wasSeen := func(line string) bool { return slices.Contains(seenLines, line) }
	return s.transact(ctx, func(tx *transaction) {
		var stored string
		tx.scan([]any{&stored}, "SELECT notes FROM items WHERE id = ?", id)
		added := slices.DeleteFunc(strings.Split(stored, "\n"), wasSeen)
		update(tx, "UPDATE items SET notes = ? WHERE id = ?", mergeNotes(notes, strings.Join(added, "\n")), id)
	})
}

// annotatedWith returns the item with the notes, tags and star of another copy of it too.
func (i Item) annotatedWith(other Item) Item {
	i.Notes = mergeNotes(i.Notes, other.Notes)
	i.Tags = strings.Join(splitTags(i.Tags+tagSeparator+other.Tags), tagSeparator)
	i.Starred = i.Starred || other.Starred
	return i
}

// mergeNotes adds their lines to ours. A line that ours has, or has gone on from, is not added again.
func mergeNotes(ours, theirs string) string {
	if goesOnFrom(theirs, ours) {
		return theirs
	}
	lines := strings.Split(ours, "\n")
	for line := range strings.SplitSeq(theirs, "\n") {
		covers := func(own string) bool { return goesOnFrom(strings.TrimSpace(own), strings.TrimSpace(line)) }
		if !slices.ContainsFunc(lines, covers) {
			ours += "\n" + line
		}
	}
	return ours
}

// goesOnFrom reports whether a text is its start with at most some more words. "TR = 25" does not go on from "TR = 2".
func goesOnFrom(text, start string) bool {
	rest, found := strings.CutPrefix(text, start)
	return found && (start == "" || rest == "" || rest[0] == ' ' || rest[0] == '\n')
}
