package pycheck

import (
	"strings"
	"testing"
)

const linkClass = `class Link:
 def __init__(self, item, rest=None): self.item, self.rest = item, rest
 def __repr__(self): return f"Link({self.item!r}, {self.rest!r})" if isinstance(self.rest, Link) else f"Link({self.item!r})"
`

// Its constructor takes no children, so a tree is built by assignments.
const forkClass = `class Fork:
 def __init__(self, key): self.key, self.left, self.right = key, None, None
def sample():
 top = Fork(8); top.left = Fork(3); top.right = Fork(12); top.left.left = Fork(1); top.left.right = Fork(6)
 return top
`

const bushClass = `class Bush:
 def __init__(self, size, twigs=()): self.size, self.twigs = size, list(twigs)
`

func TestLinkedListsAndTreesAreInvented(t *testing.T) {
	runContests(t, map[string]contest{
		"a linked list, whose class the student need not define": {
			set: linkClass + function("f(link)", "link and Link(2 * link.item, f(link.rest))", "f(Link(4, Link(1)))", "Link(8, Link(2))"),
			right: []string{
				"def f(link: Link): return None if link is None else Link(link.item + link.item, f(link.rest))",
				linkClass + "def f(link): return link and Link(link.item * 2, f(link.rest))",
			},
			wrong: map[string]string{"def f(link): return Link(2 * link.item, link.rest and Link(2 * link.rest.item))": "Link("},
		},
		"a linked list that is changed in place": {
			set: linkClass + stated("Add an item at the end.", "f(link, item)", "while link.rest: link = link.rest\n link.rest = Link(item)",
				"s = Link(4)", "", "f(s, 7)", "", "f(s, 5)", "", "s", "Link(4, Link(7, Link(5)))"),
			wrong: map[string]string{"def f(link, item): (link.rest or link).rest = Link(item)": ""},
		},
		"a tree that a helper makes, and that may be None": {
			set: forkClass + function("f(top: 'Fork | None')", "1 + f(top.left) + f(top.right) if top else 0", "f(sample())", "5"),
			wrong: map[string]string{
				"def f(top): return 1 + sum(f(each) for each in (top.left, top.right) if each)": "top = None",
				"def f(top): return 1 + f(top.left) + bool(top.right) if top else 0":            "",
			},
		},
		"a search tree stays one": {
			set:   forkClass + function("f(top)", "f(top.left) if top.left else top.key", "f(sample())", "1"),
			right: []string{"def f(top): return min([top.key] + [f(each) for each in (top.left, top.right) if each])"},
			wrong: map[string]string{"def f(top): return min(top.key, 1)": ""},
		},
		"a tree stays full if the solution needs that": {
			set: bushClass + function("f(bush)", "f(bush.twigs[0]) + f(bush.twigs[1]) if bush.twigs else bush.size",
				"f(Bush(1, [Bush(2), Bush(5)]))", "7"),
			right: []string{"def f(bush): return sum(map(f, bush.twigs)) if bush.twigs else bush.size"},
			wrong: map[string]string{"def f(bush): return sum(twig.size for twig in bush.twigs or [bush])": ""},
		},
		"lists that are nested more deeply than any example": {
			set:   function("f(x)", "sum(map(f, x)) if isinstance(x, list) else x", "f([1, [2, 3], 4])", "10"),
			wrong: map[string]string{"def f(x): return sum(sum(each) if isinstance(each, list) else each for each in x)": "TypeError"},
		},
		"a tree of nested lists, which a helper with an attribute makes": {
			set: "def tree(label, *twigs): return [label * tree.scale, *twigs]\ntree.scale = 1\n" +
				stated("Return the tree's largest label.", "f(t)", "return max([tree(t[0])[0], *map(f, t[1:])])", "f(tree(1, tree(4), tree(2, tree(3))))", "4"),
			right: []string{"def f(t):\n label, *twigs = t\n return max([label + 0] + [f(twig) for twig in twigs])"},
			wrong: map[string]string{"def f(t): return max([t[0]] + [twig[0] for twig in t[1:]])": ""},
		},
	})
}

func TestOtherObjectsOfAnExampleAreVaried(t *testing.T) {
	runContests(t, map[string]contest{
		"records": {
			set: "from collections import namedtuple\nJar = namedtuple('Jar', 'count price')\n" +
				function("f(jars)", "sum(jar.count * jar.price for jar in jars)", "f([Jar(1, 3), Jar(2, 5)])", "13"),
			right: []string{"def f(jars): return sum(jar.price for jar in jars for _ in range(jar.count))"},
			wrong: map[string]string{"def f(jars): return sum((i + 1) * jar.price for i, jar in enumerate(jars))": "Jar("},
		},
		"a date": {
			set: "import datetime\n" + function("f(day)", "day + datetime.timedelta(7)",
				"from datetime import date", "", "f(date(2021, 3, 14))", "datetime.date(2021, 3, 21)"),
			right: []string{"def f(day): return day.fromordinal(day.toordinal() + 7)"},
			wrong: map[string]string{"def f(day): return day.replace(day=day.day + 7)": "ValueError"},
		},
		"bytes": {
			set:   function("f(data)", "data.hex()", "f(b'Hi')", "'4869'"),
			wrong: map[string]string{"def f(data): return ''.join('%x' % byte for byte in data)": ""},
		},
		"a class whose examples go through a helper": {
			set: `class Tally:
 """
 >>> def play(throws):
 ...     tally = Tally()
 ...     for throw in throws: tally.add(throw)
 ...     return tally.best
 >>> play([2, 3, 6])
 6
 """
 best = 0
 def add(self, throw): self.best = max(self.best, throw)
`,
			wrong: map[string]string{"class Tally:\n def add(self, throw): self.best = throw": "play("},
		},
	})
}

