package pycheck

import (
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
)

func TestTheExampleOfAClassFitsOnOneLineOrIsLeftOut(t *testing.T) {
	for script, want := range map[string][2]string{
		`{"source":"c = C('#',  # why\n  2)"},{"source":"c.n","want":"2\n","after":[0]}`: {"c = C('#', 2); c.n", "c = C('#', 2); print(c.n)"},
		`{"source":"C(0)","raises":"ValueError"},{"source":"C(1)","want":"C(1)\n"}`:      {"C(1)", "print(C(1))"},
		`{"source":"for x in C(): print(x)","want":"1\n","prints":true}`:                 {"for x in C(): print(x)", "for x in C(): print(x)"},
		`{"source":"with C() as c:\n  pass"},{"source":"c.n","want":"2\n","after":[0]}`:  {"", "print(C(…))"},
	} {
		set, err := exercise.DecodeSet([]byte(`{"title":"T","exercises":[{"function":"C","title":"C","result":"class","cases":[{"example":1,"script":[` + script + `]}]}]}`))
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]string{ExampleCall(set.Exercises[0]), ExampleLine(set.Exercises[0])}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAStarterFillsParagraphsAndKeepsDiagramsWhole(t *testing.T) {
	e, wide := *exercise.Flatten, strings.Repeat("# . ", 25)+"#"
	e.IsMarkdown, e.Statement = true, "One\n`two`:\n```text\n"+wide+"\n```\n- "+strings.Repeat("word ", 15)+"end\n- next"
	want := "def flatten_grid(grid):\n    \"\"\"One `two`:\n\n        " + wide + "\n\n    - " + strings.Repeat("word ", 13) + "word\n      word end\n    - next\n    \"\"\"\n    pass\n"
	if got := Starter(&e); got != want {
		t.Errorf("the starter is\n%s", got)
	}
}
