package pycheck

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const twoExercises = `"""Week 2"""
import math


def half(n):
    return n // 2


def small(n):
    """Is it small?

    >>> small(1)
    True
    """
    return half(n) < 3


def _cases_small(random):
    yield (5,)


def same(flag):
    """Say it again.

def small, at the margin, is only words.

    >>> same(True)
    True
    """
    return flag
`

func TestAnEditAffectsTheExercisesThatCanReachIt(t *testing.T) {
	plain := strings.Replace(twoExercises, "def small, at", "def quoted, at", 1)
	with := func(old, replacement string) string { return strings.Replace(plain, old, replacement, 1) }
	for _, c := range []struct{ name, source, old, replacement, want string }{
		{"its solution", plain, "< 3", "< 4", "small"},
		{"its words", plain, "again", "twice", "same"},
		{"words at the margin", plain, "only words", "just words", "same"},
		{"a helper", plain, "// 2", "// 3", "small"},
		{"its own cases", plain, "(5,)", "(6,)", "small"},
		{"an import", plain, "math", "random", "small same"},
		{"blank lines and a new helper", plain, "def half", "def unused():\n    pass\n\n\n\ndef half", ""},
		{"a builtin that is redefined", with("return flag", "return bool(flag)"), "def half", "def bool(x):\n    return x\ndef half", "same"},
		{"an exercise that it names", twoExercises, "< 3", "< 4", "small same"},
		{"what a statement calls", plain + "LIMIT = small(2)\n", "// 2", "// 3", "small same"},
		{"a decorated function", with("def half", "@register(\n1)\ndef half"), "// 2", "// 3", "small same"},
		{"a subclass", plain + "class B(A):\n    n = 1\n", "n = 1", "n = 2", "small same"},
		{"a name that is looked up", with("return flag", "return globals()[flag]"), "< 3", "< 4", "small same"},
		{"a helper that becomes secret", with("same(True)", "same(half(2))"), "half(n) < 3", "n < 3", "small same"},
	} {
		functions := []string{"small", "same"}
		before, after := blocksOf(c.source), blocksOf(strings.Replace(c.source, c.old, c.replacement, 1))
		affected := slices.DeleteFunc(slices.Clone(functions), func(function string) bool {
			return excerptFor(function, functions, before).text == excerptFor(function, functions, after).text
		})
		if got := strings.Join(affected, " "); got != c.want {
			t.Errorf("%s affects %q, and not %q", c.name, got, c.want)
		}
	}
}

func TestARemadeSetIsTheSameAsOneMadeAfresh(t *testing.T) {
	const positives = "def positives(items):\n    \"\"\"\n    >>> positives([1, -2, 3])\n    4\n    \"\"\"\n    return sum(x for x in items if x > 0)\n"
	const same = "def same(flag):\n    \"\"\"\n    >>> same(True)\n    True\n    \"\"\"\n    return flag\n\n"
	var searches, afresh Searches
	remake := func(source string, past *Searches) *SetReport {
		report, err := python(t).RemakeSet(t.Context(), "set.py", source, past, func(int, int) {})
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	remake(positives, &searches)
	first := searches.byFunction["positives"]
	remake("def (\n"+positives, &searches)
	remade, fresh := remake(same+positives, &searches), remake(same+positives, &afresh)
	if !slices.Equal(searches.byFunction["positives"].of.lines, first.of.lines) {
		t.Error("an exercise that only moved was searched again")
	}
	if survivors := remade.StrengthOf("positives").Survivors; len(survivors) == 0 || survivors[0].Line != 13 {
		t.Errorf("the survivors are %v", survivors)
	}
	if !bytes.Equal(first.exercise, afresh.byFunction["positives"].exercise) || len(remade.Set.Exercises) != 2 {
		t.Error("the cases depend on where the exercise stands")
	}
	if remade.Set, fresh.Set = nil, nil; !reflect.DeepEqual(remade, fresh) {
		t.Errorf("remade, it is %+v, and afresh %+v", remade, fresh)
	}
}
