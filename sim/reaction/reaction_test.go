package reaction

import (
	"reflect"
	"strings"
	"testing"

	"petrilab/sim/expression"
)

var typed = map[string]string{
	"S+I->2I;b*S*I":              "S + I -> 2 I; b*S*I",
	"fall: I → R ; g * I; # why": "fall: I -> R; g * I",
	"∅ => X; a ? 1 : 2":          "-> X; a ? 1 : 2",
	"X + X --> 0; k":             "2 X ->; k",
	"$A + 2*B -> 0.5 C; k":       "$A + 2 B -> 0.5 C; k",
	"2E1 -> 1e-9 é; k":           "2 E1 -> 1e-9 é; k",
	"A <-> B; k":                 "goes one way",
	"A -> B -> C; k":             "one arrow",
	"A B -> C; k":                "write A + B for two species, or A_B for one",
	"A + -> C; k":                "on each side",
	"dN/dt = r*N*(1 - N/K)":      "the term + a * N is “-> N; a * N”",
	"Prey' = -k * Prey":          "the term − b * Prey is “Prey -> ; b * Prey”",
	"A B; k":                     "needs the arrow",
	"A -> B, k * A":              "a semicolon goes between",
}

func TestALineIsReadAsPeopleTypeIt(t *testing.T) {
	for line, want := range typed {
		r, err := Parse(line)
		if err == nil && r.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v", line, r, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for line := range typed {
		f.Add(line)
	}
	f.Add("-> X; not a < b and -c^-2 - (d - e) >= min(1, time) ? -(x * y) : (p ? q : r)")
	f.Fuzz(func(t *testing.T, line string) {
		r, err := Parse(line)
		if err != nil {
			return
		}
		if again, err := Parse(r.String()); err == nil && !reflect.DeepEqual(again, r) {
			t.Errorf("%v came back as %v", r, again)
		}
		rate, err := expression.Parse(r.Rate, nil)
		if err != nil || len(line) > expression.MaxNesting/2 {
			return
		}
		if again, err := expression.Parse(rate.String(), nil); err != nil || !reflect.DeepEqual(again.Names(), rate.Names()) {
			t.Errorf("%v came back as %v, %v", rate, again, err)
		}
	})
}
