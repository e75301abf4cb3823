package pycheck

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
)

// function writes an exercise of one expression. Its examples come in pairs: the source, and what that shows.
func function(head, expression string, examples ...string) string {
	return stated("", head, "return "+expression, examples...)
}

func stated(statement, head, body string, examples ...string) string {
	docstring := statement + "\n\n"
	for pair := range slices.Chunk(examples, 2) {
		docstring += strings.TrimSpace(">>> "+pair[0]+"\n"+pair[1]) + "\n"
	}
	return fmt.Sprintf("def %s:\n r\"\"\"%s \"\"\"\n %s\n", head, strings.ReplaceAll(docstring, "\n", "\n "), body)
}

func traceback(exception string) string {
	return "Traceback (most recent call last):\n" + exception + ": the teacher's words"
}

// handedOut returns a set as a student gets it.
func handedOut(t *testing.T, source string) (set *exercise.Set, file string) {
	t.Helper()
	var handout bytes.Buffer
	if err := soundSet(t, "s", source).WriteHandout(&handout); err != nil {
		t.Fatal(err)
	}
	set, err := exercise.ReadHandout(bytes.NewReader(handout.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	return set, handout.String()
}

// A contest is a set, with programs that must pass it, and others that must fail with some words in their verdicts.
type contest struct {
	set   string
	right []string
	wrong map[string]string
}

func runContests(t *testing.T, contests map[string]contest) {
	for name, each := range contests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			set, _ := handedOut(t, each.set)
			for _, program := range append(each.right, each.set) {
				if report := checkSet(t, set, program); !report.Passed() {
					t.Errorf("%s\nfails: %s", program, explanationIn(report))
				}
			}
			for program, want := range each.wrong {
				if report := checkSet(t, set, program); report.Passed() || !strings.Contains(explanationIn(report), want) {
					t.Errorf("%s\ngets %q, want %q", program, explanationIn(report), want)
				}
			}
		})
	}
}

func explanationIn(r *Report) string {
	sentences := []string{r.Problem}
	for _, v := range r.Verdicts {
		if v.Failure != nil {
			sentences = append(sentences, v.Failure.Explanation()...)
		}
	}
	return strings.Join(sentences, " ")
}

const stack = `class Stack:
    """
    >>> s = Stack()
    >>> other = Stack()
    >>> s.push({"a": 1, "b": 2}); s.push(0.3)
    >>> s.pop()
    0.3
    >>> s.pop()
    {'a': 1, 'b': 2}
    >>> s.pop()
    Traceback (most recent call last):
    LookupError: empty
    """
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self):
        if not self.items: raise LookupError("empty")
        return self.items.pop()
`

