package exercisetab

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
)

// A menuState is all that the menus depend on.
type menuState struct {
	page                  page
	view                  view
	hasStudent, hasOwnSet bool
}

func (t *Tab) updateMenus() {
	if now := (menuState{t.page, t.view, t.student != nil, t.ownSet.path != ""}); now != t.menusFor {
		t.menusFor = now
		t.desk.MenusChanged()
	}
}

// Exports implements desk.Tab. What is on show comes first.
func (t *Tab) Exports() []*fyne.MenuItem {
	if t.page == classPage || t.student != nil {
		return t.Class.Exports()
	}
	handout := fyne.NewMenuItem("Handout of My Set…", t.ownSet.exportHandout)
	if t.page == reviewPage {
		return []*fyne.MenuItem{handout}
	}
	var items []*fyne.MenuItem
	if t.shows(t.try) || t.shows(t.watch) {
		items = append(items, fyne.NewMenuItem("Result of Try as Text…", func() { t.current.exportResult(t.desk) }))
	}
	items = append(items, fyne.NewMenuItem(handInLabel, t.writing.handIn))
	if t.ownSet.path != "" {
		items = append(items, handout)
	}
	return items
}

// CommandNames implements desk.Namer.
func (t *Tab) CommandNames() map[desk.Command]string {
	switch {
	case t.page == classPage:
		return map[desk.Command]string{desk.Step: "Next to Look At"}
	case t.page == reviewPage:
		return map[desk.Command]string{desk.Play: "Check My Set"}
	case t.shows(t.codeView):
		return map[desk.Command]string{desk.Play: "Check My Code"}
	}
	return nil
}

// ShowCode brings forward the editor of the exercise on show.
func (t *Tab) ShowCode() {
	if t.page == exercisePage {
		t.modes.Choose(codeMode)
	}
}

// Commands implements desk.Tab.
func (t *Tab) Commands() map[desk.Command]func() {
	commands := map[desk.Command]func(){
		desk.Edit: t.focusView,
		desk.Mode: t.nextMode,
	}
	switch t.page {
	case classPage:
		maps.Copy(commands, t.Class.Commands())
		return commands
	case reviewPage:
		maps.Copy(commands, t.review.commands())
		return commands
	}
	for _, ofView := range []map[desk.Command]func(){t.codeView.commands(), t.watch.commands()} {
		for command := range ofView {
			commands[command] = func() { t.do(command) }
		}
	}
	return commands
}

// do gives a command to the code, if that is on show. Otherwise those that
// run the code bring Code forward, those that move through the steps bring Watch forward, and those of Try apply only there.
func (t *Tab) do(command desk.Command) {
	offered := t.watch.commands()
	switch {
	case t.shows(t.codeView):
		offered = t.codeView.commands()
	case (command == desk.RunScript || command == desk.TypeCall) && t.page == exercisePage:
		t.modes.Choose(codeMode)
		offered = t.codeView.commands()
	case slices.Contains([]desk.Command{desk.Play, desk.StepBack, desk.Step, desk.Reset}, command) && !t.shows(t.watch):
		if t.current.IsTaught() || t.page != exercisePage {
			return
		}
		t.modes.Choose(watchMode)
	case t.shows(t.try):
		maps.Copy(offered, t.try.commands())
	}
	if act := offered[command]; act != nil {
		act()
	}
}

func (t *Tab) nextMode() {
	switch t.page {
	case classPage:
		t.Class.NextPage()
		return
	case reviewPage:
		t.leaveEditor()
		return
	}
	next := (t.modes.Chosen() + 1) % modeCount
	for !t.current.offers(next) {
		next++ // as far as Code, which every exercise has
	}
	t.modes.Choose(next)
}

// editingCommands gives the Edit menu to whichever text is in use.
func editingCommands(text func() *codeview.Editor) map[desk.Command]func() {
	editing := func(shortcut fyne.Shortcut) func() { return func() { text().TypedShortcut(shortcut) } }
	return map[desk.Command]func(){
		desk.Undo:      editing(&fyne.ShortcutUndo{}),
		desk.Redo:      editing(&fyne.ShortcutRedo{}),
		desk.Cut:       editing(&fyne.ShortcutCut{}),
		desk.Copy:      editing(&fyne.ShortcutCopy{}),
		desk.Paste:     editing(&fyne.ShortcutPaste{}),
		desk.SelectAll: editing(&fyne.ShortcutSelectAll{}),
	}
}

func (v *codeView) commands() map[desk.Command]func() {
	commands := map[desk.Command]func(){
		desk.Play:      v.checkNow,
		desk.RunScript: v.run,
		desk.TypeCall:  v.goToCall,
		desk.Stop:      v.stop,
		desk.StepBack:  func() { v.stepper.seek(v.stepper.step - 1) },
		desk.Step:      func() { v.stepper.seek(v.stepper.step + 1) },
		desk.Reset:     func() { v.stepper.seek(0) },
		desk.GoToBlame: v.goToBlameOrEndInput,
		desk.Save: func() {
			v.sources.writing.save()
			v.sheet.code.Seal()
			v.desk.Status.Say("Code that you write here saves itself. Its earlier versions are under More.")
		},
	}
	maps.Copy(commands, editingCommands(v.textInUse))
	return commands
}

func (v *tryView) commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.Undo:  v.undo,
		desk.Redo:  v.redo,
		desk.Copy:  v.copyResult,
		desk.Paste: v.paste,
	}
}

func (v *watchView) commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.Play:     v.playOrPause,
		desk.Stop:     v.pause,
		desk.StepBack: func() { v.jump(v.step - 1) },
		desk.Step:     func() { v.jump(v.step + 1) },
		desk.Reset:    func() { v.jump(0) },
		desk.Faster:   func() { v.speed.SetSelectedIndex(v.speed.SelectedIndex() + 1) },
		desk.Slower:   func() { v.speed.SetSelectedIndex(v.speed.SelectedIndex() - 1) },
	}
}

// Find begins a search of the code, or returns false if none is on show.
func (t *Tab) Find() bool {
	switch {
	case t.page == reviewPage:
		t.review.find.open()
	case t.shows(t.codeView):
		t.codeView.find.open()
	default:
		return false
	}
	return true
}
