package librarytab

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim/plot"
	"petrilab/sim/report"
	"petrilab/storage"
)

// comparison takes the place of the list, to show several results on the same axes.
type comparison struct {
	report.Comparison
	entries     []report.Entry
	back        *look.DialogButton
	species     *look.Select
	chart       *chart.Chart
	differences *table.Table
	content     *fyne.Container
}

func newComparison(t *Tab) *comparison {
	c := &comparison{chart: chart.New(), differences: table.New()}
	c.chart.Empty = "None of these has a finished run yet."
	c.species = look.NewSelect(nil, func(string) { c.showChart() })
	leave := func() { t.showComparison(false) }
	c.back = look.NewDialogButton("Back to the list", leave, leave)
	c.back.Icon = theme.NavigateBackIcon()
	toolbar := look.Toolbar(c.back, widget.NewLabel("Species"), look.Wide(10, c.species), look.Spacer(), look.MenuButton("Export", t.Exports))
	results := look.Over(look.Card(c.chart), 15, look.Card(c.differences))
	c.content = container.NewStack(look.Column(results, toolbar, results))
	c.content.Hide()
	return c
}

func (c *comparison) show(entries []report.Entry, compared report.Comparison) {
	c.entries, c.Comparison = entries, compared
	c.species.Offer(c.Species...)
	c.chart.Reset()
	c.showChart()
	data := table.Data{Notes: []string{"What differs"}, Columns: table.Words("Item"), Rows: len(entries)}
	for _, difference := range c.Differences {
		data.Columns = append(data.Columns, table.Column{Title: difference[0]})
	}
	if c.Differences == nil {
		data.Notes[0] = "Their parameters and seeds are the same."
	}
	data.Row = func(i int) []table.Cell {
		cells := []table.Cell{table.Marked(fmt.Sprintf("%d. %s", i+1, entries[i].Name), i, report.Colour(i))}
		for _, difference := range compared.Differences {
			cells = append(cells, table.Cell{Text: difference[i+1]})
		}
		return cells
	}
	c.differences.SetData(data)
}

func (c *comparison) showChart() { c.chart.SetData(c.Charts[c.species.SelectedIndex()]) }

func (c *comparison) figure() plot.Figure {
	f := plot.Figure{Title: "Comparison of " + c.species.Selected, Chart: c.Charts[c.species.SelectedIndex()]}
	var differences []string
	for _, row := range c.Differences {
		differences = append(differences, row[0]+": "+strings.Join(row[1:], " / "))
	}
	f.Captions = []string{strings.Join(differences, "; ")}
	return f
}

func (t *Tab) showComparison(shown bool) {
	look.Show(shown, t.comparison.content)
	look.Show(!shown, t.browser)
	if t.content.Refresh(); shown {
		look.Focus(t.comparison.back)
	} else {
		look.Focus(t.list)
	}
}

func (t *Tab) toggleComparison() {
	if t.comparison.content.Visible() {
		t.showComparison(false)
		return
	}
	t.readChosen(2, "compare", func(entries []report.Entry) {
		desk.Load(t.desk, "their runs", func() (report.Comparison, error) { return report.Compare(entries), nil }, func(compared report.Comparison) {
			t.comparison.show(entries, compared)
			t.showComparison(true)
		})
	})
}

func (t *Tab) exportReport() {
	t.readChosen(1, "report on", t.desk.ExportReport)
}

// readChosen reads the ticked runs and experiments, oldest first, or else the
// current one.
func (t *Tab) readChosen(fewest int, verb string, done func([]report.Entry)) {
	t.preview.commit()
	if t.state.InTrash {
		t.desk.Status.Fail(fmt.Errorf("restore these items from the Trash to %s them", verb))
		return
	}
	items := slices.DeleteFunc(t.chosen(), func(item storage.Item) bool {
		return item.Kind != storage.KindRun && item.Kind != storage.KindExperiment
	})
	if len(items) < fewest || len(items) > report.MaxEntries {
		t.desk.Status.Fail(fmt.Errorf("tick from %d to %d runs or experiments to %s", fewest, report.MaxEntries, verb))
		return
	}
	t.desk.Status.Working("Reading " + look.Plural(len(items), "item", "items") + "…")
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) (entries []report.Entry, err error) {
		for _, item := range slices.Backward(items) {
			entry, err := readEntry(ctx, store, item.ID)
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry)
		}
		return entries, nil
	}, func(entries []report.Entry, err error) {
		if err != nil {
			t.desk.Status.Fail(err)
			return
		}
		t.desk.Status.Say("")
		done(entries)
	})
}

func readEntry(ctx context.Context, store *storage.Store, id int64) (report.Entry, error) {
	item, err := store.Item(ctx, id)
	e := report.Entry{Name: item.Name, Notes: item.Notes}
	switch item.Kind {
	case storage.KindRun:
		e.Run, err = store.Run(ctx, id)
	case storage.KindExperiment:
		e.Experiment, err = store.Experiment(ctx, id)
	}
	return e, err
}

// Exports implements desk.Tab. An item's own data is exported from its tab.
func (t *Tab) Exports() []*fyne.MenuItem {
	figure := func(format plot.Format) func() {
		return func() {
			if t.comparison.content.Visible() {
				t.desk.ExportFigure(t.comparison.figure(), format)
			} else {
				t.desk.Status.Fail(errors.New("tick some runs or experiments, and press Compare first"))
			}
		}
	}
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Report as HTML…", t.exportReport),
		fyne.NewMenuItem("Comparison as PNG…", figure(plot.PNG)), fyne.NewMenuItem("Comparison as SVG…", figure(plot.SVG)),
	}
}
