//go:build linux

package e2e

import (
	"strings"
	"testing"
)

func TestATeacherWritesASetFromNothingAndExportsItsHandout(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.goTo("Exercises")
	w.chooseFromMenu(110, 660, 4) // Write a New Set of Exercises
	w.write("week1.py\n")
	w.awaitNoDialog()
	u.awaitFile("week1.py")
	w.await("the starter to be deleted", func() bool {
		w.press("ctrl+a", "numbersign")
		return u.awaitFile("week1.py") == "#"
	})
	w.press("ctrl+a")
	w.write("def double(n):\n\"\"\"Twice as much\n>>> double(2)\n4\n\"\"\"\nreturn n + n\n")
	handout := w.export("week1.handout")
	if !strings.Contains(handout, "Twice as much") || strings.Contains(handout, "n + n") {
		t.Errorf("the handout is %.300s", handout)
	}
	w.quit()
	if said := u.run("check", "week1.py", "--exercises", "week1.handout"); !strings.Contains(said, "PASS double") {
		t.Errorf("the saved set, as a solution, gives %s", said)
	}
}
