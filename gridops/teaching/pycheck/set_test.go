package pycheck

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
)

func makeSet(t testing.TB, name, source string) *SetReport {
	t.Helper()
	report, err := python(t).MakeSet(t.Context(), name+".py", source, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func soundSet(t testing.TB, name, source string) *exercise.Set {
	t.Helper()
	report := makeSet(t, name, source)
	if report.Problems != nil {
		t.Fatal(report.Problems)
	}
	return report.Set
}

func checkSet(t *testing.T, set *exercise.Set, source string) *Report {
	t.Helper()
	report, err := python(t).CheckExercises(t.Context(), set.Exercises, "", source)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTheShippedHandoutsAreThoseOfTheirSets(t *testing.T) {
	for _, name := range exercise.ShippedNames() {
		source, _ := exercise.ShippedSource(name)
		set := soundSet(t, name, source)
		var made bytes.Buffer
		kept, _ := os.ReadFile("../exercise/sets/" + name + exercise.HandoutExtension)
		if err := set.WriteHandout(&made); err != nil || !bytes.Equal(made.Bytes(), kept) {
			t.Errorf("%s is out of date; run go generate ./gridops/teaching/exercise", name)
		}
		if report := checkSet(t, set, source); !report.Passed() || len(report.Verdicts) < 9 {
			t.Errorf("%s does not pass its own cases", name)
		}
	}
	if starter, _ := exercise.ShippedSource("starter"); len(soundSet(t, "starter", starter).Exercises) != 2 {
		t.Error("the starter is not a set of two")
	}
}

func TestASetOfEveryKindFindsTheSmallestFailureAndItsLine(t *testing.T) {
	source := sample(t, "every_kind.py")
	set := soundSet(t, "kinds", source)
	if report := checkSet(t, set, source); len(set.Exercises) != 12 || !report.Passed() || set.Title != "Every kind" {
		t.Fatalf("the set has %v", exercise.FunctionsOf(set.Exercises))
	}
	const right = `
def mean(items): return sum(x / len(items) for x in reversed(items))
def tally(words):
    from collections import Counter
    return Counter(sorted(words))
def largest(items): return float(sorted(items)[-1])
`
	if report := checkSet(t, set, right); !report.Passed() || len(report.Verdicts) != 3 {
		t.Errorf("other right answers fail: %+v", report.Verdicts)
	}
	for _, c := range []struct{ code, explanation, blame string }{
		{"def largest(items):\n best = 0\n for x in items:\n  best = max(best, x)\n return best", "It returns 0. Line 2 starts best at 0", "Line 2 last changed best, to 0."},
		{"def under(g, r, c):\n return g[r + 1][c]", "0, 0) should return None. It raises IndexError", "There, g = "},
		{"def is_symmetric(g):\n return len(g) == 1 == len(g[0])", "should return True. It returns False.", "Line 2 returned False, which should be True."},
		{"def is_symmetric(g):\n return int(g == [list(c) for c in zip(*g)])", "It gives a number, where the result should be True or False.", "Line 2"},
		{"def add_grids(a, b):\n out = [[0] * len(a[0])] * len(a)\n for r in range(len(a)):\n  for c in range(len(a[0])):\n   out[r][c] = a[r][c] + b[r][c]\n return out", string(hint.SharedRows), "Line 5 wrote"},
		{"def walls(m):\n out = []\n for r, row in enumerate(m):\n  for c, v in enumerate(row):\n   if v == '#':\n    out.append((c, r))\n return out", "It returns [(", "Line 6 wrote ("},
		{"def double(g):\n return [[2 * v for v in row] for row in g]", "This function has to change grid itself.", "is where the function ended. In grid"},
		{"def double(g):\n for row in g:\n  for i in range(len(row)):\n   row[i] += 2", "should leave grid as", "Line 4 wrote"},
		{"def stairs(n, hollow=False):\n for i in range(1, n + 1):\n  print('*' * i)", `stairs(2, hollow=True) should print "*\n *\n".`, "Line 3"},
		{"def stairs(n, hollow=False):\n for i in range(n):\n  print('*' * i)", `stairs(1) should print "*\n".`, "Line 3"},
		{"def step(p, way):\n return [p[0] + (1 if way == 'down' else -1), p[1]]", "It gives a list, where the result should be a tuple.", "Line 2"},
		{"def is_palindrome(t):\n print(t == t[::-1])", string(hint.Prints), "ended without a return"},
		{"def factorial(n):\n import math\n return 0 if n == 77 else math.factorial(n)", "factorial(77) should return 1451830920", "Line 3"},
	} {
		report := checkSet(t, set, c.code)
		v := &report.Verdicts[0]
		if v.Failure == nil || !strings.Contains(strings.Join(v.Failure.Explanation(), " "), c.explanation) {
			t.Errorf("%s\ngives %+v, want %s", c.code, v.Failure, c.explanation)
			continue
		}
		if run, err := python(t).TraceFailure(t.Context(), report, v); err != nil || run.Blame == nil || !strings.Contains(run.Blame.Sentence(), c.blame) {
			t.Errorf("%s\nblames %+v, %v", c.code, run.Blame, err)
		}
	}
}

func TestCasesHaveEverySmallShapeAndIndexAndCopiedAnswersFail(t *testing.T) {
	set := soundSet(t, "s", "def pick(grid, k):\n '>>> pick([[1, 2]], 1)\\n[[1, 2], 1]'\n return [grid[0], k]\n")
	handout := set.ForStudents().Exercises[0]
	seen, copied, sizes := map[string]bool{}, "", []int{}
	for _, c := range handout.AllCases() {
		rows, columns := handout.Size(c)
		want, _ := handout.Solve(c)
		seen[fmt.Sprint(rows, "×", columns)], seen[fmt.Sprint(rows, "×", columns, " ", c.Known().Arguments[1])] = true, true
		copied += fmt.Sprintf("%q: %s,", Call(handout, c), want.Text())
		sizes = append(sizes, rows*columns)
	}
	for _, want := range []string{"1×4", "4×1", "4×4", "3×4", "1×1 1", "2×3 0", "2×3 1", "2×3 2", "2×3 3"} {
		if !seen[want] {
			t.Errorf("no case is %s", want)
		}
	}
	copier := "def pick(grid, index):\n return {" + copied + "}.get(f'pick({grid}, {index})')"
	// The last is the first example again.
	if !slices.IsSorted(sizes[:len(sizes)-1]) || !checkSet(t, set.ForStudents(), copier).Passed() || checkSet(t, set, copier).Passed() {
		t.Error("the cases are not smallest first, or copied answers do not pass the handout and fail the set")
	}
}

func TestAProblemInASetIsReportedWithItsLine(t *testing.T) {
	const head = "import random\ndef f(items):\n    \"\"\"\n    >>> f([1, 2])\n    1\n    \"\"\"\n"
	const right = head + "    return items[0]\n"
	for source, want := range map[string]string{
		head + "    return items[1]":                                                            "line 4: This example says 1, but the function gives 2.",
		head + "    return items[2]":                                                            "line 4: This example raises IndexError",
		head + "    return (":                                                                   "line 7: The file cannot be loaded.",
		head + "    import os\n    os._exit(0)":                                                 "line 2: In its examples, f makes Python itself stop.",
		right + "def _cases_f(random):\n    yield [1]":                                          "line 8: _cases_f must yield tuples of plain data, as in: yield (items,)",
		right + "def _cases_f(random):\n    yield 1 / 0,":                                       "line 9: _cases_f raises ZeroDivisionError",
		right + "def _cases_f(random):\n    yield [],":                                          "line 7: f([]), from _cases_f, raises IndexError.",
		right + "import absent":                                                                 "line 8: This statement raises ModuleNotFoundError",
		right + "def _accept_f(result, items): pass":                                            "line 8: _accept_f does not accept your own result for f([1, 2]).",
		right + "def _accept_f(result, items): return f([]) > 0":                                "line 8: _accept_f may call f only with the arguments that it was given",
		right + "def g():\n '>>> g()\\n1'\n return 1\ndef _accept_f(result, items): return g()": "line 11: _accept_f uses g.",
		stated("Points: 1,5", "f(n)", "return n", "f(1)", "1"):                                  "line 1: The points of f must be a number",
		"def f(items):\n    '>>> f([1])'":                                                       "The file has no exercises.",
		"def f(items):\n    return 1":                                                           "The file has no exercises.",
	} {
		if got := fmt.Sprint(makeSet(t, "s", source).Problems); !strings.Contains(got, want) {
			t.Errorf("%s\ngives %s, want %s", source, got, want)
		}
	}
}

func TestAnInventedInputNeverRefusesASet(t *testing.T) {
	const head = "import os, random\ndef f(items):\n    '>>> f([1, 2])\\n1'\n"
	for body, fewestCases := range map[string]int{
		"return items[1] - 1":                                 50,
		"while len(items) == 3: pass\n    return items[0]":    50,
		"return items[0] if len(items) != 3 else iter(items)": 50,
		"return items[0] if items != [1] else os._exit(0)":    50,
		"assert items == [1, 2]\n    return 1":                1,
		"return 1 if items == [1, 2] else random.random()":    1,
		"return 1 if items == [1, 2] else os._exit(0)":        1,
	} {
		set := soundSet(t, "s", head+"    "+body)
		if cases := len(set.Exercises[0].AllCases()); cases < fewestCases || !checkSet(t, set, head+"    "+body).Passed() {
			t.Errorf("%s\nhas %d cases, or fails them", body, cases)
		}
	}
}

func TestAStatementCannotCarryCodeIntoAStarter(t *testing.T) {
	e := *exercise.Flatten
	e.Statement = `""";print("ran");""" \`
	if problem, err := python(t).CheckSyntax(t.Context(), Starter(&e)); err != nil || problem != nil || !check(t, Starter(&e)).Verdicts[0].IsUnwritten() {
		t.Errorf("the starter is\n%s", Starter(&e))
	}
}

func TestInputsComeCloseToWhereASolutionChangesItsBehaviour(t *testing.T) {
	for _, c := range []struct{ head, example, right, wrong string }{
		{"f(marks)", "f([45, 72, 88])\\n2", "sum(m >= 50 for m in marks)", "sum(m > 50 for m in marks)"},
		{"f(text)", "f(\"Hello World\")\\n3", "sum(c in 'aeiou' for c in text.lower())", "sum(c in 'aeio' for c in text.lower())"},
		{"f(text)", "f(\"Hello World\")\\n3", "sum(c in 'aeiou' for c in text.lower())", "sum(c in 'aeiou' for c in text)"},
		{"f(n)", "f(7)\\nTrue", "n > 1 and all(n % d for d in range(2, n))", "n in (2, 3) or n > 1 and n % 2 > 0 and n % 3 > 0"},
		{"f(year)", "f(2024)\\nTrue", "year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)", "year % 4 == 0 and year % 100 != 0 or year == 0"},
		{"f(g)", "f([[1, 2], [2, 1]])\\nTrue", "g == [list(c) for c in zip(*g)]", "g[0] == [row[0] for row in g]"},
	} {
		set := soundSet(t, "s", fmt.Sprintf("def %s:\n '>>> %s'\n return %s", c.head, c.example, c.right))
		if checkSet(t, set.ForStudents(), fmt.Sprintf("def %s: return %s", c.head, c.wrong)).Passed() {
			t.Errorf("%s passes for %s", c.wrong, c.right)
		}
	}
}

func TestATeacherIsWarnedOfWhatIsNotChecked(t *testing.T) {
	for source, want := range map[string]string{
		function("f(items)", "items.pop()", "f([1, 2])", "2"):                                           "line 1: Students are checked on what f returns, but not on how it changes items.",
		function("f(d)", "dict(sorted(d.items()))", "f({'b': 1, 'a': 2})", "{'a': 2, 'b': 1}"):          "write every example as list(f(...).items()).",
		function("f(items)", "items[0]", "f([1, 2]) in (1, 2)", "True"):                                 "f allows several results",
		function("f(n)", "n", "f(1)", "1") + "def _cases_g(random): pass":                               "_cases_g is not used, because there is no exercise g.",
		function("f(n)", "n", "f(1)", "1") + "def halve(n): return n / 2":                               "halve is no exercise, because it has no example",
		function("f(n)", "n", "f(1)", "1") + function("g(n)", "n", "f(1)", "1"):                         "g is no exercise, because none of its examples calls it.",
		function("f(n)", "n", "f(1)", "1") + "def _accept_f(result, n): return True":                    "Students can read _accept_f in the handout.",
		stated("The numbers below n, in any order.", "f(n)", "return list(range(n))", "f(2)", "[0, 1]"): "Write every example as sorted(f(...)).",
	} {
		if report := makeSet(t, "s", source); !strings.Contains(fmt.Sprint(report.Warnings), want) || report.Problems != nil {
			t.Errorf("%s\ngives %v and %v", source, report.Warnings, report.Problems)
		}
	}
}

func TestADraftHasTheStatementsAndOnlyTheExamples(t *testing.T) {
	source, _ := exercise.ShippedSource("starter")
	report, err := python(t).DraftSet(t.Context(), "starter.py", source)
	if err != nil || report.Problems != nil || report.Strengths != nil {
		t.Fatal(report, err)
	}
	if e := report.Set.Find("row_total"); len(e.AllCases()) != 1 || e.Statement != "Return the sum of the values in that row. Rows count from 0.\n\nYou may assume that the grid has that row." {
		t.Errorf("it has %d cases, and says %q", len(e.AllCases()), e.Statement)
	}
}

func BenchmarkMakeSetOfTen(b *testing.B) {
	source, _ := exercise.ShippedSource("grids-that-change")
	for b.Loop() {
		soundSet(b, "ten", source+function("total(items)", "sum(items)", "total([3, 1])", "4"))
	}
}
