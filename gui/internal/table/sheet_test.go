package table

import (
	"slices"
	"testing"

	"petrilab/sim/plot"
)

func TestANumberOnShowIsANumberOnTheClipboard(t *testing.T) {
	row := Cells(plot.Plain("1234.5"), plot.Counted(12000), plot.Cell{Text: "5120 (over 99%)", Value: "5120"}, plot.NoValue)
	data := Data{
		Columns: slices.Concat(Numbers("a", "b", "c", "d"), Words("e")),
		Rows:    1,
		Row:     func(int) []Cell { return append(row, Cell{Text: "1,200 (5%)"}) },
	}
	const want = "a\tb\tc\td\te\n1234,5\t12000\t5120\t\t1,200 (5%)\n"
	if got, err := data.Sheet().Clipboard(true); err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}
