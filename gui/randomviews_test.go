package gui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/lists"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
)

// A move is one step on the way to a view. It returns false if it cannot be made yet.
type move func(*monkey) bool

// A hiddenView is one that random actions seldom find by themselves.
type hiddenView struct {
	name string
	sign string // the label of a control that shows that it is open
	way  []move
}

const scriptThatAsks = "def transform_grid(grid, n):\n    return [[v + n for v in row] for row in grid]\n\nwhile True:\n    print(input('Who? '))\n"

func hiddenViews() []hiddenView {
	flask, traits := loads(samplePractical), loads(sampleTraits)
	code := []move{goesTo("Exercises"), presses("Code"), copies(scriptThatAsks), gives(desk.SelectAll), gives(desk.Paste)}
	class := []move{opens("class.zip"), presses("Grade")}
	answers := []move{opens("answers.zip"), presses("Open a file…"), chooses("practical.toml"), presses("Mark")}
	then := func(way []move, more ...move) []move { return slices.Concat(way, more) }
	return []hiddenView{
		{"the console", "End the input", then(code, gives(desk.RunScript))},
		{"a teacher's set", "Export handout…", []move{opens("set.py"), presses("Open it as a set")}},
		{"editing a set", "See it as a student", []move{opens("set.py"), presses("Open it as a set"), presses("Edit the set")}},
		{"marking code", "Common mistakes", then(class, presses("Next to look at"), sees("Step through"))},
		{"similar code", anEditor, then(class, sees("Next to look at"), presses("Similar code"), choosesARow)},
		{"late work", "Add to this class", then(class, sees("Next to look at"), opens("late.zip"))},
		{"the model for marking", "Open a file…", answers[:1]},
		{"marking answers", "Answers", then(answers, presses("Next to look at"), sees("Next answer"))},
		{"a flask's run", "Equations", []move{flask, gives(desk.Equations), gives(desk.Step), presses("Details")}},
		{"a flask's editor", "Notes", []move{flask, gives(desk.NewSpecies)}},
		{"a flask from SBML", "Equations", []move{opens("growth.xml")}},
		{"presenting a flask", "Equations", []move{flask, gives(desk.Present)}},
		{"a run with traits", "Hide details", []move{traits, gives(desk.Step), presses("Details")}},
		{"the editor with traits", "Done", []move{traits, gives(desk.NewSpecies)}},
		{"labels and ranges", "Use them", []move{flask, gives(desk.Labels)}},
		{"the data", "Columns…", []move{flask, presses("Details"), presses("Data")}},
		{"matching columns", "Use as data", []move{flask, copies(sampleTable), gives(desk.Paste)}},
		{"a fit", "Use these values", []move{flask, goesTo("Experiments"), presses("Fit to data"), presses("k"), presses("Fit")}},
		{"many runs of a flask", "Each run", []move{flask, goesTo("Experiments"), presses("Many runs"), gives(desk.Play)}},
		{"setting questions", "Add a question", []move{flask, gives(desk.Questions)}},
		{"a page's sliders", "Continue", []move{flask, exports("As a Web Page…")}},
		{"answering", "Hand in…", []move{opens("handout.toml")}},
		{"handing in", "Continue", []move{opens("handout.toml"), presses("Hand in…")}},
	}
}

// anEditor stands for the label that an editor of code lacks.
const anEditor = "an editor"

func labelOf(control fyne.CanvasObject) string {
	var label string
	switch c := control.(type) {
	case *widget.Button:
		label = c.Text
	case *look.DialogButton:
		label = c.Text
	case *look.Check:
		label = c.Text
	case *codeview.Editor:
		label = anEditor
	case *look.Entry:
		label = c.PlaceHolder
	}
	label, _, _ = strings.Cut(label, " (") // a count may follow
	return strings.TrimSpace(label)
}

// labelled returns nil if no such control can be used.
func (m *monkey) labelled(label string) fyne.CanvasObject {
	for _, control := range m.reachable() {
		if labelOf(control) == label {
			return control
		}
	}
	return nil
}

func always(do func(*monkey)) move {
	return func(m *monkey) bool {
		do(m)
		return true
	}
}

