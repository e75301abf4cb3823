package librarytab

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/librarystate"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

// savingDelay leaves time for the write itself, so that a kill loses at most a second of typing.
const savingDelay = time.Second / 2

// typed has the name, notes and tags saved soon, even if the typing goes on.
func (p *preview) typed(string) {
	if !p.typing.Busy() {
		task.After(p.desk.Queue, &p.typing, savingDelay, func() {
			_, _ = p.save() // commit tells of any problem that is left
		})
	}
}

// save saves what has changed, and returns what is wrong. It leaves the fields alone, as the user may be halfway through a word.
func (p *preview) save() (nameProblem, tagsProblem error) {
	if item, notes := p.item, p.notes.Text; notes != item.Notes {
		edit := p.state.Edit(item, librarystate.Notes, func(shown *storage.Item) { shown.Notes = notes })
		p.saveEdit(edit, fmt.Sprintf("the notes of “%s”", item.Name), "Notes saved.", func(ctx context.Context, store *storage.Store) error {
			return store.EditNotes(ctx, item.ID, notes, edit.Seen)
		})
		p.item.Notes = notes
	}
	return p.saveName(), p.saveTags()
}

func (p *preview) saveName() error {
	name, err := p.typedName()
	message := fmt.Sprintf("Renamed to “%s”.", name)
	if err != nil {
		name, message = p.formerName, ""
	}
	if item := p.item; name != item.Name {
		edit := p.state.Edit(item, librarystate.Name, func(shown *storage.Item) { shown.Name = name })
		p.saveEdit(edit, fmt.Sprintf("the new name “%s”", name), message, func(ctx context.Context, store *storage.Store) error {
			return store.Rename(ctx, item.ID, name)
		})
		p.item.Name = name
	}
	return err
}

func (p *preview) typedName() (string, error) {
	name, err := storage.CleanName(p.name.Text)
	if err != nil || name == p.formerName {
		return name, err
	}
	renamed := p.item
	renamed.Name = name
	if slices.ContainsFunc(p.state.Items, renamed.ClashesWith) {
		return "", fmt.Errorf("%q: %w", name, storage.ErrNameTaken)
	}
	return name, nil
}

func (p *preview) saveTags() error {
	if p.tags.Text == p.item.Tags {
		return nil
	}
	tags, err := storage.CleanTags(p.tags.Text)
	if item := p.item; err == nil && tags != item.Tags {
		edit := p.state.Edit(item, librarystate.Tags, func(shown *storage.Item) { shown.Tags = tags })
		p.saveEdit(edit, fmt.Sprintf("the tags of “%s”", item.Name), "Tags saved.", func(ctx context.Context, store *storage.Store) error {
			return store.SetTags(ctx, item.ID, tags)
		})
		p.item.Tags = tags
	}
	return err
}

// commit is [preview.save] for when the user has finished typing. It tidies the fields, and says what could not be saved.
func (p *preview) commit() {
	d := p.desk
	p.typing.Cancel()
	if p.item.ID == 0 {
		return
	}
	nameProblem, tagsProblem := p.save()
	p.formerName = p.item.Name
	if d.Queue.Closed() {
		return
	}
	if tagsProblem == nil {
		p.tags.SetQuietly(p.item.Tags)
	} else {
		d.Status.Fail(fmt.Errorf("the tags are not saved: %w", tagsProblem))
	}
	if nameProblem != nil {
		d.Status.Fail(fmt.Errorf("not renamed: %w", nameProblem))
		p.name.SetQuietly(p.item.Name)
	}
}

func (t *Tab) toggleStar(item storage.Item) {
	if t.state.InTrash {
		return
	}
	edit := t.state.Edit(item, librarystate.Star, func(shown *storage.Item) { shown.Starred = !item.Starred })
	t.preview.saveEdit(edit, fmt.Sprintf("the star of “%s”", item.Name), "", func(ctx context.Context, store *storage.Store) error {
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

// saveEdit writes an edit that is on show already, and then says the message, unless that is empty.
func (p *preview) saveEdit(edit *librarystate.Edit, what, message string, write func(context.Context, *storage.Store) error) {
	p.desk.SaveThen(autosave.Change{Target: edit.Target, What: what, Write: write}, func(refusal error) {
		edit.Settled(p.state.Readings)
		if refusal == nil && message != "" {
			p.desk.Status.Say(message)
		}
		p.desk.Changed()
	})
}
