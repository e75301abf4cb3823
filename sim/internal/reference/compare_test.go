package reference

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"petrilab/sim"
)

const speciesCount = 2

func randomModel(random *rand.Rand) *model {
	m := &model{closed: random.IntN(2) == 0, capacity: pick(random, []int{1, 1, 2, 5})}
	for len(m.rows) == 0 || len(m.openCells()) < 3 || !strings.Contains(strings.Join(m.rows, ""), "a") {
		columns, cells := 2+random.IntN(3), pick(random, []string{"...a", "..a##"})
		m.rows = make([]string, pick(random, []int{1, 2, 2, 3, 4}))
		for y := range m.rows {
			for range columns {
				m.rows[y] += string(pick(random, []byte(cells)))
			}
		}
	}
	scattered := species{count: 1 + random.IntN(len(m.openCells())*m.capacity/2)}
	m.species = pick(random, [][]species{
		{{theRest: true}, scattered},
		{scattered, {theRest: true}},
		{{theRest: true}, {fillsZone: true}},
		{{fillsZone: true}, {}},
		{scattered, {count: 1}},
	})
	for i := range m.species {
		for range 1 + random.IntN(2) {
			m.species[i].rules = append(m.species[i].rules, randomRule(random, 1-i))
		}
	}
	return m
}

func randomRule(random *rand.Rand, other int) rule {
	r := rule{
		do:      pick(random, []string{"move", "move", "reproduce", "kill", "convert", "become", "die"}),
		rate:    pick(random, []float64{0.5, 1, 2}),
		where:   "here",
		other:   other,
		counts:  pick(random, []string{"", "", "", "here", "there", "four", "eight", "eight"}),
		counted: random.IntN(speciesCount),
	}
	if r.do == "become" || r.do == "die" {
		r.counts = pick(random, []string{"", "here", "four", "eight"})
		return r
	}
	r.where = pick(random, []string{"four", "eight", "eight", "box", "box", "anywhere"})
	if r.where == "box" {
		r.reach = 1 + random.IntN(4)
	}
	r.free = (r.do == "move" || r.do == "reproduce") && random.IntN(3) == 0
	return r
}

func (m *model) file() string {
	text := fmt.Sprintf("[parameters]\nQ = %d\nTS = 1e9\nTRP = \"never\"\n", m.capacity)
	for i, s := range m.species {
		text += fmt.Sprintf("[[species]]\nname = \"S%d\"\n", i)
		switch {
		case s.theRest:
			text += "count = \"the rest\"\n"
		case s.fillsZone:
			text += "region = \"zone(a)\"\n"
		default:
			text += fmt.Sprintf("count = %d\n", s.count)
		}
		text += "rules = [\n"
		for _, r := range s.rules {
			text += "  { " + r.keys() + " },\n"
		}
		text += "]\n"
	}
	edges := map[bool]string{true: "closed", false: "wrap"}[m.closed]
	return text + fmt.Sprintf("[dish]\nedges = %q\nmap = \"\"\"\n%s\n\"\"\"\n", edges, strings.Join(m.rows, "\n"))
}

func (r rule) keys() string {
	keys := fmt.Sprintf("do = %q, rate = %v", r.do, r.rate)
	if r.where != "here" {
		keys += fmt.Sprintf(", where = %q", r.where)
	}
	if r.where == "box" {
		keys += fmt.Sprintf(", reach = %d", r.reach)
	}
	if r.free {
		keys += ", free = true"
	}
	if r.do == "become" {
		keys += fmt.Sprintf(`, into = "S%d"`, r.other)
	}
	if r.do == "kill" || r.do == "convert" {
		keys += fmt.Sprintf(`, prey = ["S%d"]`, r.other)
	}
	if r.counts != "" {
		keys += fmt.Sprintf(`, chance = "min(1, %s(S%d) / 3)"`, r.counts, r.counted)
	}
	return keys
}

// moments gathers the mean and variance of one figure over the runs.
type moments struct{ sum, squares float64 }

func (m *moments) add(value int) {
	m.sum += float64(value)
	m.squares += float64(value * value)
}

// figures follows a species' count in each open cell, its total, and how many cells it is in.
type figures [speciesCount][]moments

func (f *figures) add(cells []image.Point, countIn func(cell image.Point, species int) int) {
	for species := range f {
		if f[species] == nil {
			f[species] = make([]moments, len(cells)+2)
		}
		total, occupied := 0, 0
		for i, cell := range cells {
			count := countIn(cell, species)
			f[species][i].add(count)
			total += count
			occupied += min(count, 1)
		}
		f[species][len(cells)].add(total)
		f[species][len(cells)+1].add(occupied)
	}
}

const runs, duration = 300, 1.0

func figuresOfThePlainSimulator(m *model, random *rand.Rand) (f figures) {
	for range runs {
		d := dish{model: m, random: random}
		d.place()
		d.run(duration)
		f.add(m.openCells(), func(cell image.Point, species int) int { return len(d.in(cell, species, nil)) })
	}
	return f
}

func figuresOfTheEngine(t *testing.T, m *model) (f figures) {
	scenario, err := sim.ParseScenario(m.file())
	if err != nil {
		t.Fatalf("%v, in\n%s", err, m.file())
	}
	for seed := range int64(runs) {
		world, err := sim.NewWorld(scenario.WithSeed(seed))
		if err != nil {
			t.Fatal(err)
		}
		world.Advance(duration, math.MaxInt64)
		f.add(m.openCells(), func(cell image.Point, species int) (count int) {
			for _, b := range world.Occupants(cell.X, cell.Y, m.capacity) {
				if b.Species == scenario.SpeciesNames()[species] {
					count++
				}
			}
			return count
		})
	}
	return f
}

func TestTheEngineAgreesWithAPlainSimulatorOnRandomSmallModels(t *testing.T) {
	models := 100
	if testing.Short() {
		models = 20
	}
	for seed := range uint64(models) {
		random := rand.New(rand.NewPCG(seed, 1))
		m := randomModel(random)
		want, got := figuresOfThePlainSimulator(m, random), figuresOfTheEngine(t, m)
		for species := range want {
			for i, a := range want[species] {
				b := got[species][i]
				variance := (a.squares - a.sum*a.sum/runs + b.squares - b.sum*b.sum/runs) / runs
				// Five standard errors, as there are thousands of comparisons.
				if math.Abs(a.sum-b.sum) > 5*math.Sqrt(variance*runs) {
					t.Errorf("model %d: figure %d of S%d has a mean of %.3f, and should have %.3f, in\n%s", seed, i, species, b.sum/runs, a.sum/runs, m.file())
					break
				}
			}
		}
	}
}
