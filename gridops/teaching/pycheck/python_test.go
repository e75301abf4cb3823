package pycheck

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
)

// folderWith returns a new folder that holds these files.
func folderWith(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func checkFile(t *testing.T, p Python, path string) *Report {
	t.Helper()
	report, err := p.CheckFile(t.Context(), exercise.All(), path)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func expectPass(t *testing.T, report *Report) {
	t.Helper()
	if report.Problem != "" || len(report.Notes) > 0 {
		t.Errorf("got %q, with the notes %q", report.Problem, report.Notes)
	}
	for _, v := range report.Verdicts {
		if v.Failure != nil {
			t.Errorf("got %q", v.Failure.Explanation())
		}
	}
}

func TestEveryWayOfPrintingIsCaptured(t *testing.T) {
	const table = `
def print_with_headers(grid):
    lines = ["  " + " ".join(map(str, range(len(grid[0]))))]
    lines += [" ".join(map(str, [r] + row)) for r, row in enumerate(grid)]
    show("\n".join(lines) + "\n")
`
	expectPass(t, check(t, sample(t, "stdout_by_name.py")))
	for name, show := range map[string]string{
		"a bound method":     "show = sys.stdout.write",
		"a default argument": "def show(text, out=sys.stdout): print(text, end='', file=out)",
		"the buffer":         "def show(text): sys.stdout.buffer.write(text.encode())",
		"the descriptor":     "def show(text): os.write(sys.stdout.fileno(), text.encode())",
		"the original":       "def show(text): sys.__stdout__.writelines(text.splitlines(True))",
		"reconfigured":       "sys.stdout.reconfigure(encoding='ascii')\ndef show(text): print(text.encode(sys.stdout.encoding).decode())",
		"wrapped once":       "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')\nshow = print",
		"wrapped each time":  "def show(text): sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(text)",
		"closed after use":   "def show(text):\n    with sys.stdout as out: out.write(text)",
		"logging":            "import logging\nlogging.basicConfig(stream=sys.stdout, format='%(message)s')\nshow = logging.warning",
		"in two pieces":      "def show(text): print(text[:3], end='', flush=True); os.write(1, text[3:].encode())",
		"beside stderr":      "def show(text): sys.stderr.buffer.write(b'debug'); print(text)",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectPass(t, check(t, "import io, os, sys\n"+show+"\n"+table))
		})
	}
}

// pythonWithNumpy is the usual Python, or else the system's, for which make test installs numpy.
func pythonWithNumpy(t *testing.T) Python {
	for _, p := range []Python{python(t), "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), string(p), "-c", "import numpy").Run() == nil {
			return p
		}
	}
	t.Fatal("no Python has numpy; make test installs it")
	return ""
}

func TestNumpysValuesAreTheValuesThatTheyEqual(t *testing.T) {
	p := pythonWithNumpy(t)
	folder := folderWith(t, map[string]string{
		"right.py": sample(t, "numpy_values.py") + "\n" + spoil(t, exercise.Growth, "return new", "return [list(row) for row in np.array(new)]") +
			spoil(t, exercise.Reshape, "= item", "= np.array(item)[()]", "return grid", "items[0] = np.zeros(3); return grid"),
		"wrong.py": "import numpy as np\ndef flatten_grid(grid): return np.ravel(grid)\n" +
			"def transform_grid(grid, number): return list(np.array(grid) + number)\n" +
			"def grid_compare(a, b): return [list(row) for row in np.equal(a, b).astype(int)]",
	})
	expectPass(t, checkFile(t, p, filepath.Join(folder, "right.py")))
	wrong := checkFile(t, p, filepath.Join(folder, "wrong.py"))
	if f := wrong.For(exercise.Flatten).Failure; f == nil || f.Mistake != hint.NotLists || !strings.HasPrefix(f.Did, "returns array([") {
		t.Errorf("an array gives %+v", f)
	}
	if f := wrong.For(exercise.Transform).Failure; f == nil || f.Mistake != hint.HoldsArrays {
		t.Errorf("a list of arrays gives %+v", f)
	}
	if f := wrong.For(exercise.Compare).Failure; f == nil || f.Mistake != hint.NotBooleans {
		t.Errorf("numpy's 1 for True gives %+v", f)
	}
}

func TestWhatPrintsLikeTheRightResultPassesOrIsToldApart(t *testing.T) {
	const types = "import collections, decimal, fractions\nclass Whole(int): pass\nclass Box:\n" +
		"    def __init__(self, v): self.v = v\n    def __repr__(self): return repr(self.v)\n"
	for result, want := range map[string]string{
		"[Whole(v) for v in items]":              "",
		"[fractions.Fraction(v) for v in items]": "",
		"[decimal.Decimal(v) for v in items]":    "",
		"[Box(v) for v in items]":                "returns [1 (of type Box)].",
		"collections.UserList(items)":            "returns [1] (of type UserList).",
	} {
		got := ""
		if f := check(t, types+spoil(t, exercise.Flatten, "return items", "return "+result)).For(exercise.Flatten).Failure; f != nil {
			got = f.Did
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", result, got, want)
		}
	}
}

