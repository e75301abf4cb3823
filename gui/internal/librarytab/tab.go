// Package librarytab is the Library tab.
package librarytab

import (
	"context"
	"errors"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/lists"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/librarystate"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/sim/plot"
	"petrilab/storage"
	"petrilab/storage/itemfile"
)

// Tab is the Library tab.
type Tab struct {
	desk    *desk.Desk
	visible bool

	state   librarystate.Browser
	trash   trash
	failure error

	reading      bool     // a reading of the list is under way
	stale        bool     // the library has changed since it began
	arriving     bool     // the tab has come forward, and is waiting for its list
	arrivedAfter int      // so many readings, which are all too old for it
	waiting      []func() // keys that were pressed in the meantime

	filters              *filters
	all                  *widget.Check
	compare, export, tag *widget.Button
	remove               *widget.Button
	restoreButton, empty *widget.Button
	toTrash              *widget.Button
	trashHeading         *widget.Label
	list                 *itemList
	notice               *widget.Label
	preview              *preview
	comparison           *comparison
	browser, content     fyne.CanvasObject
}

// New returns the tab. It reads the library when it is first shown.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d}
	t.trash = trash{desk: d, state: &t.state, chosen: t.chosen}
	t.list = newItemList(d, &t.state, listHandlers{
		key:   func(key *fyne.KeyEvent) { t.whenListed(func() { t.press(key) }) },
		typed: func(r rune) { t.whenListed(func() { t.typed(r) }) },
		click: t.click,
		tick:  t.tick,
		star:  t.toggleStar,
	})
	t.preview = newPreview(d, &t.state, t.list, t.open)
	t.filters = newFilters(d, t.list, t.filter)
	t.all = widget.NewCheck("", t.tickAll)
	t.remove = widget.NewButtonWithIcon("Delete", theme.DeleteIcon(), t.trash.confirmDelete)
	t.compare = widget.NewButton("Compare", t.toggleComparison)
	t.export = look.MenuButton("Export", t.Exports)
	t.tag = widget.NewButton("Tag…", t.askTags)
	t.restoreButton = widget.NewButtonWithIcon("Restore", theme.ContentUndoIcon(), t.trash.restoreChosen)
	t.empty = widget.NewButtonWithIcon("Empty…", theme.DeleteIcon(), t.trash.confirmEmpty)
	t.toTrash = &widget.Button{Importance: widget.LowImportance, OnTapped: t.ToggleTrash}
	t.trashHeading = look.Heading("Trash: these items stay here until you empty it")
	t.notice = look.Paragraph("")
	t.notice.Alignment = fyne.TextAlignCenter

	listed := container.NewStack(t.list, look.Margin(t.notice))
	items := look.Card(look.Column(listed, t.trashHeading, listed, t.toTrash))
	toolbar := look.Toolbar(look.Stretch(7, t.all), t.compare, t.export, t.tag, t.remove, t.restoreButton, t.empty)
	browser := look.Split(0.6, look.Column(items, t.filters.content, toolbar, items), look.Card(t.preview.content))
	d.RememberDividers("library dividers", browser)
	t.browser, t.comparison = browser, newComparison(d, t.Exports, t.showComparison)
	t.content = look.Margin(container.NewStack(t.browser, t.comparison.content))
	t.showTrashControls()
	d.Watch(t.reload)
	d.OnFlush(t.preview.commit)
	return t
}

// Content implements desk.Tab.
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.SelectAll: func() { t.whenListed(func() { t.tickAll(true) }) },
		desk.Mode:      func() { t.whenListed(t.toggleComparison) },
		desk.Copy:      func() { t.desk.CopyTable(t.comparison.sheet, false) },
		desk.Undo:      t.trash.undoDelete,
	}
}

// SetVisible rereads the library, which another window or a command may have changed.
func (t *Tab) SetVisible(visible bool) {
	t.visible = visible
	t.preview.commit()
	t.arriving, t.arrivedAfter, t.waiting = visible, t.state.Readings, nil
	if visible && t.state.InTrash {
		t.showTrash(false)
	}
	t.reload()
	if visible {
		t.showComparison(t.comparison.isOpen)
	}
}

// Close implements desk.Tab. The desk flushes what is being typed.
func (*Tab) Close() {}

// ToggleTrash goes to the trash, or back from it.
func (t *Tab) ToggleTrash() { t.showTrash(!t.state.InTrash) }

// Find puts the keyboard in the search field.
func (t *Tab) Find() {
	t.showComparison(false)
	look.Focus(t.filters.search)
	t.filters.search.SelectOnFocus(true)
}

