package sim

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"petrilab/sim/model"
	"petrilab/sim/record"
)

func anyIntervention(t *rapid.T, s Scenario) record.Intervention {
	action := rapid.SampledFrom([]record.Action{record.SetMeanTime, record.AddBacteria, record.RemoveBacteria, record.AddFood, record.RemoveFood}).Draw(t, "action")
	if action == record.SetMeanTime {
		times := slices.DeleteFunc(s.Parameters(), func(p model.Parameter) bool { return !p.IsMeanTime() })
		return record.Intervention{Action: action, Symbol: rapid.SampledFrom(times).Draw(t, "symbol").Symbol,
			Value: rapid.SampledFrom([]string{"0.5", "3", "never"}).Draw(t, "value")}
	}
	side, names := int(s.Number("N")), s.SpeciesNames()
	i := record.Intervention{Action: action, Cells: rapid.SliceOfN(rapid.IntRange(0, side*side-1), 1, 30).Draw(t, "cells")}
	if action == record.AddBacteria || action == record.RemoveBacteria && rapid.Bool().Draw(t, "one species") {
		i.Species = rapid.SampledFrom(names).Draw(t, "species")
	}
	return i
}

func TestAnyBranchKeepsTheInvariantsAndReplaysFromTheStartOrAClone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, seed := anyWorld(t)
		w := worldOf(t, s, seed)
		for w.Placing() {
			w.Step()
		}
		earlier := w.Clone()
		for range rapid.IntRange(1, 6).Draw(t, "interventions") {
			w.Advance(w.Time()+rapid.Float64Range(0, 1.5).Draw(t, "span"), rapid.Int64Range(0, 300).Draw(t, "events"))
			wasHalted := w.Ending() == record.Halted
			if err := w.Intervene(anyIntervention(t, s)); (err != nil) != wasHalted {
				t.Fatal(err)
			}
			checkInvariants(t, w.Record())
		}
		w.Advance(math.Inf(1), math.MaxInt64)
		want := w.Record()
		fresh, err := Replay(want)
		if err != nil {
			t.Fatal(err)
		}
		for _, again := range []*World{fresh, ReplayFrom(want, earlier)} {
			if again.Advance(want.Time, want.Events); !reflect.DeepEqual(again.Record(), want) {
				t.Fatalf("the replay gave %s, want %s", again.Record().Outcome(), want.Outcome())
			}
		}
	})
}

// The old waits have a mean of 1000, or never end, so any that survived would show.
func TestWaitingTimesFollowAChangedMeanAtOnce(t *testing.T) {
	for _, before := range []string{"1000", "never", "0.01"} {
		w := worldOf(t, scenarioOf(t, "classic", "N=50 NA=0 NB=4000 NC=0 TS=100 TR=never TF=never TA=never TRP=never TM=never TD="+before), 1)
		w.Advance(0.5, math.MaxInt64)
		if err := w.Intervene(record.Intervention{Action: record.SetMeanTime, Symbol: "TD", Value: "2"}); err != nil {
			t.Fatal(err)
		}
		var waits []float64
		moved := map[int64]bool{}
		for e, ok := w.Step(); ok; e, ok = w.Step() {
			if !moved[e.ID] {
				moved[e.ID], waits = true, append(waits, e.Time-0.5)
			}
		}
		for _, time := range []float64{0.5, 2, 6} {
			longer := slices.DeleteFunc(slices.Clone(waits), func(wait float64) bool { return wait < time })
			expectShare(t, "long first waits after TD="+before, len(longer), len(waits), math.Exp(-time/2))
		}
	}
}

func TestARefusedInterventionChangesNothing(t *testing.T) {
	w := worldOf(t, Scenario{}, 1)
	w.Advance(1, math.MaxInt64)
	before := w.Record()
	for want, i := range map[string]record.Intervention{
		"not a mean time":  {Action: record.SetMeanTime, Symbol: "N", Value: "3"},
		"TR must be":       {Action: record.SetMeanTime, Symbol: "TR", Value: "-1"},
		"did you mean BC?": {Action: record.AddBacteria, Species: "BCC"},
		"off the dish":     {Action: record.AddFood, Cells: []int{0, 100}},
		"no kind":          {},
		"up to 1000":       {Action: record.AddFood, Cells: make([]int, 5_000_000+1)},
	} {
		if err := w.Intervene(i); err == nil || !strings.Contains(err.Error(), want) || !reflect.DeepEqual(w.Record(), before) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryLifeAgreesWithTheTallies(t *testing.T) {
	w := worldOf(t, scenarioOf(t, "classic", "TS=6 TA=1"), 3)
	var logs []record.Log
	for id := range int64(600) {
		logs = append(logs, w.Log(record.Filter{ID: id + 1}, 1))
	}
	w.Advance(2, math.MaxInt64)
	for _, i := range []record.Intervention{{Action: record.RemoveBacteria, Cells: []int{1, 2, 3, 4, 5}}, {Action: record.AddBacteria, Species: "A", Cells: []int{1, 2}}} {
		if err := w.Intervene(i); err != nil {
			t.Fatal(err)
		}
	}
	w.Advance(6, math.MaxInt64)
	got := map[string]int64{}
	for _, log := range logs {
		life := log.Life()
		for _, text := range []string{life.Origin, life.Fate} {
			word, _, _ := strings.Cut(text, " ")
			got[life.Species+word]++
		}
		got[life.Species+"children"] += life.Children
	}
	for _, s := range w.Record().Species {
		p := s.Final()
		for word, want := range map[string]int64{
			"Placed": p.Placed, "Born": p.Born, "children": p.Born, "Formed": p.Formed, "Added": p.Added, "": int64(p.Count),
			"Fused": p.Fused, "Died": p.Aged, "Starved": p.Starved, "Eaten": p.Eaten, "Removed": p.Removed,
		} {
			if got[s.Name+word] != want {
				t.Errorf("%d lives of %s say %q, want %d", got[s.Name+word], s.Name, word, want)
			}
		}
	}
}

func TestTheEventsOfARecordEndOnItsCounts(t *testing.T) {
	r := runToEnd(t, Scenario{}, 7)
	var file bytes.Buffer
	if err := WriteEvents(t.Context(), &file, r); err != nil {
		t.Fatal(err)
	}
	text := file.String()
	rows, err := csv.NewReader(&file).ReadAll()
	if err != nil || int64(len(rows)) != r.Events+1 || !strings.HasPrefix(text, "time,event,id,species,x,y,outcome,A,B,C,BC\n0,place,1,A,") ||
		!strings.Contains(text, ",replenish,,,,,food added to every cell,") {
		t.Fatalf("%d rows for %d events, %v", len(rows), r.Events, err)
	}
	for i, s := range r.Species {
		if got := rows[r.Events][7+i]; got != fmt.Sprint(s.Final().Count) {
			t.Errorf("%s ends on %s", s.Name, got)
		}
	}
}
