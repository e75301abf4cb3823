package codeview

import (
	"slices"
	"testing"
)

func TestALongValueIsWrappedAfterItsCommasWithNothingLost(t *testing.T) {
	for text, want := range map[string][]string{
		"s.push(1); s.push(2)":     {"s.push(1); ", "s.push(2)"},
		"n = 1":                    {"n = 1"},
		"d = {1: 2, 30: 40, 5: 6}": {"d = {1: 2, ", "30: 40, ", "5: 6}"},
		"s = 'éééééééééééééééééééé'": {"s = 'ééééééé", "éééééééééééé", "é'"},
	} {
		if got := wrapValue(text, 12); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
