package pycheck

import (
	"strings"
	"testing"
)

// shop leaves much unsaid, and its solution has a way of its own with each such thing.
const shop = `class Shop:
    """
    >>> shop = Shop()
    >>> for name, count in [("fig", 5), ("pear", 3), ("fig", 2)]:
    ...     shop.add(name, count)
    >>> shop.sell("pear", 1)
    >>> shop.count("fig"), shop.names()
    (7, ['fig', 'pear'])
    >>> assert shop.most() == 7
    """
    def __init__(self): self.stock = {}
    def add(self, name, count): self.stock[name] = self.stock.get(name, 0) + count
    def sell(self, name, count):
        if name in self.stock: self.stock[name] -= count
    def count(self, name): return self.stock.get(name, 0)
    def names(self): return list(self.stock)
    def most(self): return max(self.stock.values(), default=0)
`

const strictShop = `class Shop:
    def __init__(self): self.stock = {}
    def add(self, name, count):
        assert name and count > 0
        self.stock[name] = self.stock.get(name, 0) + count
    def sell(self, name, count):
        assert 0 < count <= self.stock[name]
        self.stock[name] -= count
    def count(self, name): return self.stock[name]
    def names(self): return sorted(self.stock)
    def most(self): return max(self.stock.values())
`

// dial has labels, and an operator that changes its operand where a student's need not.
const dial = `LOW, HIGH = 0, 1
class Dial:
    """
    >>> (Dial(LOW, 2) + 3).position
    5
    >>> Dial(HIGH, 4).level == HIGH
    True
    >>> Dial(LOW, -1)
    Traceback (most recent call last):
    ValueError: too low
    """
    def __init__(self, level, position):
        if position < 1: raise ValueError("too low")
        self.level, self.position = level, position
    def __add__(self, turn):
        self.position = (self.position + turn) % 6
        return self
`

func TestAClassGetsInventedScriptsThatStayWithinItsExamples(t *testing.T) {
	changed := func(source string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(source) }
	runContests(t, map[string]contest{
		"what the examples leave open": {
			set:   shop,
			right: []string{strictShop},
			wrong: map[string]string{
				changed(shop, "-= count", "-= 1"):                                                   "shop.sell(",
				changed(shop, "max(self.stock.values(), default=0)", "7"):                           "shop.most() should give",
				changed(shop, "self.stock = {}", "global stock; stock = {}", "self.stock", "stock"): "other = Shop()",
			},
		},
		"labels, refusals and an operator": {
			set: dial,
			right: []string{changed(dial, "0, 1", "'low', 'high'", "        return self\n", "        return new\n",
				"self.position = (", "new = Dial(self.level, 1); new.position = (")},
			wrong: map[string]string{
				changed(dial, " % 6", ""):                     ".position should give",
				changed(dial, "position < 1", "position < 0"): ", 0) should raise ValueError.",
				changed(dial, "= level, pos", "= HIGH, pos"):  "Dial(LOW, ",
			},
		},
	})
}

func TestTheScriptsOfAClassAreAlwaysTheSameAndSomeAreKeptForGrading(t *testing.T) {
	t.Parallel()
	handout, file := handedOut(t, shop)
	if _, again := handedOut(t, shop); again != file {
		t.Error("the same set gave two handouts")
	}
	students, teachers := handout.Exercises[0], soundSet(t, "s", shop).Exercises[0]
	if students.HasOnlyExamples() || len(students.AllCases()) >= len(teachers.AllCases()) {
		t.Errorf("a student has %d cases, and the teacher %d", len(students.AllCases()), len(teachers.AllCases()))
	}
}

func TestAnInventedScriptCanBeSteppedThrough(t *testing.T) {
	t.Parallel()
	report := checkSet(t, soundSet(t, "s", dial), strings.Replace(dial, " % 6", "", 1))
	run, err := python(t).TraceFailure(t.Context(), report, &report.Verdicts[0])
	if err != nil || run.Right || run.Line(run.Len()-1) != 17 {
		t.Fatal(run, err)
	}
}

func TestAClassWhoseResultsVaryGetsNoInventedScripts(t *testing.T) {
	t.Parallel()
	set := soundSet(t, "s", `import os
class Die:
    """
    >>> Die(3, 3).roll()
    3
    """
    def __init__(self, one, other): self.faces = [one, other]
    def roll(self): return self.faces[os.urandom(1)[0] % 2]
`)
	if !set.Exercises[0].HasOnlyExamples() {
		t.Error("a case depends on chance")
	}
}
