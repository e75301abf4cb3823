package storage

import (
	"io"
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"petrilab/sim"
	"petrilab/sim/record"
)

func TestARunKeepsItsSubstancesAndWhatWasPainted(t *testing.T) {
	store, err := Open(t.Context(), filepath.Join(t.TempDir(), "library.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	s, _ := sim.PresetScenario("chemostat")
	w, _ := sim.NewWorld(s.WithSeed(1))
	w.Advance(1, math.MaxInt64)
	if err := w.Intervene(record.Intervention{Action: record.SetLevel, Substance: "sugar", Value: "99", Cells: []int{3}}); err != nil {
		t.Fatal(err)
	}
	w.Advance(2, math.MaxInt64)
	item, err := store.SaveRun(t.Context(), "Fed", w.Record())
	if err != nil {
		t.Fatal(err)
	}
	got, err := store.Run(t.Context(), item.ID)
	if err != nil || !reflect.DeepEqual(got.Substances, w.Record().Substances) || !got.Scenario.Same(s) {
		t.Fatalf("it came back changed: %v", err)
	}
	if err := sim.WriteEvents(t.Context(), io.Discard, got); err != nil {
		t.Errorf("it does not replay: %v", err)
	}
}
