//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/storage"
)

// solveTransform works out the case on show as a learner would, and types the answer.
func solveTransform(w *window, level int) {
	var p exercise.Practice
	w.await("a new case", func() bool {
		p = remembered[exercise.Practice](w.user, "practice of transform_grid")
		return p.Answer != nil && p.Level == level
	})
	c := exercise.Transform.Levels[level].Case(p.Seed)
	var answers []string
	for _, row := range c.Grids[0] {
		for _, value := range row {
			answers = append(answers, fmt.Sprint(value.Any().(int64)+c.Numbers[0].Any().(int64)))
		}
	}
	w.write(strings.Join(answers, "\t") + "\n")
	w.await("the level to be solved", func() bool { return inLibrary(w.user, (*storage.Store).Progress)["transform_grid"].Solved[level] })
}

func TestInputsAndProgressAreThereAfterARestart(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.goTo("Exercises")
	w.press("ctrl+l")
	w.write("-20\t0,5")
	w.press("ctrl+g", "ctrl+g")
	solveTransform(w, 0)
	w.quit()

	w = u.open()
	w.press("ctrl+l", "Return") // the solved case is still on show, so this moves on
	solveTransform(w, 1)
	w.press("ctrl+g", "ctrl+g")
	if got := w.export("result.txt"); got != "[[-12, 8.5], [10, 15]]\n" {
		t.Errorf("the inputs give %q", got)
	}
	w.quit()
	if p := inLibrary(u, (*storage.Store).Progress)["transform_grid"]; p.Attempts != 2 || len(p.Solved) != 2 {
		t.Errorf("the progress is %+v", p)
	}
}

func TestAFileOpensInTheFittingTab(t *testing.T) {
	u := newUser(t)
	for _, c := range [][3]string{{"a.csv", "3,1\n4,1", "Exercises"}, {"b.txt", "B.\n..", "Growth"}, {"c.txt", "[parameters]\nN = 12", "Simulation"}} {
		w := u.open(u.write(c[0], c[1]))
		u.await(c[0]+" in "+c[2], func() bool { return w.showing(c[2]) })
		w.quit()
	}
}

func TestGrid(t *testing.T) {
	u := newUser(t)
	u.write("a.csv", "1;2,5\r\n3;4\r\n")
	u.write("b.txt", "1.0 2\n3 x\n")
	u.write("jagged.txt", "1 2\n3\n")
	for line, want := range map[string]string{
		"show a.csv":             "[[1, 2.5], [3, 4]]\n",
		"load b.txt":             "[[1.0, 2], [3, 'x']]\n",
		"load jagged.txt":        "None\n",
		"flatten b.txt":          "[1.0, 2, 3, 'x']\n",
		"headers a.csv":          "  0   1\n0 1 2.5\n1 3   4\n",
		"transform a.csv -1":     "[[0, 1.5], [2, 3]]\n",
		"reshape jagged.txt 2 2": "[[1, 2], [3, None]]\n",
		"compare a.csv b.txt":    "[[True, False], [True, False]]\n",
	} {
		if got := u.run(strings.Fields("grid " + line)...); got != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
	u.expectRefusals(2, map[string]string{
		"grid show jagged.txt": "jagged.txt: line 2 has 1 value", "grid transform b.txt 1": "row 1, column 1",
		"grid transform a.csv x": "number must be", "grid reshape a.csv 0 1": "num_rows must be", "grid reshape a.csv 2000 2000": "size limit",
		"grid compare a.csv": "usage", "grid": "say what to do",
	})
}

func TestCheck(t *testing.T) {
	u := newUser(t)
	u.write("right.py", "def flatten_grid(grid):\n    return sum(grid, [])\n")
	u.write("wrong.py", "def flatten_grid(grid):\n    raise ValueError('\\x1b[2J')\n")
	u.write("broken.py", "def flatten_grid(grid)\n")
	u.write("none.py", "print('hello')\n")
	if got := u.run("check", "right.py"); !strings.HasPrefix(got, "right.py\n  PASS flatten_grid") {
		t.Errorf("got %q", got)
	}
	for files, want := range map[string]string{
		"right.py wrong.py": "flatten_grid([[1]]) should return [1].\n       It raises ValueError:  [2J, at line 2", "broken.py": "SyntaxError", "none.py": "defines none",
	} {
		if r := u.try(strings.Fields("check " + files)...); r.code != 1 || !strings.Contains(r.out, want) {
			t.Errorf("%s: exit %d, %q", files, r.code, r.out)
		}
	}
	u.expectRefusals(2, map[string]string{"check missing.py": "no such file", "check": "at least 1"})
	u.expectRefusals(1, map[string]string{"check right.py --python /bin/true": "is not Python"})
}
