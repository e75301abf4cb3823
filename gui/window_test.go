package gui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/sim"
	"petrilab/storage"
)

// settle runs what background work posts, until the reads so far have been answered.
func (m *monkey) settle() {
	isSettled := false
	desk.Read(m.desk, func(context.Context, *storage.Store) (any, error) { return nil, nil }, func(any, error) { isSettled = true })
	for !isSettled {
		(<-m.posted)()
	}
}

func TestAnItemThatArrivesLateLeavesTheKeyboardToTheTabInFront(t *testing.T) {
	m := newMonkey(t, 1)
	var items []storage.Item
	desk.Read(m.desk, func(ctx context.Context, store *storage.Store) ([]storage.Item, error) {
		world, err := sim.NewWorld(sim.Scenario{})
		if err == nil {
			_, err = store.SaveRun(ctx, "run", world.Record())
		}
		if err == nil {
			_, err = store.SaveScenario(ctx, sim.Scenario{}.WithName("model"))
		}
		if err != nil {
			return nil, err
		}
		return store.List(ctx)
	}, func(saved []storage.Item, err error) {
		if items = saved; err != nil {
			t.Fatal(err)
		}
	})
	m.settle()
	for _, item := range items {
		m.bringForward(m.simulation)
		m.simulation.Commands()[desk.Species]()
		m.follow(route.Item{Item: item})
		m.bringForward(m.library)
		list := m.Canvas().Focused()
		m.settle()
		if said := m.desk.Status.Text(); list == nil || m.Canvas().Focused() != list || !strings.Contains(said, item.Name) {
			t.Errorf("after %q the keyboard went from %T to %T", said, list, m.Canvas().Focused())
		}
	}
}

func (m *monkey) pressOnFirstScreen(label string) {
	for _, object := range test.LaidOutObjects(m.welcome) {
		if button, ok := object.(*widget.Button); ok && button.Text == label {
			test.Tap(button)
		}
	}
}

func TestTheFirstScreenLeadsAStudentToAHandout(t *testing.T) {
	m := newMonkey(t, 1)
	path := filepath.Join(t.TempDir(), "week 1.toml")
	if err := os.WriteFile(path, []byte(sim.FormatScenario(sim.Scenario{}.ForStudents())), 0o600); err != nil {
		t.Fatal(err)
	}
	m.pressOnFirstScreen("Open my teacher's handout…")
	name, isAsked := m.Canvas().Focused().(*look.Entry)
	if !isAsked {
		t.Fatal("it does not ask for the file")
	}
	name.SetText(path)
	name.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	for m.welcoming {
		(<-m.posted)()
	}
	if m.front != m.simulation {
		t.Errorf("the tab in front is %T", m.front)
	}
}

func TestTheFirstScreenLeadsATeacherToASetOfTheirOwn(t *testing.T) {
	m := newMonkey(t, 1)
	m.pressOnFirstScreen("For teachers")
	menu, isOpen := m.Canvas().Focused().(*widget.PopUpMenu)
	if !isOpen {
		t.Fatal("no menu has opened")
	}
	menu.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
	menu.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if m.settle(); m.welcoming || m.front != m.exercises || !m.inDialog() {
		t.Errorf("the tab in front is %T, and a dialog is open: %v", m.front, m.inDialog())
	}
}

func TestAPracticalBeginsInTheGalleryAndGoesOnToTheQuestions(t *testing.T) {
	m := newMonkey(t, 1)
	m.beginPractical()
	m.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn}) // takes the example
	box, isAsked := m.Canvas().Focused().(*look.Entry)
	if !isAsked || !strings.Contains(box.PlaceHolder, "the student find out") {
		t.Errorf("the keyboard is in %T", m.Canvas().Focused())
	}
	if said := m.desk.Status.Text(); !strings.Contains(said, "Edit > Questions") {
		t.Errorf("it says %q", said)
	}
}

func TestAnErrorStaysBehindInItsTab(t *testing.T) {
	m := newMonkey(t, 1)
	m.bringForward(m.growth)
	m.desk.Status.Fail(errors.New("the dish cannot be read"))
	if m.bringForward(m.library); m.desk.Status.Text() != "" {
		t.Errorf("the Library says %q", m.desk.Status.Text())
	}
}

// labelsOf lists the items of a menu and of its submenus.
func labelsOf(menu *fyne.Menu) (labels []string) {
	for _, item := range menu.Items {
		labels = append(labels, item.Label)
		if item.ChildMenu != nil {
			labels = append(labels, labelsOf(item.ChildMenu)...)
		}
	}
	return labels
}

func TestTheMenusHaveOnlyWhatTheTabCanDoInItsOwnWords(t *testing.T) {
	m := newMonkey(t, 1)
	m.desk.MenusChanged = m.showMenus
	expect := func(present, absent string) {
		t.Helper()
		var labels []string
		for _, menu := range m.MainMenu().Items {
			labels = append(labels, labelsOf(menu)...)
		}
		if !slices.Contains(labels, present) || slices.Contains(labels, absent) {
			t.Errorf("%s should have %q and not %q, but has %q", m.state.Tab, present, absent, labels)
		}
	}
	m.bringForward(m.simulation)
	expect("New Model…", "Run My Code as a Program")
	m.bringForward(m.growth)
	expect("New Dish…", "Colour by Founder")
	m.bringForward(m.exercises)
	expect("Result of Try as Text…", "Handout of My Set…")
	m.exercises.ShowCode()
	expect("Check My Code", "Result of Try as Text…")
}
