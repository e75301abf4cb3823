package live

import (
	"strings"
	"testing"
)

func TestABranchOfASavedRunTakesThePlaceOfItsLastBranchInTheName(t *testing.T) {
	long := "Mine · " + strings.Repeat("x", 60)
	for stored, want := range map[string]string{
		"Run":                                  "Run · what if: new",
		"Run · what if: old · continued (2)":   "Run · what if: new",
		"Run · continued · what if: old":       "Run · continued · what if: new",
		"Run · TR changed · what if: old · TD": "Run · TR changed · what if: new",
		long: long + " · what if: new",
	} {
		name := readName(stored)
		if name.String() != stored {
			t.Errorf("%q opens as %q", stored, name.String())
		}
		if name.restart(mark{branched, "new"}); name.String() != want {
			t.Errorf("the branch of %q is %q", stored, name.String())
		}
	}
}
