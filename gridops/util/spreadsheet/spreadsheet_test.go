package spreadsheet

import (
	"slices"
	"strings"
	"testing"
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
	for format, want := range map[Dialect]string{
		Commas:     "name,seed,mean\nZoë,'" + seed + ",1.5\n'=1+1,7,-0.25\n'007,8,never\na;b\tc,9,\n",
		Semicolons: "name;seed;mean\nZoë;'" + seed + ";1,5\n'=1+1;7;-0,25\n'007;8;never\n\"a;b\tc\";9;\n",
	} {
		var file strings.Builder
		if err := sample().WriteFile(&file, format); err != nil || file.String() != ByteOrderMark+want {
			t.Errorf("%v gives %q, %v", format, file.String(), err)
		}
	}
	want := "name\tseed\tmean\nZoë\t'" + seed + "\t1.5\n'=1+1\t7\t-0.25\n'007\t8\tnever\n\"a;b\tc\"\t9\t\n"
	if got, err := sample().Clipboard(false); err != nil || got != want {
		t.Errorf("the clipboard has %q, %v", got, err)
	}
}

func TestANumberWithAnExponentIsANumberInEveryFormat(t *testing.T) {
	table := Table{Columns: Numbers("a", "b", "c", "d"), Rows: slices.Values([][]string{{"5.529791118e-05", "-1e-07", "1.5e+21", "3e12"}})}
	var printed strings.Builder
	if err := table.Write(&printed, Semicolons); err != nil || printed.String() != "a;b;c;d\n5,529791118e-05;-1e-07;1,5e+21;3e12\n" {
		t.Errorf("got %q, %v", printed.String(), err)
	}
	if got, err := table.Clipboard(true); err != nil || got != "a\tb\tc\td\n5,529791118e-05\t-1e-07\t1,5e+21\t'3e12\n" {
		t.Errorf("the clipboard has %q, %v", got, err)
	}
}

func TestACommandPrintsPlainSeedsAndNoMark(t *testing.T) {
	var out strings.Builder
	if err := sample().Write(&out, Commas); err != nil || !strings.HasPrefix(out.String(), "name,seed,mean\nZoë,"+seed+",1.5\n'=1+1,") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestATableThatIsTooLongIsRefusedBeforeAnyRowIsRead(t *testing.T) {
	long := Table{Columns: Numbers("n"), Length: maxCopiedRows + 1, Rows: func(func([]string) bool) { t.Error("it was read") }}
	if _, err := long.Clipboard(false); err == nil {
		t.Error("it was copied")
	}
}

func TestNoTwoColumnsShareAName(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"TR", "A B", "TR run time A B"},
		{"run", "time A", "run_2 run time time_2 A"},
		{"A", "A", "A run time A_2"},
		{"", "time time_2", "run time time_3 time_2"},
		{"", "=A '=A", "run time =A '=A_2"},
	} {
		header := Titles(strings.Fields(c.before), []string{"run", "time"}, strings.Fields(c.after))
		if got := strings.Join(header, " "); got != c.want {
			t.Errorf("%q and %q gave %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestFormulasStayTextInASpreadsheet(t *testing.T) {
	for field, want := range map[string]string{"=1+1": "'=1+1", "\t@x": "'\t@x", "-2": "'-2", "a=b": "a=b", "": ""} {
		if got := disarmed(field); got != want {
			t.Errorf("%q became %q", field, got)
		}
	}
}