func TestImportingIsNotTimedAsTheCall(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts Python many times")
	}
	// It takes longer than a call may, in both processor time and real time.
	const slow = "import time\nwhile time.process_time() < 1.5: pass\ntime.sleep(4.5)\n"
	for name, statement := range map[string]string{"statement": "import slow", "function": "__import__('importlib').import_module('slow')"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := folderWith(t, map[string]string{"slow.py": slow, "mine.py": spoil(t, exercise.Flatten, "items = []", statement+"; items = []")})
			expectPass(t, checkFile(t, python(t), filepath.Join(folder, "mine.py")))
		})
	}
	endless := check(t, "def flatten_grid(grid):\n    import fractions\n    while True: pass\n").For(exercise.Flatten).Failure
	if endless == nil || endless.Mistake != hint.Endless || !strings.Contains(endless.Did, "line 3") {
		t.Errorf("a loop after an import gives %+v", endless)
	}
}

func TestAHelperHidesAStandardModuleAsItDoesInPython(t *testing.T) {
	const helper = "def join(grid): return sum(grid, [])\n"
	for _, file := range []string{"random.py", "json.py", "copy.py", "ast.py", "reprlib.py", "signal.py", "json/__init__.py"} {
		module, _, _ := strings.Cut(strings.TrimSuffix(file, ".py"), "/")
		folder := folderWith(t, map[string]string{file: helper, "mine.py": "import " + module + "\ndef flatten_grid(grid): return " + module + ".join(grid)\n"})
		expectPass(t, checkFile(t, python(t), filepath.Join(folder, "mine.py")))
	}
}

func TestTheCheckReadsFilesBesideTheCodeButWritesOnlyInItsOwnFolder(t *testing.T) {
	files := map[string]string{
		"grid.txt":     "my own grid",
		"data/one.txt": "1",
		"two.txt":      "2",
		"moves.py":     sample(t, "changes_folder.py"),
		"inside.py":    "import os\n" + spoil(t, exercise.Load, "grid = []", "os.chdir(os.path.dirname(__file__)); grid = []"),
		"reads.py": "import os\nassert os.path.exists('data/one.txt')\nassert open('t' + 'wo.txt').read() == '2'\n" +
			"open('grid.txt', 'w').write('spoilt')\nopen('new.txt', 'w')\n" + spoil(t, exercise.Load),
		"lib/h.py": "one = 1\n",
		"writes.py": sample(t, "changes_folder.py") + "\nopen('grid.txt', 'w').write('spoilt')\n" +
			"open(os.path.join(os.path.dirname(__file__), 'new.txt'), 'w')\n",
		"searches.py": "import glob, sys\nsys.path.append('lib')\nfrom h import one\n" +
			spoil(t, exercise.Load, "grid = []", "assert one and len(glob.glob('d*/*.txt')) == 1; grid = []"),
		"fixed.py": spoil(t, exercise.Load, "open(filename)", "open('grid.txt')"),
	}
	folder := folderWith(t, files)
	for _, name := range []string{"moves.py", "inside.py", "reads.py", "writes.py", "searches.py"} {
		expectPass(t, checkFile(t, python(t), filepath.Join(folder, name)))
	}
	wholePath := fmt.Sprintf("open(%q, 'w')\n", filepath.Join(folder, "grid.txt"))
	if err := os.WriteFile(filepath.Join(folder, "writes.py"), []byte(wholePath+spoil(t, exercise.Load)), 0o600); err != nil {
		t.Fatal(err)
	}
	if notes := checkFile(t, python(t), filepath.Join(folder, "writes.py")).Notes; len(notes) != 1 || !strings.Contains(notes[0], "does not change your files") {
		t.Errorf("writing by a whole path gives the notes %q", notes)
	}
	if checkFile(t, python(t), filepath.Join(folder, "fixed.py")).Passed() {
		t.Error("a function that ignores its parameter passed")
	}
	entries, _ := os.ReadDir(folder)
	if grid, _ := os.ReadFile(filepath.Join(folder, "grid.txt")); string(grid) != "my own grid" || len(entries) != len(files) {
		t.Errorf("the folder has %v, and grid.txt holds %q", entries, grid)
	}
}

func TestACharacterThatIsALineEndOnlyToUnicodeStaysInItsLine(t *testing.T) {
	folder := folderWith(t, map[string]string{"mine.py": "# pasted\u2028from a page\n" + spoil(t, exercise.Flatten)})
	expectPass(t, checkFile(t, python(t), filepath.Join(folder, "mine.py")))
}

