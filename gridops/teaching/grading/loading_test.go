package grading

import (
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
)

const (
	fromStart = "def flatten_grid(grid):\n    return sum(grid, START['list'])\n"
	makeStart = "START = {'list': []}\n"
	underMain = "if __name__ == '__main__':\n"
)

// busyFor defines build, which takes that much processor time.
func busyFor(seconds string) string {
	return "import time\ndef build():\n    end = time.process_time() + " + seconds + "\n    while time.process_time() < end: pass\n    return {'list': []}\n"
}

func TestWhatAFunctionNeedsIsRun(t *testing.T) {
	t.Parallel()
	class := files{
		"slow.py":             busyFor("1.2") + "START = build()\n" + fromStart,
		"filled.py":           busyFor("0.2") + "START = {}\ndef fill(): START.update(build())\nwhile True: pass\nfill()\n" + fromStart,
		"lazy.py":             busyFor("1.2") + "START = {}\ndef flatten_grid(grid):\n    global START\n    START = START or build()\n    return sum(grid, [])\n",
		"guarded.py":          "START = None\n" + fromStart + underMain + indented("import copy\ninput()\nSTART = copy.copy({'list': []})", "    "),
		"kept.py":             makeStart + fromStart + underMain + indented("START = sum = 5", "    "),
		"relative/a/lab.py":   "from .start import START\nfrom ..b import start\n" + fromStart + "START = start.START",
		"relative/a/start.py": makeStart,
		"relative/b/start.py": makeStart,
		"whole/src/lab.py":    "from src.start import START\n" + fromStart,
		"whole/src/start.py":  makeStart,
		"written.ipynb":       strings.Replace(notebookOf("from mine import *"), "%matplotlib inline", `%%writefile mine.py\ndef flatten_grid(g): return sum(g, [])`, 1),
	}
	r := graded(t, save(t, class), exercise.Flatten)
	for _, s := range r.Students {
		if s.Result.Count(gradebook.Passed) != 1 || s.Result.Notes != nil || len(r.Students) != 8 {
			t.Errorf("%s has %d, with the notes %q", s.Name, s.Result.Count(gradebook.Passed), s.Result.Notes)
		}
	}
}

func TestANeededStatementThatFailsIsNamed(t *testing.T) {
	t.Parallel()
	r := graded(t, save(t, files{
		"a.py":       "START = eval(input())\n" + fromStart,
		"b.py":       "import os\nSTART = os._exit(0)\n" + fromStart,
		"c/lab.py":   "START = eval(open('C:/Users/me/data.txt').read())\n" + fromStart,
		"c/data.txt": "{'list': []}",
		"d.py":       "from itertools import from_the_future as START\n" + fromStart,
		"e.py":       "import itertools\ndef flatten_grid(grid):\n    return itertools.from_the_future(grid)\n",
		"f.ipynb":    notebookOf("%%writefile mine.py\n" + flatten),
		// In these the mistake is the student's own.
		"w.py": "START = 1 / 0\n" + fromStart,
		"x.py": "from itertools import permutatons as START\n" + fromStart,
		"y.py": "grid = input()\n" + byColumns,
	}), exercise.Flatten)
	expectRows(t, r,
		[]string{"a,,,", "could not be run here", "input(), at line 1"},
		[]string{"b,,,", "makes Python itself stop, at line 2"},
		[]string{"c,,,", "looks for data.txt", "line 1"},
		[]string{"d,,,", "has no itertools.from_the_future"},
		[]string{"e,,,", "has no itertools.from_the_future"},
		[]string{"f,,,", "writes mine.py"},
		[]string{"w,,0,0", "ZeroDivisionError", "line 1"},
		[]string{"x,,0,0", "permutatons", "line 1"},
		[]string{"y,,0,0"})
}

func TestNewerSyntaxPassesOrIsUnknown(t *testing.T) {
	r := graded(t, save(t, files{
		"a.py": flatten + `    f"{grid["a"]}"`,
		"b.py": "def flat[T](grid: T): return sum(grid, [])\ndef flatten_grid(grid): return flat(grid)",
		"c.py": flatten + `    print(f"{grid", "a")`,
	}), exercise.Flatten)
	if r.Mark(r.Students[0], "flatten_grid").Outcome < gradebook.Unknown || r.Mark(r.Students[1], "flatten_grid").Outcome < gradebook.Unknown || r.Mark(r.Students[2], "flatten_grid").Outcome != gradebook.Unloadable {
		t.Errorf("the notes are %q, %q and %q", r.Students[0].Result.Notes, r.Students[1].Result.Notes, r.Students[2].Result.Notes)
	}
}

func TestAFileThatTheClassSharesIsNoStudent(t *testing.T) {
	const imports = "from utils import START\n"
	place := zipped(t, files{"ann.py": imports + fromStart, "bo/lab.py": imports + fromStart, "cy.py": byColumns, "utils.py": makeStart})
	expectRows(t, graded(t, place, exercise.Flatten), []string{"ann,,1,1"}, []string{"bo,,1,1"}, []string{"cy,,0,0"})
	expectSaid(t, must(ReadClass(t.Context(), place)).Notes, "utils.py is no student's work, and everyone's code can use it.")
}
