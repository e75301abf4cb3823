package similar

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheFirstFiveThousandTokensOfASolutionAndItsHelpersAreCompared(t *testing.T) {
	body := strings.Repeat("    a = a + 1\n", 700)
	parts := read("def solve(a):\n" + body + "    return help(a)\ndef help(a):\n" + body).partsFor("solve")
	if tokens := len(slices.Concat(parts...)); len(parts) != 2 || tokens < 4900 || tokens > 5000 {
		t.Errorf("%d tokens are compared, in %d parts", tokens, len(parts))
	}
}
