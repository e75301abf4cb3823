package pycheck

import (
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/trace"
)

func traceTyped(t *testing.T, e *exercise.Exercise, source, typed string) *Run {
	t.Helper()
	run, err := python(t).TraceTyped(t.Context(), Program{Source: source}, e, typed)
	if err != nil {
		t.Fatalf("%s: %v", typed, err)
	}
	return run
}

func sentences(run *Run) (all []string) {
	for step := range run.Len() {
		all = append(all, run.At(step).Sentence)
	}
	return all
}

// variableAt finds one in the innermost scope.
func variableAt(t *testing.T, run *Run, step int, name string) trace.Variable {
	t.Helper()
	scopes := run.At(step).Scopes
	variables := scopes[len(scopes)-1].Variables
	i := slices.IndexFunc(variables, func(v trace.Variable) bool { return v.Name == name })
	if i < 0 {
		t.Fatalf("step %d has no %s in %+v", step, name, variables)
	}
	return variables[i]
}

func TestATypedCallIsJudgedOnlyWhereTheRightAnswerIsKnown(t *testing.T) {
	const source = "def flatten_grid(grid):\n    return list(grid[0])\n\nif __name__ == '__main__':\n    mine = [[8]]\n"
	for typed, want := range map[string]string{
		"flatten_grid([[1], [2]])":       "[1, 2]",
		` >>> flatten_grid( [["a",2]] )`: "['a', 2]",
		"flatten_grid(grid=[[1], [2]])":  "[1, 2]",
		"flatten_grid([[1], [2, 3]])":    "",
		"flatten_grid([[[1]]])":          "",
		"flatten_grid([(1, 2)])":         "",
		"len(flatten_grid([[1]]))":       "",
		"flatten_grid(mine)":             "",
	} {
		run := traceTyped(t, exercise.Flatten, source, typed)
		if run.IsJudged != (want != "") || run.IsJudged && run.Want.Text() != want || run.At(0).Sentence != "flatten_grid is called." {
			t.Errorf("%s: judged %v, expecting %s, in the steps %q", typed, run.IsJudged, run.Want.Text(), sentences(run))
		}
	}
	if run := traceTyped(t, exercise.Flatten, source, "flatten_grid([[1], [2]])"); run.Right || run.Blame == nil || run.Blame.Line != 2 {
		t.Errorf("the wrong result is blamed on %+v", run.Blame)
	}
}

func TestTheExampleOfEveryKindOfExerciseCanBeTyped(t *testing.T) {
	for _, e := range exercise.All() {
		if run := traceTyped(t, e, sample(t, "loops.py"), ExampleCall(e)); !run.Right {
			t.Errorf("%s %s", ExampleCall(e), run.Did)
		}
	}
	e := exercise.Shipped()[1].Exercises[0]
	if run := traceTyped(t, e, e.Signature()+" pass", ExampleCall(e)); !run.IsJudged || run.Input.Known() != e.Example.Known() {
		t.Errorf("%s is not known as the example", ExampleCall(e))
	}
}

func TestATypedCallIsItsCaseHoweverItsArgumentsArePassed(t *testing.T) {
	source := function("f(a, b, *, c, d)", "[a, b, c, d]", "sorted(f(4, b=3, c=2, d=1))", "[1, 2, 3, 4]")
	set, _ := handedOut(t, source)
	for typed, isCase := range map[string]bool{
		"f(4,b=3,c=2,d=1)":            true,
		"f(4, 3, c=2, d=1)":           true,
		"f(d=1, c=2, b=3, a=4)":       true,
		"f(4, 3, c=2, d=12345)":       false,
		"f(4, 3, **{'c': 2, 'd': 1})": false,
	} {
		if run := traceTyped(t, set.Exercises[0], source, typed); run.IsJudged != isCase || run.Right != isCase {
			t.Errorf("%s: judged %v, right %v", typed, run.IsJudged, run.Right)
		}
	}
	for _, typed := range []string{"f(4, 3, 2, 1)", "f(4, 3, a=4, c=2, d=1)"} {
		if _, err := python(t).TraceTyped(t.Context(), Program{Source: source}, set.Exercises[0], typed); err == nil || !strings.Contains(err.Error(), "TypeError") {
			t.Errorf("%s, which Python refuses, gives %v", typed, err)
		}
	}
}

func TestAMistypedCallIsExplained(t *testing.T) {
	const source = "def flatten_grid(grid):\n    return grid\n\ndef broken(x)\n    return x\n"
	for typed, want := range map[string]string{
		"flatten_grid([[1]]": "what you typed is not valid Python",
		"return 1":           "what you typed is not valid Python",
		"flaten_grid([[1]])": "what you typed raises NameError: name 'flaten_grid' is not defined. Your code defines flatten_grid",
		"flatten_grid()":     "missing 1 required positional argument",
		"broken(1)":          "at line 4",
		" # nothing":         "such as flatten_grid([[3, 1, 4], [1, 5, 9]])",
	} {
		if _, err := python(t).TraceTyped(t.Context(), Program{Source: source}, exercise.Flatten, typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", typed, err, want)
		}
	}
}

