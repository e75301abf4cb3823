package librarytab

import (
	"context"
	"errors"
	"fmt"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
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

func (t *Tab) saveName(item storage.Item, name, message string) {
	t.saveEdit(t.state.Rename(item, name), message, autosave.Change{
		Target: fmt.Sprint("name of item ", item.ID),
		What:   fmt.Sprintf("the new name “%s”", name),
		Write:  func(ctx context.Context, store *storage.Store) error { return store.Rename(ctx, item.ID, name) },
	})
}

func (t *Tab) saveTags(item storage.Item, tags string) {
	t.saveEdit(t.state.Tag(item, tags), "Tags saved.", autosave.Change{
		Target: fmt.Sprint("tags of item ", item.ID),
		What:   fmt.Sprintf("the tags of “%s”", item.Name),
		Write:  func(ctx context.Context, store *storage.Store) error { return store.SetTags(ctx, item.ID, tags) },
	})
}

func (t *Tab) toggleStar(item storage.Item) {
	if t.state.InTrash {
		return
	}
	t.saveEdit(t.state.Star(item, !item.Starred), "", autosave.Change{
		Target: fmt.Sprint("star of item ", item.ID),
		What:   fmt.Sprintf("the star of “%s”", item.Name),
		Write: func(ctx context.Context, store *storage.Store) error {
			return store.SetStarred(ctx, !item.Starred, item.ID)
		},
	})
	t.list.Refresh()
}

// askTags adds tags to the ticked items, or else to the current one.
func (t *Tab) askTags() {
	t.preview.commit()
	items := t.chosen()
	t.desk.Ask("Tag "+describe(items), "Add", []desk.Field{{Label: "Tags"}}, func(values []string) error {
		tags, err := storage.CleanTags(values[0])
		if err != nil {
			return err
		}
		if tags == "" {
			return errors.New("type a tag, such as “week 3”, or several with commas between them")
		}
		for _, item := range items {
			if _, err := item.TagsWith(tags); err != nil {
				return err
			}
		}
		t.desk.Save(autosave.Change{
			What: "the tags of " + describe(items),
			Write: func(ctx context.Context, store *storage.Store) error {
				return store.AddTags(ctx, tags, idsOf(items)...)
			},
		}, func() { t.desk.Status.Say(fmt.Sprintf("Tagged %s.", describe(items))) })
		return nil
	})
}

func idsOf(items []storage.Item) (ids []int64) {
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	return ids
}

func (t *Tab) saveEdit(typed *librarystate.Edit, message string, change autosave.Change) {
	t.desk.SaveThen(change, func(refusal error) {
		typed.Settled(t.readings)
		if refusal == nil && message != "" {
			t.desk.Status.Say(message)
		}
	})
}
