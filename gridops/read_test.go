package gridops

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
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
		cause, fails := strings.CutPrefix(want, "error naming ")
		if fails && (err == nil || !strings.Contains(err.Error(), cause)) || !fails && Literal(reading.Grid) != want {
			t.Errorf("%s: got %s, %v; want %s", name, Literal(reading.Grid), err, want)
		}
	}
}

func TestOrdinaryVariationsGiveTheSameGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(label string, options ...string) string { return rapid.SampledFrom(options).Draw(t, label) }
		separator, columns := pick("separator", " ", "   ", "\t", ",", ", ", ";", "; ", "\u00a0", " | "), rapid.IntRange(2, 5).Draw(t, "columns")
		quote, trailing, end := pick("quote", "", `"`), pick("trailing", "", separator, " "), pick("line end", "\n", "\r\n", "\r", "\r\r\n")
		mark := "."
		if !strings.Contains(separator, ",") {
			mark = pick("decimal mark", ".", ",")
		}
		text := pick("top", "", end, "Counts from plate two"+end, "# a comment, with a comma"+end, "Week 3"+end+end)
		want := make(Grid[Value], rapid.IntRange(1, 4).Draw(t, "rows"))
		for r := range want {
			var fields []string
			for range columns {
				field := pick("value", "0", "7", "-3", "42", "0.5", "-12.25")
				want[r], fields = append(want[r], ParseValue(field)), append(fields, quote+strings.Replace(field, ".", mark, 1)+quote)
			}
			text += strings.Join(fields, separator) + trailing + end + pick("gap", "", end, strings.Repeat(separator, columns-1)+end)
		}
		switch pick("encoding", "UTF-8", "BOM", "UTF-16") {
		case "BOM":
			text = "\ufeff" + text
		case "UTF-16":
			text, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		}
		if got, err := Read(strings.NewReader(text)); err != nil || Literal(got.Grid) != Literal(want) {
			t.Fatalf("%q read as %s, %v", text, Literal(got.Grid), err)
		}
	})
}

