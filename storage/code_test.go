package storage

import (
	"fmt"
	"testing"
	"time"
)

func versionOfCode(number int, verdict string) Code {
	return Code{
		Identity: fmt.Sprint(number),
		Exercise: "flatten_grid",
		Saved:    time.UnixMilli(int64(number)),
		Verdict:  verdict,
		Text:     fmt.Sprintf("# '); DROP TABLE code; -- é %d", number),
	}
}

func TestTheOldestVersionsGoButNotTheLastThatPassed(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	check(s.SaveCode(ctx, versionOfCode(1, "pass")))
	check(s.SaveCode(ctx, versionOfCode(2, "pass")))
	const newest = MaxVersions + 5
	for number := 3; number <= newest; number++ {
		check(s.SaveCode(ctx, versionOfCode(number, "")))
	}
	check(s.SaveCode(ctx, versionOfCode(newest, "fail")))
	versions := must(s.CodeVersions(ctx, "flatten_grid"))
	if len(versions) != MaxVersions+1 || versions[MaxVersions] != versionOfCode(2, "pass") {
		t.Errorf("%d versions are kept, and the oldest is %+v", len(versions), versions[len(versions)-1])
	}
	if got := must(s.LatestCode(ctx))["flatten_grid"]; got != versionOfCode(newest, "fail") {
		t.Errorf("the latest is %+v", got)
	}
}

func TestImportingAddsTheVersionsOfCodeThatTheLibraryLacks(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	check(s.SaveCode(ctx, versionOfCode(1, "")))
	check(s.SaveCode(ctx, versionOfCode(2, "")))
	backup := backupOf(t, s)
	changed := versionOfCode(3, "")
	changed.Identity = "2"
	check(s.SaveCode(ctx, changed))
	for _, want := range []int{1, 0} {
		if got := must(s.Import(ctx, backup, nil)).Versions; got != want {
			t.Errorf("%d versions were added, not %d", got, want)
		}
	}
	if versions := must(s.CodeVersions(ctx, "flatten_grid")); len(versions) != 3 || versions[0] != changed {
		t.Errorf("got %+v", versions)
	}
}
