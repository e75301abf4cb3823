package runstate

import (
	"strings"
	"testing"

	"petrilab/sim"
)

func TestCommentsThatAreTypedAreAnEditAndOutliveOtherEdits(t *testing.T) {
	s, _ := sim.PresetScenario("sir")
	f := NewForm(s, "")
	f.SetText("# From the lab book\n" + f.AsText())
	if _, isKept := f.Draft(); !f.WouldLoseEdits(s) || !isKept {
		t.Error("loading another model would lose the comment")
	}
	original, changed := f.Model(), f.Model()
	changed.Rename(0, "Well")
	f.SetModel(changed)
	f.SetModel(original)
	f.Type("TS", "9")
	restored := classicForm()
	restored.Restore(f.Snapshot())
	for _, text := range []string{f.AsText(), sim.FormatScenario(f.ToExport()), sim.FormatScenario(restored.ToKeep())} {
		if !strings.HasPrefix(text, "# From the lab book\n") || !strings.Contains(text, "TS = 9 ") {
			t.Errorf("the file is\n%s", text)
		}
	}
}
