// Package galleryview is the dialog that shows the presets, by subject.
package galleryview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/gallery"
)

const columns = 4

type view struct {
	box     look.Dialog
	use     func(sim.Preset)
	tiles   []*tile
	rows    [][]*tile
	grid    *container.Scroll
	chosen  *tile
	details *fyne.Container
}

// Show opens the gallery at the preset with this name, and calls use with the one that the user takes.
func Show(name string, use func(sim.Preset)) {
	v := &view{use: use, details: container.NewVBox()}
	subjects, first := container.NewVBox(), 0
	var grid *fyne.Container
	for i, exhibit := range gallery.Exhibits() {
		if i == 0 || exhibit.Subject != v.tiles[i-1].exhibit.Subject {
			grid = container.NewGridWithColumns(columns)
			subjects.Add(look.Section(exhibit.Subject))
			subjects.Add(grid)
		}
		if len(grid.Objects)%columns == 0 {
			v.rows = append(v.rows, nil)
		}
		t := newTile(v, i, exhibit)
		t.grid, t.row, t.column = grid, len(v.rows)-1, len(grid.Objects)%columns
		v.tiles = append(v.tiles, t)
		v.rows[t.row] = append(v.rows[t.row], t)
		grid.Add(t.content)
		if exhibit.Scenario.Name() == name {
			first = i
		}
	}
	v.grid = container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 0, 0, 8), subjects))
	content := look.Row([]float32{3, 2}, v.grid, container.NewVScroll(v.details))
	v.box.Fit(80, 48, fyne.NewSize(60, 30))
	v.box.Show("Gallery", content, v.box.Dismiss("Close"), v.box.Button("Use this example", widget.HighImportance, v.take))
	look.Focus(v.tiles[first])
}

func (v *view) take() {
	v.box.Hide()
	v.use(v.chosen.exhibit.Preset)
}

func (v *view) choose(t *tile) {
	if v.chosen != nil {
		v.chosen.highlight.Hide()
	}
	v.chosen = t
	t.highlight.Show()
	top := t.grid.Position().Y + t.content.Position().Y
	bottom := top + t.content.Size().Height
	withHeading := top - look.Em(2.5)
	v.grid.ScrollToOffset(fyne.NewPos(0, max(min(v.grid.Offset.Y, withHeading), bottom-v.grid.Size().Height, 0)))

	e := t.exhibit
	v.details.Objects = []fyne.CanvasObject{look.Heading(e.Scenario.Name()), look.Paragraph(e.LookFor), look.Section("Things to try")}
	for _, idea := range e.Try {
		v.details.Add(look.Paragraph(idea))
	}
	v.details.Add(look.Section("Source"))
	v.details.Add(look.Quiet(look.Paragraph(e.Source)))
	if known := gallery.Known(e.Scenario); known.Text != "" {
		v.details.Add(look.Quiet(look.Paragraph(known.Text)))
	}
	v.details.Refresh()
}

// A tile is a picture and a name, over a button that is chosen by having the keyboard.
type tile struct {
	widget.Button
	view               *view
	index, row, column int
	grid               *fyne.Container // of its subject
	exhibit            gallery.Exhibit
	highlight, content fyne.CanvasObject
}

func newTile(v *view, index int, e gallery.Exhibit) *tile {
	t := &tile{view: v, index: index, exhibit: e, highlight: look.Highlight(true, layout.NewSpacer())}
	t.Importance, t.OnTapped = widget.LowImportance, func() { look.Focus(t) }
	t.ExtendBaseWidget(t)
	t.highlight.Hide()
	picture := &canvas.Image{Resource: fyne.NewStaticResource(e.Key+".png", e.Picture), FillMode: canvas.ImageFillContain}
	picture.SetMinSize(fyne.NewSize(look.Em(7), look.Em(5.6)))
	name := look.Quiet(look.Label(e.Scenario.Name()))
	name.Alignment, name.Importance = fyne.TextAlignCenter, widget.MediumImportance
	t.content = container.NewStack(t.highlight, t, container.NewBorder(nil, name, nil, nil, look.Margin(picture)))
	return t
}

func (t *tile) FocusGained() { t.view.choose(t) }

func (t *tile) TypedKey(key *fyne.KeyEvent) {
	step := gridview.Direction(key.Name)
	switch {
	case key.Name == fyne.KeyEscape:
		t.view.box.Hide()
	case key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter || key.Name == fyne.KeySpace:
		t.view.take()
	case step.Y != 0:
		row := t.view.rows[min(max(t.row+step.Y, 0), len(t.view.rows)-1)]
		look.Focus(row[min(t.column, len(row)-1)])
	case step.X != 0:
		look.Focus(t.view.tiles[min(max(t.index+step.X, 0), len(t.view.tiles)-1)])
	}
}