func TestTheExamplesDefineTheExercise(t *testing.T) {
	runContests(t, map[string]contest{
		"a private default": {
			set:   function("f(n, sofar=[])", "sofar if n == 0 else f(n - 1, sofar + [n])", "f(3)", "[3, 2, 1]"),
			right: []string{"def f(n): return list(range(n, 0, -1))"},
		},
		"a keyword, and an annotation that names nothing": {
			set:   "from __future__ import annotations\n" + function("f(items: Row, *, by=2)", "[x * by for x in items]", "f([1, 2], by=3)", "[3, 6]"),
			right: []string{"def f(row, *, by): return [by * x for x in row]"},
			wrong: map[string]string{"def f(row, *, by): return [3 * x for x in row]": "by="},
		},
		"any number of arguments": {
			set:   function("f(*numbers)", "max(numbers)", "f(1, 5)", "5", "f(7, 2, 3)", "7"),
			wrong: map[string]string{"def f(a, b, c=0): return max(a, b)": "should return"},
		},
		"any order": {
			set:   function("f(row)", "[i for i, x in enumerate(row) if x]", "sorted(f([1, 0, 1]))", "[0, 2]", "f([0])", "[]"),
			right: []string{"def f(row): return [i for i in reversed(range(len(row))) if row[i]]"},
			wrong: map[string]string{"def f(row): pass;": "", "def f(row): return [0, 2][:sum(row)]": "sorted(f("},
		},
		"rounding": {
			set:   function("f(r)", "3.14159265 * r * r / 1000", "area = f(20)", "", "round(area, 1)", "1.3"),
			right: []string{"def f(r): return round(3.14159265 * r * r / 1000, 1)"},
			wrong: map[string]string{"def f(r): return r / 16 + 0.01": "round(f("},
		},
		"a generator": {
			set:   function("f(n)", "(i * i for i in range(n))", "list(f(3))", "[0, 1, 4]"),
			right: []string{"def f(n): return [i**2 for i in range(n)]"},
			wrong: map[string]string{"def f(n):\n yield 0\n yield 1 // 0": "ZeroDivisionError"},
		},
		"a date": {
			set:   "import datetime\n" + function("f(day)", "datetime.date(2024, 1, 31) + datetime.timedelta(day)", "f(1)", "datetime.date(2024, 2, 1)"),
			wrong: map[string]string{"import datetime\ndef f(day): return datetime.date(2024, 2, max(day, 1))": "repr(f(0)) should return"},
		},
		"a call without its argument": {
			set: function("f(n)", "n", "f(1)", "1", "f()", traceback("TypeError")),
		},
		"the order of keys": {
			set:   function("f(d)", "dict(sorted(d.items()))", "list(f({'nut': 1, 'bolt': 2}).items())", "[('bolt', 2), ('nut', 1)]"),
			wrong: map[string]string{"def f(d): return dict(reversed(list(d.items())))": ".items()) should return"},
		},
		"an exception": {
			set:   stated("", "f(items)", "if len(items) < 2: raise ValueError\n return items[1]", "f([4, 5])", "5", "f([])", traceback("ValueError")),
			right: []string{"def f(items):\n if len(items) > 1: return items[1]\n raise ValueError('other words')"},
			wrong: map[string]string{
				"def f(items): return items[1]":                                         "f([]) should raise ValueError. It raises IndexError",
				"def f(items):\n if not items: raise ValueError\n return items[:2][-1]": "should raise ValueError. It returns",
			},
		},
		"only an exception": {
			set:   stated("", "f(n)", "if n % 2: raise ValueError", "f(3)", traceback("ValueError")),
			wrong: map[string]string{"def f(n): raise ValueError": "should return None"},
		},
		"a wrong type": {
			set:   stated("", "f(n)", "if type(n) is not int: raise TypeError\n return 2 * n", "f(2)", "4", "f(1.5)", traceback("TypeError")),
			wrong: map[string]string{"def f(n): return n + n": "should raise TypeError"},
		},
		"directives": {
			set: stated("", "f(n)", "print('a\\n'); print(*range(n))",
				"f(2)", "a\n<BLANKLINE>\n0 1", "f(3)  # doctest: +SKIP", "whatever", "f(99)  # doctest: +ELLIPSIS", "a\n<BLANKLINE>\n0 1 ... 98"),
			wrong: map[string]string{"def f(n): print('a'); print(*range(n))": "should print"},
		},
		"the last value": {
			set:   function("f(items)", "sum(items)", "f([1, 2, 3])", "6", "_ + 1", "7"),
			right: []string{"def f(items): return sum(items[::-1])"},
		},
		"a later argument that changes": {
			set:   stated("", "f(n, found)", "found.extend(range(n))", "found = [7]", "", "f(2, found)", "", "found", "[7, 0, 1]"),
			wrong: map[string]string{"def f(n, found): found[1:] = range(n)": "should leave found as"},
		},
		"an argument that is shown afterwards": {
			set:   function("f(items)", "sorted(items)", "mine = [2, 1]", "", "f(mine)", "[1, 2]", "mine", "[2, 1]"),
			wrong: map[string]string{"def f(items):\n items.sort()\n return items": "mine = [2, 1]; f(mine); mine should give [2, 1]. It gives [1, 2]."},
		},
		"a function as an argument": {
			set:   "import math\nROW = [4, 9]\n" + function("f(g, items)", "[g(x) for x in items]", "f(math.sqrt, ROW)", "[2.0, 3.0]"),
			right: []string{"ROW = None\ndef f(g, items):\n print('debugging')\n return list(map(g, items))"},
			wrong: map[string]string{"def f(g, items): return items": "should give [2.0, 3.0]. It gives [4, 9]."},
		},
		"an example that allows several results": {
			set:   function("f(items)", "items.index(max(items))", "f([5, 1, 5]) in (0, 2)", "True", "f([1, 2])", "1"),
			right: []string{"def f(items): return max(range(len(items)), key=lambda i: (items[i], i))"},
			wrong: map[string]string{"def f(items): return 1": "should give True"},
		},
		"a test of the result": {
			set: function("f(items)", "items.index(max(items))", "f([1, 5, 2])", "1") +
				"def _accept_f(result, items): return result >= 0 and items[result] == items[f(items)]",
			right: []string{"def f(items): return max(range(len(items)), key=lambda i: (items[i], i))"},
			wrong: map[string]string{"def f(items): return len(items) // 2": "may have several right results", "def f(items): return 'x'": "It returns 'x'."},
		},
		"a class": {
			set:   stack,
			right: []string{strings.NewReplacer("self.items.pop()", "(lambda x: x if x != 0.3 else 0.1 + 0.2)(self.items.pop())", `"empty")`, `"none left")`).Replace(stack)},
			wrong: map[string]string{
				strings.Replace(stack, "items.pop()", "items.pop(0)", 1):                   "s.push(0.3); s.pop() should give 0.3. It gives {'a': 1, 'b': 2}.",
				strings.Replace(stack, `raise LookupError("empty")`, "return", 1):          "should raise LookupError. It gives nothing.",
				strings.Replace(stack, "self.items.append(item)", "items.append(item)", 1): "should give nothing. It raises NameError",
			},
		},
	})
}

