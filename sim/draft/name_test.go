package draft

import (
	"strings"
	"testing"

	"petrilab/sim"
)

func TestADefaultNameSaysWhatWasChanged(t *testing.T) {
	for _, c := range []struct{ name, settings, want string }{
		{"Classic", "NA=60", "Classic (NA=60)"},
		{"Classic", "NA=10 TF=never", "Classic (NA=10, TF=never)"},
		{"Classic (NA=60, K=1)", "NA=10", "Classic (K=1, NA=10)"},
		{"Mine (week 3)", "TR=2", "Mine (week 3) (TR=2)"},
		{"Classic", "N=20 Q=5 TS=1 NA=1 NB=1 NC=1", "Classic (N=20, Q=5, TS=1, NA=1, and more)"},
	} {
		original := sim.Scenario{}.WithName(c.name)
		edited := original
		for setting := range strings.FieldsSeq(c.settings) {
			symbol, value, _ := strings.Cut(setting, "=")
			edited, _ = edited.With(symbol, value)
		}
		if got := Named(edited, original).Name(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
