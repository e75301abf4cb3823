package storage

import (
	"strings"
	"testing"
	"time"
)

func TestSearchUnderstandsPhrasesDatesSettingsAndTags(t *testing.T) {
	on := func(month time.Month, day int) time.Time { return time.Date(2024, month, day, 12, 0, 0, 0, time.Local) }
	items := map[string]Item{
		"a": {Name: "Week 3 résumé", Details: "N=10, TR=2, seed=4821", Created: on(time.December, 25), Tags: "to hand in"},
		"b": {Name: "Week 12", Details: "N=3, TR=25, seed=7", Created: on(time.December, 5)},
		"c": {Name: "Week 30 sweep", Details: "N=10, TR=0.5|2|4, seed=9", Created: on(time.March, 25), Notes: "It may die out."},
		"d": {Name: "Fresh", Details: "TRP=2, TR=2.5", Created: time.Now()},
	}
	for query, want := range map[string]string{
		"":               "abcd",
		"week 3":         "ab",
		`"week 3"`:       "a",
		"“Week  3”":      "a",
		`"week 3`:        "a",
		"RESUME":         "a",
		"TR = 2":         "ac",
		"tr=2.0":         "ac",
		"TR = 0,5":       "c",
		"TR=2, N=10 482": "",
		"TR=2 4821":      "a",
		"25 Dec 2024":    "a",
		"Dec 25th, 2024": "a",
		"December 2024":  "ab",
		"2024-03-25":     "c",
		"may die":        "c",
		"today":          "d",
		"#tohandin":      "a",
		"#to hand in":    "a",
		"#hand":          "",
		"hand":           "a",
	} {
		got := ""
		for _, key := range strings.Split("abcd", "") {
			if ParseSearch(query).Matches(items[key]) {
				got += key
			}
		}
		if got != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
	if search := ParseSearch("week 3"); !search.Names(items["a"]) || search.Names(items["b"]) || search.Names(items["c"]) {
		t.Error("Week 3 would not lead the list")
	}
}

func TestTagsAndStarsAreKeptCheckedAndMergedFromABackup(t *testing.T) {
	s, ctx := withTwins(t, "a", "b"), t.Context()
	check(s.SetTags(ctx, 1, " #Week 3;exam, week  3,,'); DROP TABLE items"))
	check(s.SetStarred(ctx, true, 1, 99))
	backup := backupOf(t, s)
	check(s.SetTags(ctx, 1, "later"))
	check(s.SetStarred(ctx, false, 1))
	check(s.AddTags(ctx, "both", 1, 2))
	if err := s.AddTags(ctx, strings.Repeat("x", maxTagLength+1), 1, 2); err == nil || !strings.Contains(err.Error(), "up to 40 characters") {
		t.Errorf("a long tag gives %v", err)
	}
	must(s.Import(ctx, backup, nil))
	if a, b := must(s.Item(ctx, 1)), must(s.Item(ctx, 2)); a.Tags != "later, both, Week 3, exam, '), DROP TABLE items" || !a.Starred || b.Tags != "both" || b.Starred {
		t.Errorf("got %+v and %+v", a, b)
	}
}
