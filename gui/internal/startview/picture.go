package startview

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/growth"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/sim/sketch"
)

// pictureDialog shows what a picture's colours will become, before it is taken for the map.
type pictureDialog struct {
	view    *View
	picture *sketch.Picture
	brushes []sketch.Brush
	cells   growth.Dish
	making  task.Slot

	choices []*look.Choice[sketch.Brush]
	columns *look.Entry
	preview *canvas.Image
	remark  *widget.Label
	take    *look.DialogButton
}

// OpenPicture offers to take a picture for the map.
func (v *View) OpenPicture(path string) {
	desk.LoadFile(v.desk, path, sketch.ReadPicture, v.offerPicture)
}

func (v *View) offerPicture(p *sketch.Picture) {
	d := &pictureDialog{view: v, picture: p, brushes: sketch.PictureBrushes(v.model)}
	box := &look.Dialog{OnClosed: d.making.Cancel}
	d.preview = &canvas.Image{FillMode: canvas.ImageFillContain, ScaleMode: canvas.ImageScalePixels}
	d.remark = look.Paragraph("")
	d.take = box.Answer("Use this map", widget.HighImportance, func() { v.replace(d.cells) })
	d.columns = box.Field(look.NewEntry(), func() { d.take.Tapped(nil) })
	d.columns.SetQuietly(strconv.Itoa(d.picture.SuggestColumns()))
	d.columns.OnChanged = func(string) { d.update() }
	colours := container.NewVScroll(d.buildChoices())
	settings := look.Column(colours, colours, look.Row([]float32{1, 0}, look.Label("Columns of cells"), look.Wide(6, d.columns)), look.Tall(5.4, d.remark))
	box.Fit(64, 38, fyne.NewSize(60, 30))
	box.Show("Take the map from a picture", look.Row([]float32{1, 0}, d.preview, look.Wide(26, settings)), box.Dismiss("Cancel"), d.take)
	look.Focus(d.columns)
	d.update()
}

func (d *pictureDialog) buildChoices() fyne.CanvasObject {
	rows := container.NewVBox()
	for i, ink := range d.picture.Suggest(d.brushes) {
		colour, choice := d.picture.Colours[i], look.NewChoice(func(sketch.Brush) { d.update() })
		choice.List(brushOptions(d.brushes))
		choice.SetQuietly(choice.Options[slices.IndexFunc(d.brushes, func(b sketch.Brush) bool { return b.Ink == ink })])
		d.choices = append(d.choices, choice)
		swatch := &canvas.Rectangle{FillColor: colour.Swatch, StrokeColor: color.Gray{Y: 128}, StrokeWidth: 1}
		name := look.Label(fmt.Sprintf("%s (%.2g%%) becomes", colour.Name, min(100*colour.Share, 99)))
		rows.Add(look.Row([]float32{0, 1, 0}, look.Wide(1.5, swatch), name, look.Wide(8, choice)))
	}
	return rows
}

func (d *pictureDialog) update() {
	const previewPixels = 512
	var inks []growth.Cell
	for _, choice := range d.choices {
		inks = append(inks, choice.Value().Ink)
	}
	columns, _ := strconv.Atoi(strings.TrimSpace(d.columns.Text)) // 0 is refused
	palette := sketch.Colours(d.view.model, d.brushes, sketch.Paper)
	d.take.Disable()
	var drawn image.Image
	task.Start(d.view.desk.Queue, &d.making, func(context.Context) (growth.Dish, error) {
		cells, err := d.picture.Cells(inks, columns)
		if err == nil {
			drawn = sketch.Draw(cells, palette, previewPixels)
		}
		return cells, err
	}, func(cells growth.Dish, err error) {
		if err != nil {
			look.Tell(d.remark, widget.DangerImportance, desk.Sentence(err))
			return
		}
		d.cells, d.preview.Image = cells, drawn
		d.preview.Refresh()
		d.remark.Importance = widget.LowImportance
		d.remark.SetText(fmt.Sprintf("The map will have %d rows and %d columns. A cell is a wall if any of its pixels is.", cells.Bounds().Dy(), columns))
		d.take.Enable()
	})
}
