package flaskview

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/model"
)

// mostCounts is as many fields as can be made at each key without making typing slow.
const mostCounts = 24

// countsView has a field for each species' count at the start.
type countsView struct {
	changed func(field *look.Entry, species, count string)
	escaped func()

	species []model.SpeciesRules
	counts  map[string]string

	fields  []countField
	search  *look.Entry // among the species, if they are too many to have a field each
	empty   *widget.Label
	grid    *fyne.Container
	content *fyne.Container
}

type countField struct {
	mark
	entry *look.Entry
}

// A mark is how a species is told from the others.
type mark struct {
	name, colour string
	shape        int
}

func newCountsView(changed func(field *look.Entry, species, count string), escaped func()) *countsView {
	v := &countsView{changed: changed, escaped: escaped, search: look.NewEntry(), grid: container.NewGridWithColumns(2)}
	v.search.OnChanged = func(string) { v.show(v.species, v.counts) }
	v.empty = look.Quiet(look.Paragraph("Each species gets a field here, once a reaction names it."))
	list := container.New(layout.NewCustomPaddedLayout(0, 0, 0, 8), container.NewVBox(v.empty, v.grid))
	fields := look.WheelOver(container.NewVScroll(list))
	v.content = look.Column(fields, look.Section("At the start"), v.search, fields)
	return v
}

func (v *countsView) show(species []model.SpeciesRules, counts map[string]string) {
	v.species, v.counts = species, counts
	look.Show(len(species) == 0, v.empty)
	if look.Show(len(species) > mostCounts, v.search); v.search.Visible() {
		v.search.SetPlaceHolder("Find among " + look.Plural(len(species), "species", "species"))
	}
	if wanted := v.found(); !slices.EqualFunc(v.fields, wanted, func(f countField, m mark) bool { return f.mark == m }) {
		v.makeFields(wanted)
	}
	for _, f := range v.fields {
		f.entry.SetQuietly(counts[f.name])
	}
}

func (v *countsView) found() (marks []mark) {
	text := strings.ToLower(strings.TrimSpace(v.search.Text))
	for i, s := range v.species {
		if len(marks) < mostCounts && (len(v.species) <= mostCounts || strings.Contains(strings.ToLower(s.Name), text)) {
			marks = append(marks, mark{s.Name, s.Colour, i})
		}
	}
	return marks
}

func (v *countsView) makeFields(marks []mark) {
	v.fields, v.grid.Objects = nil, nil
	for _, m := range marks {
		entry := look.NewEntry()
		entry.PlaceHolder = "0"
		entry.OnKey, entry.OnFocus = look.OnEscape(v.escaped), entry.SelectOnFocus
		entry.OnChanged = func(count string) { v.changed(entry, m.name, count) }
		v.fields = append(v.fields, countField{m, entry})
		icon := widget.NewIcon(look.SpeciesIcon(m.shape, m.colour))
		name := look.Label(m.name)
		name.Alignment = fyne.TextAlignTrailing
		v.grid.Objects = append(v.grid.Objects, look.Row([]float32{1, 0, 1}, name, icon, entry))
	}
	v.content.Refresh()
}
