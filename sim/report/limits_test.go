package report

import (
	"strings"
	"testing"

	"petrilab/sim"
)

func TestAReportShowsTheFirstThousandRowsOfDataAndSaysSo(t *testing.T) {
	for rows, isCut := range map[int]bool{1000: false, 1001: true} {
		list := "[" + strings.Repeat("1,", rows) + "]"
		s := must(sim.ParseScenario("flask.reactions = ['-> X; 1']\ndata = {time = " + list + ", X = " + list + "}"))
		b := dataBlock(Entry{Run: &sim.Record{Scenario: s}})
		if len(b.Rows) != 1000 || strings.Contains(b.Note, "first 1000 rows") != isCut {
			t.Errorf("of %d rows it shows %d, and says %q", rows, len(b.Rows), b.Note)
		}
	}
}
