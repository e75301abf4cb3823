package spreadsheet

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

const seed = "9223372036854775807"

func sample() Table {
	return Table{
		Columns: slices.Concat(Words("name"), Numbers("seed", "mean")),
		Rows: slices.Values([][]string{
			{"Zoë", seed, "1.5"},
			{"=1+1", "7", "-0.25"},
			{"007", "8", "never"},
			{"a;b\tc", "9", ""},
		}),
		Length: 4,
	}
}

func TestEachFormatKeepsSeedsWholeAndNamesAsText(t *testing.T) {
	for format, want := range map[Format]string{
		CSV:          "name,seed,mean\nZoë,'" + seed + ",1.5\n'=1+1,7,-0.25\n'007,8,never\na;b\tc,9,\n",
		SemicolonCSV: "name;seed;mean\nZoë;'" + seed + ";1,5\n'=1+1;7;-0,25\n'007;8;never\n\"a;b\tc\";9;\n",
	} {
		var file strings.Builder
		if err := sample().WriteFile(&file, format); err != nil || file.String() != ByteOrderMark+want {
			t.Errorf("format %d gives %q, %v", format, file.String(), err)
		}
	}
	want := "name\tseed\tmean\nZoë\t'" + seed + "\t1.5\n'=1+1\t7\t-0.25\n'007\t8\tnever\n\"a;b\tc\"\t9\t\n"
	if got, err := sample().Clipboard(false); err != nil || got != want {
		t.Errorf("the clipboard has %q, %v", got, err)
	}
}

func TestACommandPrintsPlainSeedsAndNoMark(t *testing.T) {
	var out strings.Builder
	if err := sample().Write(&out, Commas); err != nil || !strings.HasPrefix(out.String(), "name,seed,mean\nZoë,"+seed+",1.5\n'=1+1,") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestAWorkbookHasNumbersAndTextButNoFormula(t *testing.T) {
	var file bytes.Buffer
	if err := sample().WriteFile(&file, Workbook); err != nil {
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

func TestATableThatIsTooLongIsRefusedBeforeAnyRowIsRead(t *testing.T) {
	long := Table{Columns: Numbers("n"), Length: maxWorkbookRows + 1, Rows: func(func([]string) bool) { t.Error("it was read") }}
	_, copyErr := long.Clipboard(false)
	if err := long.WriteFile(&bytes.Buffer{}, Workbook); err == nil || copyErr == nil || long.Fits(CSV) != nil {
		t.Errorf("got %v and %v", err, copyErr)
	}
}
