package hint

import (
	"strings"
	"testing"
)

func TestASyntaxErrorIsReadFromItsLineWhenPythonSaysNoMore(t *testing.T) {
	// The error is on the last line of each.
	for source, want := range map[string]string{
		"if x = 1:":                   "needs ==",
		"if f(key=1) > 2":             "colon",
		"if x[1:] == '='  # a = b":    "colon",
		"def f(a, b=1)":               "colon",
		"else":                        "colon",
		"else if x:":                  "elif",
		"else x > 1:":                 "no condition",
		"if x =< 1:":                  "comes second",
		"if a && b:":                  "“and”",
		"if !found:":                  "“not”",
		"count++":                     "+= 1",
		"Return x":                    "small letter",
		"x = f(1":                     "never closed",
		"x = f(1\nreturn x":           "earlier line",
		"x = [1,\nfor y in z]":        "",
		"if x != 1 y:":                "",
		"if x: y = 1 2":               "",
		"'''(\n'''\nx = 1 2 # a && b": "",
	} {
		got := Syntax("invalid syntax", source, 1+strings.Count(source, "\n"))
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