func TestInventedInputsAreLikeTheExamples(t *testing.T) {
	runContests(t, map[string]contest{
		"no negative size": {
			set:   function("f(size)", "['*' * size for _ in range(size)]", "f(2)", "['**', '**']"),
			right: []string{"def f(size):\n assert size >= 0\n return ['*' * size] * size"},
		},
		"a negative number that the solution tests for": {
			set:   function("f(n)", "-n if n < 0 else n", "f(2)", "2"),
			wrong: map[string]string{"def f(n): return n": "f(-1) should return 1."},
		},
		"no list of mixed types": {
			set:   function("f(items)", "sorted(items, key=str) if str in map(type, items) else sorted(items)", "f([3, 1])", "[1, 3]", "f(['b', 'a'])", "['a', 'b']"),
			right: []string{"def f(items): return sorted(items)"},
		},
		"a list that is said to be sorted": {
			set:   stated("Find x in a sorted list.", "f(items, x)", "import bisect\n return bisect.bisect_left(items, x)", "f([1, 3, 5], 3)", "1"),
			right: []string{"def f(items, x): return sum(item < x for item in items)"},
			wrong: map[string]string{"def f(items, x): return items.index(x) if x in items else len(items)": ""},
		},
		"a list that may be sorted": {
			set:   stated("Is the list sorted?", "f(items)", "return items == sorted(items)", "f([1, 2, 3])", "True"),
			wrong: map[string]string{"def f(items): return items[0] <= items[-1]": ""},
		},
		"a square that the solution needs": {
			set:   function("f(g)", "sum(g[i][i] for i in range(len(g)))", "f([[1, 2], [3, 4]])", "5"),
			right: []string{"def f(g): return sum(g[i][i] for i in range(len(g[0])))"},
		},
		"a square by coincidence": {
			set:   function("f(g)", "[list(column) for column in zip(*g)]", "f([[1, 2], [3, 4]])", "[[1, 3], [2, 4]]"),
			wrong: map[string]string{"def f(g): return [[g[c][r] for c in range(len(g))] for r in range(len(g))]": ""},
		},
		"lists that are zipped": {
			set:   function("f(a, b)", "sum(x * y for x, y in zip(a, b))", "f([1, 2], [3, 4])", "11"),
			right: []string{"def f(a, b): return sum(a[i] * b[i] for i in range(len(a)))"},
		},
		"lists that share an index": {
			set:   function("f(on, values)", "sum(values[i] for i, x in enumerate(on) if x)", "f([1, 0], [3, 4])", "3"),
			right: []string{"def f(on, values): return sum(on[i] * x for i, x in enumerate(values))"},
		},
		"a floor at zero": {
			set:   stated("", "f(items)", "best = 0\n for x in items: best = max(best, x)\n return best", "f([3, 9, 4])", "9"),
			right: []string{"def f(items): return max(items)"},
		},
		"an index that would wrap round": {
			set:   function("f(n)", "['one', 'two', 'three'][n - 1]", "f(2)", "'two'"),
			right: []string{"def f(n): return {1: 'one', 2: 'two', 3: 'three'}[n]"},
		},
		"an answer that nobody is told of": {
			set:   stated("", "f(items, x)", "if x not in items: return -1\n return items.index(x)", "f([4, 7], 7)", "1"),
			right: []string{"def f(items, x): return items.index(x)"},
		},
		"a range in the statement": {
			set:   stated("The month is from 1 to 12.", "f(month)", "return (month + 2) // 3", "f(5)", "2"),
			right: []string{"def f(month): return dict(enumerate([1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4], 1))[month]"},
		},
		"text with a structure": {
			set:   function("f(time)", "60 * int(time[:2]) + int(time[3:])", "f('12:30')", "750", "f('08:45')", "525"),
			right: []string{"import datetime\ndef f(time):\n t = datetime.time.fromisoformat(time)\n return 60 * t.hour + t.minute"},
			wrong: map[string]string{"def f(time): return 60 * int(time[:2]) + 5 * (int(time[3:]) // 5)": ""},
		},
		"a tie that the statement leaves open": {
			set:   stated("Return the longest word.", "f(words)", "return max(words, key=len)", "f(['to', 'three', 'four'])", "'three'"),
			right: []string{"def f(words): return sorted(words, key=len)[-1]"},
		},
		"a tie that the statement settles": {
			set:   stated("Return the first of the longest words.", "f(words)", "return max(words, key=len)", "f(['to', 'three', 'four'])", "'three'"),
			wrong: map[string]string{"def f(words): return sorted(words, key=len)[-1]": ""},
		},
		"a bound in the statement": {
			set:   stated("There are `rails` rows, at least 2.", "f(rails)", "return 2 * rails - 2", "f(3)", "4"),
			right: []string{"def f(rails): return len([*range(rails), *range(rails - 2, 0, -1)])"},
		},
		"an option that only the solution knows": {
			set:   stated("The way is up or down.", "f(way)", "return {'up': 1, 'down': -1, 'stay': 0}[way]", "f('up')", "1"),
			right: []string{"def f(way): return 1 if way == 'up' else -1"},
			wrong: map[string]string{"def f(way): return 1": "f('down')"},
		},
		"a refusal of something else": {
			set: stated("The board is 2 by 2.", "f(g)", "if 'x' not in ''.join(g): raise ValueError\n return ''.join(g).count('x')",
				"f(['x.', '.x'])", "2", "f(['..', '..'])", traceback("ValueError")),
			right: []string{"def f(g):\n count = (g[0][0] + g[0][1] + g[1][0] + g[1][1]).count('x')\n if not count: raise ValueError\n return count"},
		},
	})
}

