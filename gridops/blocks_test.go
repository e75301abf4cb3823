package gridops

import (
	"strings"
	"testing"
)

func TestAGridThatIsRuledIntoBlocksHasACellForEachValue(t *testing.T) {
	for text, want := range map[string]string{
		"+-----+-----+\n| 1 . | . 4 |\n+-----+-----+\n| 2 . | 3 . |\n+-----+-----+": "[[1, '.', '.', 4], [2, '.', 3, '.']]",
		"1 2 |3 4\n----+---\n5 6 |7 16":                                             "[[1, 2, 3, 4], [5, 6, 7, 16]]",
		"Puzzle 7\n┌─────┬─────┐\n│ A B │ C D │\n│ C D │ A B │\n└─────┴─────┘": "[['A', 'B', 'C', 'D'], ['C', 'D', 'A', 'B']]",
		"+-----+-----+\n| 5 g | 2 g |\n+-----+-----+":    "[['5 g', '2 g']]",
		"+--------+---+\n| E coli | 2 |\n+--------+---+": "[['E coli', 2]]",
		"+-------+---+\n| 1 500 | 2 |\n+-------+---+":    "[[1500, 2]]",
	} {
		if r, err := Read(strings.NewReader(text)); err != nil || Literal(r.Grid) != want {
			t.Errorf("%s\ngives %s, %v", text, Literal(r.Grid), err)
		}
	}
}
