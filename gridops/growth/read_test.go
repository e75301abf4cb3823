package growth

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"petrilab/gridops/util/userfile"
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
	"My first dish\n\n. B .\n# b .\n":             ".B.|#b.",
	"# walls on the left\n# . B\n# # #\n":         "#.B|###",
	"2 3\n. B .\n. . .\n":                         ".B.|...",
	"1 0\n0 1\n":                                  "B.|.B",
	",B,\n,,\n,,#\n":                              ".B.|...|..#",
	"\tB\t\n\t\t\nB\t\t\n":                        ".B.|...|B..",
	"\tB\nB\t\n":                                  ".B|B.",
	"sep=;\n\"0\";\"1\";\n;;\n\"1\";\"0\";\n":     ".B|B.",
	"\t. B\n\t. .\n":                              ".B|..",
	"., B\n., .\n":                                ".B|..",
	".\u00a0B\r.\u00a0.\r":                        ".B|..",
	"```\n.B\n..\n```\n":                          ".B|..",
	"dish = [\n  '.B.',  # top\n  '#..',\n]\n":    ".B.|#..",
	"['.', 'B']\n['.', '.']\n":                    ".B|..",
	"[[0. 1.]\n [0. 0.]]\n":                       ".B|..",
	"((‘.’, ‘B’), (‘#’, ‘.’))":                    ".B|#.",
	"0.00e+00 1.00e+00\n0.00e+00 0.00e+00\n":      ".B|..",
	"0.0 1.0\n":                                   ".B",
	"FALSE;TRUE\nTRUE;FALSE\n":                    ".B|B.",
	".*\n*\n":                                     ".B|B.",
	"x = 3, y = 2\n2o\n#C wrapped\n$2bo!ignored":  "BB.|..B",
	"x = 2, y = 1\n3o$o!":                         "BBB|B..",
	"x = 4, y = 1\no$o9b!":                        "B...|B...",
	"x = 0, y = 0, rule = B3/S23\nbo$o!":          ".B|B.",
	"#C hello!\nbo$2bo$3o!":                       ".B.|..B|BBB",
	"Plate,,\n,,\nFalse,True,\n,,\nTrue,False,\n": ".B|B.",
	"3o!":                            "BBB",
	"#Life 1.06\r\n-1 -1\r\n1 0\r\n": "B..|..B",
	"#Life 1.05\n#D Two blocks\n#N\n#P -2 -1\n.*\n*\n#P 1 1\n*\n": ".B..|B...|...B",
	"+---+---+\n|   | B |\n+---+---+\n| # |   |\n+---+---+\n":     ".B|#.",
	"Plate\n-----\n. B\nB .\nMade on Monday\n":                    ".B|B.",
	"Left,Right\nTrue,False\n":                                    "B.",
}

func TestDishesAsPeopleTypeThem(t *testing.T) {
	for text, want := range dishesAsTyped {
		if reading, err := Read(strings.NewReader(text)); err != nil || show(reading.Dish) != want {
			t.Errorf("%q: got %s, %v; want %s", text, show(reading.Dish), err, want)
		}
	}
}

func TestEveryLineThatIsLeftOutOfADishIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"My dish\n\n. B\n// the middle\nB .\nThat is all\n":        "rows of characters, without the title on line 1, the comment on line 4 and the text on line 6",
		"# dish 1\n. B .\n. . .\n":                                 "rows of characters, without the comment on line 1",
		"My dish,,\n0,1,0\n":                                       "cells separated by commas, without the title on line 1",
		"#N Block\n#C Still\nx = 2, y = 1\n#C more\n2o!\nThanks\n": "Golly RLE, ignoring its rule, without the comments on lines 1, 2 and 4 and the text on line 6",
		"x = 1, y = 1\n2o!":                                        "Golly RLE, ignoring its rule and the size in its header, x = 1, y = 1, which is too small",
		"!Name: Block\nOO\n":                                       "a .cells pattern, without the comment on line 1",
		"#Life 1.05\n#D Block\n**\n":                               "a Life 1.05 pattern, ignoring its rule, without the comment on line 2",
		"```\n2 1\nB\n.\n```\n":                                    "rows of characters, without the code fences on lines 1 and 5",
		"import os\nd = [[0, 1],  # top\n[1, 0]]":                  "a Python literal, without the text on line 1 and the comment on line 2",
		"Title one\nTitle two\nB . | . B\n----+----\n. . | B B\n":  "rows of characters, without the titles on lines 1 and 2 and the ruled line on line 4",
		"\n. B\n\nB .\n\n":                                         "rows of characters",
	} {
		if reading, err := Read(strings.NewReader(text)); err != nil || reading.How != want {
			t.Errorf("%q: got %q, %v; want %q", text, reading.How, err, want)
		}
	}
}

