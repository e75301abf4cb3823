// Package filedialog asks for a path. Fyne's own dialogs take no typed path,
// and its save dialog empties the chosen file before anything is ready to write.
package filedialog

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
)

type chooser struct {
	queue       *task.Queue
	extension   string // of the file to save; empty when opening
	formats     []Format
	suggested   string
	wantsFolder bool
	chosen      func(path string)

	folder    string
	entries   []entry
	replacing string // the existing file that the user has been warned of
	pickedAt  time.Time
	disk      task.Slot
	listing   task.Slot

	box     *dialog.CustomDialog
	where   *widget.Label
	list    *fileList
	name    *look.Entry
	format  *look.Select
	problem *widget.Label
	accept  *look.DialogButton
}

// Open asks for a file that exists.
func Open(window fyne.Window, queue *task.Queue, folder string, chosen func(path string)) {
	(&chooser{queue: queue, chosen: chosen}).show(window, "Open a file", folder)
}

// Folder asks for a folder: the one on show, or one that is typed.
func Folder(window fyne.Window, queue *task.Queue, folder string, chosen func(path string)) {
	(&chooser{queue: queue, chosen: chosen, wantsFolder: true}).show(window, "Choose a folder", folder)
}

// Format is a kind of file that can be saved.
type Format struct{ Label, Extension string }

// Save asks where to write a file, and in which of the formats if there are several. It begins with the first.
// It adds the extension if that is left off, and asks before a file is replaced.
func Save(window fyne.Window, queue *task.Queue, title, folder, name string, formats []Format, chosen func(path string, format int)) {
	c := &chooser{queue: queue, formats: formats, extension: formats[0].Extension}
	c.suggested = userfile.SafeName(name) + c.extension
	c.chosen = func(path string) { chosen(path, c.format.SelectedIndex()) }
	c.show(window, title, folder)
}

func (c *chooser) newFormatRow() fyne.CanvasObject {
	var labels []string
	for _, format := range c.formats {
		labels = append(labels, format.Label)
	}
	c.format = look.NewSelect(nil, func(string) { c.formatChanged() })
	c.format.Offer(labels...)
	row := look.Row([]float32{0, 1}, look.Wide(4.6, look.Label("Format")), c.format)
	row.Hidden = len(labels) < 2
	return row
}

func (c *chooser) formatChanged() {
	before := c.extension
	c.extension = c.formats[c.format.SelectedIndex()].Extension
	c.suggested = strings.TrimSuffix(c.suggested, before) + c.extension
	if stem, ok := strings.CutSuffix(c.name.Text, before); ok {
		c.name.SetText(stem + c.extension)
	}
	c.enter(c.folder)
}

// followName takes the format from an extension that the user has typed.
func (c *chooser) followName() {
	typed := strings.ToLower(filepath.Ext(strings.Trim(c.name.Text, ` "`)))
	if i := slices.IndexFunc(c.formats, func(f Format) bool { return f.Extension == typed }); i >= 0 && typed != c.extension {
		c.format.SetSelectedIndex(i)
	}
}

func (c *chooser) show(window fyne.Window, title, folder string) {
	c.where, c.problem, c.name = look.Label(""), look.Label(""), look.NewEntry()
	c.problem.Importance = widget.DangerImportance
	c.accept = c.button("", nil, c.submit)
	c.accept.Importance = widget.HighImportance
	c.list = newFileList(c)
	c.name.PlaceHolder, c.name.OnFocus = "A name in this folder, or a whole path", c.name.SelectOnFocus
	c.name.SetText(c.suggested)
	c.name.OnChanged = func(string) { c.warn("", "") }
	c.name.OnSubmitted = func(string) { c.submit() }
	c.name.OnKey = look.OnEscape(func() { c.box.Hide() })
	c.warn("", "")

	home, _ := os.UserHomeDir()
	places := look.Row([]float32{0, 0, 1},
		c.button("Up", theme.MoveUpIcon(), func() { c.enter(above(c.folder)) }),
		c.button("Home", theme.HomeIcon(), func() { c.enter(home) }), c.where)
	files := look.Card(c.list)
	content := look.Column(files, places, files, look.Row([]float32{0, 1}, look.Wide(4.6, look.Label("Name")), c.name), c.newFormatRow(), c.problem)
	c.box = dialog.NewCustomWithoutButtons(title, content, window)
	c.box.SetButtons([]fyne.CanvasObject{c.button("Cancel", nil, c.box.Hide), c.accept})
	look.OnClosed(c.box, c.disk.Cancel, c.name)
	c.box.Resize(fyne.NewSize(look.Em(48), look.Em(38)).Min(window.Canvas().Size()))
	look.ShowDialog(c.box)
	window.Canvas().Focus(c.name)
	if folder == "" {
		folder = home
	}
	c.enter(folder)
}