func TestCasesFindRareResultsAndTheirNearMisses(t *testing.T) {
	runContests(t, map[string]contest{
		"a word in a grid": {
			set: function("f(rows, word)", "any(word in line for line in rows + [''.join(c) for c in zip(*rows)])",
				"f(['qcatz', 'mnopr', 'ijklu'], 'cat')", "True", "f(['qcatz', 'mnopr', 'ijklu'], 'dog')", "False"),
			wrong: map[string]string{"def f(rows, word): return any(word in line for line in rows)": "should return True"},
		},
		"brackets that cross": {
			set: stated("", "f(text)", "while any(pair in text for pair in ['()', '[]']): text = text.replace('()', '').replace('[]', '')\n return not text",
				"f('()[]')", "True", "f('(]')", "False"),
			wrong: map[string]string{"def f(text): return all(text.count(a) == text.count(b) and text.find(a) <= text.find(b) for a, b in ['()', '[]'])": ""},
		},
		"a magic square": {
			set: stated("Is it a magic square?", "f(g)", "return len({sum(r) for r in g} | {sum(c) for c in zip(*g)}) == 1", "f([[1, 2], [2, 1]])", "True"),
			wrong: map[string]string{
				"def f(g): return len({sum(r) for r in g} | {sum(r[0] for r in g)}) == 1":                "should return False",
				"def f(g): return len(g) < 3 and len({sum(r) for r in g} | set(map(sum, zip(*g)))) == 1": "should return True",
			},
		},
	})
}

func TestATeacherIsToldWhichChangesSurvive(t *testing.T) {
	source := stated("", "f(items)", "total = 0\n for x in items:\n  if x > 0:\n   total += x\n return total", "f([1, -2, 3])", "4")
	strength := makeSet(t, "s", source+"def total(unused): return unused + 1").Strengths[0]
	want := []string{"Line 9 passes with >= for > in “x > 0”.", "Line 9 passes with -1 for 0 in “x > 0”."}
	if lines := strength.Lines(); len(strength.Survivors) != 2 || !slices.Equal(lines[2:4], want) || !strings.Contains(lines[0], "items is a list of 1 to") ||
		lines[1] != fmt.Sprintf("Your cases catch %d of %d small changes to your solution.", strength.Changes-2, strength.Changes) {
		t.Errorf("it says %q", lines)
	}
}

