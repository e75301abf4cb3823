package grading

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
)

func indented(code, by string) string {
	return by + strings.ReplaceAll(strings.TrimSpace(code), "\n", "\n"+by) + "\n"
}

func TestRightCodePassesInCheckAndInGradeAlike(t *testing.T) {
	const shows = "def flatten_grid(grid):\n    display(grid)\n    return sum(grid, [])\n"
	const pooled = "pool = Pool(2)\ndef flatten_grid(grid):\n    return pool.apply(sum, (grid, []))\n"
	class := files{
		"displays.ipynb": notebookOf(shows),
		"awaits.ipynb":   notebookOf("import asyncio\nawait asyncio.sleep(0)\n" + flatten),
		"indented.ipynb": notebookOf(indented(flatten, " ")),
		"under if.py":    "if True:\n" + indented(flatten, "    "),
		"under main.py":  "if __name__ == '__main__':\n" + indented(flatten, "    ") + "    input()\n",
		"cyrillic.py":    "# -*- coding: cp1251 -*-\ndef flatten_grid(grid):\n    \xf7\xe8\xf1\xeb\xe0 = sum(grid, [])\n    return \xf7\xe8\xf1\xeb\xe0\n",
		"japanese.py":    "#!/usr/bin/python\n# coding: shift_jis\nname = '\x95\x5c'\n" + flatten,
		"mislabelled.py": "# coding: ascii\n# caf\xe9\n" + flatten,
		"threads.py":     "from multiprocessing.pool import ThreadPool as Pool\n" + pooled,
		"processes.py":   "from multiprocessing import Pool\n" + pooled,
		"sleeps.py":      flatten + "import time\ntime.sleep(2000)\n",
		"exits.py":       "import os\nos._exit(0)\n" + flatten,
		"colab.py":       "\"\"\"lab.ipynb\"\"\"\n\n!pip install tabulate\nfrom no_such_colab import drive\ndrive.mount('/content')\n" + shows,
		"timed.py":       "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n" + indented(flatten, "# "),
		"unpacked.py":    "flatten_grid, other = (lambda grid: sum(grid, [])), None\n",
	}
	folder := save(t, class)
	r := graded(t, folder, exercise.Flatten)
	for _, s := range r.Students {
		if s.Result.Count(gradebook.Passed) != 1 || s.Result.Notes != nil || len(r.Students) != len(class) {
			t.Errorf("%s has %d, with the notes %q", s.Name, s.Result.Count(gradebook.Passed), s.Result.Notes)
		}
	}
	for name := range class {
		if report := must(findPython().CheckFile(t.Context(), exercise.All(), filepath.Join(folder, name))); !report.Passed() {
			t.Errorf("checking %s gives %+v", name, report)
		}
	}
}

func TestEachFunctionThatPythonCanReadIsGraded(t *testing.T) {
	broken := func(from, to string) string { return strings.Replace(transform, from, to, 1) }
	r := graded(t, save(t, files{
		"a.py":    broken("):", ")") + flatten,
		"b.py":    flatten + broken("grid]", "grid"),
		"c.py":    broken("[[", "([[") + "\n" + flatten,
		"d.ipynb": notebookOf(flatten + broken("    return", "return")),
		"e.py":    "import itertools\n  print(1)\nprint 'hello'\ndef flatten_grid(grid):\n    return list(itertools.chain(*grid))\n" + transform,
		"f.py":    "'''\n" + flatten + "'''\n" + transform,
		"g.py":    flatten + "def transform_grid(grid, n):\n    '''It adds.\nx = 1\n'''\n    if n = 0:\n        pass\n",
		"h.py":    flatten + "def outer():\n" + indented(transform, "    "),
		"i.py":    flatten + "def transform_grid(grid, n):\n    break\n",
	}))
	const cannotRead = "transform_grid was not checked, because Python 3."
	expectRows(t, r,
		[]string{"a,,1,0,1", cannotRead, "line 1:"},
		[]string{"b,,1,0,1", cannotRead},
		[]string{"c,,1,0,1", cannotRead},
		[]string{"d,,1,0,1", cannotRead, "of cell 2"},
		[]string{"e,,1,1,2", "not valid Python", "line 2:", "line 3:"},
		[]string{"f,,0,1,1", "flatten_grid in f.py is inside a string"},
		[]string{"g,,1,0,1", cannotRead, "line 7:"},
		[]string{"h,,1,0,1", "transform_grid in h.py is indented"},
		[]string{"i,,1,0,1", cannotRead, "line 4:"})
}

func TestAMissingPackageLeavesTheMarkAndTheTotalEmpty(t *testing.T) {
	const uses = "def flatten_grid(grid):\n    return np.ravel(grid).tolist()\n"
	r := graded(t, save(t, files{
		"a.py":        "import absent as np\n" + uses + transform,
		"b.py":        "from absent import *\ndef flatten_grid(grid):\n    return ravel(grid)\n" + transform,
		"c.py":        "def flatten_grid(grid):\n    try:\n        import absent\n    except ImportError:\n        return None\n" + transform,
		"d.py":        "import absent\n@absent.fast\n" + flatten + transform,
		"e.py":        "import absent\nEMPTY = absent.empty()\ndef start(): return EMPTY\ndef flatten_grid(grid): return sum(grid, start())\n" + transform,
		"f/lab.py":    "import helper as np\n" + uses + transform,
		"f/helper.py": "from absent import ravel\n",
		// In these the mistake is the student's own.
		"w.py":        "import absent\n" + byColumns + transform,
		"x.py":        "import os.pth as np\n" + uses + transform,
		"y/lab.py":    "import helper as np\n" + uses + transform,
		"y/helper.py": "1 / 0\n",
	}))
	const note = "flatten_grid could not be checked, because this Python has no package absent"
	expectRows(t, r,
		[]string{"a,,,1,", note}, []string{"b,,,1,", note}, []string{"c,,,1,", note},
		[]string{"d,,,1,", note}, []string{"e,,,1,", note}, []string{"f,,,1,", note},
		[]string{"w,,0,1,1"}, []string{"x,,0,1,1", "import os.pth"}, []string{"y,,0,1,1", "ZeroDivisionError"})
	if err := r.Unknown(); err == nil || strings.Count(err.Error(), "package absent") != 1 || !strings.Contains(err.Error(), "6 of 9") {
		t.Errorf("the teacher is told %v", err)
	}
	folder := t.TempDir()
	must(0, WriteFeedbackFolder(t.Context(), folder, r))
	if page := string(must(os.ReadFile(filepath.Join(folder, "a.html")))); !strings.Contains(page, "no total yet") || strings.Contains(page, "not defined") {
		t.Errorf("the page is\n%s", page)
	}
}

func TestAClassIsFoundAsAFunctionIs(t *testing.T) {
	set := must(exercise.DecodeSet([]byte(`{"title":"T","exercises":[{"function":"Counter","title":"C","result":"class",
		"cases":[{"example":1,"script":[{"source":"Counter().n","want":"1\n"}]}]}]}`)))
	const counter = "class Counter:\n    n = 1\n"
	r := gradedOn(t, save(t, files{"a.py": counter, "b.txt": counter, "c.py": strings.ToLower(counter)}), set)
	if len(r.Students) != 3 || r.Total(r.Students[0]).Points != 1 || r.Total(r.Students[1]).Points != 1 {
		t.Fatalf("the grades are %+v", r.Students)
	}
	if notes := strings.Join(r.Students[2].Result.Notes, " "); !strings.Contains(notes, "counter, which should be called Counter") {
		t.Errorf("the notes are %q", notes)
	}
}
