// Package itemfile writes items of the library as ordinary files. It serves only the app.
package itemfile

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/gridops/util/userfile"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/gallery"
	"petrilab/sim/plot"
	"petrilab/sim/plot/export"
	"petrilab/sim/plot/fitplot"
	"petrilab/storage"
)

// WriteZip writes an archive with the files of each item, and a list of them all with their notes.
// It tells progress how much is done, from 0 to 1.
func WriteZip(ctx context.Context, w io.Writer, store *storage.Store, items []storage.Item, progress func(float64)) error {
	a := archive{Writer: zip.NewWriter(w), taken: map[string]bool{}}
	listName := a.stemFor("Contents") + ".csv"
	var rows [][]string
	for i, item := range items {
		progress(float64(i) / float64(len(items)))
		files, err := filesOf(ctx, store, item)
		if err != nil {
			return err
		}
		stem := a.stemFor(item.Name)
		for _, f := range files {
			if err := a.add(stem+f.ending, item.Created, f.write); err != nil {
				return err
			}
		}
		saved := item.Created.Local().Format(time.DateTime)
		rows = append(rows, []string{item.Name, stem, string(item.Kind), saved, item.Tags, item.Summary, item.Details, item.Notes})
	}
	list := spreadsheet.Table{
		Columns: spreadsheet.Words("name", "files", "kind", "saved", "tags", "summary", "settings", "notes"),
		Rows:    slices.Values(rows),
	}
	if err := a.add(listName, time.Now(), asCSV(list)); err != nil {
		return err
	}
	return a.Close()
}

// MissingTotals has a sentence for each student of these classes who has no total. If there are several classes, it names the student's.
func MissingTotals(ctx context.Context, store *storage.Store, classes []storage.Item) (sentences []string, err error) {
	for _, class := range classes {
		book, err := store.Class(ctx, class.ID)
		if err != nil {
			return nil, err
		}
		for _, sentence := range book.MissingTotals() {
			if len(classes) > 1 {
				sentence = fmt.Sprintf("In “%s”, %s", class.Name, sentence)
			}
			sentences = append(sentences, sentence)
		}
	}
	return sentences, nil
}

// A file's ending follows its item's name.
type file struct {
	ending string
	write  func(io.Writer) error
}

func filesOf(ctx context.Context, store *storage.Store, item storage.Item) ([]file, error) {
	switch item.Kind {
	case storage.KindRun:
		r, err := store.Run(ctx, item.ID)
		if err != nil {
			return nil, err
		}
		return []file{{".csv", asCSV(r.Table())}, {".png", asPNG(gallery.Figure(item.Name, r).Brief(r.Scenario))}, {".toml", asModel(modelOf(r).WithoutRightAnswers())}}, nil
	case storage.KindExperiment:
		r, err := store.Experiment(ctx, item.ID)
		if err != nil {
			return nil, err
		}
		return []file{
			{".csv", asCSV(r.SummaryTable())},
			{".outcomes.csv", asCSV(r.OutcomeTable())},
			{".png", asPNG(plot.OfExperiment(item.Name, r, plot.Overview(r)).Brief(r.Scenario))},
			{".toml", asModel(r.Scenario.WithoutRightAnswers())},
		}, nil
	case storage.KindFit:
		r, err := store.Fit(ctx, item.ID)
		if err != nil {
			return nil, err
		}
		figure := fitplot.Figure(item.Name, r, fitplot.Curves(r)).Brief(r.Scenario)
		return []file{{".csv", asCSV(r.Table())}, {".png", asPNG(figure)}, {".toml", asModel(r.Scenario.WithoutRightAnswers())}}, nil
	case storage.KindClass:
		book, err := store.Class(ctx, item.ID)
		if err != nil {
			return nil, err
		}
		return []file{{".csv", asCSV(book.Table())}}, nil
	case storage.KindScenario:
		s, err := store.Scenario(ctx, item.ID)
		ending := ".toml"
		if s.HasRightAnswers() {
			ending = " (with right answers).toml"
		}
		return []file{{ending, asModel(draft.WithMoreNotes(s, item.Notes))}}, err
	case storage.KindDish:
		d, err := store.Dish(ctx, item.ID)
		files := []file{{".txt", d.Cells.WriteText}}
		if !d.Rule.Life.IsZero() {
			files = append(files, file{".rle", func(w io.Writer) error { return d.Cells.WriteRLE(w, d.Rule) }})
		}
		return files, err
	}
	return nil, fmt.Errorf("this version of Petrilab cannot export a %s", item.Kind)
}

// modelOf says in the model's notes if the run had changes that a model cannot hold.
func modelOf(r *sim.Record) sim.Scenario {
	if len(r.Interventions) == 0 {
		return r.Scenario
	}
	return draft.WithMoreNotes(r.Scenario, "This model gives the run as it began, without the changes that were made to it later. "+plot.ByHand(r))
}

func asCSV(t spreadsheet.Table) func(io.Writer) error {
	return func(w io.Writer) error { return t.WriteFile(w, spreadsheet.Commas) }
}

func asPNG(f plot.Figure) func(io.Writer) error {
	return func(w io.Writer) error { return export.Write(w, f, plot.PNG) }
}

func asModel(s sim.Scenario) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, sim.FormatScenario(s))
		return err
	}
}

type archive struct {
	*zip.Writer
	taken map[string]bool // in lower case, as many disks ignore case
}

// stemFor returns a name for an item's files that every system can unpack, and that no other item has.
func (a archive) stemFor(name string) string {
	const mostBytes = 200
	base := userfile.SafeName(name)
	base = strings.ToValidUTF8(base[:min(len(base), mostBytes)], "")
	stem := base
	for n := 2; a.taken[strings.ToLower(stem)] || strings.HasSuffix(stem, ".outcomes"); n++ {
		stem = fmt.Sprintf("%s (%d)", base, n)
	}
	a.taken[strings.ToLower(stem)] = true
	return stem
}

func (a archive) add(name string, modified time.Time, write func(io.Writer) error) error {
	w, err := a.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified.Local()})
	if err != nil {
		return err
	}
	return write(w)
}