func TestAChangeThatLoopsHoardsOrEndsPythonCountsAsCaught(t *testing.T) {
	for _, body := range []string{
		"while n != 0: n -= 1\n return n + 7",
		"return len([0] * (10**12 if n is None else n))",
		"if n is None: os._exit(0)\n return n",
		"return sum(range(10**15 if n is None else n))",
	} {
		report := makeSet(t, "s", "import os\n"+stated("", "f(n)", body, "f(3) is None", "False", "f(3) == f(3)", "True"))
		if len(report.Strengths) != 1 || len(report.Warnings) > 0 || strings.Contains(fmt.Sprint(report.Strengths), "always true") {
			t.Errorf("%s\ngives %v, %v and %v", body, report.Strengths, report.Warnings, report.Problems)
		}
	}
}

func TestAHandoutHasTheCodeOfATestButNoSolution(t *testing.T) {
	source := "def _double(n): return 2 * n\ndef _is_even(n): return n % 2 == 0\n" +
		function("f(n)", "_double(n)", "f(2)", "4", "_double(2) < f(3)", "True") + "def _accept_f(result, n): return _is_even(result)\n"
	set, file := handedOut(t, source)
	if _, again := handedOut(t, source); again != file || strings.Contains(file, "2 * n") || !strings.Contains(set.TeachersCode(), "n % 2 == 0") {
		t.Errorf("the handout varies, or has the wrong code:\n%.500s", file)
	}
	if plain, _ := handedOut(t, function("f(n)", "[n]", "sorted(f(2))", "[2]")); plain.TeachersCode() != "" || plain.Exercises[0].Levels != nil {
		t.Errorf("a plain set has the code %q, or asks for a result in one order", plain.TeachersCode())
	}
}

func TestATeachersCodeCannotTouchAStudentsFiles(t *testing.T) {
	folder := t.TempDir()
	diary := filepath.Join(folder, "diary.txt")
	if err := os.WriteFile(diary, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	modes := []string{"w"}
	if Confines().Files {
		modes = append(modes, "r")
	}
	for _, mode := range modes {
		opens := fmt.Sprintf("def _opens():\n try: return bool(open(%q, %q))\n except OSError: return False\n", diary, mode)
		set, _ := handedOut(t, opens+function("f(n)", "n", "f(1)", "1")+"def _accept_f(result, n): return result == n or _opens()\n"+
			function("g(n)", "n", "g(1) + _opens()", "1"))
		report := checkSet(t, set, "def f(n): return 'wrong'\ndef g(n): return n")
		if kept, _ := os.ReadFile(diary); string(kept) != "mine" || report.Verdicts[0].Failure == nil || report.Verdicts[1].Failure != nil {
			t.Errorf("with %s, the file holds %q, and the verdicts are: %s", mode, kept, explanationIn(report))
		}
	}
}

func TestAStarterHasTheParametersThatTheExamplesGive(t *testing.T) {
	set := soundSet(t, "s", stack+stated("A board\n\nIt looks so:\n\n```text\n#.\n .#\n```\n\nPoints: 2.5", "f(rows, seen=None, *, wall='#', depth=0)",
		"return len(rows)", "f(['#.', '.#'], wall='.')", "2"))
	e := set.Find("f")
	if e.Signature() != "def f(rows, *, wall='#'):" || e.Points() != 2.5 || e.Inputs[0].Kind != exercise.Picture || e.Statement != "It looks so:\n\n```text\n#.\n .#\n```" {
		t.Errorf("it is %s, worth %v, and says %q", e.Signature(), e.Points(), e.Statement)
	}
	starter := Starter(set.Find("Stack"))
	if !strings.Contains(starter, "    def push(self, item):\n        pass\n") || !checkSet(t, set, starter).Verdicts[0].IsUnwritten() {
		t.Errorf("the starter is\n%s", starter)
	}
}

func TestAClassCanBeSteppedThroughUpToItsWrongExample(t *testing.T) {
	report := checkSet(t, soundSet(t, "s", stack), strings.Replace(stack, "items.pop()", "items.pop(0)", 1))
	run, err := python(t).TraceFailure(t.Context(), report, &report.Verdicts[0])
	if err != nil || run.Right || run.Line(run.Len()-1) != 18 || run.Line(0) != 14 {
		t.Fatal(run, err)
	}
}

func TestChangingAnArgumentGetsANoteUnlessTheSolutionDoesToo(t *testing.T) {
	const inPlace = "def f(items):\n items.sort()\n return items"
	for solution, want := range map[string]int{"sorted(items)": 1, "items.sort() or items": 0} {
		report := checkSet(t, soundSet(t, "s", function("f(items)", solution, "f([2, 1])", "[1, 2]")), inPlace)
		if !report.Passed() || len(report.Verdicts[0].Notes) != want {
			t.Errorf("beside %s, the notes are %q", solution, report.Verdicts[0].Notes)
		}
	}
}
