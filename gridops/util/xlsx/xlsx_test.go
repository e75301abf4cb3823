package xlsx

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/xuri/excelize/v2"

	"petrilab/gridops/util/spreadsheet"
)

const seed = "9223372036854775807"

func sample() spreadsheet.Table {
	return spreadsheet.Table{
		Columns: slices.Concat(spreadsheet.Words("name"), spreadsheet.Numbers("seed", "mean")),
		Rows: slices.Values([][]string{
			{"Zoë", seed, "1.5"},
			{"=1+1", "7", "-0.25"},
			{"007", "8", "never"},
			{"a;b\tc", "9", ""},
		}),
		Length: 4,
	}
}

func TestAWorkbookHasNumbersAndTextButNoFormula(t *testing.T) {
	var file bytes.Buffer
	if err := Write(&file, sample()); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	sheet := book.GetSheetName(0)
	rows, _ := book.GetRows(sheet)
	want := [][]string{{"name", "seed", "mean"}, {"Zoë", seed, "1.5"}, {"=1+1", "7", "-0.25"}, {"007", "8", "never"}, {"a;b\tc", "9"}}
	if !reflect.DeepEqual(rows, want) {
		t.Errorf("got %q", rows)
	}
	for cell, isText := range map[string]bool{"A3": true, "A4": true, "B2": true, "B3": false, "C2": false} {
		kind, _ := book.GetCellType(sheet, cell)
		formula, _ := book.GetCellFormula(sheet, cell)
		if (kind == excelize.CellTypeInlineString) != isText || formula != "" {
			t.Errorf("%s has the type %v and the formula %q", cell, kind, formula)
		}
	}
}

func TestANumberWithAnExponentIsANumber(t *testing.T) {
	table := spreadsheet.Table{Columns: spreadsheet.Numbers("a", "b", "c", "d"), Rows: slices.Values([][]string{{"5.529791118e-05", "-1e-07", "1.5e+21", "3e12"}})}
	var file bytes.Buffer
	if err := Write(&file, table); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	for cell, isText := range map[string]bool{"A2": false, "B2": false, "C2": false, "D2": true} {
		if kind, err := book.GetCellType("Sheet1", cell); err != nil || (kind == excelize.CellTypeInlineString) != isText {
			t.Errorf("%s has the type %v, %v", cell, kind, err)
		}
	}
}

func TestATableThatIsTooLongIsRefusedBeforeAnyRowIsRead(t *testing.T) {
	long := spreadsheet.Table{Columns: spreadsheet.Numbers("n"), Length: excelize.TotalRows, Rows: func(func([]string) bool) { t.Error("it was read") }}
	if err := Write(&bytes.Buffer{}, long); err == nil {
		t.Error("it was written")
	}
}
