package growthtab

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/look"
)

// refresh brings every view up to date with the editor.
func (t *Tab) refresh() {
	s := t.editor.State()
	if t.revision != t.editor.Revision() {
		if t.revision = t.editor.Revision(); t.revision > 0 { // merely starting must not save over another window's dish
			t.dishMemory.Changed()
		}
		t.own.isOn = t.own.isOn && s.Rule == exerciseRule
		t.regrow()
	}
	t.viewMemory.Changed()
	look.SetText(t.title, fmt.Sprintf("%s  ·  %d×%d", s.Title(), s.Dish.Bounds().Dy(), s.Dish.Bounds().Dx()))
	t.view.ShowHistory()
	t.showSidebar(s.Rule)
	t.view.Refresh()
	t.timeline.refresh()
	scene := t.scene()
	if scene.Colonies != nil {
		t.areas = scene.Colonies.Areas(scene.Cycle)
		t.areaBars.Refresh()
	} else if scene.Course != nil {
		t.showChart(scene.Course, scene.Cycle)
	}
	t.note.show(t.remark(scene))
}

// showSidebar hides what the rule has no use for.
func (t *Tab) showSidebar(rule growth.Rule) {
	spreads := rule.Life.IsZero() && !t.own.isOn
	hasAreas := spreads && t.colouring.Value() == byColony
	look.Show(spreads, t.colouring)
	look.Show(hasAreas, t.areaBars)
	look.Show(!hasAreas, t.chart)
	if t.rule.show(rule, t.own.isOn) {
		look.LayOut(t.sidebar)
	}
}

// scene returns what is on show, with its colours.
func (t *Tab) scene() picture.Scene {
	scene := t.editor.Scene()
	switch {
	case scene.Growth() != nil && t.colouring.Value() == byColony:
		scene.Colonies = t.future.Colonies
	case scene.Growth() != nil:
		scene.ByArrival = t.colouring.Value() == byArrival
	case scene.Course != nil && t.own.grown != nil:
		scene.Expected = t.own.grown.Expected
	}
	return scene
}

func (t *Tab) aboutToChange() {
	t.timeline.pause()
	t.desk.Status.Lapse()
}

func (t *Tab) edited() {
	t.about = remark{}
	if t.colouring.Value() == byColony && t.editor.State().Dish.Has(growth.Newborn) && t.editor.State().Rule.Life.IsZero() {
		t.about.text = "The dish starts afresh from your edit, so colonies that had met now count as one. To keep them apart, undo this and draw at cycle 0."
	}
	t.dishMemory.Changed()
}

func (t *Tab) sayAbout(r remark) {
	t.about = r
	t.refresh()
}

func (t *Tab) setRule(rule growth.Rule) {
	if t.view.Ready() {
		s := t.editor.State()
		if s.Rule.Life.IsZero() != rule.Life.IsZero() {
			s.Cycle = 0 // the same cycle of another kind of rule would show nothing that is familiar
		}
		s.Rule, t.about = rule, remark{}
		t.editor.Commit(s)
		if t.own.isOn {
			t.own = ownCode{}
			t.regrow()
		}
	}
	t.refresh()
}

func (t *Tab) changeMenu() []*fyne.MenuItem {
	return append(t.view.ChangeMenu(),
		fyne.NewMenuItem("Copy "+t.view.Target()+" as Python", func() { t.view.CopyAs("a Python literal", growth.Dish.WritePython, nil) }),
		fyne.NewMenuItem("Paste", t.paste))
}

func (t *Tab) typedKey(key fyne.KeyName) {
	switch key {
	case fyne.KeyReturn, fyne.KeyEnter:
		t.timeline.playOrPause()
	case fyne.KeyHome:
		t.timeline.jump(0)
	case fyne.KeyEnd:
		t.timeline.goToEnd()
	}
}

func (t *Tab) typedRune(r rune) {
	switch ink := strings.IndexRune("bwe", r); {
	case ink >= 0:
		t.inks.Choose(ink)
	case r == '.':
		t.timeline.step(1)
	case r == ',':
		t.timeline.step(-1)
	case r == 'n':
		t.askNew()
	}
}
