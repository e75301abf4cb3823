package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A sampler takes whole turns by scripts and cuts events short, and a world does each rule in full.
// These tests hold the two to one run.

// expectTheSameRun returns whether the run got to its end.
func expectTheSameRun(t *testing.T, s Scenario, seed int64) (isWhole bool) {
	t.Helper()
	sampler, w := programOf(t, s).NewSampler(), worldOf(t, s, seed)
	run, _ := sampler.Run(seed, []float64{s.Duration()}, func() bool { return true })
	w.Advance(math.Inf(1), math.MaxInt64)
	want := w.Record()
	isSame := sampler.Events() == want.Events && run.Trouble.Failure == want.Trouble.Failure
	for i, count := range run.Counts {
		species := want.Species[i]
		isSame = isSame && int(count) == species.Final().Count && run.Peaks[i].Height == float64(species.Peak)
	}
	if totals := w.process.Sample().Totals; run.Counts != nil && len(run.Values) >= len(totals) {
		isSame = isSame && slices.Equal(run.Values[:len(totals)], totals)
	}
	if !isSame {
		t.Fatalf("seed %d gives %d events and %+v, want %d and %+v, of\n%s", seed, sampler.Events(), run, want.Events, w.process.Sample(), FormatScenario(s))
	}
	return !want.Ending.CutsShort()
}

var (
	localChances = []string{
		"", "", "", "0.3", "0", "1", "luck", "energy < 4", "energy <= 4", "energy > 4", "energy >= 4", "energy == 4", "energy < size",
		"level(scent) <= time", "here(B) < 2", "within(A, 1) < 3", "there(scent) < 9", "min(1, abs(size) / 9)", "energy / 12",
	}
	localActions = []string{
		`do = "change", trait = "energy", by = -1`,
		`do = "change", trait = "energy", by = 3`,
		`do = "change", trait = "energy", to = "energy / 2"`,
		`do = "change", trait = "energy", to = "energy / 3"`,
		`do = "change", trait = "energy", to = "size * 2"`,
		`do = "change", trait = "energy", by = "energy * 2"`,
		`do = "change", trait = "size", to = "size * -1000000"`,
		`do = "change", trait = "size", by = "uniform(0, energy - 1)"`,
		`do = "release", substance = "scent", amount = "energy - 1"`,
		`do = "consume", substance = "scent", amount = 2`,
		`do = "kill", prey = ["A"]`,
		`do = "convert", prey = ["B"]`,
		`do = "reproduce"`,
		`do = "reproduce", child = "B"`,
		`do = "reproduce", partner = true`,
		`do = "become", into = "C"`,
	}
	moves = []string{
		`do = "move", where = "eight"`,
		`do = "move", where = "four"`,
		`do = "move", where = "four", swap = true`,
		`do = "move", where = "box", reach = 2`,
		`do = "move", where = "eight", free = true`,
	}
)

// randomTurn ends by adding the traits to a substance, so that the sampler shows any difference in them.
func randomTurn(random *rand.Rand) string {
	pick := func(choices ...[]string) string {
		all := slices.Concat(choices...)
		return all[random.IntN(len(all))]
	}
	rules := []string{pick(moves)}
	for range 4 {
		rule := pick(localActions)
		switch random.IntN(6) {
		case 0:
			rule = `do = "die"`
		case 1, 2:
			rule += fmt.Sprintf(", then = [{ %s }, { %s }]", pick(localActions), pick(localActions, moves))
		}
		if chance := pick(localChances); chance != "" {
			rule += fmt.Sprintf(", chance = %q", chance)
		}
		rules = append(rules, rule)
	}
	rules = append(rules, `do = "release", substance = "ledger", amount = "energy + x + min(abs(size), 99)"`)
	return `{ on = "tick", ` + strings.Join(rules, ` }, { on = "tick", `) + " }"
}

func TestASamplerTakesTheTurnsThatAWorldTakes(t *testing.T) {
	const models = 200
	random, whole := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range int64(models) {
		s := fileOf(t, fmt.Sprintf(`parameters = { N = 6, Q = %d, TS = 5, luck = 0.5 }
			traits = [{ name = "energy", start = "floor(uniform(1, 8))", min = 0, max = 13 }, { name = "size", start = 3%s }]
			substances = [{ name = "scent", start = "x" }, { name = "ledger" }]
			species = [{ name = "A", count = 20, rules = [%s] }, { name = "B", count = 12, rules = [%s] },
				{ name = "C", rules = [{ do = "become", into = "A", rate = "luck" }] }]
			dish.rules = [{ do = "signal", name = "tick", at = 1, repeat = 1 }, { do = "set", at = 2.5, parameter = "luck", value = 0.9 }]`,
			[]int{1, 3, 4, 12}[seed%4], []string{"", "", `, inherit = "size + normal(0, energy - 1)"`}[seed%3], randomTurn(random), randomTurn(random)))
		if expectTheSameRun(t, s, seed) {
			whole++
		}
	}
	if whole < models/2 || whole == models {
		t.Errorf("%d runs got to their end; most should, and some should fail", whole)
	}
}

func TestASamplerCutsShortOnlyWhatChangesNoCount(t *testing.T) {
	actions := slices.Concat(moves, []string{
		`do = "move", where = "anywhere"`,
		`do = "move", where = "box", reach = 9`,
		`do = "reproduce"`,
		`do = "reproduce", partner = true`,
		`do = "reproduce", partner = true, where = "four"`,
		`do = "fuse", with = "A", into = "B"`,
		`do = "fuse", with = "B", into = "A"`,
		`do = "kill", prey = ["A", "B"]`,
		`do = "kill", prey = ["A"], where = "eight"`,
		`do = "convert", prey = ["A"], into = "B"`,
		`do = "convert", prey = ["B"], into = "A"`,
		`do = "feed"`,
	})
	random := rand.New(rand.NewPCG(3, 4))
	someRules := func() string {
		rules := `{ do = "die", rate = 0.1 }`
		for _, i := range random.Perm(len(actions))[:5] {
			rules += fmt.Sprintf(", { %s, rate = 1 }", actions[i])
		}
		return rules
	}
	for seed := range int64(200) {
		capacity := []int{1, 2, 4, 5, 12}[seed%5]
		expectTheSameRun(t, fileOf(t, fmt.Sprintf(`parameters = { N = 6, Q = %d, TS = 4 }
			species = [{ name = "A", count = %[2]d, rules = [%[3]s] }, { name = "B", count = %[2]d, rules = [%[4]s] }]`,
			capacity, 12*capacity, someRules(), someRules())), seed)
	}
	expectTheSameRun(t, scenarioOf(t, "classic", "N=100 NA=3000 NB=5000 NC=5000 TS=2"), 1)
}

func TestASamplerTakesTheTurnsOfTheExamples(t *testing.T) {
	for _, key := range []string{"ants", "brians-brain", "reactor", "sugarscape", "wator", "wolves-sheep"} {
		expectTheSameRun(t, scenarioOf(t, key, "TS=5"), 1)
	}
}

func TestGoldenRunsOfTurns(t *testing.T) {
	wolves, err := wolvesAndSheep(t).With("TS", "20")
	if err != nil {
		t.Fatal(err)
	}
	for want, s := range map[string]Scenario{"8865eb56a3097ebc": wolves, "7316b4cc32232510": fileOf(t, everything)} {
		if got := runToEnd(t, s, 1).Digest; got != want {
			t.Errorf("the digest is %s, want %s", got, want)
		}
		expectTheSameRun(t, s, 1)
	}
}
