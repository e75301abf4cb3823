package draft

import (
	"strings"
	"testing"
)

func TestAMisspeltReactantInARateIsExplained(t *testing.T) {
	for line, want := range map[string]string{
		"S + I -> 2 I; beta * SI / N": `"SI" is read as one name; to multiply, write S * I`,
		"E + S1 -> C; k * ES1":        "write E * S1",
		"I -> R; gamma * i":           `capitals matter: "i" is not "I"`,
		"A -> B; kA":                  "write kA * A",
		"B -> C; b":                   "write b * B",
	} {
		if _, err := (FlaskText{Lines: line}).Scenario(BlankFlask()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
