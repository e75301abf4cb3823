package speciesview

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/rulekind"
)

func (r *ruleRow) list(key *rulekind.Key) *look.Select {
	for part, made := range r.inputs {
		for _, object := range test.LaidOutObjects(made.content) {
			if list, isList := object.(*look.Select); isList && part.Key == key {
				return list
			}
		}
	}
	return nil
}

func TestASentenceKeepsItsSpeciesWhileThatIsRenamedThroughAnothersName(t *testing.T) {
	b, form := uitest.New(t), runstate.NewForm(sim.Scenario{}, "")
	var e *Editor
	e = New(b.Desk, form, Handlers{Changed: func() { e.Refresh() }, Blank: func() {}, Done: func() {}, Unfocus: func() {}})
	b.Window.SetContent(e.Content)
	b.Window.Resize(fyne.NewSize(900, 600))
	e.Load()
	e.choose(2)
	for _, typed := range []string{"", "A", "Amoeba"} {
		e.restructure(func() { e.model.Rename(1, typed) })
		if mate := e.rowAt(draft.Address{Owner: 2, Rule: 2}).list(rulekind.With); mate.Selected != typed {
			t.Errorf("C fuses with %q while B is called %q", mate.Selected, typed)
		}
	}
	e.rowAt(draft.Address{Owner: 2, Rule: 2}).list(rulekind.Where).SetSelected("one of the 8 neighbours")
	const want = `{ do = "fuse", every = "TF", where = "eight", with = "Amoeba", into = "BC" }`
	if text := sim.FormatScenario(form.Scenario()); !strings.Contains(text, want) {
		t.Errorf("%s is not in\n%s", want, text)
	}
}
