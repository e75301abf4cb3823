package gridops

import (
	"strings"
	"testing"
)

func TestANoteNamesAHundredPlacesThatWereLeftOutAndCountsTheRest(t *testing.T) {
	r, err := Read(strings.NewReader(strings.Repeat("1,2\n# a comment\n", 150)))
	if want := "200 and 50 more such lines, up to line 300"; err != nil || !strings.HasSuffix(r.How, want) {
		t.Errorf("got %q, %v", r.How[max(len(r.How)-80, 0):], err)
	}
}
