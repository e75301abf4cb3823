package growth

import (
	"strings"
	"testing"
)

// The right answers are those of Golly.
func TestAFilePlacesItsPatternOnABoundedGrid(t *testing.T) {
	for file, want := range map[string]string{
		"#CXRLE Pos=-2,-1\nx = 2, y = 1, rule = B3/S23:P5,3\n2o!":           "BB... ..... .....",
		"#CXRLE Gen=9 Pos=1,1\n#C a\nx = 9, y = 1, rule = B3/S23:T5,3\n2o!": "..... ..... ...BB",
		"x = 2, y = 1, rule = B3/S23:P5,3\n2o!":                             "..... .BB.. .....",
		"x = 1, y = 1, rule = B3/S23:P5,3\n3o!":                             "..... ..BBB .....",
		"x = 0, y = 0, rule = B3/S23:P5,3\n2o!":                             "BB... ..... .....",
		"#CXRLE Pos=500,500\nx = 2, y = 1, rule = B3/S23\n2o!":              "BB",
		"#Life 1.05\n#R B3/S23:P5,3\n#P 1 -1\n**":                           "...BB ..... .....",
		"#CXRLE Pos=2,0\nx = 2, y = 1, rule = B3/S23:P5,3\n2o!":             "does not fit in a 3×5 dish at its position, 2,0",
	} {
		r, err := Read(strings.NewReader(file))
		if err == nil {
			r, _, _, err = r.UnderItsRule()
		}
		if got := rowsOnALine(r.Dish); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s, %v", file, got, err)
		}
	}
}

func TestAGliderInTheCornerOfAPlaneHasRoomToFly(t *testing.T) {
	r, _ := Read(strings.NewReader("#CXRLE Pos=-10,-10\nx = 3, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!"))
	r, rule, _, _ := r.UnderItsRule()
	if later, err := After(t.Context(), r.Dish, rule, 40); err != nil || later.Population() != 5 {
		t.Errorf("%d are alive, %v", later.Population(), err)
	}
}

func TestTheLooserFormsOfALifeFileAreRead(t *testing.T) {
	for file, want := range map[string]string{
		"#Life 1.05\n#P\n***":                 "BBB",
		"#Life 1.05\n#P 2 0\n*\n#P\n.*":       "B. .B",
		"#Life 1.05\n#Period 2\n***":          "BBB",
		"#P -1 -1\n.*\n#P 0 0\n.*":            ".B. ..B",
		"#Life\n#P 0 0\n*.*":                  "B.B",
		"#Life 1.06\n#P 0 0\n0 0\n2 0":        "B.B",
		"+---+---+\n| B . | . B |\n+---+---+": "B..B",
	} {
		if r, err := Read(strings.NewReader(file)); err != nil || rowsOnALine(r.Dish) != want {
			t.Errorf("%q gives %s, %v", file, rowsOnALine(r.Dish), err)
		}
	}
}

func TestALifeFilesRuleIsFoundHoweverItIsWritten(t *testing.T) {
	for lines, want := range map[string]string{"#R B234": "B234", "#R 23/36 HighLife": "23/36", strings.Repeat("#D more\n", 5000) + "#R 1/1": "1/1", "#N": conway} {
		if r, err := Read(strings.NewReader("#Life 1.05\n" + lines + "\n#P\n**")); err != nil || r.Rule != want {
			t.Errorf("%.20q gives %q, %v", lines, r.Rule, err)
		}
	}
}

func rowsOnALine(d Dish) string {
	text, _ := d.MarshalText()
	return strings.ReplaceAll(string(text), "\n", " ")
}
