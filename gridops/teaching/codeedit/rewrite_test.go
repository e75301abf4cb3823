package codeedit

import (
	"strings"
	"testing"
)

func TestALineIsFollowedThroughAnEdit(t *testing.T) {
	for _, c := range []struct {
		after       string
		line, moved int
		isKept      bool
	}{
		{"a x b c", 0, 0, true},
		{"a x b c", 1, 2, true},
		{"a x c", 1, 1, true},
		{"x a b c y", 1, 2, true},
		{"a c", 1, 0, false},
		{"", 2, 0, false},
	} {
		if moved, isKept := FollowLine(strings.Split("a b c", " "), strings.Split(c.after, " "), c.line); moved != c.moved || isKept != c.isKept {
			t.Errorf("in %q, line %d is at %d, kept: %v", c.after, c.line, moved, isKept)
		}
	}
}

func TestARewriteKeepsTheCursorAndIsOneStepOfUndo(t *testing.T) {
	b := New("one\ntwo")
	b.MoveTo(Position{Line: 1, Offset: 2}, false)
	if b.Rewrite("zero\none\ntwo"); b.Cursor() != (Position{Line: 2, Offset: 2}) {
		t.Errorf("the cursor is at %v", b.Cursor())
	}
	if b.Undo(); b.Text() != "one\ntwo" {
		t.Errorf("undoing gives %q", b.Text())
	}
}
