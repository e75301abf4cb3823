package pycheck

import (
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
)

// slipCase is one program of slips.txt.
type slipCase struct {
	name, source string
	words        string // of its hint
	isNearMiss   bool   // the hint must not have those words
	line         int    // that is marked, or 0
}

func slipCases(t *testing.T) (cases []slipCase) {
	for _, part := range strings.Split(sample(t, "slips.txt"), "\n== ")[1:] {
		var c slipCase
		heading, source, _ := strings.Cut(part, "\n")
		c.source = source
		c.name, c.words, _ = strings.Cut(heading, ": ")
		c.words, c.isNearMiss = strings.CutPrefix(c.words, "not ")
		if before, _, hasArrow := strings.Cut(source, "# <-"); hasArrow {
			c.line = strings.Count(before, "\n") + 1
		}
		cases = append(cases, c)
	}
	return cases
}

func (c slipCase) try(t *testing.T, p Python, set *exercise.Set) {
	report, err := p.CheckExercises(t.Context(), set.Exercises, "", c.source)
	if err != nil || len(report.Verdicts) != 1 || report.Verdicts[0].Failure == nil {
		t.Fatalf("it does not fail: %+v, %v", report, err)
	}
	verdict := &report.Verdicts[0]
	if strings.Contains(verdict.Failure.Hint, c.words) == c.isNearMiss {
		t.Errorf("got %q", verdict.Failure.Explanation())
	}
	if c.line == 0 {
		return
	}
	if run, err := p.TraceFailure(t.Context(), report, verdict); err != nil || run.Blame == nil || run.Blame.Line != c.line {
		t.Errorf("line %d is not marked: %+v, %v", c.line, run, err)
	}
}

func slipsSet(t testing.TB) *exercise.Set { return soundSet(t, "slips", sample(t, "slips_set.py")) }

func TestEachSlipIsNamedAndItsLookalikesAreNot(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many Pythons")
	}
	set := slipsSet(t)
	for _, c := range slipCases(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			c.try(t, python(t), set)
		})
	}
}

func TestStudentsWithOneSlipShareASummaryWhateverTheirNames(t *testing.T) {
	set := slipsSet(t)
	for _, pair := range [][2]string{
		{"def total(items):\n a = 0\n for x in items:\n  a =+ x\n return a", "def total(xs):\n\n b = 0\n for y in xs:\n  b =+ y\n return b"},
		{"def total(items):\n return sum(itmes)", "def total(numbers):\n return sum(numbrs)"},
	} {
		first, second := checkSet(t, set, pair[0]).Verdicts[0].Failure, checkSet(t, set, pair[1]).Verdicts[0].Failure
		if first.Hint == second.Hint || first.Summary() != second.Summary() {
			t.Errorf("%q and %q are summed up as %q and %q", first.Hint, second.Hint, first.Summary(), second.Summary())
		}
	}
}

func TestATeachersHintIsShownOnlyWhileTheCauseIsUnknown(t *testing.T) {
	set := slipsSet(t)
	for body, isShown := range map[string]bool{
		"return sum(set(items))": true,
		"pass":                   false,
		"return sum(itmes)":      false,
		"sum(items) + 0":         false,
	} {
		said := checkSet(t, set, "def total(items):\n "+body).Verdicts[0].Failure.Explanation()
		if slices.Contains(said, "Hint: Go through the items.") != isShown {
			t.Errorf("%s: got %q", body, said)
		}
	}
}

func TestTryingAMendedHelperChangesNoOtherVerdict(t *testing.T) {
	const source = `
def ordered(items):
    sorted(items)
    return items
def largest(items): return ordered(items)[-1]
def in_order(items): return ordered(items)
`
	verdicts := checkSet(t, slipsSet(t), source).Verdicts
	if len(verdicts) != 2 || slices.ContainsFunc(verdicts, func(v Verdict) bool {
		return v.Failure == nil || !strings.HasPrefix(v.Failure.Hint, "Line 3 throws away")
	}) {
		t.Errorf("got %+v", verdicts)
	}
}

func TestASyntaxErrorIsExplainedInTheEditorAndInAReport(t *testing.T) {
	const source = "def flatten_grid(grid):\n    if grid = []:\n        return []\n"
	problem, err := python(t).CheckSyntax(t.Context(), source)
	if err != nil || problem == nil || !strings.Contains(problem.Hint, "A comparison needs ==.") || strings.HasSuffix(problem.Sentence(), "?.") {
		t.Fatalf("got %+v, %v", problem, err)
	}
	if got := check(t, source).Problem; !strings.HasSuffix(got, problem.Hint+" Look at line 2:  if grid = []:") {
		t.Errorf("got %q", got)
	}
}

// BenchmarkExplainAFailure has no slip to find, so every small change is tried.
func BenchmarkExplainAFailure(b *testing.B) {
	source := strings.Replace(sample(b, "loops.py"), "return new", "return sorted(new)", 1)
	for b.Loop() {
		report, err := python(b).CheckExercises(b.Context(), []*exercise.Exercise{exercise.Growth}, "", source)
		if err != nil || report.Passed() {
			b.Fatal(report, err)
		}
	}
}
