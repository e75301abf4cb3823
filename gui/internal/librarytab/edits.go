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

func (t *Tab) toggleStar(item storage.Item) {
	if t.state.InTrash {
		return
	}
	edit := t.state.Edit(item, librarystate.Star, func(shown *storage.Item) { shown.Starred = !item.Starred })
	t.saveEdit(edit, fmt.Sprintf("the star of “%s”", item.Name), "", func(ctx context.Context, store *storage.Store) error {
		return store.SetStarred(ctx, !item.Starred, item.ID)
	})
	t.list.Refresh()
}

// askTags adds tags to the ticked items, or else to the current one.
func (t *Tab) askTags() {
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

// An editSaver writes an edit that is on show already, and then says the message, unless that is empty.
type editSaver func(edit *librarystate.Edit, what, message string, write func(context.Context, *storage.Store) error)

func (t *Tab) saveEdit(edit *librarystate.Edit, what, message string, write func(context.Context, *storage.Store) error) {
	t.desk.SaveThen(autosave.Change{Target: edit.Target, What: what, Write: write}, func(refusal error) {
		edit.Settled(t.readings)
		if refusal == nil && message != "" {
			t.desk.Status.Say(message)
		}
		t.desk.Changed()
	})
}
