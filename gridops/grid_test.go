package gridops

import (
	"errors"
	"flag"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override it
	os.Exit(m.Run())
}

func literal(t *testing.T, text string) Grid[Value] {
	t.Helper()
	reading, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return reading.Grid
}

func TestTransformNamesTheCellThatItCannotAddTo(t *testing.T) {
	for text, want := range map[string]string{
		"[[1, 2], [3, 'x']]":         "row 1, column 1: 'x' is not a number",
		"[[None]]":                   "row 0, column 0: None is not a number",
		"[[0, 9223372036854775807]]": "row 0, column 1: 9223372036854775807 + 1 overflows",
		"[[99999999999999999999]]":   "too large to add",
	} {
		if _, err := Transform(literal(t, text), Int(1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	_, low := Transform(Grid[int64]{{math.MinInt64}}, -1)
	_, high := Transform(Grid[float64]{{math.MaxFloat64}}, math.MaxFloat64)
	if low == nil || high == nil {
		t.Errorf("overflows gave %v and %v", low, high)
	}
	if got, err := Transform(literal(t, "[[1, 0.5, True]]"), Int(0)); err != nil || Literal(got) != "[[1, 0.5, 1]]" {
		t.Errorf("got %s, %v", Literal(got), err)
	}
}

func TestLoadRegularTakesAnySpacingAndKeepsDecimalsAndText(t *testing.T) {
	g, err := LoadRegular(strings.NewReader("\r\n 1\t2.5  x \r\n\r\n-4 None 1,5\r\n"))
	if want := "[[1, 2.5, 'x'], [-4, 'None', '1,5']]"; err != nil || Literal(g) != want {
		t.Errorf("got %s, %v", Literal(g), err)
	}
	var jagged *JaggedError
	if _, err := LoadRegular(strings.NewReader("1 2\n\n3 4\n5\n6 7 8")); !errors.As(err, &jagged) || err.Error() != "line 4 has 1 value, but line 1 has 2" {
		t.Errorf("got %v", err)
	}
}

func TestHeadersAlignWideValuesAndTwoDigitIndices(t *testing.T) {
	g, _, _ := Reshape([]int{-12, 5}, 11, 11)
	var out strings.Builder
	if err := PrintWithHeaders(&out, g); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	want := []string{"     0 1 2 3 4 5 6 7 8 9 10", " 0 -12 5 0 0 0 0 0 0 0 0  0", "10   0 0 0 0 0 0 0 0 0 0  0", ""}
	if got := []string{lines[0], lines[1], lines[11], lines[12]}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestReshapeCountsTheSurplusAndRefusesBadSizes(t *testing.T) {
	if g, surplus, err := Reshape([]int{0, 1, 2, 3, 4}, 1, 2); err != nil || surplus != 3 || !reflect.DeepEqual(g, Grid[int]{{0, 1}}) {
		t.Errorf("got %v, %d, %v", g, surplus, err)
	}
	for _, size := range [][2]int{{0, 1}, {1, -1}, {1001, 1000}, {math.MaxInt, math.MaxInt}} {
		if _, _, err := Reshape([]int{1}, size[0], size[1]); err == nil {
			t.Errorf("%v was accepted", size)
		}
	}
}

func TestCompareIsPythonsEqualityAndNamesBothSizes(t *testing.T) {
	got, err := Compare(
		literal(t, "[[1, 1, 1, None, 0, 9007199254740993, 100000000000000000000]]"),
		literal(t, "[[1.0, '1', True, None, None, 9007199254740992.0, 1e20]]"))
	if want := (Grid[bool]{{true, false, true, true, false, false, true}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Compare(Grid[int]{{1, 2}}, Grid[int]{{1}, {2}}); err == nil || !strings.Contains(err.Error(), "is 1×2 and the second is 2×1") {
		t.Errorf("got %v", err)
	}
}

func TestValuesAreWrittenAsPythonWritesThem(t *testing.T) {
	for want, v := range map[string]Value{
		"2.0": Float(2), "1e-05": Float(1e-5), "1e+16": Float(1e16), "0.30000000000000004": Float(math.Nextafter(0.3, 1)),
		`"it's"`: Text("it's"), `'\'"\\\n\x00\xa0é'`: Text("'\"\\\n\x00\u00a0é"), "None": {}, "False": Bool(false),
		"0.5": ParseValue("0,5"), "'7'": ParseValue("'7'"), "'A1'": ParseValue(" A1 "), "-7": ParseValue("−007"), "'1-2'": ParseValue("1-2"),
	} {
		if v.Literal() != want {
			t.Errorf("got %s, want %s", v.Literal(), want)
		}
	}
}

func anyGrid(t *rapid.T) Grid[Value] {
	value := rapid.OneOf(rapid.Map(rapid.Int64(), Int), rapid.Map(rapid.Float64Range(-1e30, 1e30), Float),
		rapid.Map(rapid.String(), Text), rapid.Map(rapid.Bool(), Bool), rapid.Just(Value{}))
	columns := rapid.IntRange(1, 6).Draw(t, "columns")
	return rapid.SliceOfN(rapid.SliceOfN(value, columns, columns), 1, 6).Draw(t, "grid")
}

func TestFlattenThenReshapeReturnsTheGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGrid(t)
		if again, surplus, err := Reshape(Flatten(g), len(g), len(g[0])); err != nil || surplus != 0 || !reflect.DeepEqual(again, g) {
			t.Fatalf("got %v, %d, %v", again, surplus, err)
		}
	})
}

func TestNoResultSharesMemoryWithItsInput(t *testing.T) {
	input := Grid[int]{{1, 2}}
	transformed, _ := Transform(input, 5)
	reshaped, _, _ := Reshape(input[0], 2, 1)
	transformed[0][0], reshaped[0][0], Flatten(input)[0] = 9, 9, 9
	if _ = append(reshaped[0], 9); input[0][0] != 1 || reshaped[1][0] != 2 {
		t.Errorf("the input is %v, and the reshaped grid %v", input, reshaped)
	}
}

func TestALiteralReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGrid(t)
		if again, err := Read(strings.NewReader(Literal(g))); err != nil || !reflect.DeepEqual(again.Grid, g) {
			t.Fatalf("%s read back as %s, %v", Literal(g), Literal(again.Grid), err)
		}
	})
}
