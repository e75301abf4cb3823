package storage

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"petrilab/gridops/growth"
	"petrilab/sim"
	"petrilab/sim/record"
	"petrilab/storage/internal/document"
)

// must turns an error in setting up a test into a failure with a stack trace.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func openAt(t testing.TB, path string) *Store {
	t.Helper()
	s := must(Open(t.Context(), path))
	t.Cleanup(func() { check(s.Close()) })
	return s
}

func newStore(t testing.TB) *Store { return openAt(t, filepath.Join(t.TempDir(), "library.db")) }

// setNotes types over an item's notes.
func setNotes(ctx context.Context, s *Store, id int64, notes string) error {
	return s.EditNotes(ctx, id, notes, []string{must(s.Item(ctx, id)).Notes})
}

func deleteForEver(ctx context.Context, s *Store, ids ...int64) {
	check(s.MoveToTrash(ctx, ids...))
	check(s.EmptyTrash(ctx, ids...))
}

func simulate(preset string, events int64) *sim.Record {
	w := must(sim.NewWorld(must(sim.PresetScenario(preset)).WithSeed(math.MaxInt64)))
	w.Advance(math.Inf(1), events)
	return w.Record()
}

func branch() *sim.Record {
	w := must(sim.Replay(simulate("classic", 0)))
	w.Advance(5, math.MaxInt64)
	check(w.Intervene(record.Intervention{Action: record.SetMeanTime, Symbol: "TR", Value: "0,5"}))
	check(w.Intervene(record.Intervention{Action: record.RemoveBacteria, Cells: []int{0, 1, 2, 3, 4, 5}}))
	w.Advance(6, math.MaxInt64)
	check(w.Intervene(record.Intervention{Action: record.AddBacteria, Species: "BC", Cells: []int{0, 1}}))
	w.Advance(math.Inf(1), math.MaxInt64)
	r := w.Record()
	r.Parent = &record.Parent{Name: "the original", Times: []float64{0, 20}, Counts: [][]int{{1, 2}, {3, 4}, {5, 6}, {7, 8}}}
	return r
}

func TestASavedBranchReplaysToItsDigest(t *testing.T) {
	s, want := newStore(t), branch()
	saved := must(s.Run(t.Context(), must(s.SaveRun(t.Context(), "a branch", want)).ID))
	w := must(sim.Replay(saved))
	if w.Advance(math.Inf(1), math.MaxInt64); w.Digest() != want.Digest || want.Digest == simulate("classic", math.MaxInt64).Digest {
		t.Errorf("digest %s, want %s", w.Digest(), want.Digest)
	}
}

func TestARunComesBackWholeAfterReopening(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder é?#%41", "li brary?#%41.db")
	for _, want := range []*sim.Record{simulate("classic", math.MaxInt64), simulate("rounds", 900), simulate("collapse", 0), branch()} {
		first := must(Open(t.Context(), path))
		item := must(first.SaveRun(t.Context(), "a run", want))
		check(first.Close())

		s := openAt(t, path)
		got := must(s.Run(t.Context(), item.ID))
		if got.Title() != want.Title() || got.Scenario.String() != want.Scenario.String() {
			t.Errorf("got %s %s", got.Title(), got.Scenario)
		}
		if got.Scenario = want.Scenario; !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back changed", want.Title())
		}
		if listed := must(s.List(t.Context()))[0]; listed != item || item.Summary != want.Outcome() {
			t.Errorf("listed as %+v, saved as %+v", listed, item)
		}
		must(png.Decode(bytes.NewReader(must(s.Thumbnail(t.Context(), item.ID)))))
	}
	must(os.Stat(path))
}

func TestRenameNotesSearchAndDelete(t *testing.T) {
	s, ctx, r := newStore(t), t.Context(), simulate("classic", 500)
	a, b, c := must(s.SaveRun(ctx, "a", r)), must(s.SaveRun(ctx, "b", r)), must(s.SaveRun(ctx, "c", r))
	const name = `Émile's'); DROP TABLE items; --`
	check(s.Rename(ctx, b.ID, " "+name+"\n"))
	check(setNotes(ctx, s, b.ID, "for\nTuesday"))
	deleteForEver(ctx, s, a.ID, c.ID)

	items := must(s.List(ctx))
	if len(items) != 1 || items[0].Name != name || items[0].Notes != "for\nTuesday" {
		t.Fatalf("got %+v", items)
	}
	for query, want := range map[string]bool{"": true, "émile TUESDAY": true, "tr=1 stopped": true, "émile monday": false, "%": false, "n=10": true, "n=1": false, "f=1": false} {
		if ParseSearch(query).Matches(items[0]) != want {
			t.Errorf("Matches(%q) is not %v", query, want)
		}
	}
	if _, err := s.Run(ctx, c.ID); !errors.Is(err, ErrNotFound) || !errors.Is(s.Rename(ctx, c.ID, "x"), ErrNotFound) {
		t.Errorf("a deleted run gives %v", err)
	}
	if s.Rename(ctx, b.ID, " ") == nil || s.Rename(ctx, b.ID, strings.Repeat("x", 201)) == nil {
		t.Error("an empty or overlong name was accepted")
	}
	if next := must(s.SaveRun(ctx, "d", r)); next.ID <= c.ID {
		t.Errorf("ID %d was used again", next.ID)
	}
}

