package librarytab

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2/theme"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/librarystate"
	"petrilab/gui/internal/look"
	"petrilab/storage"
)

// chosen saves what is being typed, and returns the ticked items, or else the current one.
func (t *Tab) chosen() []storage.Item {
	t.preview.commit()
	return t.state.Chosen(t.preview.item.ID)
}

func describe(items []storage.Item) string {
	if len(items) == 1 {
		return fmt.Sprintf("“%s”", items[0].Name)
	}
	return look.Plural(len(items), "item", "items")
}

// question asks about one item by its name, or about several with a list of them.
func question(format string, items []storage.Item) string {
	text := fmt.Sprintf(format, describe(items))
	if len(items) == 1 {
		return text
	}
	var names []string
	for _, item := range items {
		names = append(names, item.Name)
	}
	return text + "\n" + look.Bullets(names)
}

// showTrash changes between the library's items and the trash's.
func (t *Tab) showTrash(shown bool) {
	t.state.InTrash = shown
	t.preview.show(nil)
	t.showComparison(false)
	t.filter()
}

// showTrashControls hides the way into the trash while that is empty.
func (t *Tab) showTrashControls() {
	t.toTrash.Text, t.toTrash.Icon = "Trash ("+look.Plural(len(t.state.Trash), "item", "items")+")", theme.DeleteIcon()
	if t.state.InTrash {
		t.toTrash.Text, t.toTrash.Icon = "Back to the library", theme.NavigateBackIcon()
	}
	look.Show(t.state.InTrash || len(t.state.Trash) > 0, t.toTrash)
	look.Show(t.state.InTrash, t.restoreButton, t.empty, t.trashHeading)
	look.Show(!t.state.InTrash, t.compare, t.export, t.tag, t.remove)
	look.Enable(len(t.state.Trash) > 0, t.empty)
	t.browser.Refresh()
}

// trash moves items to the Trash and back, and erases them.
type trash struct {
	desk   *desk.Desk
	state  *librarystate.Browser
	chosen func() []storage.Item
}

// confirmDelete names the items, since ticked ones may be scrolled out of sight.
func (t trash) confirmDelete() {
	switch items := t.chosen(); {
	case len(items) == 0:
	case t.state.InTrash:
		t.confirmErase("Delete for ever", items)
	case len(t.state.Ticked) > 0:
		t.desk.Confirm("Delete what is ticked", question("Move %s to the Trash?", items), "Delete", func() { t.moveToTrash(items) })
	default:
		t.desk.Confirm("Delete from the library", question("Move %s to the Trash?", items), "Delete", func() { t.moveToTrash(items) })
	}
}

func (t trash) moveToTrash(items []storage.Item) {
	t.state.NoteDeletion(items)
	t.change("the deletion of ", (*storage.Store).MoveToTrash, items, func() {
		t.desk.Status.Say(fmt.Sprintf("Deleted %s. The Trash keeps what you delete until you empty it.", describe(items)))
		t.desk.Status.Offer("Undo", t.undoDelete)
	})
}

func (t trash) undoDelete() {
	items := t.state.LastDeletion()
	if items == nil {
		t.desk.Status.Say("There is no deletion to undo.")
		return
	}
	t.restore(items)
}

func (t trash) restoreChosen() {
	if items := t.chosen(); len(items) > 0 {
		t.restore(items)
	}
}

func (t trash) restore(items []storage.Item) {
	t.state.ForgetDeletions(items)
	t.change("the restoring of ", (*storage.Store).Restore, items, func() {
		t.desk.Status.Say(fmt.Sprintf("Restored %s to the library.", describe(items)))
	})
}

func (t trash) confirmEmpty() {
	if len(t.state.Trash) > 0 {
		t.confirmErase("Empty the Trash", t.state.Trash)
	}
}

func (t trash) confirmErase(title string, items []storage.Item) {
	t.desk.Confirm(title, question("Delete %s for ever? This cannot be undone.", items), "Delete for ever", func() {
		t.state.ForgetDeletions(items)
		t.change("the deletion of ", (*storage.Store).EmptyTrash, items, func() {
			t.desk.Status.Say(fmt.Sprintf("Deleted %s for ever.", describe(items)))
		})
	})
}

// change gives every such change one target, so that an Undo can never overtake its deletion.
func (t trash) change(what string, write func(*storage.Store, context.Context, ...int64) error, items []storage.Item, saved func()) {
	t.desk.Save(autosave.Change{
		Target: "trash",
		Adds:   true,
		What:   what + describe(items),
		Write:  func(ctx context.Context, store *storage.Store) error { return write(store, ctx, idsOf(items)...) },
	}, saved)
}
