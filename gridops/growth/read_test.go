package growth

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"petrilab/gridops/userfile"
)

func TestTheSampleFiles(t *testing.T) {
	table, err := os.ReadFile("testdata/expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		name, want, _ := strings.Cut(line, "\t")
		reading, err := userfile.Read("testdata/"+name, Read)
		if cause, fails := strings.CutPrefix(want, "error naming "); fails {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want an %s", name, err, want)
			}
		} else if err != nil || !reading.Dish.Equal(dishOf(t, want)) {
			t.Errorf("%s: got %s, %v", name, show(reading.Dish), err)
		}
	}
}

var dishesAsTyped = map[string]string{
	"My first dish\n\n. B .\n# b .\n":            ".B.|#b.",
	"# walls on the left\n# . B\n# # #\n":        "#.B|###",
	"2 3\n. B .\n. . .\n":                        ".B.|...",
	"1 0\n0 1\n":                                 "B.|.B",
	",B,\n,,\n,,#\n":                             ".B.|...|..#",
	"\tB\t\n\t\t\nB\t\t\n":                       ".B.|...|B..",
	"\tB\nB\t\n":                                 ".B|B.",
	"sep=;\n\"0\";\"1\";\n;;\n\"1\";\"0\";\n":    ".B|B.",
	"\t. B\n\t. .\n":                             ".B|..",
	"., B\n., .\n":                               ".B|..",
	".\u00a0B\r.\u00a0.\r":                       ".B|..",
	"```\n.B\n..\n```\n":                         ".B|..",
	"dish = [\n  '.B.',  # top\n  '#..',\n]\n":   ".B.|#..",
	"['.', 'B']\n['.', '.']\n":                   ".B|..",
	"[[0. 1.]\n [0. 0.]]\n":                      ".B|..",
	"((‘.’, ‘B’), (‘#’, ‘.’))":                   ".B|#.",
	"0.00e+00 1.00e+00\n0.00e+00 0.00e+00\n":     ".B|..",
	"0.0 1.0\n":                                  ".B",
	"FALSE;TRUE\nTRUE;FALSE\n":                   ".B|B.",
	".*\n*\n":                                    ".B|B.",
	"x = 3, y = 2\n2o\n#C wrapped\n$2bo!ignored": "BB.|..B",
}

func TestDishesAsPeopleTypeThem(t *testing.T) {
	for text, want := range dishesAsTyped {
		if reading, err := Read(strings.NewReader(text)); err != nil || show(reading.Dish) != want {
			t.Errorf("%q: got %s, %v; want %s", text, show(reading.Dish), err, want)
		}
	}
}

func TestATrailingSeparatorCouldBeAColumn(t *testing.T) {
	reading, err := Read(strings.NewReader("0,1,\n1,0,\n"))
	if err != nil || show(reading.Dish) != ".B|B." || reading.Other == nil || show(reading.Other.Dish) != ".B.|B.." {
		t.Errorf("got %v and %v, %v", reading, reading.Other, err)
	}
}

func TestABadDishNamesLineColumnAndCause(t *testing.T) {
	for text, want := range map[string]string{
		". B .\n. é Q\n":                  `line 2, column 3: "é" is not a cell`,
		"#.B\n#Q.\n":                      `line 2, column 2: "Q"`,
		".B.\nXXX\n":                      `line 2, column 1: "X"`,
		"..B\nQWE\n":                      `line 2, column 1: "Q"`,
		"\n. B .\n. .\n":                  "line 3, column 3: this row is 2 long, but the one on line 2 is 3",
		"0,1\n0,1,1\n":                    "line 2, column 5: this row is 3 long",
		"[['.', 'B'],\n ['.', 'x']]":      `line 2, column 8: "x"`,
		"[['.', 'B'],\n ['.', '.']":       "line 1, column 1: this [ is never closed",
		"3 3\n. B .\n. . .\n":             "gives the size 3×3, but the dish below it is 2×3",
		"[[['B']]]":                       "limit of two",
		"x = 2, y = 1\n3o!":               "line 2, column 2: this is outside",
		"!Name\n.O\n.x\n":                 "line 3, column 2",
		"\n \n":                           "no dish",
		strings.Repeat(".", MaxSide+1):    "size limit",
		strings.Repeat("B\n", MaxSide+1):  "size limit",
		strings.Repeat("0,", 10*MaxSide):  "size limit",
		"x = 99999999999999999999, y = 1": "size limit",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func checkRoundTrips(t interface{ Fatalf(string, ...any) }, d Dish) {
	for _, write := range []func(io.Writer) error{d.WriteText, d.WritePython} {
		var text bytes.Buffer
		if err := write(&text); err != nil {
			t.Fatalf("%v", err)
		}
		if again, err := Read(&text); err != nil || !again.Dish.Equal(d) {
			t.Fatalf("%s read back as %s, %v", show(d), show(again.Dish), err)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRoundTrips(t, anyDish(t)) })
}

func FuzzRead(f *testing.F) {
	for text := range dishesAsTyped {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if reading, err := Read(strings.NewReader(text)); err == nil && reading.Dish.Bounds().Dx()*reading.Dish.Bounds().Dy() < 1e4 {
			checkRoundTrips(t, reading.Dish)
		}
	})
}