func TestSavingAScenarioAgainReplacesItAndKeepsItsNotes(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	first := must(s.SaveScenario(ctx, sim.Scenario{}.WithName("Mine")))
	check(setNotes(ctx, s, first.ID, "keep"))
	must(s.SaveRun(ctx, "Mine", simulate("classic", 1)))
	must(s.SaveScenario(ctx, must(sim.Scenario{}.WithName("Mine").With("TR", "3"))))

	items := must(s.ListKind(ctx, KindScenario))
	if len(items) != 1 || items[0].Notes != "keep" || items[0].Summary != "The classic parameters with TR=3" {
		t.Fatalf("got %+v", items)
	}
	if err := s.Rename(ctx, must(s.SaveScenario(ctx, sim.Scenario{})).ID, "Mine"); !errors.Is(err, ErrNameTaken) {
		t.Errorf("renaming another to the same name gives %v", err)
	}
	if got := must(s.Scenario(ctx, first.ID)); got.Value("TR") != "3" {
		t.Errorf("got %s", got)
	}
}

func TestADamagedRecordDoesNotHideTheOthers(t *testing.T) {
	s, ctx, r := newStore(t), t.Context(), simulate("classic", 500)
	good := must(s.SaveRun(ctx, "good", r))
	whole, short := must(document.Pack(newRunDocument(r))), newRunDocument(r)
	short.Dish.Bacteria = short.Dish.Bacteria[1:]
	for _, body := range [][]byte{{}, whole[:len(whole)/2], must(document.Pack("text")), must(document.Pack(runDocument{})), must(document.Pack(short))} {
		bad := must(s.SaveRun(ctx, "bad", r))
		must(s.db.ExecContext(ctx, "UPDATE documents SET body = ? WHERE item_id = ?", body, bad.ID))
		if _, err := s.Run(ctx, bad.ID); err == nil || !strings.Contains(err.Error(), `"bad" is damaged`) {
			t.Errorf("got %v", err)
		}
	}
	if len(must(s.List(ctx))) != 6 || must(s.Run(ctx, good.ID)).Digest != r.Digest {
		t.Error("the good run is not as it was")
	}
}

func TestAFileThatIsNotOursIsExplainedAndUntouched(t *testing.T) {
	withSQL := func(statements string) func(string) {
		return func(path string) {
			db := must(sql.Open("sqlite3", path))
			must(db.ExecContext(t.Context(), statements))
			check(db.Close())
		}
	}
	for want, create := range map[string]func(path string){
		"not a Petrilab library": func(path string) { check(os.WriteFile(path, bytes.Repeat([]byte("text\n"), 999), 0o600)) },
		"another program's":      withSQL("CREATE TABLE songs (title)"),
		"newer Petrilab":         withSQL(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = 999", applicationID)),
	} {
		path := filepath.Join(t.TempDir(), "library.db")
		create(path)
		before := must(os.ReadFile(path))
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestManyCanCreateAndUseOneLibraryAtOnce(t *testing.T) {
	for range 10 {
		path := filepath.Join(t.TempDir(), "library.db")
		var group errgroup.Group
		for i := range 12 {
			group.Go(func() error {
				s, err := Open(t.Context(), path)
				if err != nil {
					return err
				}
				_, err = s.SaveScenario(t.Context(), sim.Scenario{}.WithName(fmt.Sprint(i)))
				return errors.Join(err, s.Close())
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		if items := must(openAt(t, path).List(t.Context())); len(items) != 12 {
			t.Fatalf("%d of 12 saves are there", len(items))
		}
	}
}

func TestADishComesBackWithItsRule(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	want := Dish{Name: "Mine", Cells: must(growth.Read(strings.NewReader("B.#\n.b."))).Dish, Rule: growth.Rule{Spread: growth.North | growth.West, Wrap: true}}
	item := must(s.SaveDish(ctx, want))
	if got := must(s.Dish(ctx, item.ID)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	must(png.Decode(bytes.NewReader(must(s.Thumbnail(ctx, item.ID)))))
	if _, err := s.Run(ctx, item.ID); err == nil || !strings.Contains(err.Error(), "is a dish, not a run") {
		t.Errorf("opening it as a run gives %v", err)
	}
}
