//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestADishIsDrawnGrownSavedAndReopened(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.goTo("Growth")
	w.write("n3\t9\n")
	u.await("the new dish", func() bool { return len(remembered[struct{ Cells string }](u, "growth dish").Cells) == 3*10-1 })
	w.drag(100, 358, 950, 358) // from beyond the left edge to beyond the right, along the middle row
	w.write(".")
	if got, want := w.export("grown.txt"), "b b b b b b b b b\nB B B B B B B B B\nb b b b b b b b b\n"; got != want {
		t.Fatalf("got\n%s", got)
	}
	w.press("ctrl+s")
	w.write("Stripe\n")
	saved := u.awaitItems(1)[0]
	w.press("ctrl+l", "Home", "shift+Up", "shift+Left", "w", "space")
	w.quit()

	const stripe = ". . . . . . . . .\nB B B B B B B B B\n. . . . . . . . .\n"
	w = u.open()
	if got := w.export("unsaved.txt"); got != "#"+stripe[1:] {
		t.Errorf("the unsaved wall is not there:\n%s", got)
	}
	w.openNewest("Growth")
	u.await("the saved dish", func() bool { return !strings.Contains(remembered[struct{ Cells string }](u, "growth dish").Cells, "#") })
	if got := w.export("saved.txt"); got != stripe || u.run("library", "export", fmt.Sprint(saved.ID)) != stripe {
		t.Errorf("the saved dish is\n%s", got)
	}
	w.quit()
}

func TestGrow(t *testing.T) {
	u := newUser(t)
	u.write("dish.txt", "b..\r\n...\r\n..#")
	for flags, want := range map[string]string{
		"":                                  "B . .\n. b .\n. . #\n",
		"--cycles 0":                        "b . .\n. . .\n. . #\n",
		"--spread orthogonal --wrap":        "B b b\nb . .\nb . #\n",
		"--cycles 9999999999 --spread all":  "B B B\nB B B\nB B #\n",
		"--cycles 2 --count":                "4\n",
		"--cycles 2 --count --spread e,sw ": "4\n",
	} {
		if got := u.run(strings.Fields("grow dish.txt " + flags)...); got != want {
			t.Errorf("%s: got %q", flags, got)
		}
	}
	u.write("bad.txt", "B.\n.Q\n")
	u.expectRefusals(2, map[string]string{
		"grow bad.txt": "bad.txt: line 2, column 2", "grow dish.txt --cycles -1": "0 or more", "grow dish.txt --spread up": "diagonal, orthogonal",
	})
}
