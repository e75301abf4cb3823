package storage

import (
	"reflect"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/storage/internal/document"
)

// openAltered saves a run with a change to its document, and opens it.
func openAltered(t *testing.T, r *sim.Record, alter func(*runDocument) any) (*sim.Record, error) {
	s := newStore(t)
	item := must(s.SaveRun(t.Context(), "a run", r))
	check(s.execute(t.Context(), "UPDATE documents SET body = ?", must(document.Pack(alter(newRunDocument(r))))))
	return s.Run(t.Context(), item.ID)
}

func TestARunFromBeforeATallyExistedOpensWithThatTallyAtZero(t *testing.T) {
	want := simulate("classic", 2000)
	got, err := openAltered(t, want, func(d *runDocument) any {
		for _, species := range d.Species {
			delete(species.Tallies, "born")
		}
		return d
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, species := range want.Species {
		for i := range species.Series {
			species.Series[i].Born = 0
		}
	}
	if !reflect.DeepEqual(got.Species, want.Species) {
		t.Error("the other series have changed")
	}
}

func TestARunThatHoldsMoreThanThisVersionKnowsIsNotOpenedInPart(t *testing.T) {
	for unknown, alter := range map[string]func(*runDocument) any{
		"converted": func(d *runDocument) any {
			d.Species[0].Tallies["converted"] = d.Species[0].Tallies["born"]
			return d
		},
		"walls": func(d *runDocument) any {
			return struct {
				*runDocument
				Walls bool `json:"walls"`
			}{d, true}
		},
	} {
		_, err := openAltered(t, simulate("classic", 100), alter)
		if err == nil || !strings.HasPrefix(err.Error(), `"a run" was saved by a newer Petrilab`) || !strings.Contains(err.Error(), unknown) {
			t.Errorf("%s: %v", unknown, err)
		}
	}
}

func TestEveryTallyHasAColumn(t *testing.T) {
	var point sim.Point
	for _, field := range tallyColumns {
		*field(&point) = 1
	}
	for field, value := range reflect.ValueOf(point.Tally).Fields() {
		if value.IsZero() {
			t.Errorf("the tally %s would not be saved; add it to tallyColumns", field.Name)
		}
	}
}
