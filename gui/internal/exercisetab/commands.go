package exercisetab

import (
	"fyne.io/fyne/v2"

	"petrilab/gui/internal/desk"
)

// Commands implements desk.Tab. While code is on show, they go to that. Otherwise
// those of Watch bring it forward, and those of Try apply only there.
func (t *Tab) Commands() map[desk.Command]func() {
	commands := map[desk.Command]func(){
		desk.Edit: t.focusView,
		desk.Mode: t.nextMode,
	}
	ofCode, otherwise := t.codeView.commands(), t.otherCommands()
	ofClass := t.class.Commands()
	for _, each := range []map[desk.Command]func(){ofCode, otherwise} {
		for command := range each {
			commands[command] = func() {
				act := otherwise[command]
				if t.shows(t.codeView) {
					act = ofCode[command]
				}
				if t.page == classPage {
					act = ofClass[command]
				}
				if act != nil {
					act()
				}
			}
		}
	}
	return commands
}

func (t *Tab) nextMode() {
	next := (t.modes.Chosen() + 1) % modeCount
	switch {
	case t.page == classPage:
		t.class.NextPage()
	case next == watchMode && t.current.IsTaught():
		t.modes.Choose(practiseMode)
	default:
		t.modes.Choose(next)
	}
}

func (v *codeView) commands() map[desk.Command]func() {
	editing := func(shortcut fyne.Shortcut) func() { return func() { v.editor.TypedShortcut(shortcut) } }
	return map[desk.Command]func(){
		desk.Undo:       editing(&fyne.ShortcutUndo{}),
		desk.Redo:       editing(&fyne.ShortcutRedo{}),
		desk.Cut:        editing(&fyne.ShortcutCut{}),
		desk.Copy:       editing(&fyne.ShortcutCopy{}),
		desk.Paste:      editing(&fyne.ShortcutPaste{}),
		desk.SelectAll:  editing(&fyne.ShortcutSelectAll{}),
		desk.Play:       v.checkNow,
		desk.Stop:       v.cancelCheck,
		desk.StepBack:   func() { v.stepper.seek(v.stepper.step - 1) },
		desk.Step:       func() { v.stepper.seek(v.stepper.step + 1) },
		desk.Reset:      func() { v.stepper.seek(0) },
		desk.WrongWrite: v.stepper.goToBlame,
		desk.Save: func() {
			v.sources.writing.save()
			v.sheet.code.Seal()
			v.desk.Status.Say("Code that you write here saves itself. Its earlier versions are under More.")
		},
	}
}

func (t *Tab) otherCommands() map[desk.Command]func() {
	watching := func(act func()) func() {
		return func() {
			if t.current.IsTaught() || t.page != exercisePage {
				return
			}
			if !t.shows(t.watch) {
				t.modes.Choose(watchMode)
			}
			act()
		}
	}
	trying := func(act func()) func() {
		return func() {
			if t.shows(t.try) {
				act()
			}
		}
	}
	return map[desk.Command]func(){
		desk.Undo:     trying(t.try.undo),
		desk.Redo:     trying(t.try.redo),
		desk.Copy:     trying(t.try.copyResult),
		desk.Paste:    trying(t.try.paste),
		desk.Play:     watching(t.watch.playOrPause),
		desk.Stop:     t.watch.pause,
		desk.StepBack: watching(func() { t.watch.jump(t.watch.step - 1) }),
		desk.Step:     watching(func() { t.watch.jump(t.watch.step + 1) }),
		desk.Reset:    watching(func() { t.watch.jump(0) }),
		desk.Faster:   func() { t.watch.speed.SetSelectedIndex(t.watch.speed.SelectedIndex() + 1) },
		desk.Slower:   func() { t.watch.speed.SetSelectedIndex(t.watch.speed.SelectedIndex() - 1) },
	}
}

// Find implements desk.Finder.
func (t *Tab) Find() bool {
	if t.shows(t.codeView) {
		t.codeView.showFindBar()
	}
	return t.shows(t.codeView)
}