func sees(label string) move { return func(m *monkey) bool { return m.labelled(label) != nil } }

func presses(label string) move {
	return func(m *monkey) bool {
		button, ok := m.labelled(label).(fyne.Tappable)
		if ok {
			button.Tapped(&fyne.PointEvent{})
		}
		return ok
	}
}

func opens(file string) move {
	return always(func(m *monkey) { m.openAnywhere(filepath.Join(m.folder, file)) })
}

// chooses answers the file dialog.
func chooses(file string) move {
	return func(m *monkey) bool {
		name := fileNameIn(m.reachable())
		if name != nil {
			name.SetText(filepath.Join(m.folder, file))
			name.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		}
		return name != nil
	}
}

func loads(model string) move {
	return func(m *monkey) bool {
		scenario, err := sim.ParseScenario(model)
		m.follow(route.Model{Scenario: scenario})
		return err == nil
	}
}

// choosesARow waits until the table that has the keyboard has one, which opens an editor.
func choosesARow(m *monkey) bool {
	if table := m.Canvas().Focused(); table != nil {
		uitest.Keys(table, fyne.KeyDown, fyne.KeyReturn)
	}
	return sees(anEditor)(m)
}

func copies(text string) move { return always(func(m *monkey) { m.app.Clipboard().SetContent(text) }) }

func gives(command desk.Command) move {
	return always(func(m *monkey) { m.front.Commands()[command]() })
}

func goesTo(tab string) move {
	return always(func(m *monkey) {
		m.bringForward(m.pages[slices.IndexFunc(m.pages, func(p page) bool { return p.title == tab })].Tab)
	})
}

func exports(label string) move {
	return func(m *monkey) bool {
		items := m.front.Exports()
		i := slices.IndexFunc(items, func(item *fyne.MenuItem) bool { return item.Label == label })
		if i >= 0 {
			items[i].Action()
		}
		return i >= 0
	}
}

// enter waits for each move until it can be made.
func (m *monkey) enter(t *testing.T, view hiddenView) {
	deadline := time.After(time.Minute)
	for i, try := range append(slices.Clip(view.way), sees(view.sign)) {
		for m.settle(); !try(m); {
			select {
			case posted := <-m.posted:
				posted()
			case <-deadline:
				t.Fatalf("move %d cannot be made; the status line says %q, and the labels are %q", i+1, m.desk.Status.Text(), lists.Map(m.reachable(), labelOf))
			}
		}
	}
}

// goBack returns to the view's tab, and if need be takes the way again. It reports whether that has led to the view.
func (m *monkey) goBack(view hiddenView, tab desk.Tab) bool {
	m.StopPresenting()
	for m.inDialog() {
		m.Canvas().Overlays().Top().Hide()
	}
	if m.bringForward(tab); sees(view.sign)(m) {
		return true
	}
	for _, try := range view.way {
		m.settle()
		try(m) // which may not be needed, as with details that are still open
	}
	m.settle()
	return sees(view.sign)(m)
}

// roam acts at random until it has taken enough actions in the view, or has lost its way. It returns how many it took there.
func (m *monkey) roam(view hiddenView, enough int) (visits int) {
	const mostAstray = 5
	tab := m.front
	for astray := 0; visits < enough; {
		if offered := m.act(); slices.Contains(lists.Map(offered, labelOf), view.sign) {
			visits++
		} else if astray++; astray%mostAstray == 0 && !m.goBack(view, tab) {
			break
		}
	}
	return visits
}

// A view that cannot be opened fails it too.
func TestRandomActionsInEachHiddenView(t *testing.T) {
	windows, enough := max(*actions/2000, 1), min(*actions/60, 100)
	for _, view := range hiddenViews() {
		visits := 0
		for i := range uint64(windows) {
			seed := *firstSeed + i
			t.Run(fmt.Sprint(view.name, ", seed ", seed), func(t *testing.T) {
				m := newMonkey(t, seed)
				m.enter(t, view)
				visits += m.roam(view, enough)
			})
		}
		t.Logf("%d actions in %s", visits, view.name)
	}
}
