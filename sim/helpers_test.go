package sim

import (
	"context"
	"math"
	"strings"
)

// fataler is what *testing.T, *testing.B and *rapid.T share.
type fataler interface {
	Helper()
	Fatal(args ...any)
}

// scenarioOf applies settings such as "N=8 TR=never" to a preset.
func scenarioOf(t fataler, key, settings string) Scenario {
	t.Helper()
	s, err := PresetScenario(key)
	for setting := range strings.FieldsSeq(settings) {
		if err == nil {
			symbol, text, _ := strings.Cut(setting, "=")
			s, err = s.With(symbol, text)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func worldOf(t fataler, s Scenario, seed int64) *World {
	t.Helper()
	w, err := NewWorld(s.WithSeed(seed))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func runToEnd(t fataler, s Scenario, seed int64) *Record {
	t.Helper()
	w := worldOf(t, s, seed)
	w.Advance(math.Inf(1), math.MaxInt64)
	return w.Record()
}

func fileOf(t fataler, text string) Scenario {
	t.Helper()
	s, err := ReadScenario(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func validate(s Scenario) error {
	_, err := Compile(context.Background(), s)
	return err
}

func programOf(t fataler, s Scenario) *Program {
	t.Helper()
	p, err := Compile(context.Background(), s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
