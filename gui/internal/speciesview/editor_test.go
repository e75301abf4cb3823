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

func start(t *testing.T) (*uitest.Bench, *runstate.Form, *Editor) {
	b, form := uitest.New(t), runstate.NewForm(sim.Scenario{}, "")
	var e *Editor
	e = New(b.Desk, form, Handlers{Changed: func() { e.Refresh() }, Done: func() {}, Unfocus: func() {}})
	b.Window.SetContent(e.Content)
	b.Window.Resize(fyne.NewSize(900, 600))
	e.Load()
	return b, form, e
}

func TestASentenceKeepsItsSpeciesWhileThatIsRenamedThroughAnothersName(t *testing.T) {
	_, form, e := start(t)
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

func TestACommentInTheTextIsSavedAsTheAdviceSays(t *testing.T) {
	b, form, e := start(t)
	e.open(textPage)
	e.text.Entry.SetText("# From the lab book\n" + e.text.Entry.Text)
	item, err := b.Store.SaveScenario(t.Context(), form.ToKeep())
	if err != nil {
		t.Fatal(err)
	}
	saved, err := b.Store.Scenario(t.Context(), item.ID)
	if text := sim.FormatScenario(saved); err != nil || !strings.HasPrefix(text, "# From the lab book\n") {
		t.Errorf("%v: the library has\n%s", err, text)
	}
	if !strings.Contains(e.remark.Text, "Comments after # are saved") {
		t.Errorf("the advice is %q", e.remark.Text)
	}
}

func TestEachKindOfMistakeInTheTextLeadsToItsLine(t *testing.T) {
	b, _, e := start(t)
	e.open(textPage)
	for _, text := range []string{
		"\n[parameters]\nN = 0",
		"\n\n[parameters",
		"\n\nnotes = [1]",
		"\n\na = " + strings.Repeat("[", 20),
		"\n\nthen = " + strings.Repeat("[", 20),
		"[[species]]\nrules = []\nrules = []",
	} {
		e.text.Entry.SetText(text)
		e.text.Entry.PlaceCursor(0, 0)
		if !e.text.GoToLine.Visible() || !strings.HasPrefix(e.remark.Text, "Line 3: ") {
			t.Fatalf("%q gives %q, and no way to its line", text, e.remark.Text)
		}
		if b.Press("Go to line 3"); e.text.Entry.CursorRow != 2 {
			t.Errorf("in %q, the cursor went to row %d", text, e.text.Entry.CursorRow)
		}
	}
	if e.text.Entry.SetText("format = 9"); e.text.GoToLine.Visible() {
		t.Errorf("%q has no line to go to", e.remark.Text)
	}
}

func TestFieldsStillReachTheModelAfterItHasGrownAndBeenUndone(t *testing.T) {
	b, form, e := start(t)
	next := func() fyne.Focusable {
		b.Window.Canvas().FocusNext()
		return b.Window.Canvas().Focused()
	}
	edit := func(page int, colour, number string) {
		e.open(page)
		look.Focus(e.headers[0].name)
		next().(*look.Select).SetSelected(colour)
		next().(*look.Entry).SetText(number)
	}
	b.Press("Add a species")
	edit(0, "navy", "7")
	e.open(substancesPage)
	b.Press("Add a substance")
	b.Press("Add a substance")
	e.Undo()
	edit(substancesPage, "teal", "3")
	m := form.Scenario().Model()
	if a := m.Species[0]; a.Colour != "#2c3e91" || a.Count != "7" {
		t.Errorf("the first species is %+v", a)
	}
	if len(m.Substances) != 1 || m.Substances[0].Colour != "#0b7a75" || m.Substances[0].Start != "3" {
		t.Errorf("the substances are %+v", m.Substances)
	}
}
