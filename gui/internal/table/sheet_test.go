package table

import (
	"slices"
	"testing"
)

func TestANumberOnShowIsANumberOnTheClipboard(t *testing.T) {
	data := Data{
		Columns: slices.Concat(Numbers("a", "b", "c", "d"), Words("e")),
		Rows:    1,
		Row:     func(int) []Cell { return Texts("+1,234.5", "−1,200", "5,120 (over 99%)", "–", "1,200 (5%)") },
	}
	const want = "a\tb\tc\td\te\n1234,5\t-1200\t5120\t\t1,200 (5%)\n"
	if got, err := data.Sheet().Clipboard(true); err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}