// Each has the reading that is taken, and after " or " any that is offered.
var gridsAsTyped = map[string]string{
	"sep=;\n1,5;2\n":                           "[[1.5, 2]]",
	"A1 B1 C1\n":                               "[['A1', 'B1', 'C1']]",
	"1,,3\n4,5,\n":                             "[[1, None, 3], [4, 5, None]]",
	",,\n,1,2\n,3,4\n":                         "[[1, 2], [3, 4]]",
	"Title,,\n1,2,3\n":                         "[[1, 2, 3]]",
	"1\t\t2\n30\t4\n":                          "[[1, 2], [30, 4]]",
	"1 2\t3\n4\t5 6\n":                         "[[1, 2, 3], [4, 5, 6]]",
	"New York\t5\nOslo\t6\n":                   "[['New York', 5], ['Oslo', 6]]",
	"\"a\nb\",c\nd,e\n":                        `[['a\nb', 'c'], ['d', 'e']]`,
	"1 234,5;2\n":                              "[[1234.5, 2]]",
	"\"1,234.5\",\"2,000\"\n":                  "[[1234.5, 2000]]",
	"| 1 | 2 |\n|---|---|\n| 3 | 4 |\n":        "[[1, 2], [3, 4]]",
	"# . #\n. # .\n":                           "[['#', '.', '#'], ['.', '#', '.']]",
	"####\n#  #\n####\n":                       "[['#', '#', '#', '#'], ['#', ' ', ' ', '#'], ['#', '#', '#', '#']]",
	"#N/A,1\n2,3\n":                            "[['#N/A', 1], [2, 3]] or [[2, 3]]",
	"np.array(((1, 2), (3, 4)), dtype=int)":    "[[1, 2], [3, 4]]",
	"[1, 2]\n[3, 4]\n":                         "[[1, 2], [3, 4]]",
	"[np.int64(1), -2.]":                       "[[1, -2.0]]",
	">>> g = [[1],\n...      [2]]\n":           "[[1], [2]]",
	"0.5\n1.25\n":                              "[[0.5], [1.25]]",
	"0,5\n4\n":                                 "[[0.5], [4]]",
	"1.200;0,5\n":                              "[[1200, 0.5]] or [[1.2, 0.5]]",
	"４．５ 1.200\n":                              "[[4.5, 1.2]]",
	"#|# \n### \n":                             "[['#', '|', '#'], ['#', '#', '#']]",
	"a = [1, 2]\nb = [3, 4]\n":                 "[[1, 2], [3, 4]]",
	"[1 2; 3 4]":                               "[[1, 2], [3, 4]]",
	"{{1,2},{3,4}};":                           "[[1, 2], [3, 4]]",
	"[[New York, Paris], [Rome, Los Angeles]]": "[['New York', 'Paris'], ['Rome', 'Los Angeles']]",
	"[[ True False]\n [False  True]]":          "[[True, False], [False, True]]",
	"1 2;\n3 4;\n":                             "[[1, 2], [3, 4]]",
	"1, 2\n3, 4\n5 6\n":                        "[[1, 2], [3, 4], [5, 6]]",
	"1 2 # first, of two\n#9 9\n# 8 8\n3 4\n":  "[[1, 2], [3, 4]]",
	"# x y\n1,2 # first, of two\n3,4\n":        "[[1, 2], [3, 4]]",
	"#,Name\n1,Bob\n":                          "[['#', 'Name'], [1, 'Bob']]",
	"tea\nmilk\n":                              "[['tea'], ['milk']]",
	"10\n20\n":                                 "[[10], [20]] or [[1, 0], [2, 0]]",
	"..#\n#..\n":                               "[['.', '.', '#'], ['#', '.', '.']] or [['..#'], ['#..']]",
	"0,5\n1,25\n":                              "[[0, 5], [1, 25]] or [[0.5], [1.25]]",
	"1,500;2\n":                                "[[1.5, 2]] or [[1500, 2]]",
	"x,y\n1,2\n":                               "[['x', 'y'], [1, 2]] or [[1, 2]]",
	"My grid\n1 2\n":                           "[[1, 2]] or [['My', 'grid'], [1, 2]]",

	"#1 Ann 90\n#2 Bo 80\n3 Cy 70\n": "[['#1', 'Ann', 90], ['#2', 'Bo', 80], [3, 'Cy', 70]] or [[3, 'Cy', 70]]",
	"#1;Ann\n#2;Bo\n":                "[['#1', 'Ann'], ['#2', 'Bo']]",
	"# Marks\n#1,Ann\n2,Bo\n":        "[['#1', 'Ann'], [2, 'Bo']] or [[2, 'Bo']]",
	"#1 90\n2 80\n":                  "[['#1', 90], [2, 80]] or [[2, 80]]",
	"#red,warm\nblue,cold\n":         "[['#red', 'warm'], ['blue', 'cold']] or [['blue', 'cold']]",
	"# x,y\n# 1,2\n3,4\n":            "[[3, 4]] or [[3.4]]",
	"# 1 2\n3 # 5\n":                 "[['#', 1, 2], [3, '#', 5]] or [[3, '#', 5]]",
	"one 2 3\n4 5 6\n":               "[['one', 2, 3], [4, 5, 6]] or [[4, 5, 6]]",
	"(1, 2) (3, 4)\n(5, 6) (7, 8)\n": "[['(1, 2)', '(3, 4)'], ['(5, 6)', '(7, 8)']] or [[1, 2], [3, 4], [5, 6], [7, 8]]",
	"[1,2],7\n[3,4],8\n":             "[['[1,2]', 7], ['[3,4]', 8]] or [[1, 2]]",
	"[1, 2], [3, 4],\n[5, 6]\n":      "[[1, 2], [3, 4], [5, 6]]",
	"[1, 2],\n[3, 4],\n":             "[[1, 2], [3, 4]]",

	"+---+---+\n| 1 | 2 |\n+---+---+\n| 3 | 4 |\n+---+---+\n": "[[1, 2], [3, 4]]",
	"My table\n+-+-+\n|a|b|\n+=+=+\n|c|d|\n+-+-+\n":           "[['a', 'b'], ['c', 'd']]",
	"┌───┬───┐\n│ 1 │ 2 │\n└───┴───┘\n":                       "[[1, 2]]",
	"+---+\n| 1 |\n| 2 |\n+---+\n":                            "[[1], [2]]",
	" a | b\n---+---\n c | d\n":                               "[['a', 'b'], ['c', 'd']]",
	"1 2\n=====\n3 4\n":                                       "[[1, 2], [3, 4]]",
	"+-+\n|@|\n+-+\n":                                         "[['+', '-', '+'], ['|', '@', '|'], ['+', '-', '+']]",
	"---\n-x-\n":                                              "[['-', '-', '-'], ['-', 'x', '-']] or [['---'], ['-x-']]",
}

