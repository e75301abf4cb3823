package draft_test

import (
	"fmt"
	"strings"
	"testing"

	"petrilab/sim/draft"
)

func TestTheLinesOfAFlaskAreReactionsOrDerivedQuantities(t *testing.T) {
	text := draft.FlaskText{Lines: "all = A + B # both\nA => B; k * A\n\nB -> A; B >= 2 ? B : 0"}
	s, err := text.Scenario(draft.BlankFlask())
	if want := "# both\nA => B; k * A\n\nB -> A; B >= 2 ? B : 0\nall = A + B"; err != nil || draft.FlaskTextOf(s).Lines != want {
		t.Errorf("got %q, %v", draft.FlaskTextOf(s).Lines, err)
	}
}

func TestAMistakeInAFlaskHasTheLineThatItWasTypedOn(t *testing.T) {
	for line, want := range map[string]string{
		"A -> B":        "it needs a rate",
		"top = peak(A":  "never closed",
		"top =":         "empty",
		"A = 762":       "A is a species",
		"k = 0.3":       "k is only a number",
		"all = A":       "called all already",
		"top = top + 1": "circle",
	} {
		text := draft.FlaskText{Lines: "all = 2 * A\nA -> ; k * A\n" + line}
		_, err := text.Scenario(draft.BlankFlask())
		if got := fmt.Sprint(text.Locate(err)); !strings.HasPrefix(got, "line 3: ") || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
