package gui

import (
	"runtime"

	"petrilab/gui/internal/look"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

func key(name fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: name, Modifier: fyne.KeyModifierShortcutDefault}
}

func shiftKey(name fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: name, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// speciesKey is not M on macOS, where Cmd+M minimises the window.
func speciesKey() fyne.KeyName {
	if runtime.GOOS == "darwin" {
		return fyne.KeyJ
	}
	return fyne.KeyM
}

// otherKeys are further ways to press a menu's shortcut. Fyne names a key by
// what it types without Shift, and a key of the number row by its digit, so one
// character has different names on different keyboards.
var otherKeys = []struct{ pressed, meant fyne.Shortcut }{
	{key(fyne.KeyEqual), key(fyne.KeyPlus)},
	{shiftKey(fyne.KeyEqual), key(fyne.KeyPlus)},       // + in English and French
	{shiftKey(fyne.Key0), key(fyne.KeyPlus)},           // = in German, Spanish and Portuguese
	{key(fyne.Key6), key(fyne.KeyMinus)},               // - in French
	{shiftKey(fyne.KeySemicolon), key(fyne.KeyPeriod)}, // . in French
	{key(fyne.KeySlash), key(fyne.KeyK)},
	{shiftKey(fyne.Key7), key(fyne.KeyK)}, // / in German, Spanish and Portuguese
	{key(fyne.KeyRightBracket), key(fyne.KeyUp)},
	{key(fyne.KeyLeftBracket), key(fyne.KeyDown)},
}

func (w *window) addOtherKeys() {
	for _, other := range otherKeys {
		w.Canvas().AddShortcut(other.pressed, func(fyne.Shortcut) { w.press(other.meant) })
	}
}

// press does what the menu item with this shortcut does.
func (w *window) press(shortcut fyne.Shortcut) {
	if w.presenting != nil { // the canvas has those that still apply
		look.PassOnShortcut(shortcut)
		return
	}
	for _, menu := range w.menus.Items {
		for _, item := range menu.Items {
			if item.Shortcut != nil && item.Shortcut.ShortcutName() == shortcut.ShortcutName() {
				item.Action()
				return
			}
		}
	}
}
