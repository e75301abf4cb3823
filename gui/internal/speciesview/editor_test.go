package speciesview

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/palette"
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
		button := next().(*widget.Button)
		test.Tap(button)
		menu := b.Window.Canvas().Focused().(*widget.PopUpMenu)
		uitest.Keys(menu, slices.Repeat([]fyne.KeyName{fyne.KeyDown}, 1+slices.IndexFunc(palette.Colours, func(c palette.Colour) bool { return c.Name == colour }))...)
		uitest.Keys(menu, fyne.KeyReturn)
		look.Focus(button)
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

func chooseFrom(t *testing.T, items []*fyne.MenuItem, labels ...string) {
	t.Helper()
	i := slices.IndexFunc(items, func(item *fyne.MenuItem) bool { return item.Label == labels[0] })
	switch {
	case i < 0:
		t.Fatalf("the menu lacks %q", labels[0])
	case len(labels) > 1:
		chooseFrom(t, items[i].ChildMenu.Items, labels[1:]...)
	default:
		items[i].Action()
	}
}

func TestATraitIsRenamedExplainedBesideItsFieldRemovedAndBroughtBack(t *testing.T) {
	b, form, e := start(t)
	chooseFrom(t, e.pageMenu(), "Energy, evolution, timers and direction", "Its children differ a little")
	b.Press("Traits")
	look.Focus(e.headers[0].name)
	e.headers[0].name.SetText("vigour")
	b.Window.Canvas().FocusNext()
	startsAt := b.Window.Canvas().Focused().(*look.Entry)
	b.Window.Canvas().FocusNext()
	b.Window.Canvas().FocusNext()
	if inherit := b.Window.Canvas().Focused().(*look.Entry); inherit.Text != "normal(vigour, 0.1)" {
		t.Errorf("a child gets %s", inherit.Text)
	}
	startsAt.SetText("uniform(1)")
	e.choose(0)
	if e.Reveal(); e.current != traitsPage || !e.headers[0].note.problem.Visible() {
		t.Errorf("page %d says %q", e.current, e.remark.Text)
	}
	e.Undo()
	before := sim.FormatScenario(form.Scenario())
	if b.Press("Remove"); form.ModelProblem() != nil || strings.Contains(sim.FormatScenario(form.Scenario()), "vigour") {
		t.Errorf("%v:\n%s", form.ModelProblem(), sim.FormatScenario(form.Scenario()))
	}
	if e.Undo(); !strings.Contains(before, "vigour * ") || sim.FormatScenario(form.Scenario()) != before {
		t.Errorf("it was\n%s\nand is\n%s", before, sim.FormatScenario(form.Scenario()))
	}
}

func TestAMistakeInASharedRuleStandsBesideIt(t *testing.T) {
	b, form, e := start(t)
	chooseFrom(t, e.rows[0].moreMenu(), "Share this rule with other species")
	e.rows[0].clock.entry.SetText("-1")
	e.choose(0)
	if e.Reveal(); e.model.Group(e.current) == nil || !e.rows[0].note.problem.Visible() {
		t.Fatalf("page %d says %q", e.current, e.remark.Text)
	}
	e.rows[0].clock.entry.SetText("3")
	for _, object := range test.LaidOutObjects(b.Window.Content()) {
		if check, isCheck := object.(*widget.Check); isCheck && check.Text == "C" {
			test.Tap(check)
		}
	}
	if shared := form.Scenario().SharedRules(); len(shared) != 1 || !slices.Equal(shared[0].Species, []string{"A", "C"}) || shared[0].Rules[0].Every != "3" {
		t.Errorf("the shared rules are %+v", shared)
	}
}

func TestAgeAloneInAFieldDoesNotBecomeAParameterAsItGrowsIntoAFormula(t *testing.T) {
	_, form, e := start(t)
	chooseFrom(t, e.rows[0].moreMenu(), "Act at a rate")
	rate := e.rows[0].clock.entry
	rate.SetText("age")
	look.Focus(rate)
	rate.SetText("min(age, 2)")
	if form.ModelProblem() != nil || form.Scenario().Value("age") != "" {
		t.Errorf("%v:\n%s", form.ModelProblem(), sim.FormatScenario(form.Scenario()))
	}
}

func TestTheLastHundredChangesOfADishCanBeUndone(t *testing.T) {
	_, _, e := start(t)
	for step := range 110 {
		e.record(nil, func() { e.model.Rename(0, fmt.Sprint("S", step+1)) })
	}
	steps := 0
	for model, ok := e.history.Undo(e.model); ok; model, ok = e.history.Undo(model) { // Undo would build every widget each time
		steps++
	}
	if steps != 100 {
		t.Errorf("%d steps can be undone", steps)
	}
}
