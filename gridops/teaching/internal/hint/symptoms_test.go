package hint

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"petrilab/gridops/teaching/internal/datum"
)

func parse(t *testing.T, text string) datum.Datum {
	d, err := datum.Parse(text)
	if err != nil {
		t.Fatal(text, err)
	}
	return d
}

func TestASymptomMustFitEveryWrongResult(t *testing.T) {
	// Each pair is what was given, and what was wanted.
	for pairs, want := range map[string]string{
		"(2, 1), (5, 4), (0, -1)":                                        "1 too large",
		"(2, 1), (5, 4), (9, 3)":                                         "never too small",
		"(2, 1), (5, 4), (0, 3)":                                         "",
		"(2, 1), (5, 4), (7, 7)":                                         "",
		"(0.33, 0.3333), (1.5, 1.5001), ((2.67, 1), (2.666, 1))":         "has been rounded",
		"(0.25, 0.75), (0.125, 0.5), (0.9, 0.1)":                         "",
		"([1, 2], [0, 1]), ([3], [2]), ([(5, 1)], [(4, 0)])":             "all 1 too large",
		"([[1, 1]], [[1, 0]]), ([[1], [0]], [[0], [0]]), ([[1]], [[0]])": "Every wrong cell has 1, and should have 0.",
		"(1, 1.5), (2, 2.25), (0, 0.5)":                                  "decimal point",
		"(True, False), (False, True), (True, False)":                    "opposite",
		"(True, False), (True, True), (True, False)":                     "always True",
		"('Ab', 'ab'), ('C', 'c'), (['d'], ['D'])":                       "capital",
		"('a b ', 'a b'), ('cd', 'c d'), (' e', 'e')":                    "spaces",
		"('#.', '.#'), ('##.', '#.#'), ('.##.', '#..#')":                 "another order",
		"([2, 1], [1, 2]), ([3, 1], [1, 3]), ('ab', 'ba')":               "backwards",
		"([1], [1, 2]), ([], [3]), ([4, 5], [4, 5, 6])":                  "lacks the last item",
		"('b', 'ab'), ('', 'c'), ('ef', 'def')":                          "lacks the first character",
		"([1], [1, 2]), ([3], [2, 3]), ([4], [4, 5])":                    "lacks some items",
		"([1, 2, 1], [2, 1]), ([3, 3], [3]), ([4, 4], [4])":              "too many at its start",
		"([1, 1, 1], [1]), ([3, 3], [3]), ([4, 4], [4])":                 "too often",
		"({1: 1}, {1: 5}), ({2: 9}, {2: 3}), ({3: 0}, {3: 4})":           "right keys",
	} {
		var trials []Trial
		for _, pair := range parse(t, pairs).Items {
			got, wanted := pair.Items[0], pair.Items[1]
			trials = append(trials, Trial{Got: got, Want: wanted, Right: datum.Same(got, wanted), HasResult: true})
		}
		if got := cmp.Or(Symptom(trials), Tendency(trials)); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", pairs, got, want)
		}
	}
}

func TestFailingInputsMustShareATraitThatFewOthersHave(t *testing.T) {
	for failing, want := range map[string]string{
		"[],":                              "It fails only when the input is empty.",
		"[1, 0], [0, 5]":                   "It fails only when the input has a 0.",
		"[1, -2], [-4, 5]":                 "It fails only when the input has a negative number.",
		"[2, 2], [7, 7]":                   "It fails only when the input has the same value more than once.",
		"[[1, 2, 3], [4, 5, 6]], [[1, 2]]": "It fails only when the input is not square.",
		"[1, 0], [4, 5]":                   "",
		"[1, 1, 2], [3, 4, 3]":             "", // no input so long is right, so the length may be the cause
	} {
		var trials []Trial
		for i := range 50 {
			trials = append(trials, Trial{Arguments: parse(t, fmt.Sprintf("[%d, 99],", i+1)).Items, Right: true})
		}
		for _, input := range parse(t, failing).Items {
			trials = append(trials, Trial{Arguments: []datum.Datum{input}})
		}
		if got := FailingInputs(trials); got != want {
			t.Errorf("%s: got %q", failing, got)
		}
	}
}
