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
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"petrilab/gridops/growth/edit"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/practical"
	"petrilab/gridops/teaching/worksheet"
	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/fit"
)

var kills = flag.Int("kills", 30, "how many times to kill the process that saves")

// A piece of work can be saved under a name, and found again whole.
type work struct {
	save   func(s *Store, name string) error
	isKept func(s *Store, name string, item Item) bool
}

const practicalWithData = `seed = 1
	sliders = ["k"]
	parameters = { TS = 4, k = 1 }
	species = [{ name = "X", count = 100 }]
	flask.reactions = ["X -> ; k * X"]
	derived.half = "X / 2"
	data = { time = [0, 1, 2, 3], X = [100, 59, 38, 22] }
	questions = [{ text = "How many are left?", answer = 14, within = 2 }, { text = "Why?" }]`

func workOfRun(ctx context.Context, scenario sim.Scenario, until float64) work {
	world := must(sim.NewWorld(scenario.WithSeed(1)))
	world.Advance(until, math.MaxInt64)
	run := world.Record()
	return work{
		func(s *Store, name string) error {
			_, err := s.SaveRun(ctx, name, run)
			return err
		},
		func(s *Store, _ string, item Item) bool {
			got := must(s.Run(ctx, item.ID))
			return got.Digest == run.Digest && got.Scenario.Same(run.Scenario) &&
				reflect.DeepEqual([]any{got.Species, got.Substances, got.Traits, got.Quantities}, []any{run.Species, run.Substances, run.Traits, run.Quantities})
		},
	}
}

// workOfClass saves the first student, and then adds every other kind of part.
func workOfClass(ctx context.Context, assignment *gradebook.Assignment, handedIn gradebook.Work) work {
	first := gradebook.Book{Assignment: assignment, Students: []*gradebook.Student{{Person: gradebook.Person{Key: "0"}, Work: &handedIn}}}
	late := &gradebook.Student{Person: gradebook.Person{Key: "1", IsLate: true}, FullName: "Zoë Ng", Work: &handedIn}
	last := gradebook.Book{Assignment: assignment, Students: []*gradebook.Student{first.Students[0], late}, LatePenalty: 10}
	result := &gradebook.Result{Work: handedIn.Digest, Marks: map[string]gradebook.Mark{"f": {Outcome: gradebook.Failed, Mistake: "same"}}}
	last = marked(last.WithResult("0", result).WithResult("1", result), "1", "0.5")
	last = last.With(gradebook.Target{Column: "f", Mistake: "same"}, gradebook.Decision{Comment: "Look again."})
	return work{
		func(s *Store, name string) error {
			id, err := s.SaveClass(ctx, name, first)
			return errors.Join(err, s.UpdateClass(ctx, id, first, last))
		},
		func(s *Store, _ string, item Item) bool {
			return reflect.DeepEqual(must(s.Class(ctx, item.ID)), last)
		},
	}
}

// newKindsOfWork has all that the first release could not save.
func newKindsOfWork(ctx context.Context, fitted *fit.Result) map[string]work {
	drawn := must(must(sim.PresetScenario("chemostat")).WithLayout(sim.Layout{Map: "a.#\n..#", Closed: true}))
	grazers := must(sim.ParseScenario(string(must(os.ReadFile("../sim/testdata/grazers.toml")))))
	flask, glider := must(sim.ParseScenario(practicalWithData)), edit.Patterns()[0]
	runs := must(experiment.NewPlan(experiment.Design{Scenario: flask, Runs: 3, Every: 1})).Begin()
	runs.Replicates = slices.Collect(runs.Run(ctx, experiment.Options{}))
	columns := []gradebook.Column{{Name: "f", Points: 2}}
	questions := &gradebook.Practical{Titles: []string{"Decay"}, Questions: []gradebook.Question{{Name: "f", Question: flask.Questions()[0]}}}
	answers := practical.Answers{Practical: "Decay", Student: "Zoë", Answers: []practical.Answer{{Question: "How many are left?", Text: "7"}}}
	saveGlider := func(s *Store, name string, then func(id int64) error) error {
		item, err := s.SaveDish(ctx, Dish{Name: name, Cells: glider.Dish, Rule: glider.Rule})
		if err != nil {
			return err
		}
		return then(item.ID)
	}
	return map[string]work{
		"substances": workOfRun(ctx, drawn, 0.2),
		"traits":     workOfRun(ctx, grazers, 1),
		"flask":      workOfRun(ctx, flask, 1),
		"class of code": workOfClass(ctx, &gradebook.Assignment{Title: "Lab", Columns: columns},
			gradebook.Work{Digest: "w", Programs: []gradebook.Program{{Name: "a.py", Source: []byte("x = 1")}}}),
		"class of answers": workOfClass(ctx, &gradebook.Assignment{Title: "Decay", Columns: columns, Practical: questions},
			gradebook.Work{Digest: "w", Answers: []gradebook.AnswerFile{{Name: "a.answers", Answers: answers}}}),
		"practical": {
			func(s *Store, name string) error {
				_, err := s.SaveScenario(ctx, flask.WithName(name))
				return err
			},
			func(s *Store, _ string, item Item) bool {
				got := must(s.Scenario(ctx, item.ID))
				return got.Same(flask) && got.Data().Equal(flask.Data()) && got.SameLesson(flask)
			},
		},
		"fit": {
			func(s *Store, name string) error {
				_, err := s.SaveFit(ctx, name, fitted)
				return err
			},
			func(s *Store, _ string, item Item) bool {
				got := must(s.Fit(ctx, item.ID))
				return reflect.DeepEqual(got.Findings, fitted.Findings) && got.Scenario.Data().Equal(flask.Data())
			},
		},
		"experiment on a flask": {
			func(s *Store, name string) error {
				item, err := s.SaveExperiment(ctx, name, runs.Plan)
				return errors.Join(err, s.ExtendExperiment(ctx, item.ID, runs, runs.Begin()))
			},
			func(s *Store, _ string, item Item) bool {
				return reflect.DeepEqual(must(s.Experiment(ctx, item.ID)).Replicates, runs.Replicates)
			},
		},
		"answer": {
			func(s *Store, name string) error {
				place := worksheet.Place{Practical: "Decay", Question: name}
				return errors.Join(s.SaveAnswer(ctx, worksheet.Answer{Place: place, Text: "at first"}), s.SaveAnswer(ctx, worksheet.Answer{Place: place, Text: name}))
			},
			func(s *Store, name string, _ Item) bool {
				return slices.ContainsFunc(must(s.Answers(ctx)), func(a worksheet.Answer) bool { return a.Question == name && a.Text == name })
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
	if testing.Short() {
		t.Skip("it starts many processes, and kills each before the race detector could fail it")
	}
	if path := os.Getenv(victimsLibrary); path != "" { // this is the process to be killed
		s := openAt(t, path)
		for kind, w := range newKindsOfWork(t.Context(), must(s.Fit(t.Context(), 1))) {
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
	design := fit.Design{Scenario: must(sim.ParseScenario(practicalWithData)), Names: []string{"k"}}
	fitted := must(must(fit.NewProblem(t.Context(), design)).Solve(t.Context(), fit.Options{}))
	first := must(Open(t.Context(), path))
	must(first.SaveFit(t.Context(), "For each process to copy, since fitting is slow", fitted))
	check(first.Close())
	kinds := newKindsOfWork(t.Context(), fitted)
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
