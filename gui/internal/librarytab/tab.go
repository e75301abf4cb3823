// Package librarytab is the Library tab.
package librarytab

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/sim/plot"
	"petrilab/storage"
)

// Opener shows an item in the tab that it belongs to.
type Opener interface {
	OpenItem(storage.Item)
	RunAgain(storage.Item)
}

// Tab is the Library tab.
type Tab struct {
	desk    *desk.Desk
	opener  Opener
	visible bool

	items   []storage.Item
	matches []storage.Item // those that the search and filter let through
	ticked  map[int64]bool
	failure error

	search           *look.Entry
	kind             *look.Select
	all              *widget.Check
	remove           *widget.Button
	list             *itemList
	notice           *widget.Label
	thumbnails       *thumbnails
	preview          *preview
	comparison       *comparison
	browser, content fyne.CanvasObject
}

var _ desk.Tab = (*Tab)(nil)

const everything = "Everything"

var filters = map[string]storage.Kind{"Runs": storage.KindRun, "Models": storage.KindScenario, "Dishes": storage.KindDish, "Experiments": storage.KindExperiment}

// New returns the tab. It reads the library when it is first shown.
func New(d *desk.Desk, opener Opener) *Tab {
	t := &Tab{desk: d, opener: opener, ticked: map[int64]bool{}}
	t.list, t.preview = newItemList(t), newPreview(t)
	t.thumbnails = newThumbnails(d, t.list.Refresh)
	t.search = look.NewEntry()
	t.search.PlaceHolder = "Search, or TR=2"
	t.search.OnChanged = func(string) { t.filter() }
	t.search.OnKey = func(key fyne.KeyName) bool {
		leaves := key == fyne.KeyDown || key == fyne.KeyReturn || key == fyne.KeyEnter
		if leaves {
			look.Focus(t.list)
		}
		return leaves
	}
	t.kind = look.NewSelect(append([]string{everything}, slices.Sorted(maps.Keys(filters))...), func(string) { t.filter() })
	t.kind.Selected = everything
	t.all = widget.NewCheck("", t.tickAll)
	t.remove = widget.NewButtonWithIcon("Delete", theme.DeleteIcon(), t.confirmDelete)
	t.notice = look.Paragraph("")
	t.notice.Alignment = fyne.TextAlignCenter

	items := look.Card(container.NewStack(t.list, look.Margin(t.notice)))
	toolbar := look.Toolbar(look.Stretch(8, t.search), look.Wide(9, t.kind), look.Wide(7, t.all),
		widget.NewButton("Compare", t.toggleComparison), widget.NewButton("Report…", t.exportReport), t.remove)
	t.browser, t.comparison = look.Row([]float32{3, 2}, look.Column(items, toolbar, items), look.Card(t.preview.content)), newComparison(t)
	t.content = look.Margin(container.NewStack(t.browser, t.comparison.content))
	d.Watch(t.reload)
	return t
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	return map[desk.Command]func(){desk.SelectAll: func() { t.tickAll(true) }, desk.Mode: t.toggleComparison}
}

// SetVisible rereads the library, which another window or a command may have changed.
func (t *Tab) SetVisible(visible bool) {
	t.visible = visible
	t.preview.commit()
	t.reload()
	if visible {
		t.showComparison(t.comparison.content.Visible())
	}
}

// Close saves a name or notes that are being typed.
func (t *Tab) Close() { t.preview.commit() }

// Find puts the keyboard in the search field.
func (t *Tab) Find() {
	t.showComparison(false)
	look.Focus(t.search)
	t.search.SelectOnFocus(true)
}

func (t *Tab) reload() {
	if !t.visible {
		return
	}
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) ([]storage.Item, error) {
		return store.List(ctx)
	}, func(items []storage.Item, err error) {
		if len(items) > 0 && (len(t.items) == 0 || items[0].ID > t.items[0].ID) && !t.preview.editing() {
			t.preview.show(nil) // move to what is new
		}
		if t.items, t.failure = items, err; err != nil && items != nil {
			t.desk.Status.Warn(fmt.Errorf("some items are missing: %w", err))
		}
		t.filter()
	})
}

func (t *Tab) filter() {
	kind, stillTicked := filters[t.kind.Selected], map[int64]bool{}
	t.matches = nil
	for _, item := range t.items {
		beingEdited := item.ID == t.preview.item.ID && t.preview.editing()
		if beingEdited || (kind == "" || item.Kind == kind) && item.Matches(t.search.Text) {
			t.matches = append(t.matches, item)
			if t.ticked[item.ID] { // what is out of sight is never deleted
				stillTicked[item.ID] = true
			}
		}
	}
	t.ticked = stillTicked
	switch {
	case t.failure != nil:
		t.notice.SetText(desk.Sentence(t.failure) + "\n\nEverything else works, but nothing is saved: export what you want to keep. " +
			"To start afresh, quit and move that file aside.")
	case len(t.items) == 0:
		t.notice.SetText("Nothing is saved yet. Run a simulation, and it saves itself here.")
	default:
		t.notice.SetText("Nothing matches. Try fewer words.")
	}
	look.Show(len(t.matches) == 0, t.notice)
	t.ticksChanged()
	t.choose(max(t.current(), 0))
}

// current returns the place in the list of the item in the preview, or -1.
func (t *Tab) current() int {
	return slices.IndexFunc(t.matches, func(item storage.Item) bool { return item.ID == t.preview.item.ID })
}

func (t *Tab) choose(index int) {
	if len(t.matches) == 0 {
		t.list.UnselectAll()
		t.preview.show(nil)
		return
	}
	index = min(max(index, 0), len(t.matches)-1)
	t.list.Select(index)
	t.preview.show(&t.matches[index])
}

func (t *Tab) open() {
	if t.current() >= 0 {
		t.opener.OpenItem(t.preview.item)
	}
}

func (t *Tab) tick(ticked bool, items ...storage.Item) {
	for _, item := range items {
		if delete(t.ticked, item.ID); ticked {
			t.ticked[item.ID] = true
		}
	}
	t.ticksChanged()
}

func (t *Tab) tickAll(ticked bool) { t.tick(ticked, t.matches...) }

func (t *Tab) ticksChanged() {
	t.all.Text, t.all.Checked = "All ("+plot.Count(len(t.matches))+")", len(t.ticked) > 0 && len(t.ticked) == len(t.matches)
	t.all.Refresh()
	t.remove.SetText("Delete")
	if len(t.ticked) > 0 {
		t.remove.SetText("Delete " + plot.Count(len(t.ticked)))
	}
	look.Enable(len(t.matches) > 0, t.remove, t.all)
	t.list.Refresh()
}

// confirmDelete deletes the ticked items, or else the current one.
func (t *Tab) confirmDelete() {
	ids, what := slices.Collect(maps.Keys(t.ticked)), look.Plural(len(t.ticked), "ticked item", "ticked items")
	if len(ids) == 0 {
		if t.current() < 0 {
			return
		}
		ids, what = []int64{t.preview.item.ID}, fmt.Sprintf("“%s”", t.preview.item.Name)
	}
	t.desk.Confirm("Delete from the library", fmt.Sprintf("Delete %s? This cannot be undone.", what), "Delete", func() {
		desk.Change(t.desk, func(ctx context.Context, store *storage.Store) (any, error) {
			return nil, store.Delete(ctx, ids...)
		}, func(any) { t.desk.Status.Say(fmt.Sprintf("Deleted %s.", what)) })
	})
}
