package librarytab

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/librarystate"
	"petrilab/gui/internal/look"
	"petrilab/storage"
)

const (
	everything = "Everything"
	starred    = "Starred"
	tagPrefix  = "Tag: "
	orderKey   = "library order"
)

var kinds = map[string]storage.Kind{
	"Runs":        storage.KindRun,
	"Models":      storage.KindScenario,
	"Dishes":      storage.KindDish,
	"Experiments": storage.KindExperiment,
}

// buildFilters returns the row that says which items are listed, and in what order.
func (t *Tab) buildFilters() fyne.CanvasObject {
	t.search = look.NewEntry()
	t.search.PlaceHolder = `Search: "week 3", 25 Dec, TR = 2`
	t.search.OnChanged = func(string) { t.filter() }
	t.search.OnKey = func(key fyne.KeyName) bool {
		leaves := key == fyne.KeyDown || key == fyne.KeyReturn || key == fyne.KeyEnter
		if leaves {
			look.Focus(t.list)
		}
		return leaves
	}
	t.kind = look.NewSelect(nil, func(string) { t.filter() })
	t.offerFilters()
	t.order = look.NewSelect(nil, func(order string) {
		t.desk.Keep(orderKey, order)
		t.filter()
	})
	t.desk.Recall(orderKey, &t.order.Selected)
	t.order.Offer(string(librarystate.Newest), string(librarystate.Oldest), string(librarystate.ByName), string(librarystate.ByKind), string(librarystate.Starred))
	return look.Row([]float32{1, 0, 0}, t.search, look.Wide(10, t.kind), look.Wide(10, t.order))
}

func (t *Tab) offerFilters() {
	options := append([]string{everything}, slices.Sorted(maps.Keys(kinds))...)
	options = append(options, starred)
	for _, tag := range t.state.Tags() {
		options = append(options, tagPrefix+tag)
	}
	t.kind.Offer(options...)
}

func (t *Tab) currentFilter() librarystate.Filter {
	f := librarystate.Filter{
		Search:  t.search.Text,
		Kind:    kinds[t.kind.Selected],
		Starred: t.kind.Selected == starred,
		Order:   librarystate.Order(t.order.Selected),
	}
	if tag, ok := strings.CutPrefix(t.kind.Selected, tagPrefix); ok {
		f.Tag = tag
	}
	return f
}
