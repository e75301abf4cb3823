package pycheck

import (
	"fmt"
	"strings"
	"testing"
)

func TestALongTitleIsATitleUpToItsLimit(t *testing.T) {
	source := func(set, exercise string) string {
		return fmt.Sprintf("'%s'\ndef f(n):\n '''%s\n\n Double it.\n\n >>> f(1)\n 2\n '''\n return 2 * n\n", set, exercise)
	}
	longest := strings.Repeat("T", 200)
	if set := soundSet(t, "s", source(longest, longest+". And more.")); set.Title != longest || set.Exercises[0].Title != "F" {
		t.Errorf("the titles are %q and %q", set.Title, set.Exercises[0].Title)
	}
	for _, text := range []string{source(longest+"T", "Twice"), source("Week 1", longest+"T")} {
		if got := fmt.Sprint(makeSet(t, "s", text).Problems); !strings.Contains(got, "from 1 to 200 characters") {
			t.Errorf("the problems are %s", got)
		}
	}
}
