package librarytab

import (
	"archive/zip"
	"image/color"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
	"petrilab/storage"
)

func start(t *testing.T, names ...string) (*uitest.Bench, *Tab) {
	b := uitest.New(t)
	world, err := sim.NewWorld(sim.Scenario{})
	for _, name := range names {
		if err == nil {
			_, err = b.Store.SaveRun(t.Context(), name, world.Record())
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	tab := New(b.Desk)
	b.Show(tab)
	b.Until("the list", func() bool { return len(tab.state.Matches) == len(names) })
	return b, tab
}

func stored(t *testing.T, b *uitest.Bench) (texts []string) {
	t.Helper()
	items, err := b.Store.ListKind(t.Context(), storage.KindRun)
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		texts = append(texts, item.Name+item.Notes)
	}
	return texts
}

func TestTheNamesInTheListFollowTheTheme(t *testing.T) {
	_, tab := start(t, "week one")
	r := newRow(tab.list)
	colourOfName := func() color.Color {
		r.fill(0)
		var object fyne.CanvasObject = r.name
		for {
			if text, isText := object.(*canvas.Text); isText {
				return text.Color
			}
			object = test.WidgetRenderer(object.(fyne.Widget)).Objects()[0]
		}
	}
	light := colourOfName()
	fyne.CurrentApp().Settings().SetTheme(look.Theme{Mode: look.Dark, Zoom: 1})
	if dark := colourOfName(); dark == light {
		t.Errorf("the name is %v in both themes", dark)
	}
}

func TestDeletingManyAsksFirstAndSparesWhatTheSearchHides(t *testing.T) {
	b, tab := start(t, "week one", "week two", "exam")
	tab.all.SetChecked(true)
	tab.filters.search.SetText("WEEK")
	b.Press("Delete 2")
	if text := b.DialogText(); !strings.Contains(text, "• week two\n• week one") {
		t.Errorf("it asks %q", text)
	}
	b.Press("Cancel")
	if got := stored(t, b); len(got) != 3 {
		t.Fatalf("cancelling left %v", got)
	}
	b.Press("Delete 2")
	b.Press("Delete")
	b.UntilSaid("Deleted 2")
	if got := stored(t, b); !slices.Equal(got, []string{"exam"}) {
		t.Errorf("left %v", got)
	}
}

func TestANameOrNoteBeingTypedGoesToItsOwnItem(t *testing.T) {
	b, tab := start(t, "a", "b", "c")
	uitest.Keys(tab.list, fyne.KeyF2)
	b.Answer("z")
	tab.preview.notes.SetText(": first")
	uitest.Keys(tab.list, fyne.KeyDown, fyne.KeyF2)
	b.Answer("  ")
	b.UntilSaid("Not renamed")
	tab.preview.notes.SetText(": second")
	b.Restart()
	if got, want := stored(t, b), []string{"a", "b: second", "z: first"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnItemStaysPutWhileItsNotesStopMatchingTheSearch(t *testing.T) {
	b, tab := start(t, "revise", "b")
	look.Focus(tab.preview.notes)
	tab.preview.notes.SetText("revise")
	b.UntilSaid("Notes saved")
	b.Until("the list", func() bool { return tab.state.Items[0].Notes == "revise" })
	tab.filters.search.SetText("revise")
	tab.preview.notes.SetText("")
	b.Until("the list", func() bool { return tab.state.Items[0].Notes == "" })
	if tab.preview.item.Name != "b" {
		t.Errorf("typing would now go to %q", tab.preview.item.Name)
	}
}

func TestComparingTakesTwoTickedResults(t *testing.T) {
	b, tab := start(t, "a", "b", "c")
	b.Press("Compare")
	b.UntilSaid("Tick from 2 to 12")
	uitest.Keys(tab.list, fyne.KeySpace, fyne.KeyEnd, fyne.KeySpace)
	b.Press("Compare")
	b.Until("the comparison", tab.comparison.content.Visible)
	if data := tab.comparison.differences.Data(); data.Rows != 2 || data.Row(0)[0].Text != "1. a" || data.Row(1)[0].Text != "2. c" {
		t.Errorf("it compares %d items", data.Rows)
	}
	tab.SetVisible(false)
	if tab.SetVisible(true); !tab.comparison.content.Visible() {
		t.Error("a visit to another tab closed the comparison")
	}
}

func TestDeletingCanBeUndoneAndTheTrashRestoresAndEmpties(t *testing.T) {
	b, tab := start(t, "a", "b", "c")
	expect := func(listed int, want ...string) {
		t.Helper()
		b.Until("the list", func() bool { return len(tab.state.Matches) == listed && !tab.reading })
		if got := stored(t, b); !slices.Equal(got, want) {
			t.Fatalf("the library has %q, want %q", got, want)
		}
	}
	uitest.Keys(tab.list, fyne.KeyBackspace)
	b.Press("Delete")
	expect(2, "a", "b")
	b.Press("Undo")
	expect(3, "a", "b", "c")

	tab.all.SetChecked(true)
	b.Press("Delete 3")
	b.Press("Delete")
	expect(0)
	b.Press("Trash (3 items)")
	b.Press("Restore")
	expect(2, "c")
	b.Press("Empty…")
	b.Press("Delete for ever")
	expect(0, "c")
	tab.trash.undoDelete()
	b.UntilSaid("no deletion to undo")
	b.Press("Back to the library")
	expect(1, "c")
	if tab.toTrash.Visible() {
		t.Error("an empty trash is on offer")
	}
}

func TestTheSelectionStaysOnAnItemThatIsRenamedOutOfTheSearch(t *testing.T) {
	b, tab := start(t, "week one", "week two")
	tab.filters.search.SetText("week")
	uitest.Keys(tab.list, fyne.KeyF2)
	b.Answer("exam")
	b.UntilSaid("Renamed")
	b.Until("the list", func() bool { return !tab.reading })
	tab.preview.notes.SetText(": note")
	b.Restart()
	if got, want := stored(t, b), []string{"exam: note", "week one"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNotesThatFailedToSaveAreShownAndNeverOverwriteNewerOnes(t *testing.T) {
	b, tab := start(t, "a", "b")
	unlock := b.Lock()
	tab.preview.notes.SetText(": older")
	uitest.Keys(tab.list, fyne.KeyDown)
	b.UntilSaid("The notes of “b” could not be saved: another program")
	tab.reload()
	b.Until("the list", func() bool { return !tab.reading })
	if uitest.Keys(tab.list, fyne.KeyUp); tab.preview.notes.Text != ": older" {
		t.Errorf("the unsaved notes are shown as %q", tab.preview.notes.Text)
	}
	unlock()
	tab.preview.notes.SetText(": newer")
	uitest.Keys(tab.list, fyne.KeyDown)
	b.Restart()
	if got, want := stored(t, b), []string{"a", "b: newer"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANameThatIsTakenGoesBackToTheStoredOne(t *testing.T) {
	b, tab := start(t)
	for _, name := range []string{"a", "b"} {
		if _, err := b.Store.SaveScenario(t.Context(), sim.Scenario{}.WithName(name)); err != nil {
			t.Fatal(err)
		}
	}
	tab.SetVisible(true)
	uitest.Keys(tab.list, fyne.KeyF2) // before the list has arrived
	b.Until("the name field", tab.preview.editing)
	b.Answer("a")
	b.UntilSaid("that name is taken")
	b.Until("the old name", func() bool { return tab.preview.name.Text == "b" && tab.state.Matches[0].Name == "b" })
}

func TestItemsAreTaggedStarredSortedAndExportedTogether(t *testing.T) {
	b, tab := start(t, "Week 12", "Week 3", "../exam")
	names := func() (listed []string) {
		for _, item := range tab.state.Matches {
			listed = append(listed, item.Name)
		}
		return listed
	}
	tab.filters.order.SetSelected("By name")
	if got := names(); !slices.Equal(got, []string{"../exam", "Week 3", "Week 12"}) {
		t.Errorf("by name they are %q", got)
	}
	tab.toggleStar(tab.state.Matches[2])
	tab.filters.search.SetText("week")
	tab.all.SetChecked(true)
	b.Press("Tag…")
	b.Answer("homework")
	tab.filters.search.SetText("")
	b.Until("the tag", func() bool { return slices.Contains(tab.filters.kind.Options, "Tag: homework") })
	for filter, want := range map[string][]string{"Tag: homework": {"Week 3", "Week 12"}, "Starred": {"Week 12"}} {
		if tab.filters.kind.SetSelected(filter); !slices.Equal(names(), want) {
			t.Errorf("%s lists %q", filter, names())
		}
	}

	tab.filters.kind.SetSelected("Everything")
	tab.all.SetChecked(true)
	path := filepath.Join(t.TempDir(), "term.zip")
	tab.exportFiles()
	b.Answer(path)
	b.UntilSaid("Wrote")
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	files, _ := fs.Glob(archive, "*")
	if len(files) != 10 || !slices.Contains(files, "Week 3.csv") || !slices.Contains(files, "Contents.csv") {
		t.Errorf("the zip has %q", files)
	}
}

func TestExportingClassesFirstTellsOfStudentsWithNoTotal(t *testing.T) {
	b, tab := start(t)
	book := gradebook.Book{
		Assignment: &gradebook.Assignment{Title: "Lab", Columns: []gradebook.Column{{Name: "f", Points: 1}}},
		Students: []*gradebook.Student{{
			Person: gradebook.Person{Key: "ana", Identity: gradebook.Identity{Name: "Ana"}},
			Work:   &gradebook.Work{Digest: "not graded"},
		}},
	}
	for _, name := range []string{"Monday", "Friday"} {
		if _, err := b.Store.SaveClass(t.Context(), name, book); err != nil {
			t.Fatal(err)
		}
	}
	tab.reload()
	b.Until("the classes", func() bool { return len(tab.state.Matches) == 2 })
	tab.tickAll(true)
	tab.exportFiles()
	b.Until("the question", func() bool { return b.DialogText() != "" })
	if text := b.DialogText(); !strings.Contains(text, "2 students have no total") || !strings.Contains(text, "In “Monday”, Ana gets no grade") {
		t.Fatalf("it asks %q", text)
	}
	b.Press("Export anyway")
	b.Answer(filepath.Join(t.TempDir(), "classes.zip"))
	b.UntilSaid("Wrote")
}