func TestGridsAsPeopleTypeThem(t *testing.T) {
	for text, want := range gridsAsTyped {
		reading, err := Read(strings.NewReader(text))
		got := Literal(reading.Grid)
		if reading.Other != nil {
			got += " or " + Literal(reading.Other.Grid)
		}
		if err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestABadGridNamesItsLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\n3 4 5\n6 7 8\n":              "line 2 has 3 values, but line 1 has 2",
		"a b\nc d e\n":                     "line 2 has 3 values",
		"1,2,3\n4\n":                       "line 2 has 1 value",
		"1;2;3\n\n4;5\n":                   "line 3 has 2 values",
		"..#\n#.\n":                        "line 2 has 2 values",
		"[[1, 2],\n [3]]":                  "line 2 has 1 value",
		"[[1, 2],\n [3, 'x]]":              "line 2, column 6: this quote is never closed",
		"[[1 2 ... 9]]":                    "numpy left out values",
		"[[1], 2]":                         "mixes single values with lists",
		"[[1]] * 2":                        "expressions are not worked out",
		"[[1], [2]],\n[3]]":                "line 2, column 1: the grid was closed before this",
		"1 2\n3 4\n(5, 6)\n":               "line 1, column 1: this looks like a row",
		"[1, 2]\nand then\n[3, 4]\n":       "line 3, column 1: this looks like a row",
		"[4,1];[4,2]\n[5,1];[5,2];[5,3]\n": "line 2 has 3 values",
		"+---+---+\n| 1 | 2 |\n| 3 |\n+---+---+\n": "line 3 has 1 value",
		"[[]]":                           "this list is empty",
		"# nothing\n":                    "no values",
		"\x89PNG\r\n\x1a\n\x00\x00":      "not a text file",
		strings.Repeat("[", 1e6):         "limit of two",
		strings.Repeat("1 ", MaxCells+1): "size limit",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range gridsAsTyped {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		check := func(g Grid[Value]) {
			if again, err := Read(strings.NewReader(Literal(g))); err != nil || Literal(again.Grid) != Literal(g) {
				t.Errorf("%s read back as %s, %v", Literal(g), Literal(again.Grid), err)
			}
		}
		if reading, err := Read(strings.NewReader(text)); err == nil {
			check(reading.Grid)
		}
		if g, err := LoadRegular(strings.NewReader(text)); err == nil && len(g) > 0 {
			check(g)
		}
		check(Grid[Value]{{ParseValue(strings.ToValidUTF8(text, ""))}})
	})
}

