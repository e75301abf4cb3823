package exercise

import "testing"

func TestAnExampleIsShownWithoutItsDirectives(t *testing.T) {
	for source, want := range map[string]string{
		"s.pop()  # doctest: +IGNORE_EXCEPTION_DETAIL": "s.pop()",
		"s.pop()  # the last one":                      "s.pop()  # the last one",
		"s.push('# doctest: +SKIP')":                   "s.push('# doctest: +SKIP')",
	} {
		known := Known{Script: []Doctest{{Source: source}}}
		if got := known.Transcript(); got != ">>> "+want {
			t.Errorf("%s is shown as %s", source, got)
		}
	}
}
