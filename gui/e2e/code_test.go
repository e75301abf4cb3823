//go:build linux

package e2e

import (
	"strings"
	"testing"

	"petrilab/storage"
)

func (u *user) awaitCode(what string, holds func(storage.Code) bool) {
	u.Helper()
	u.await(what, func() bool { return holds(inLibrary(u, (*storage.Store).LatestCode)["flatten_grid"]) })
}

func (w *window) openCodeOfFlatten() {
	w.goTo("Exercises")
	w.press("Down", "Down", "ctrl+g", "ctrl+g", "ctrl+g")
}

// showsAWrongLine looks for the red behind the line where it goes wrong.
func (w *window) showsAWrongLine(y int16) bool {
	colour := w.pixel(650, y)
	return int(colour[2]) > int(max(colour[0], colour[1]))+10
}

func TestAWrongSolutionIsTypedTracedMendedAndFoundAgain(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.openCodeOfFlatten()
	w.write("items = []\nfor row in grid:\nfor value in row:\nitems.insert(0, value)\n\b\breturn items")
	w.press("ctrl+r")
	u.awaitCode("the failure", func(c storage.Code) bool { return c.Verdict == "fail" })
	u.await("line 5 to be marked", func() bool {
		w.press("ctrl+d") // which does nothing until the steps are there
		return w.showsAWrongLine(251)
	})

	w.press("shift+Home") // the cursor was put on that line
	w.write("items.append(value)")
	w.press("ctrl+r")
	u.awaitCode("the pass", func(c storage.Code) bool { return c.Verdict == "pass" })
	w.quit()

	w = u.open()
	w.press("ctrl+l", "ctrl+End")
	w.write("# again")
	const want = `def flatten_grid(grid):
    items = []
    for row in grid:
        for value in row:
            items.append(value)
    return items
# again`
	u.awaitCode("the code with its comment", func(c storage.Code) bool { return c.Text == want })
	w.quit()
	if p := inLibrary(u, (*storage.Store).Progress)["flatten_grid"]; p.Attempts != 2 || !p.CodePassed {
		t.Errorf("the progress is %+v", p)
	}
}

func TestCodeIsSavedWhileTypingGoesOnAndSurvivesAKill(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.openCodeOfFlatten()
	w.write("# ")
	u.awaitCode("a save with no pause", func(c storage.Code) bool {
		w.write("x")
		return strings.Contains(c.Text, "# xx")
	})
	check(w.process.Process.Kill())
	_ = w.process.Wait() // it was killed
	if got := inLibrary(u, (*storage.Store).LatestCode)["flatten_grid"].Text; !strings.HasPrefix(got, "def flatten_grid(grid):\n    # xx") {
		t.Errorf("got %q", got)
	}
}

func TestCheckNamesTheLineAndTheVariablesOnIt(t *testing.T) {
	u := newUser(t)
	u.write("write.py", "def flatten_grid(grid):\n    items = sum(grid, [])\n    items[0] = 7\n    return items\n")
	u.write("raise.py", "def flatten_grid(grid):\n    r = 2\n    return grid[r]\n")
	for file, want := range map[string]string{
		"write.py": "It goes wrong at line 3:  items[0] = 7\n       That line wrote 7 into item 0, which should be 1.",
		"raise.py": "On line 3, grid = [[1]], r = 2.",
	} {
		if r := u.try("check", file); r.code != 1 || !strings.Contains(r.out, want) {
			t.Errorf("%s: exit %d, %q", file, r.code, r.out)
		}
	}
}

func TestAScriptIsRunAndAnsweredAndATypedCallIsSteppedThrough(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.openCodeOfFlatten()
	w.write("items = []\nfor row in grid:\nitems = row + items\n\breturn items\n")
	w.write("name = input('Name? ')\nprint('Hello', name, flatten_grid([[1]]))")
	w.press("ctrl+shift+Return")
	isAsking := func() bool { return w.pixel(900, 580) == w.pixel(900, 664) } // the same colour as the field for a call
	u.await("the field for the answer", isAsking)
	w.write("Ana\n")
	u.await("the script to end", func() bool { return !isAsking() })
	u.await("the greeting", func() bool {
		w.press("ctrl+a", "ctrl+c")
		return u.finish(u.command("xclip", "-out", "-selection", "clipboard")).out == "Name? Ana\nHello Ana [1]\n"
	})

	w.press("ctrl+shift+l")
	w.write("flatten_grid([[1], [2]])\n")
	u.await("line 4 to be marked", func() bool {
		w.press("ctrl+d") // which does nothing until the steps are there
		return w.showsAWrongLine(232)
	})
	w.press("Escape", "End")
	u.await("the mark to move on", func() bool { return !w.showsAWrongLine(232) })
	w.quit()
	if p := inLibrary(u, (*storage.Store).Progress); len(p) != 0 {
		t.Errorf("nothing was checked, and the progress is %+v", p)
	}
}