func BenchmarkRead1000x1000(b *testing.B) {
	for name, form := range map[string][4]string{
		"csv": {"", "%d,", "\n", ""}, "decimal-commas": {"", "%d,5;", "\n", ""}, "savetxt": {"", "%d.000000000000000000e+00 ", "\n", ""}, "python": {"[[", "'A%d', ", "],\n[", "]]"},
	} {
		var row strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&row, form[1], i)
		}
		text := form[0] + strings.Repeat(row.String()+form[2], 999) + row.String() + form[3]
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if reading, err := Read(strings.NewReader(text)); err != nil || len(reading.Grid) != 1000 {
					b.Fatal(reading, err)
				}
			}
		})
	}
}

func TestWhatIsLeftOutOfALiteralIsMentioned(t *testing.T) {
	reading, err := Read(strings.NewReader("g1 = [[1, 2]]\n\ng2 = [[3, 4]]\n"))
	if err != nil || !strings.Contains(reading.How, "ignoring what follows it from line 3") {
		t.Errorf("got %v, %v", reading, err)
	}
}

func TestEveryLineThatIsLeftOutOfAGridIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"Plate two\nMonday morning\n\n1,2,3\n# half way\n4,5,6 # the last\n": "values separated by commas, without the titles on lines 1 and 2 and the comments on lines 5 and 6",
		"sep=;\n# a\n# b\n# c\n1;2\n":                                        "values separated by semicolons, without the sep= setting on line 1 and the comments on lines 2 to 4",
		"+---+---+\n| 1 | 2 |\n+---+---+\n":                                  "values in a drawn table, without the ruled lines on lines 1 and 3",
		"# a small map\n..#\n#..\n":                                          "a cell for each character, without the comment on line 1",
		"Output:\n```\n[[1, 2],  # top\n[3, 4]]\n":                           "a Python literal, without the text on line 1, the code fence on line 2 and the comment on line 3",
		"\n1,2\n\n,\n3,4\n":                                                  "values separated by commas, without the empty row on line 4",
		"nan nan\n1 2\n":                                                     "values separated by spaces",
		"[1, 2], [3, 4],\n[5, 6], [7, 8]\n":                                  "a Python literal",
		strings.Repeat("1,2\n# note\n", 102):                                 "2 more such lines, up to line 204",
	} {
		if reading, err := Read(strings.NewReader(text)); err != nil || !strings.HasSuffix(reading.How, want) {
			t.Errorf("%.80q: got %q, %v; want %q", text, reading.How, err, want)
		}
	}
}

// namedLines returns every line number that a reading's note names.
func namedLines(how string) map[int]bool {
	named := map[int]bool{}
	for _, span := range regexp.MustCompile(`(\d+)(?: to (\d+))?`).FindAllStringSubmatch(how, -1) {
		from, _ := strconv.Atoi(span[1])
		to, _ := strconv.Atoi(span[2])
		for line := from; line <= max(from, to); line++ {
			named[line] = true
		}
	}
	return named
}

func TestEachLineIsARowOrBlankOrNamed(t *testing.T) {
	kinds := []string{
		"1,2,3", "4 5 6", "#1,Ann,90", "#7 8 9", "# a note", "// more", "Some title", "-----", "+---+---+", "| 1 | 2 |",
		"[1, 2, 3]", "[4,1];[4,2]", "..#", "#..", "1,2,3 # why", "```", "",
	}
	rapid.Check(t, func(t *rapid.T) {
		palette := rapid.SliceOfN(rapid.SampledFrom(kinds), 1, 3).Draw(t, "kinds of line")
		lines := rapid.SliceOfN(rapid.SampledFrom(palette), 1, 8).Draw(t, "lines")
		reading, err := Read(strings.NewReader(strings.Join(lines, "\n")))
		if err != nil {
			return
		}
		how, tail, cut := strings.Cut(reading.How, "ignoring what follows it from line ")
		named := namedLines(how)
		if cut {
			named = namedLines(fmt.Sprint(how, " ", tail, " to ", len(lines)))
		}
		for i, line := range lines {
			if line != "" && !named[i+1] && !slices.Contains(reading.Lines, i+1) {
				t.Fatalf("line %d has vanished from %s", i+1, reading)
			}
		}
	})
}