func (c *chooser) button(label string, icon fyne.Resource, tapped func()) *look.DialogButton {
	button := look.NewDialogButton(label, func() { c.box.Hide() }, tapped)
	button.Icon = icon
	return button
}

// fileList is a list that closes its dialog on Escape.
type fileList struct {
	widget.List
	chooser *chooser
}

func newFileList(c *chooser) *fileList {
	l := &fileList{chooser: c}
	l.Length = func() int { return len(c.entries) }
	l.CreateItem = newRow
	l.UpdateItem = c.fillRow
	l.OnSelected = c.pick
	l.HideSeparators = true
	l.ExtendBaseWidget(l)
	return l
}

func (l *fileList) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		l.chooser.box.Hide()
		return
	}
	l.List.TypedKey(key)
}

func newRow() fyne.CanvasObject {
	return container.NewBorder(nil, nil, widget.NewIcon(nil), nil, look.Label(""))
}

func (c *chooser) fillRow(i int, object fyne.CanvasObject) {
	row, icon := object.(*fyne.Container).Objects, theme.FileIcon()
	if c.entries[i].isFolder {
		icon = theme.FolderIcon()
	}
	row[0].(*widget.Label).SetText(c.entries[i].name)
	row[1].(*widget.Icon).SetResource(icon)
}

func (c *chooser) enter(folder string) {
	c.folder = folder
	c.where.SetText(cmp.Or(folder, "This computer"))
	extension := c.extension
	task.Start(c.queue, &c.listing, func(context.Context) ([]entry, error) {
		return list(folder, extension)
	}, func(entries []entry, err error) {
		c.entries = entries
		c.list.ScrollToTop()
		c.list.Refresh()
		if err != nil {
			c.warn("This folder cannot be read: "+err.Error(), "")
		}
	})
}

func (c *chooser) pick(i int) {
	const doubleClick = 500 * time.Millisecond
	c.list.UnselectAll() // so that a second click is reported too
	picked, again := c.entries[i], time.Since(c.pickedAt) < doubleClick
	c.pickedAt = time.Now()
	switch {
	case again && picked.name == c.name.Text:
		c.submit()
	case again: // the second half of a double click on a folder
	case picked.isFolder:
		c.enter(filepath.Join(c.folder, picked.name))
		look.Focus(c.name)
	case !c.wantsFolder:
		c.name.SetText(picked.name)
		look.Focus(c.name)
	}
}

func (c *chooser) warn(problem, replacing string) {
	c.replacing = replacing
	c.problem.SetText(problem)
	switch {
	case replacing != "":
		c.accept.SetText("Replace")
	case c.extension != "":
		c.accept.SetText("Save")
	case c.wantsFolder:
		c.accept.SetText("Choose this folder")
	default:
		c.accept.SetText("Open")
	}
}

func (c *chooser) submit() {
	c.followName()
	folder, name, extension := c.folder, c.name.Text, c.extension
	task.Start(c.queue, &c.disk, func(context.Context) (target, error) {
		return resolve(folder, name, extension), nil
	}, func(t target, _ error) {
		switch saving := c.extension != ""; {
		case folder == allDrives && !filepath.IsAbs(t.path):
			c.warn("Choose a drive first, or type a whole path.", "")
		case t.stranded:
			c.warn("There is no folder "+filepath.Dir(t.path), "")
		case c.wantsFolder && !t.isFolder:
			c.warn("There is no folder "+t.path, "")
		case t.isFolder && !c.wantsFolder:
			c.name.SetText(c.suggested)
			c.enter(t.path)
		case !saving && !t.exists:
			c.warn("There is no file called "+filepath.Base(t.path)+" there.", "")
		case saving && t.exists && c.replacing != t.path:
			c.warn(filepath.Base(t.path)+" exists already. Replace it?", t.path)
		default:
			c.box.Hide()
			c.chosen(t.path)
		}
	})
}
