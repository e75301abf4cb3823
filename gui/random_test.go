package gui

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

var (
	actions   = flag.Int("actions", 600, "how many random actions to take")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first window")
)

const (
	sampleSet     = "def first(grid):\n    \"\"\"The first row\n\n    >>> first([[1], [2]])\n    [1]\n    \"\"\"\n    return grid[0]\n"
	sampleCode    = "def growth_cycle(grid):\n    return [['b'] + row[1:] for row in grid]\n\ndef first(grid):\n    return grid[1]\n"
	samplePattern = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
	sampleModel   = `[parameters]
		N = 24
		pace = 1
		[[species]]
		name = "A"
		count = 40
		rules = [{ do = "consume", rate = "pace", substance = "drug", chance = "level(sugar) > 1", then = [{ do = "reproduce", where = "four" }] }]
		[[substances]]
		name = "drug"
		start = "x"
		diffusion = 1
		[[substances]]
		name = "sugar"
		start = 2`
)

var (
	typings = []string{"", "0", "1", "2", "7", "30", "0,5", "-1", "1e99", "never", "drug", "A", "x < 3", "level(drug)", "zone(a)", "(", "B3/S23", "0 to 3", "é\"<", "1, 2"}
	keys    = []fyne.KeyName{
		fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight, fyne.KeySpace, fyne.KeyReturn, fyne.KeyEscape, fyne.KeyDelete, fyne.KeyHome, fyne.KeyEnd, fyne.KeyTab,
	}
)

// A monkey uses the whole window at random. The test's goroutine plays the UI thread.
type monkey struct {
	*window
	random *rand.Rand
	folder string
	files  []string // to open
	posted chan func()
}

func pick[T any](m *monkey, choices []T) T { return choices[m.random.IntN(len(choices))] }

func newMonkey(t *testing.T, seed uint64) *monkey {
	m := &monkey{random: rand.New(rand.NewPCG(seed, 0)), folder: t.TempDir(), posted: make(chan func(), 1<<16)}
	t.Setenv("HOME", m.folder)
	t.Setenv("XDG_CACHE_HOME", m.folder)
	var class bytes.Buffer
	archive := zip.NewWriter(&class)
	student, _ := archive.Create("Ann_1_assignsubmission_file/lab.py")
	_, writeErr := student.Write([]byte(sampleCode))
	store, openErr := storage.Open(t.Context(), filepath.Join(m.folder, "library.db"))
	failures := []error{writeErr, openErr, archive.Close()}
	for _, file := range [][2]string{{"set.py", sampleSet}, {"code.py", sampleCode}, {"glider.rle", samplePattern}, {"model.toml", sampleModel}, {"class.zip", class.String()}} {
		m.files = append(m.files, filepath.Join(m.folder, file[0]))
		failures = append(failures, os.WriteFile(filepath.Join(m.folder, file[0]), []byte(file[1]), 0o600))
	}
	if err := errors.Join(failures...); err != nil {
		t.Fatal(err)
	}
	app := test.NewApp()
	queue := task.NewQueue(func(f func()) { m.posted <- f })
	m.window = newWindow(app, test.NewWindow(nil), queue, func(context.Context) (*storage.Store, error) { return store, nil })
	m.desk.Begin()
	t.Cleanup(func() {
		if err := errors.Join(m.close(), store.Check(context.Background()), store.Close()); err != nil {
			t.Error(err)
		}
	})
	return m
}

// controls lists what can be used, and draws what draws itself.
func controls(object fyne.CanvasObject) (found []fyne.CanvasObject) {
	if disableable, ok := object.(fyne.Disableable); !object.Visible() || ok && disableable.Disabled() {
		return nil
	}
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *canvas.Raster:
		o.Generator(max(int(o.Size().Width), 1), max(int(o.Size().Height), 1))
	case *look.Entry:
		return []fyne.CanvasObject{o}
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	switch object.(type) {
	case fyne.Tappable, fyne.Focusable, fyne.Draggable:
		found = append(found, object)
	}
	for _, child := range children {
		found = append(found, controls(child)...)
	}
	return found
}

func (m *monkey) act() {
	for range len(m.posted) {
		(<-m.posted)()
	}
	root := m.Content()
	if m.inDialog() {
		root = m.Canvas().Overlays().Top()
	}
	found := controls(root)
	for _, control := range found {
		if entry, ok := control.(*look.Entry); ok && strings.Contains(entry.PlaceHolder, "a whole path") {
			m.answerFileDialog(entry)
			return
		}
	}
	switch chance := m.random.IntN(100); {
	case m.inDialog() && (chance < 8 || found == nil):
		m.Canvas().Overlays().Top().Hide()
	case chance < 3 && m.presenting == nil:
		m.openFile(pick(m, m.files))
	case chance < 22 || found == nil:
		m.choose(pick(m, m.menus.Items).Items)
	default:
		m.use(pick(m, found))
	}
}

