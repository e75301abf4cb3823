package gui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/manualview"
	"petrilab/gui/internal/route"
	"petrilab/gui/internal/welcomeview"
	"petrilab/sim"
)

const credits = "The grid exercises come from Lab 18 of BYU's CS 110. The growth rule is problem U72212 of Jutge.org, by Lluís Padró. " +
	"The bacteria model comes from a university assignment in stochastic simulation, " +
	"published with the solution “FUFU bacteria” in the repository yassirscreed/CP_22-23."

func (w *window) showAbout() {
	w.desk.Inform("Petrilab "+w.app.Metadata().Version, look.Wide(32, container.NewVBox(
		look.Paragraph("A lab for students and teachers of programming and modelling."),
		look.Quiet(look.Paragraph(credits)),
	)))
}

func (w *window) showManual() {
	if w.manual == nil {
		w.manual = manualview.New(w.desk, func(text string) {
			desk.Load(w.desk, "the model", func() (sim.Scenario, error) { return sim.ReadScenario(strings.NewReader(text)) },
				func(s sim.Scenario) { w.follow(route.Model{Scenario: s}) })
		})
	}
	w.manual.Show()
}

// viewKeys work while a view has the keyboard. A row with no keys is a heading.
var viewKeys = [][2]string{
	{"Anywhere"}, {"Next or previous control", "Tab, Shift+Tab"}, {"Press a button, or open a list", "Space"}, {"Open the menus", "Alt"}, {"Close a dialog", "Escape"},
	{"Charts and dishes"}, {"Zoom in, out, or to fit", "+  -  0"}, {"Move the cursor, or pick a cell", "Arrows"}, {"Hide or show a species", "1 to 9"},
	{"Presenting"}, {"Run or pause; leave", "Space; Escape"}, {"A step back or on", "Left, Right"},
	{"Tables"}, {"Choose the row", "Enter"}, {"Follow its link", "Space"},
	{"Exercise grids"}, {"Edit or empty a cell", "F2, Delete"}, {"Leave the grid", "Escape"},
	{"Code"}, {"Check it", "Ctrl+R, Ctrl+Enter"}, {"Move lines in or out", "Tab, Shift+Tab"}, {"Leave the editor", "Escape"},
	{"Step, in the variables", "Left, Right, Home, End"},
	{"A class"}, {"The next to look at", "N, Ctrl+T"}, {"Keep the mark, and go on", "Enter"}, {"Next or previous student", "Down, Up"},
	{"Drawing a dish"}, {"Pencil, line, rectangle, ellipse", "P  L  R  O"}, {"Select, pan", "S  H"}, {"Bacteria, walls, erase", "B  W  E"},
	{"Zones, substances", "Z  U"}, {"Draw", "Space"},
	{"Flip or rotate", "X  Y  <  >"}, {"Fill at random; new dish", "F; N"}, {"Run; a cycle back or on", "Enter; comma, full stop"},
	{"Library"}, {"Open, tick, rename, delete", "Enter, Space, F2, Delete"}, {"Star", "*"}, {"Restore from the Trash", "Enter"},
}

// showShortcuts reads the menus, so that the list cannot fall behind them.
func (w *window) showShortcuts() {
	var menuKeys [][2]string
	for _, menu := range w.menus.Items {
		menuKeys = append(menuKeys, [2]string{menu.Label})
		for _, item := range menu.Items {
			if item.ChildMenu != nil {
				item = &fyne.MenuItem{Label: item.Label + " " + item.ChildMenu.Items[0].Label, Shortcut: item.ChildMenu.Items[0].Shortcut}
			}
			if shortcut, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
				menuKeys = append(menuKeys, [2]string{item.Label, spell(shortcut)})
			}
		}
	}
	var box look.Dialog
	scroll := container.NewVScroll(look.Margin(container.NewGridWithColumns(2, keyList(menuKeys), keyList(viewKeys))))
	dismiss := box.Dismiss("Close")
	dismiss.OnKey = func(key fyne.KeyName) { look.ScrollByKey(scroll, key) }
	box.Fit(62, 50, fyne.NewSize(60, 30))
	box.Show("Keyboard shortcuts", scroll, dismiss)
	look.Focus(dismiss)
}

func spell(shortcut fyne.KeyboardShortcut) string {
	if shortcut.Mod()&fyne.KeyModifierShift != 0 {
		return look.KeyName("Shift+" + string(shortcut.Key()))
	}
	return look.KeyName(string(shortcut.Key()))
}

func keyList(rows [][2]string) fyne.CanvasObject {
	list := look.Lines()
	for _, row := range rows {
		if row[1] == "" {
			list.Add(container.New(layout.NewCustomPaddedLayout(10, 4, 0, 0), look.Section(row[0])))
		} else {
			list.Add(look.Row([]float32{1, 0}, look.Label(row[0]), widget.NewLabelWithStyle(row[1], fyne.TextAlignTrailing, fyne.TextStyle{Bold: true})))
		}
	}
	return list
}

// beginPractical leads through the gallery to the questions. The status line is for a teacher who leaves either, to try a model or build one.
func (w *window) beginPractical() {
	const steps = "When the model is ready, add questions with Edit > Questions. Then Export gives it to a class, as a web page or a handout."
	w.bringForward(w.simulation)
	w.desk.Status.Say(steps)
	w.simulation.ShowGallery(func() {
		w.desk.Status.Say(steps)
		w.simulation.Commands()[desk.Questions]()
	})
}

// showWelcome puts the first screen in place of the tabs, until the user chooses something there or in a menu.
func (w *window) showWelcome() {
	choose := func(tab desk.Tab) func() { return func() { w.bringForward(tab) } }
	w.welcome.Objects = []fyne.CanvasObject{welcomeview.New(welcomeview.Actions{
		Exercise: func() {
			w.bringForward(w.exercises)
			w.exercises.ShowCode()
		},
		Grow:     choose(w.growth),
		Simulate: choose(w.simulation),
		Handout:  func() { w.desk.ChooseFile("Open a handout from your teacher", w.openFile) },
		Fit:      w.simulation.StartFromTable,
		Manual:   w.showManual,
		Teach: func() []*fyne.MenuItem {
			return append(w.exercises.TeachersMenu(choose(w.exercises)), fyne.NewMenuItem("Set Questions on a Model…", w.beginPractical))
		},
	})}
	w.Canvas().Unfocus()
	w.welcoming = true
	w.tabs.Hide()
	look.Show(true, w.welcome)
	w.showTitle()
}

func (w *window) hideWelcome() {
	if !w.welcoming {
		return
	}
	w.Canvas().Unfocus()
	w.welcoming = false
	w.welcome.Hide()
	look.Show(true, w.tabs)
	w.state.Newcomer = false
	w.memory.Changed()
	w.showTitle()
}
