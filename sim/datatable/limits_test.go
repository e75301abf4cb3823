package datatable

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestSettingsAboveATableArePassedOverUpToTheirLimit(t *testing.T) {
	under := func(settings int) (string, error) {
		return dataOf("flu", strings.Repeat("Gain,35\n", settings)+"Time,I\n0,3\n1,8\n2,26\n", nil)
	}
	if got, err := under(200); got != "[0 1 2] [{I [3 8 26]}]" || err != nil {
		t.Errorf("under 200 rows: got %s, %v", got, err)
	}
	if got, err := under(201); err == nil {
		t.Errorf("under 201 rows: got %s", got)
	}
}

func TestMoreSeriesThanTheLimitAreNotMixedUnasked(t *testing.T) {
	table := func(heading string, series int) string {
		var text strings.Builder
		text.WriteString(heading + ",time,I\n")
		for i := range 3 * series {
			fmt.Fprintf(&text, "s%d,%d,%d\n", i/3, i%3, i)
		}
		return text.String()
	}
	_, err := dataOf("flu", table("strain", 400), nil)
	if mixed, ok := errors.AsType[*MixedRowsError](err); !ok || len(mixed.Values) != 400 {
		t.Errorf("400 series: got %v", err)
	}
	if _, err := dataOf("flu", table("strain", 401), nil); err == nil || !strings.Contains(err.Error(), "the limit is 400") {
		t.Errorf("401 series: got %v", err)
	}
	if _, err := dataOf("flu", table("run", 401), nil); err != nil {
		t.Errorf("replicates are one series, but got %v", err)
	}
}
