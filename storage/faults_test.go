package storage

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"petrilab/gridops/growth"
	"petrilab/sim"
	"petrilab/storage/internal/document"
)

// A specimen is one kind of record: how to save it, and whether it reads back whole.
type specimen struct {
	save  func(ctx context.Context, s *Store, name string) (Item, error)
	whole func(ctx context.Context, s *Store, id int64) (bool, error)
}

func specimens(t testing.TB) map[string]specimen {
	run := func(r *sim.Record) specimen {
		return specimen{
			func(ctx context.Context, s *Store, name string) (Item, error) { return s.SaveRun(ctx, name, r) },
			func(ctx context.Context, s *Store, id int64) (bool, error) {
				got, err := s.Run(ctx, id)
				return err == nil && got.Digest == r.Digest && reflect.DeepEqual(got.Species, r.Species) && reflect.DeepEqual(got.Parent, r.Parent), err
			},
		}
	}
	model, results := must(sim.PresetScenario("colicin")), sweep(t)
	dish := must(growth.Read(strings.NewReader("B . #\n. . ."))).Dish
	return map[string]specimen{
		"run": run(simulate("classic", 500)), "branch": run(branch()), "run of a model": run(simulate("logistic", 500)),
		"model": {
			func(ctx context.Context, s *Store, name string) (Item, error) {
				return s.SaveScenario(ctx, model.WithName(name))
			},
			func(ctx context.Context, s *Store, id int64) (bool, error) {
				got, err := s.Scenario(ctx, id)
				return got.Same(model), err
			},
		},
		"dish": {
			func(ctx context.Context, s *Store, name string) (Item, error) {
				return s.SaveDish(ctx, Dish{Name: name, Cells: dish})
			},
			func(ctx context.Context, s *Store, id int64) (bool, error) {
				got, err := s.Dish(ctx, id)
				return got.Cells.Equal(dish), err
			},
		},
		"experiment": {
			func(ctx context.Context, s *Store, name string) (Item, error) {
				item, err := s.SaveExperiment(ctx, name, results.Plan)
				if err != nil {
					return item, err
				}
				return item, s.ExtendExperiment(ctx, item.ID, results, results.Begin())
			},
			func(ctx context.Context, s *Store, id int64) (bool, error) {
				got, err := s.Experiment(ctx, id)
				return reflect.DeepEqual(got.Replicates, results.Replicates), err
			},
		},
	}
}

// checkAll wants every item whole, but for an experiment that was never acknowledged and has no runs yet.
func checkAll(t *testing.T, s *Store, kinds map[string]specimen, acknowledged map[string]bool) {
	t.Helper()
	found := 0
	for _, item := range must(s.List(t.Context())) {
		kind, _, _ := strings.Cut(item.Name, ":")
		whole, err := kinds[kind].whole(t.Context(), s, item.ID)
		if begun := strings.HasPrefix(item.Summary, "Unfinished: 0 of") && !acknowledged[item.Name]; err != nil || !whole && !begun {
			t.Errorf("%s is not whole: %v", item.Name, err)
		}
		if acknowledged[item.Name] {
			found++
		}
	}
	if found != len(acknowledged) {
		t.Errorf("%d of %d acknowledged saves are there", found, len(acknowledged))
	}
}

const victimsLibrary = "PETRILAB_TEST_VICTIM"

func TestKillsLoseNoAcknowledgedRecordOfAnyKind(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes, and kills each before the race detector could fail it")
	}
	kinds := specimens(t)
	if path := os.Getenv(victimsLibrary); path != "" { // this is the process to be killed
		s := openAt(t, path)
		for kind, specimen := range kinds {
			go func() {
				for i := 0; ; i++ {
					fmt.Println(must(specimen.save(t.Context(), s, fmt.Sprint(kind, ": ", os.Getpid(), i))).Name)
				}
			}()
		}
		<-t.Context().Done()
	}
	path, acknowledged, random := filepath.Join(t.TempDir(), "library.db"), map[string]bool{}, rand.New(rand.NewPCG(1, 1))
	for seen := map[string]bool{}; len(seen) < len(kinds) || len(acknowledged) < 200; {
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		victim.Env = append(os.Environ(), victimsLibrary+"="+path)
		lines := bufio.NewScanner(must(victim.StdoutPipe()))
		check(victim.Start())
		for left := 1 + random.IntN(30); lines.Scan(); left-- {
			kind, _, _ := strings.Cut(lines.Text(), ":")
			if acknowledged[lines.Text()], seen[kind] = true, true; left == 1 {
				check(victim.Process.Kill())
			}
		}
		if _ = victim.Wait(); victim.ProcessState.Exited() {
			t.Fatal("the saving process failed before it was killed")
		}
	}
	checkAll(t, openAt(t, path), kinds, acknowledged)
}

func TestAFullDiskRefusesEachKindOfRecordWholeAndSaysWhy(t *testing.T) {
	kinds := specimens(t)
	for kind, specimen := range kinds {
		s, ctx, acknowledged := newStore(t), t.Context(), map[string]bool{}
		s.db.SetMaxOpenConns(1) // the limit belongs to a connection
		must(s.db.ExecContext(ctx, "PRAGMA max_page_count = 40"))
		var err error
		for i := 0; err == nil; i++ {
			var item Item
			if item, err = specimen.save(ctx, s, fmt.Sprint(kind, ": ", i)); err == nil {
				acknowledged[item.Name] = true
			}
		}
		if !strings.Contains(err.Error(), "the disk is full") || len(acknowledged) == 0 {
			t.Errorf("%s: after %d saves: %v", kind, len(acknowledged), err)
		}
		must(s.db.ExecContext(ctx, "PRAGMA max_page_count = 100000"))
		acknowledged[must(specimen.save(ctx, s, kind+": with room again")).Name] = true
		checkAll(t, s, kinds, acknowledged)
	}
}

func TestDamageToAnyKindOfRecordIsNamedAndSparesTheRest(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	for kind, specimen := range specimens(t) {
		good, bad := must(specimen.save(ctx, s, kind+": good")), must(specimen.save(ctx, s, kind+": bad"))
		body := documentOf(ctx, s, bad.ID)
		flipped := append([]byte{}, body...)
		flipped[len(body)/2] ^= 1
		for _, damaged := range [][]byte{{}, body[:len(body)-5], flipped, must(document.Pack("text")), must(document.Pack(struct{}{}))} {
			check(s.execute(ctx, "UPDATE documents SET body = ? WHERE item_id = ?", damaged, bad.ID))
			if _, err := specimen.whole(ctx, s, bad.ID); err == nil || !strings.Contains(err.Error(), `bad" is damaged`) {
				t.Errorf("%s: got %v", kind, err)
			}
		}
		if whole, err := specimen.whole(ctx, s, good.ID); !whole {
			t.Errorf("%s: the good one gave %v", kind, err)
		}
	}
}

func documentOf(ctx context.Context, s *Store, id int64) (body []byte) {
	check(s.db.QueryRowContext(ctx, "SELECT body FROM documents WHERE item_id = ?", id).Scan(&body))
	return body
}

func FuzzDecodeCounts(f *testing.F) {
	f.Add(encodeCounts([]int32{30, 50, 31, 0}, 2))
	f.Fuzz(func(t *testing.T, changes []byte) {
		if counts, ok := decodeCounts(changes, 2, 5); ok {
			if again, _ := decodeCounts(encodeCounts(counts, 2), 2, 5); !reflect.DeepEqual(again, counts) || len(counts) > 10 {
				t.Errorf("%v came back as %v", counts, again)
			}
		}
	})
}