func checkNotebook(t *testing.T, codeCells ...string) *Report {
	cells := []map[string]any{{"cell_type": "markdown", "source": []string{"def no code"}}}
	for _, code := range codeCells {
		cells = append(cells, map[string]any{"cell_type": "code", "source": code})
	}
	text, err := json.Marshal(map[string]any{"cells": cells, "nbformat": 4})
	if err != nil {
		t.Fatal(err)
	}
	return checkFile(t, python(t), filepath.Join(folderWith(t, map[string]string{"lab.ipynb": string(text)}), "lab.ipynb"))
}

func TestANotebooksCodeCellsAreChecked(t *testing.T) {
	expectPass(t, checkFile(t, python(t), "testdata/notebook.ipynb"))
	expectPass(t, checkNotebook(t,
		"%matplotlib inline\n!pip install \\\n  it's\nif True:\n    !ls",
		"%%time\ndef flatten_grid(grid):\n    one = (7\n           % 6)\n    assert (one\n            != 7)\n    return sum(grid, []) * one\n%timeit f(1)"))

	expectPass(t, checkNotebook(t,
		"%time import itertools",
		"  import math\n  math.sqrt?\n  files = !ls\n  def flatten_grid(grid):\n    return list(itertools.chain(*grid))"))
	written := checkNotebook(t, spoil(t, exercise.Flatten), "%%writefile old.py\ndef flatten_grid(grid):\n    return []")
	if !written.Passed() || written.Notes != nil {
		t.Errorf("a cell that only writes a file gives %+v", written)
	}

	report := checkNotebook(t, "len)", "def flatten_grid(grid)", "x = 1\ndef flatten_grid(grid):\n    return 1 / 0")
	if f := report.For(exercise.Flatten).Failure; !strings.Contains(f.Did, "at line 3 of cell 4:  return 1 / 0") ||
		!slices.EqualFunc(report.Notes, []string{"line 1 of cell 2:  len)", "A part that is not valid Python"}, strings.Contains) {
		t.Errorf("got %q, with the notes %q", f.Did, report.Notes)
	}
	report = checkNotebook(t, spoil(t, exercise.Compare), "def flatten_grid(grid)\n    pass")
	if u := report.WhyUnchecked(exercise.Flatten); u == nil || !strings.Contains(u.Why, "line 1 of cell 3") || report.For(exercise.Compare) == nil || report.Passed() {
		t.Errorf("a function with a syntax error gives %+v", report)
	}
	for text, want := range map[string]string{`{"cells": [`: "damaged", `{"worksheets": []}`: "format 4"} {
		folder := folderWith(t, map[string]string{"lab.ipynb": text})
		if report := checkFile(t, python(t), filepath.Join(folder, "lab.ipynb")); !strings.Contains(report.Problem, want) {
			t.Errorf("%s: got %+v", text, report)
		}
	}
}

func TestAFileIsCheckedThroughLinksAndWhateverItsNameIs(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux takes a name that is not UTF-8")
	}
	uses := "import helper\nflatten_grid = helper.join\n"
	const helper = "def join(grid): return sum(grid, [])\n"
	elsewhere := folderWith(t, map[string]string{"lab.py": uses, "helper.py": helper})
	folder := folderWith(t, map[string]string{"Jos\xe9/lab.py": uses, "Jos\xe9/helper.py": helper})
	for name, target := range map[string]string{"linked.py": filepath.Join(elsewhere, "lab.py"), "shared": elsewhere, "broken.py": "nowhere"} {
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	for name, passes := range map[string]bool{"Jos\xe9/lab.py": true, "linked.py": true, "shared/lab.py": true, "broken.py": false} {
		if report := checkFile(t, python(t), filepath.Join(folder, name)); report.Passed() != passes {
			t.Errorf("%q gives %+v", name, report)
		}
	}
}

func TestALargeFileInTheFolderAboveIsReadAndNeverChanged(t *testing.T) {
	large := strings.Repeat("1", 2<<20)
	folder := folderWith(t, map[string]string{
		"data/big.csv": large,
		"week/mine.py": "size = len(open('../data/big.csv').read())\nopen('../data/big.csv', 'w').write('spoilt')\n" +
			"def flatten_grid(grid): return sum(grid, []) * (size == 2 << 20)\n",
	})
	expectPass(t, checkFile(t, python(t), filepath.Join(folder, "week", "mine.py")))
	if after, err := os.ReadFile(filepath.Join(folder, "data", "big.csv")); err != nil || string(after) != large {
		t.Errorf("the file has %d bytes now, %v", len(after), err)
	}
}