// answerFileDialog never leaves the test's own folder.
func (m *monkey) answerFileDialog(name *look.Entry) {
	key := fyne.KeyReturn
	switch m.random.IntN(3) {
	case 0:
		key = fyne.KeyEscape
	case 1:
		name.SetText(pick(m, m.files))
	default:
		name.SetText(filepath.Join(m.folder, fmt.Sprint("saved ", m.random.IntN(1000))))
	}
	name.TypedKey(&fyne.KeyEvent{Name: key})
}

func (m *monkey) choose(items []*fyne.MenuItem) {
	switch item := pick(m, items); {
	case item.Disabled || item.IsQuit:
	case item.ChildMenu != nil:
		m.choose(item.ChildMenu.Items)
	case item.Action != nil:
		item.Action()
	}
}

func (m *monkey) use(control fyne.CanvasObject) {
	somewhere := func() *desktop.MouseEvent {
		at := fyne.NewPos(m.random.Float32()*control.Size().Width, m.random.Float32()*control.Size().Height)
		return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary}
	}
	from, to, chance := somewhere(), somewhere(), m.random.IntN(10)
	if hovered, ok := control.(desktop.Hoverable); ok {
		hovered.MouseMoved(from)
	}
	focusable, isFocusable := control.(fyne.Focusable)
	if entry, ok := control.(*look.Entry); ok && chance > 2 {
		m.Canvas().Focus(entry)
		entry.SetText(pick(m, typings))
	} else if isFocusable && chance == 0 {
		focusable.TypedRune(pick(m, []rune("plrosbweuzxy<>fn.,+-0*1")))
	} else if isFocusable && chance <= 2 {
		focusable.TypedKey(&fyne.KeyEvent{Name: pick(m, keys)})
	} else if scrolled, ok := control.(fyne.Scrollable); ok && chance == 3 {
		scrolled.Scrolled(&fyne.ScrollEvent{PointEvent: from.PointEvent, Scrolled: fyne.NewDelta(0, pick(m, []float32{-25, 25}))})
	} else {
		press(control, from, to, chance%2 == 0)
	}
}

func press(control fyne.CanvasObject, from, to *desktop.MouseEvent, drags bool) {
	if pressed, ok := control.(desktop.Mouseable); ok {
		pressed.MouseDown(from)
		defer pressed.MouseUp(to)
	}
	if dragged, ok := control.(fyne.Draggable); ok && drags {
		moved := to.Position.Subtract(from.Position)
		dragged.Dragged(&fyne.DragEvent{PointEvent: to.PointEvent, Dragged: fyne.NewDelta(moved.X, moved.Y)})
		dragged.DragEnd()
	} else if tapped, ok := control.(fyne.Tappable); ok {
		tapped.Tapped(&from.PointEvent)
	}
}

// A panic fails it. So does work that is left unsaved, or a library that is damaged.
func TestRandomActionsOverEveryView(t *testing.T) {
	const forEachWindow = 300
	for i := range uint64(max(*actions/forEachWindow, 1)) {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newMonkey(t, seed)
			m.openAnywhere(m.files[int(seed)%len(m.files)])
			for range forEachWindow {
				m.act()
			}
		})
	}
}

func TestRandomActionsOnAClass(t *testing.T) {
	m := newMonkey(t, *firstSeed)
	class, readErr := grading.ReadClass(t.Context(), filepath.Join(m.folder, "class.zip"))
	assignment, err := grading.AssignmentOf(exercise.Lab(), nil)
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	m.desk.Save(autosave.Change{Write: func(ctx context.Context, store *storage.Store) error {
		_, err := store.SaveClass(ctx, "Lab", gradebook.Book{Assignment: assignment, Students: class.Students})
		return err
	}}, func() {})
	const visits = 10 // since the monkey soon wanders off
	for range visits {
		m.openItem(route.Item{Item: storage.Item{ID: 1, Kind: storage.KindClass}})
		isRead := false
		desk.Read(m.desk, func(context.Context, *storage.Store) (any, error) { return nil, nil }, func(any, error) { isRead = true })
		for !isRead {
			(<-m.posted)()
		}
		for range *actions / 3 / visits {
			m.act()
		}
	}
}
