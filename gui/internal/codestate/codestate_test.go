package codestate

import (
	"strings"
	"testing"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/storage"
)

var noon = time.Date(2026, 1, 5, 12, 0, 0, 0, time.UTC)

func write(t *testing.T, c *Code, text string, after time.Duration) storage.Code {
	t.Helper()
	c.SetText(text)
	version, ok := c.Unsaved(noon.Add(after))
	if !ok || version.Text != text {
		t.Fatalf("%q is saved as %+v", text, version)
	}
	return version
}

func TestTypingChangesOneVersionUntilThereIsReasonToKeepIt(t *testing.T) {
	c := New(exercise.Flatten)
	if _, ok := c.Unsaved(noon); ok {
		t.Error("the bare signature is saved")
	}
	last := write(t, c, "first text", 0)
	expect := func(why string, isNew bool, next storage.Code) {
		t.Helper()
		if (next.Identity != last.Identity) != isNew || !next.Saved.After(last.Saved) {
			t.Errorf("%s: %+v follows %+v", why, next, last)
		}
		last = next
	}
	expect("typing", false, write(t, c, "second text", time.Second))
	expect("deleting most of it", true, write(t, c, "text", 2*time.Second))
	c.Seal()
	expect("a check", true, write(t, c, "texts", 3*time.Second))
	expect("a long time", true, write(t, c, "more texts", 6*time.Minute))
	expect("a clock put back", false, write(t, c, "more texts.", -time.Hour))
}

func TestAnotherWindowsVersionNeverReplacesWhatIsUnsaved(t *testing.T) {
	c := New(exercise.Flatten)
	theirs := storage.Code{Identity: "theirs", Saved: noon, Text: "their code"}
	c.SetText("my code")
	if c.Adopt(theirs); c.Text() != "my code" {
		t.Errorf("got %q", c.Text())
	}
	c.Unsaved(noon.Add(-time.Second))
	if c.Adopt(theirs); c.Text() != "their code" {
		t.Errorf("got %q", c.Text())
	}
	if write(t, c, "their code, changed", time.Second).Identity == "theirs" {
		t.Error("their version is written over")
	}
}

func TestOneFileHasEachFunctionOnce(t *testing.T) {
	flatten, reshape, growth := New(exercise.Flatten), New(exercise.Reshape), New(exercise.Growth)
	flatten.SetText("def flatten_grid(grid):\n    pass\n\ndef reshape_grid(a, b, c):\n    pass\n")
	text := pycheck.Concatenate(Parts([]*Code{flatten, reshape, growth})).Text
	if strings.Count(text, "def reshape_grid") != 1 || !strings.Contains(text, growth.Exercise.Signature()) {
		t.Errorf("got %q", text)
	}
}