func TestAWorkbooksBlankCellsAreEmpty(t *testing.T) {
	for want, cells := range map[string]map[string]any{
		"...|.B.|..#": {"B2": "B", "C3": "#"},
		"B.|.B":       {"A1": true, "B1": false, "A2": 0, "B2": 1},
		"B|.|B":       {"A1": "B", "A3": "B"},
	} {
		book := excelize.NewFile()
		var file bytes.Buffer
		for place, value := range cells {
			if err := book.SetCellValue("Sheet1", place, value); err != nil {
				t.Fatal(err)
			}
		}
		if err := book.Write(&file); err != nil {
			t.Fatal(err)
		}
		if reading, err := Read(&file); err != nil || show(reading.Dish) != want {
			t.Errorf("got %s, %v; want %s", show(reading.Dish), err, want)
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
		". B .\n. é Q\n":                       `line 2, column 3: "é" is not a cell`,
		". B .\n. . .  # middle\n. . B\n":      "line 2",
		".B.\n... <- here it is\n..B\n":        "line 2",
		"0,1\n0,0 the middle one\n1,0\n":       "line 2",
		"#.B\n#Q.\n":                           `line 2, column 2: "Q"`,
		".B.\nXXX\n":                           `line 2, column 1: "X"`,
		"..B\nQWE\n":                           `line 2, column 1: "Q"`,
		"\n. B .\n. .\n":                       "line 3, column 3: this row is 2 long, but the one on line 2 is 3",
		"0,1\n0,1,1\n":                         "line 2, column 5: this row is 3 long",
		"[['.', 'B'],\n ['.', 'x']]":           `line 2, column 8: "x"`,
		"[['.', 'B'],\n ['.', '.']":            "line 1, column 1: this [ is never closed",
		"3 3\n. B .\n. . .\n":                  "gives the size 3×3, but the dish below it is 2×3",
		"[[['B']]]":                            "limit of two",
		"x = 2, y = 1\n4097o!":                 "line 2, column 5: this is too far out",
		"Flase,True,False\nTrue,False,False\n": `line 1, column 1: "Flase"`,
		"True False\nFlase Flase\n":            `line 2, column 1: "Flase"`,
		",B,\n,wall,\nB,,\n":                   `line 2, column 2: "wall"`,
		". B .\nempty wall empty\nB . .\n":     "line 2, column 1",
		"....\nwall\nB...\n":                   "line 2, column 1",
		"0 1\n[[0, 1], [1, 0]]\n":              "line 1, column 1: this looks like a row",
		"#Life 1.06\n0 0\n1\n":                 `line 3: "1" is not a position`,
		"#Life 1.06\n0 0\n4096 0\n":            "line 3: the size limit",
		"#Life 1.05\n#P 0 0\n.o\n":             "line 3: 'o' is not a cell",
		"#Life 1.06\n":                         "no cells",
		"#Life 1.02\n0 0\n":                    "the Life 1.02 format",
		"[M2] (golly 4.2)\n#R B3/S23\n":        "macrocell format",
		"#MCell 4.20\n#L A.A\n":                "the MCell format",
		"!Name\n.O\n.x\n":                      "line 3, column 2",
		"\n \n":                                "no dish",
		strings.Repeat(".", MaxSide+1):         "size limit",
		strings.Repeat("B\n", MaxSide+1):       "size limit",
		strings.Repeat("0,", 10*MaxSide):       "size limit",
		"x = 99999999999999999999, y = 1":      "size limit",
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
