package userfile

import (
	"testing"
)

func TestFormulasStayTextInASpreadsheet(t *testing.T) {
	for field, want := range map[string]string{"=1+1": "'=1+1", "\t@x": "'\t@x", "-2": "'-2", "a=b": "a=b", "": ""} {
		if got := SpreadsheetText(field); got != want {
			t.Errorf("%q became %q", field, got)
		}
	}
}
