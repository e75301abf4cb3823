package storage

import (
	"math"
	"strings"
	"testing"

	"petrilab/sim"
)

func TestAnInvalidChangeIsToldFromAPassingFault(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	id := must(s.SaveScenario(ctx, sim.Scenario{}.WithName("one"))).ID
	must(s.SaveScenario(ctx, sim.Scenario{}.WithName("two")))
	check(s.SetTags(ctx, id, strings.Join(strings.Split("abcdefghijklmnopqrst", ""), ",")))
	long := strings.Repeat("é", 30_000)
	errorOf := func(_ Item, err error) error { return err }
	for change, c := range map[string]struct {
		err  error
		want ErrorCode
	}{
		"a tag too many":       {s.AddTags(ctx, "more", id), Invalid},
		"a long tag":           {s.SetTags(ctx, id, long), Invalid},
		"long notes":           {s.EditNotes(ctx, id, long, nil), Invalid},
		"a long name":          {errorOf(s.SaveRun(ctx, long, simulate("classic", 1))), Invalid},
		"no name":              {s.Rename(ctx, id, " "), Invalid},
		"no cells":             {errorOf(s.SaveDish(ctx, Dish{Name: "dish"})), Invalid},
		"a crowded model":      {errorOf(s.SaveScenario(ctx, must(sim.Scenario{}.With("Q", "1")))), Invalid},
		"what is not a number": {s.SetState(ctx, "key", math.NaN()), Invalid},
		"a taken name":         {s.Rename(ctx, id, "two"), Conflict},
		"an item that is gone": {s.Rename(ctx, 99, "three"), NotFound},
	} {
		if got := CodeOf(c.err); got != c.want || !got.IsRefusal() {
			t.Errorf("%s has the code %d: %v", change, got, c.err)
		}
	}
	check(s.Close())
	if err := s.Rename(ctx, id, "three"); err == nil || CodeOf(err).IsRefusal() {
		t.Errorf("a closed library gives %v", err)
	}
}

func TestAnUnusedNameAlwaysFits(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	for _, wanted := range []string{"", " \n", strings.Repeat("é", 200), strings.Repeat("é\t", 500)} {
		for range 2 {
			name := must(s.UnusedName(ctx, KindRun, wanted))
			if item, err := s.SaveRun(ctx, name, simulate("classic", 1)); err != nil || item.Name != name {
				t.Errorf("%q was saved as %q: %v", name, item.Name, err)
			}
		}
	}
}
