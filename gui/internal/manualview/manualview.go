// Package manualview shows the manual in a dialog.
package manualview

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/docs"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// View opens at the place where it was last closed, so that a tutorial can be followed step by step.
type View struct {
	desk      *desk.Desk
	openModel func(text string)
	pages     []docs.Page
	page      int

	box      look.Dialog
	search   *look.Entry
	list     *fyne.Container
	body     *fyne.Container
	scroll   *container.Scroll
	headings map[string]fyne.CanvasObject // by their anchors
	close    *look.DialogButton
	content  *fyne.Container
}

// New returns a view of the first page after the contents. openModel is given a model that a page shows.
func New(d *desk.Desk, openModel func(text string)) *View {
	v := &View{desk: d, openModel: openModel, pages: docs.Pages(), page: 1, search: look.NewEntry(), list: look.Tight(), body: look.Tight()}
	v.search.PlaceHolder = "Search the manual"
	v.search.OnChanged = func(string) { v.listPages() }
	v.search.OnSubmitted = func(string) { v.showFound() }
	v.box.Field(v.search, nil)
	v.scroll = container.NewVScroll(look.Margin(v.body))
	pages := container.NewVScroll(v.list)
	v.content = look.Row([]float32{0, 1}, look.Wide(15, look.Column(pages, v.search, pages)), v.scroll)
	return v
}

// Show opens the dialog.
func (v *View) Show() {
	offset := v.scroll.Offset
	v.close = v.box.Dismiss("Close")
	v.close.OnKey = v.typedKey
	v.box.Fit(78, 70, fyne.NewSize(30, 20))
	v.box.Show("The manual", v.content, v.box.Answer("Open in a web browser", widget.MediumImportance, v.openInBrowser), v.close)
	v.showPage(v.page)
	v.scroll.ScrollToOffset(offset)
}

func (v *View) typedKey(key fyne.KeyName) {
	switch key {
	case fyne.KeyLeft:
		v.showPage(max(v.page-1, 0))
	case fyne.KeyRight:
		v.showPage(min(v.page+1, len(v.pages)-1))
	default:
		look.ScrollByKey(v.scroll, key)
	}
}

func (v *View) listPages() {
	v.list.Objects = nil
	for i, page := range v.pages {
		if !page.Mentions(v.search.Text) {
			continue
		}
		button := v.box.Button(page.Title, widget.LowImportance, func() { v.showMention(i) })
		button.Alignment = widget.ButtonAlignLeading
		v.list.Objects = append(v.list.Objects, look.Highlight(i == v.page, button))
	}
	if v.list.Objects == nil {
		v.list.Add(look.Quiet(look.Paragraph("No page has all of those words.")))
	}
	v.list.Refresh()
}

// showFound goes to the next page that matches the search.
func (v *View) showFound() {
	for step := range len(v.pages) {
		if i := (v.page + 1 + step) % len(v.pages); v.pages[i].Mentions(v.search.Text) {
			v.showMention(i)
			look.Focus(v.search)
			return
		}
	}
}

// showMention shows a page, at the first block that has the words of the search.
func (v *View) showMention(index int) {
	v.showPage(index)
	page := v.pages[index]
	for i, block := range children(page.Parse()) {
		if (docs.Page{Source: []byte(plainText(block, page.Source))}).Mentions(v.search.Text) {
			v.scrollTo(v.body.Objects[i])
			return
		}
	}
}

func (v *View) showPage(index int) {
	v.page, v.headings = index, map[string]fyne.CanvasObject{}
	v.body.Objects = v.blocks(v.pages[index].Parse())
	v.listPages()
	for range 3 { // wrapped text knows its height only once it has a width, and tables are two layouts deep
		v.scroll.Refresh()
		look.LayOut(v.scroll.Content)
	}
	v.scroll.ScrollToTop()
	look.Focus(v.close)
}

func (v *View) scrollTo(block fyne.CanvasObject) {
	v.scroll.ScrollToOffset(fyne.NewPos(0, block.Position().Y))
}

func (v *View) follow(link string) {
	file, anchor, _ := strings.Cut(link, "#")
	if i := slices.IndexFunc(v.pages, func(p docs.Page) bool { return p.File == file }); i >= 0 {
		v.showPage(i)
	}
	if heading := v.headings[anchor]; heading != nil {
		v.scrollTo(heading)
	}
}

// openInBrowser lets the manual stand beside the window.
func (v *View) openInBrowser() {
	page := v.pages[v.page]
	desk.Load(v.desk, "the manual", func() (string, error) {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		return docs.WriteHTML(filepath.Join(cache, "petrilab", "manual"), page)
	}, func(path string) {
		v.desk.Status.SayInFull("If no browser opens, open this file in one: " + path)
		_ = fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}) // the line above covers a failure
	})
}