func TestFunctionsThatTakeOrGiveFunctionsGetCases(t *testing.T) {
	runContests(t, map[string]contest{
		"a list beside a function": {
			set:   function("f(items, test)", "[item for item in items if test(item)]", "f([1, 2, 3, 4], lambda x: x > 1)", "[2, 3, 4]"),
			right: []string{"def f(items, test): return list(filter(test, items))"},
			wrong: map[string]string{"def f(items, test): return sorted(filter(test, set(items)))": ""},
		},
		"other functions, and a count that stays above 0": {
			set:   function("f(n, term)", "sum(term(i + 1) for i in range(n))", "f(3, lambda x: x * x)", "14"),
			right: []string{"def f(n, term): return term(1) if n == 1 else term(n) + f(n - 1, term)"},
			wrong: map[string]string{"def f(n, term): return sum({term(i + 1) for i in range(n)})": "lambda"},
		},
		"an example that uses the result at second hand": {
			set: function("f(a)", "lambda b: lambda c: a + b * c", "g = f(1)", "", "h = g(2)", "", "h(3)", "7"),
			wrong: map[string]string{
				"def f(a): return lambda b: lambda c: a + b + c":                      "should give 7",
				"def f(a): return lambda b: lambda c, seen=[b]: a + (seen.pop() * c)": "IndexError",
			},
		},
	})
}

func TestAnAssumptionHoldsOverTwoLinesAndOfAnObject(t *testing.T) {
	runContests(t, map[string]contest{"the first item": {
		set: linkClass + stated("Return the first item.\n\nAssume: `link.item > 0`\n(it is above 0)", "f(link)", "return link.item",
			"f(Link(4, Link(-1)))", "4"),
		right: []string{"def f(link): return abs(link.item) or 1"},
		wrong: map[string]string{"def f(link): return 4": ""},
	}})
}

func TestAStatementNamesTheClassThatIsGiven(t *testing.T) {
	set, _ := handedOut(t, linkClass+function("f(item)", "Link(item)", "f(3)", "Link(3)"))
	if statement := set.Exercises[0].Statement; !strings.Contains(statement, "`Link` is given, so your code can use it. Its attributes are `item`, `rest`.") {
		t.Errorf("the statement is %q", statement)
	}
	if report := checkSet(t, set, "def f(item): return Link(item, None)"); !report.Passed() {
		t.Error(explanationIn(report))
	}
}

func TestClassesAndGeneratorsOfACourse(t *testing.T) {
	runContests(t, map[string]contest{
		"a base class is given": {
			set:   "class Pet:\n def __init__(self, name): self.name = name\nclass Dog(Pet):\n '>>> Dog(\"Rex\").call()\\n\\'Rex!\\''\n def call(self): return self.name + '!'\n",
			right: []string{"class Dog(Pet):\n def call(self): return f'{self.name}!'"},
		},
		"a container holds a 0": {
			set:   "class Pile:\n '>>> p = Pile()\\n>>> p.is_empty()\\nTrue\\n>>> p.put(4)\\n>>> p.is_empty()\\nFalse'\n def __init__(self): self.all = []\n def put(self, item): self.all.append(item)\n def is_empty(self): return not self.all\n",
			wrong: map[string]string{"class Pile:\n top = None\n def put(self, item): self.top = item\n def is_empty(self): return not self.top": "put(0)"},
		},
		"a given class uses the student's": {
			set:   "class Coin:\n def worth(self): return Mint.rate\nclass Mint:\n '>>> Coin().worth() + Mint().rate\\n4'\n rate = 2\n",
			right: []string{"class Mint: rate = 2"},
		},
		"an example changes an attribute of the class": {
			set:   "class Tax:\n '>>> Tax().of(5)\\n10\\n>>> Tax.rate = 3\\n>>> Tax().of(5)\\n15'\n rate = 2\n def of(self, n): return n * Tax.rate\n",
			right: []string{"class Tax:\n rate = 2\n def of(self, n): return self.rate * n"},
			wrong: map[string]string{"class Tax:\n def of(self, n): return 2 * n": "should give 15"},
		},
		"a generator without end": {
			set: stated("", "f(n)", "while True:\n  yield n\n  n = max(n // 2, 1)",
				"g = f(8)", "", "[next(g) for _ in range(4)]", "[8, 4, 2, 1]", "next(g)", "1"),
			wrong: map[string]string{"def f(n):\n while True:\n  yield n\n  n -= n // 2": ""},
		},
		"all the ways, from a generator": {
			set:   stated("Yield all the ways to split n.", "f(n)", "yield from ([i, n - i] for i in range(n))", "list(f(2))", "[[0, 2], [1, 1]]"),
			right: []string{"def f(n): return ([i, n - i] for i in reversed(range(n)))"},
		},
	})
}

func TestAClassThatNeedsAPartOfTheSolutionIsNoCauseOfAFailure(t *testing.T) {
	source := "def _twice(n): return 2 * n\nclass Box:\n def __init__(self, n): self.n = _twice(n)\n" +
		function("f(box)", "_twice(box.n) if isinstance(box, Box) else _twice(box)", "f(1)", "2", "f(Box(1))", "4")
	set, file := handedOut(t, source)
	if strings.Contains(file, "2 * n") {
		t.Error("the handout has the helper")
	}
	if report := checkSet(t, set, "def f(box): return 2 * getattr(box, 'n', box)"); !report.Passed() {
		t.Error(explanationIn(report))
	}
}
