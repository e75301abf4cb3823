package pycheck

import (
	"slices"
	"strings"
	"testing"
)

func questionOn(t *testing.T, source, kind string) (Question, bool) {
	t.Helper()
	report := makeSet(t, "s", source)
	if report.Problems != nil {
		t.Fatalf("%s\nhas the problems %v", source, report.Problems)
	}
	questions := report.StrengthOf("f").Questions
	if i := slices.IndexFunc(questions, func(q Question) bool { return q.Kind == kind }); i >= 0 {
		return questions[i], true
	}
	return Question{}, false
}

func TestAnAnswerSettlesWhetherAKindOfInputIsChecked(t *testing.T) {
	for kind, c := range map[string]struct {
		set       string
		isChecked bool
		differing string // from the solution, on that kind alone
	}{
		"items has a negative number": {
			set:       function("f(items)", "max(items)", "f([3, 1, 4])", "4"),
			isChecked: true,
			differing: "def f(items): return max([0] + items)",
		},
		"n is 0": {
			set:       function("f(n)", "list(range(n))", "sorted(f(3))", "[0, 1, 2]"),
			differing: "def f(n): return [0] + list(range(1, n))",
		},
		"word has a capital letter": {
			set:       stated("Print its vowels.", "f(word)", "print(*(c for c in word.lower() if c in 'aeiou'), sep='\\n')", "f('ocean')", "o\ne\na"),
			differing: "def f(word): print(*(c for c in word if c in 'aeiou'), sep='\\n')",
		},
		"items has the same item twice": {
			set:       stated("Sort the distinct numbers.", "f(items)", "items.sort()", "numbers = [3, 1, 2]", "", "f(numbers)", "", "numbers", "[1, 2, 3]"),
			differing: "def f(items): items[:] = sorted(set(items))",
		},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			q, isAsked := questionOn(t, c.set, kind)
			if !isAsked || q.IsChecked != c.isChecked {
				t.Fatalf("the question is %+v", q)
			}
			answered, _ := q.Answered(c.set, "f", !c.isChecked) // against the guess
			if _, isAsked := questionOn(t, answered, kind); isAsked {
				t.Errorf("%s\nis asked again", answered)
			}
			set, _ := handedOut(t, answered)
			if report := checkSet(t, set, c.differing); report.Passed() != c.isChecked {
				t.Errorf("%s\ngives the verdict %q", answered, explanationIn(report))
			}
			if isTold := strings.Contains(set.Exercises[0].Statement, "You may assume that "+q.Promise+"."); isTold != c.isChecked {
				t.Errorf("the statement is %q", set.Exercises[0].Statement)
			}
		})
	}
}

func TestAnAnswerGoesAtTheEndOfTheDocstring(t *testing.T) {
	const other = "def g():\n    '''\n    >>> g()\n    '''\n"
	q := Question{Example: ">>> f('\\n')\n1", Rule: "s != ''", Promise: "s is not empty"}
	for _, c := range []struct {
		before     string
		mustHandle bool
		after      string
	}{
		{"    \"\"\"Count.\n\n    >>> f('a')\n    1\n    \"\"\"\n", true, "    \"\"\"Count.\n\n    >>> f('a')\n    1\n    >>> f('\\\\n')\n    1\n    \"\"\"\n"},
		{"\tr'''\n\t>>> f('a')\n\t1'''\n", true, "\tr'''\n\t>>> f('a')\n\t1\n\t>>> f('\\n')\n\t1\n\t'''\n"},
		{" '''\n >>> f('a')\n 1\n '''\n", false, " '''\n >>> f('a')\n 1\n\n Assume: `s != ''` (s is not empty)\n '''\n"},
		{" '''\n >>> f('a')\n\n Assume: `s`\n '''\n", false, " '''\n >>> f('a')\n\n Assume: `s`\n Assume: `s != ''` (s is not empty)\n '''\n"},
	} {
		if got, _ := q.Answered(other+"def f(s):\n"+c.before+other, "f", c.mustHandle); got != other+"def f(s):\n"+c.after+other {
			t.Errorf("%s\nbecomes\n%s", c.before, got)
		}
	}
	for _, source := range []string{other, "def f(s):\n    return 1\n" + other, "def f(s):\n    '''\n    >>> f('a')\n"} {
		if got, ok := q.Answered(source, "f", true); ok {
			t.Errorf("%s\nbecomes\n%s", source, got)
		}
	}
}

func TestAnAssumptionWithASlipIsRefused(t *testing.T) {
	for assumption, want := range map[string]string{
		"n >":         "must hold a Python expression",
		"m > 0":       "NameError",
		"n % 2 == 0":  "is not true of the example f(3)",
		"n < len([])": "is not true of the example f(3)",
	} {
		report := makeSet(t, "s", stated("Assume: `"+assumption+"`", "f(n)", "return n + 1", "f(3)", "4"))
		if len(report.Problems) != 1 || !strings.Contains(report.Problems[0].Message, want) {
			t.Errorf("%s has the problems %v", assumption, report.Problems)
		}
	}
}
