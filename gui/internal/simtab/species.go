package simtab

import (
	"petrilab/gui/internal/galleryview"
	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/live"
)

func (t *Tab) showGallery() {
	galleryview.Show(t.desk.Window, t.form.LoadedName(), func(p sim.Preset) {
		t.editSpecies(false)
		t.usePreset(p)
	})
}

func (t *Tab) editing() bool { return t.editor.Content.Visible() }

// editSpecies puts the editor in place of the results, or takes it away. Either way it closes the drawing.
func (t *Tab) editSpecies(editing bool) {
	t.hideDrawing()
	if editing == t.editing() {
		return
	}
	look.Show(editing, t.editor.Content)
	look.Show(!editing, t.results)
	t.content.Refresh()
	t.unfocus()
	if !editing {
		return
	}
	t.editor.Reveal()
	t.editor.Focus()
	if t.form.Scenario().Value("timing") == "rounds" {
		t.desk.Status.Say("Changing a species switches from rounds to events timing, which every model of your own has.")
	}
}

// unfocus does nothing while another tab is in front. A run or model may finish loading then, and the keyboard is that tab's.
func (t *Tab) unfocus() {
	if t.visible {
		look.Unfocus()
	}
}

func (t *Tab) speciesChanged() {
	if t.session.Phase() == live.Ended {
		t.reset()
	}
	t.formChanged()
}

// whileEditing returns a command that goes to the editor if that is open, and otherwise to another.
func (t *Tab) whileEditing(command, otherwise func()) func() {
	return func() {
		if t.editing() {
			command()
		} else {
			otherwise()
		}
	}
}
