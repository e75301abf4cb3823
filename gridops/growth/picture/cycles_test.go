package picture

import (
	"fmt"
	"strings"
	"testing"
)

func TestCyclesAreReadAsListsAndRanges(t *testing.T) {
	for text, want := range map[string]string{
		"7": "[7]", " 0, 5;10 3": "[0 5 10 3]", "0 to 20 by 10, 38-40": "[0 10 20 38 39 40]",
		"": "whole numbers", "1.5": "whole numbers", "-1": "whole numbers", "0 to 9 by 0": "whole numbers", "41": "ends at cycle 40", "9 to 2": "as in 2 to 9",
	} {
		if got := fmt.Sprint(ParseCycles(text, 40)); !strings.Contains(got, want) {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
