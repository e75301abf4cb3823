package userfile

import (
	"strings"
	"testing"
)

func TestFormulasStayTextInASpreadsheet(t *testing.T) {
	for field, want := range map[string]string{"=1+1": "'=1+1", "\t@x": "'\t@x", "-2": "'-2", "a=b": "a=b", "": ""} {
		if got := SpreadsheetText(field); got != want {
			t.Errorf("%q became %q", field, got)
		}
	}
}

func TestNoTwoColumnsShareAName(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"TR", "A B", "TR run time A B"},
		{"run", "time A", "run_2 run time time_2 A"},
		{"A", "A", "A run time A_2"},
		{"", "time time_2", "run time time_3 time_2"},
		{"", "=A '=A", "run time '=A '=A_2"},
	} {
		header := Header(strings.Fields(c.before), []string{"run", "time"}, strings.Fields(c.after))
		if got := strings.Join(header, " "); got != c.want {
			t.Errorf("%q and %q gave %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
