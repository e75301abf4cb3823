package storage

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"petrilab/gridops/growth/edit"
	"petrilab/sim"
)

var kills = flag.Int("kills", 30, "how many times to kill the process that saves")

// A piece of work can be saved under a name, and found again whole.
type work struct {
	save   func(s *Store, name string) error
	isKept func(s *Store, name string, item Item) bool
}

// newKindsOfWork has all that the first release could not save.
func newKindsOfWork(ctx context.Context) map[string]work {
	drawn := must(must(sim.PresetScenario("chemostat")).WithLayout(sim.Layout{Map: "a.#\n..#", Closed: true}))
	world := must(sim.NewWorld(drawn.WithSeed(1)))
	world.Advance(0.2, math.MaxInt64)
	run, glider := world.Record(), edit.Patterns()[0]
	class := sampleClass(3)
	saveGlider := func(s *Store, name string, then func(id int64) error) error {
		item, err := s.SaveDish(ctx, Dish{Name: name, Cells: glider.Dish, Rule: glider.Rule})
		if err != nil {
			return err
		}
		return then(item.ID)
	}
	return map[string]work{
		"substances": {
			func(s *Store, name string) error {
				_, err := s.SaveRun(ctx, name, run)
				return err
			},
			func(s *Store, _ string, item Item) bool {
				got := must(s.Run(ctx, item.ID))
				return reflect.DeepEqual(got.Substances, run.Substances) && got.Scenario.Same(drawn)
			},
		},
		"labels": {
			func(s *Store, name string) error {
				return saveGlider(s, name, func(id int64) error { return errors.Join(s.SetTags(ctx, id, "week 1"), s.SetStarred(ctx, true, id)) })
			},
			func(s *Store, _ string, item Item) bool {
				got := must(s.Dish(ctx, item.ID))
				return item.Starred && item.Tags == "week 1" && got.Rule == glider.Rule && got.Cells.Equal(glider.Dish)
			},
		},
		"trash": {
			func(s *Store, name string) error {
				return saveGlider(s, name, func(id int64) error { return s.MoveToTrash(ctx, id) })
			},
			func(s *Store, _ string, item Item) bool {
				_, err := s.Item(ctx, item.ID)
				return item.ID != 0 && errors.Is(err, ErrNotFound)
			},
		},
		"class": {
			func(s *Store, name string) error {
				id, err := s.SaveClass(ctx, name, class)
				return errors.Join(err, s.UpdateClass(ctx, id, class, marked(class, "1", "0.5")))
			},
			func(s *Store, _ string, item Item) bool {
				return must(s.Class(ctx, item.ID)).Same(marked(class, "1", "0.5"))
			},
		},
		"code": {
			func(s *Store, name string) error {
				return s.SaveCode(ctx, Code{Identity: name, Exercise: name, Saved: time.Now(), Text: "# " + name})
			},
			func(s *Store, name string, _ Item) bool {
				versions := must(s.CodeVersions(ctx, name))
				return len(versions) == 1 && versions[0].Text == "# "+name
			},
		},
		"handout": {
			func(s *Store, name string) error {
				return s.SaveHandout(ctx, Handout{Key: name, Saved: time.Now(), File: name})
			},
			func(s *Store, name string, _ Item) bool {
				var file string
				return s.db.QueryRowContext(ctx, "SELECT file FROM handouts WHERE key = ?", name).Scan(&file) == nil && file == name
			},
		},
	}
}

func TestKillsLoseNoAcknowledgedWorkOfTheNewKinds(t *testing.T) {
	kinds := newKindsOfWork(t.Context())
	if path := os.Getenv(victimsLibrary); path != "" { // this is the process to be killed
		s := openAt(t, path)
		for kind, w := range kinds {
			go func() {
				for i := 0; ; i++ {
					name := fmt.Sprint(kind, ": ", os.Args[len(os.Args)-1], " ", i)
					check(w.save(s, name))
					fmt.Println(name)
				}
			}()
		}
		<-t.Context().Done()
	}
	path, random := filepath.Join(t.TempDir(), "library.db"), rand.New(rand.NewPCG(2, 2))
	var acknowledged []string
	counts := map[string]int{}
	for kill := 0; kill < *kills || len(counts) < len(kinds); kill++ {
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", strconv.Itoa(kill))
		victim.Env = append(os.Environ(), victimsLibrary+"="+path)
		lines := bufio.NewScanner(must(victim.StdoutPipe()))
		check(victim.Start())
		for left := 1 + random.IntN(20); lines.Scan(); left-- {
			kind, _, _ := strings.Cut(lines.Text(), ":")
			counts[kind]++
			if acknowledged = append(acknowledged, lines.Text()); left == 1 {
				check(victim.Process.Kill())
			}
		}
		if _ = victim.Wait(); victim.ProcessState.Exited() {
			t.Fatal("the saving process failed before it was killed")
		}
	}
	s, items := openAt(t, path), map[string]Item{}
	check(s.Check(t.Context()))
	for _, item := range must(s.selectItems(t.Context(), "")) {
		items[item.Name] = item
	}
	for _, name := range acknowledged {
		if kind, _, _ := strings.Cut(name, ":"); !kinds[kind].isKept(s, name, items[name]) {
			t.Errorf("%s is lost, or not whole", name)
		}
	}
	t.Logf("acknowledged: %v", counts)
}