// filter applies a search or kind that the user has changed.
func (t *Tab) filter() {
	t.preview.commit()
	t.filterKeeping(0)
}

// filterKeeping lists one item even if it has stopped matching.
func (t *Tab) filterKeeping(kept int64) {
	place := max(t.current(), 0)
	t.state.Filter(t.filters.current(), kept)
	t.notice.SetText(t.whyEmpty())
	look.Show(len(t.state.Matches) == 0, t.notice)
	t.showTrashControls()
	t.ticksChanged()
	switch {
	case t.current() >= 0:
		place = t.current()
	case kept == 0:
		place = 0
	}
	t.choose(place)
}

func (t *Tab) whyEmpty() string {
	switch {
	case errors.Is(t.failure, storage.ErrLocked):
		return desk.Sentence(t.failure) + "\n\nCome back to this tab when that program has finished."
	case t.failure != nil:
		return desk.Sentence(t.failure) + "\n\nEverything else works, but nothing is saved: export what you want to keep. " +
			"To start afresh, quit and move that file aside."
	case t.state.InTrash && len(t.state.Trash) == 0:
		return "The Trash is empty."
	case !t.state.InTrash && len(t.state.Items) == 0:
		return "Nothing is saved yet. Run a simulation, and it saves itself here."
	}
	return "Nothing matches. Try fewer words."
}

// current returns the place in the list of the item in the preview, or -1.
func (t *Tab) current() int { return t.state.Place(t.preview.item.ID) }

func (t *Tab) choose(index int) {
	if len(t.state.Matches) == 0 {
		t.list.UnselectAll()
		t.preview.show(nil)
		return
	}
	index = min(max(index, 0), len(t.state.Matches)-1)
	t.list.Select(index)
	t.preview.show(&t.state.Matches[index])
}

// open shows the current item in its own tab. In the trash it restores instead.
func (t *Tab) open() {
	switch {
	case t.state.InTrash:
		t.trash.restoreChosen()
	case t.current() >= 0:
		t.desk.Go(route.Item{Item: t.preview.item})
	}
}

func (t *Tab) tick(ticked bool, items ...storage.Item) {
	t.state.Tick(ticked, items...)
	t.ticksChanged()
}

func (t *Tab) tickAll(ticked bool) { t.tick(ticked, t.state.Matches...) }

func (t *Tab) ticksChanged() {
	t.all.Text = "All (" + plot.Count(len(t.state.Matches)) + ")"
	t.all.Checked = len(t.state.Ticked) > 0 && len(t.state.Ticked) == len(t.state.Matches)
	t.all.Refresh()
	count := ""
	if len(t.state.Ticked) > 0 {
		count = " " + plot.Count(len(t.state.Ticked))
	}
	t.remove.SetText("Delete" + count)
	t.restoreButton.SetText("Restore" + count)
	look.Enable(len(t.state.Matches) > 0, t.remove, t.restoreButton, t.all, t.compare, t.export, t.tag)
	t.list.Refresh()
}

// Exports implements desk.Tab. They take the ticked items, or else the current one.
func (t *Tab) Exports() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Report as HTML…", func() { t.readChosen(1, "report on", t.desk.ExportReport) }),
		fyne.NewMenuItem("Ticked Items as Files in a Zip…", t.exportFiles),
		fyne.NewMenuItem("Comparison as PNG, PDF or SVG…", t.comparison.export),
	}
}

func (t *Tab) exportFiles() {
	items := t.chosen()
	if len(items) == 0 || t.state.InTrash {
		t.desk.Status.Fail(errors.New("tick the items of the library that you want to export"))
		return
	}
	classes := lists.Filter(items, func(item storage.Item) bool { return item.Kind == storage.KindClass })
	if len(classes) == 0 {
		t.saveZip(items)
		return
	}
	t.desk.Status.Working("Reading " + describe(classes) + "…")
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) ([]string, error) {
		return itemfile.MissingTotals(ctx, store, classes)
	}, func(missing []string, err error) {
		if err != nil {
			t.desk.Status.Fail(err)
			return
		}
		t.desk.Status.Say("")
		desk.ExportGrades(missing, func() { t.saveZip(items) })
	})
}

func (t *Tab) saveZip(items []storage.Item) {
	name := "Petrilab items"
	if len(items) == 1 {
		name = items[0].Name
	}
	t.desk.ExportFromLibrary("Save "+describe(items), name+".zip", func(ctx context.Context, w io.Writer, store *storage.Store, progress desk.Progress) error {
		return itemfile.WriteZip(ctx, w, store, items, progress)
	})
}