func TestSeveralCallsInARowShowTheAttributesOfAnObject(t *testing.T) {
	run := traceTyped(t, exercise.Flatten, `class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def top(self):
        return self.items[1]
`, "s = Stack(); s.push(4); len(s.items); s.top(); 5")
	want := []string{
		"__init__ is called.",
		"Line 3 set self.items to [], and was the last to run, so __init__ returns None.",
		"s = Stack() has run.",
		"push is called.",
		"Line 6 wrote 4 into self.items[0], and was the last to run, so push returns None.",
		"s.push(4) gave None.",
		"len(s.items) gave 1.",
		"top is called.",
		"Line 9 asked for self.items[1], which is outside it.",
	}
	if got := sentences(run); !slices.Equal(got, want) {
		t.Fatalf("the steps are\n%s", strings.Join(got, "\n"))
	}
	if items := variableAt(t, run, 5, "s.items"); !slices.Equal(items.Grid.Rows[0].Cells, []string{"4"}) || run.Line(5) != 0 {
		t.Errorf("after the push, s.items is %+v", items)
	}
	if title := run.At(7).Scopes[0].Title; title != "top" || run.Blame == nil || run.Blame.Line != 9 || !strings.Contains(run.Hint, "self.items has no index 1") {
		t.Errorf("%s %s %s, and blames %+v", title, run.Did, run.Hint, run.Blame)
	}
}

func TestShowingAnObjectRunsNoneOfItsCode(t *testing.T) {
	run := traceTyped(t, exercise.Flatten, `import collections, enum
def tell(*_):
    print("it ran")
class Node:
    __slots__ = "value", "next", "unset"
    __repr__ = __getattribute__ = __eq__ = __len__ = tell
    size = property(tell)
class Table(dict):
    items = __iter__ = __len__ = __repr__ = tell
class Colour(enum.Enum):
    RED = 1
def ring():
    a, b = Node(), Node()
    a.value, a.next, b.value, b.next = 1, b, 2, a
    others = Table(k=1), Colour.RED, collections.deque([1]), collections.Counter("aa"), set()
    rows = [set()]
    rows[0].add(3)
`, "ring()")
	last := run.Len() - 2
	for name, want := range map[string]string{
		"a":      "<Node>",
		"a.next": "Node(next=Node(next=…, value=1), value=2)",
		"others": "(Table({'k': 1}), Colour.RED, deque([1]), Counter({'a': 2}), set())",
		"rows":   "[{3}]",
	} {
		if got := variableAt(t, run, last, name).Text; got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	if run.Printed != "" {
		t.Errorf("it printed %q", run.Printed)
	}
}

func TestLongValuesAreWholeUpToTheLimitAndShortInASentence(t *testing.T) {
	run := traceTyped(t, exercise.Flatten, `def f():
    squares = {i: i * i for i in range(100)}
    squares[99] = 'end'
    numbers, text = set(range(200)), 'ab' * 500 + 'z'
    huge = set(range(10**5))
`, "f()")
	for name, end := range map[string]string{"squares": "98: 9604, 99: 'end'}", "numbers": "198, 199}", "text": "abz'", "huge": "… 100000 in all}"} {
		if got := variableAt(t, run, 4, name).Text; !strings.HasSuffix(got, end) || len(got) > 2100 {
			t.Errorf("%s is %s", name, got)
		}
	}
	if sentence := run.At(1).Sentence; len(sentence) > 150 {
		t.Errorf("the sentence is %s", sentence)
	}
}

func TestAListOfStringsOfOneLengthIsAGrid(t *testing.T) {
	run := traceTyped(t, exercise.Flatten, `def f(board, words):
    cell = board[1][-1]
    board[0] = "é'#"
    return board[1][3]
`, "f(['..#', '..#'], ['a', 'bc'])")
	want := []string{"f is called.", "Line 2 read board[1][2], and set cell to '#'.", "Line 3 wrote board[0].", "Line 4 asked for board[1][3], which is outside it."}
	if got := sentences(run); !slices.Equal(got, want) {
		t.Errorf("the steps are\n%s", strings.Join(got, "\n"))
	}
	if g := variableAt(t, run, 2, "board").Grid; !g.IsStrings || !slices.Equal(g.Rows[0].Cells, []string{"é", "'", "#"}) {
		t.Errorf("the board is %+v", g)
	}
	if g := variableAt(t, run, 2, "words").Grid; !g.IsFlat {
		t.Errorf("strings of two lengths are %+v", g)
	}
}

func TestABoardOfOneRowOrColumnIsStillAGrid(t *testing.T) {
	set, _ := handedOut(t, function("f(board)", "board[::-1]", "f(['#.', '..'])", "['..', '#.']"))
	const source = "def f(board):\n    letters = list(''.join(board))\n    flipped = board[::-1]\n    return flipped\n"
	for _, typed := range []string{"f(['#', '.'])", "f(['#.'])", "f(['x', 'y'])"} {
		run := traceTyped(t, set.Exercises[0], source, typed)
		for name, isBoard := range map[string]bool{"board": true, "flipped": true, "letters": false} {
			if g := variableAt(t, run, 2, name).Grid; g.IsStrings != isBoard {
				t.Errorf("in %s, %s is %+v", typed, name, g)
			}
		}
	}
}

func TestTakingFromAListIsSaidAndIsNoWrite(t *testing.T) {
	run := traceTyped(t, exercise.Flatten, `def f(items, grid):
    items.pop(0)
    items.pop()
    grid[1].remove(4)
    del grid[0]
    items.clear()
`, "f([1, 2, 3, 4], [[1, 2], [4, 5]])")
	want := []string{
		"Line 2 removed 1 from items.",
		"Line 3 removed 4 from items.",
		"Line 4 removed 4 from grid[1].",
		"Line 5 removed [1, 2] from grid.",
		"Line 6 removed 2 items from items, and was the last to run, so f returns None.",
	}
	if got := sentences(run)[1:6]; !slices.Equal(got, want) {
		t.Errorf("the steps are\n%s", strings.Join(got, "\n"))
	}
}
