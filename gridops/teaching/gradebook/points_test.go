package gradebook

import (
	"strings"
	"testing"
)

func TestAMarkTakesADecimalCommaButNoFraction(t *testing.T) {
	if got, err := ParsePoints(" 0,75", 2); got != 0.75 || err != nil {
		t.Errorf("0,75 is read as %v, %v", got, err)
	}
	const want = "type only the points, such as 1.5"
	if _, err := ParsePoints("3/4", 2); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("3/4 gives the error %v, want %q", err, want)
	}
}
