package exercisetab

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/lists"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/uitest"
)

// editSet opens positives in the editor, with the cursor at the end.
func editSet(t *testing.T) (b *uitest.Bench, tab *Tab, path string) {
	b, tab, path = openDraft(t, positives)
	b.Press("Edit the set")
	tab.review.editor.Buffer.Move(codeedit.Bottom, false)
	return b, tab, path
}

func typeInSet(tab *Tab, text string) {
	for _, r := range text {
		tab.review.editor.TypedRune(r)
	}
}

func contentsOf(path string) string {
	data, _ := os.ReadFile(path) // a missing file holds nothing
	return string(data)
}

func untilFileHolds(b *uitest.Bench, tab *Tab, want string) {
	b.Until("the file to hold "+want, func() bool { return !tab.ownSet.file.IsUnsaved() && contentsOf(tab.ownSet.path) == want })
}

func TestANewSetOpensInTheEditorAndIsThereAfterARestart(t *testing.T) {
	b, tab := start(t, exercise.Transform)
	path := filepath.Join(t.TempDir(), "mine.py")
	tab.ownSet.writeStarter()
	b.Until("the file dialog", func() bool { return b.DialogText() != "" })
	b.Answer(path)
	b.Until("the draft", func() bool { return tab.shelf.Draft != nil })
	starter, _ := exercise.ShippedSource("starter")
	editor := tab.review.editor
	if tab.page != reviewPage || editor.Buffer.Text() != starter || b.Window.Canvas().Focused() != editor {
		t.Fatalf("page %d is on show, with %q", tab.page, editor.Buffer.Text())
	}

	typeInSet(tab, "(")
	b.Restart() // before the delay of saving is over
	if got := contentsOf(path); got != "("+starter {
		t.Errorf("quitting left %q", got)
	}
	tab = New(b.Desk)
	b.Show(tab)
	if untilWhole(b, tab); tab.page != reviewPage || tab.review.firstProblem().line == 0 {
		t.Errorf("page %d is on show, with the problems %v", tab.page, tab.ownSet.report.Problems)
	}
}

func TestAHalfTypedSetKeepsTheViewTheCursorAndTheLastGoodExercises(t *testing.T) {
	b, tab, _ := openDraft(t, positives)
	const trial = "def positives(items):\n    return 4\n"
	setCode(tab, trial)
	untilWhole(b, tab)
	b.Press("Edit the set")
	editor := tab.review.editor
	editor.Buffer.Move(codeedit.Top, false)
	uitest.Keys(editor, fyne.KeyReturn, fyne.KeyUp)
	typeInSet(tab, "def (")
	cursor := editor.Buffer.Cursor()
	if tab.ownSet.making.Busy() || tab.review.links[0].button.Text != "Line 8" {
		t.Errorf("before any pause, the first finding is at %s", tab.review.links[0].button.Text)
	}
	untilWhole(b, tab)
	untilFileHolds(b, tab, "def (\n"+positives)
	if tab.review.firstProblem().line != 1 || editor.Buffer.Cursor() != cursor || tab.review.headings["positives"] == nil {
		t.Errorf("the cursor is at %v, with the problems %v", editor.Buffer.Cursor(), tab.ownSet.report.Problems)
	}

	typeInSet(tab, "x")
	b.Press("See it as a student")
	if untilWhole(b, tab); tab.page != exercisePage || tab.current.code.Text() != trial || !strings.Contains(tab.setBar.state.Text, "1 problem") {
		t.Errorf("page %d has the code %q, under %q", tab.page, tab.current.code.Text(), tab.setBar.state.Text)
	}

	b.Press("Edit the set")
	reworded := strings.Replace(positives, "Add up", "Total", 1)
	tab.review.replaceText(reworded)
	if !tab.ownSet.making.Busy() {
		t.Error("a replaced text waits for a pause")
	}
	if untilWhole(b, tab); tab.page != reviewPage || !strings.HasPrefix(tab.current.Statement, "Total") || b.Window.Canvas().Focused() != editor {
		t.Errorf("page %d is on show, and the statement is %q", tab.page, tab.current.Statement)
	}
	untilFileHolds(b, tab, reworded)
	tab.Commands()[desk.Undo]()
	untilFileHolds(b, tab, "def (x\n"+positives)
}

func TestAChangeOnDiskReloadsTheEditorAndIsNeverWrittenOverUnasked(t *testing.T) {
	b, tab, path := editSet(t)
	editor, undo := tab.review.editor, tab.Commands()[desk.Undo]
	writeFile(t, path, "# one\n"+positives)
	b.Until("the reload", func() bool { return editor.Buffer.Text() == "# one\n"+positives })
	if line := editor.Buffer.Cursor().Line; line != 8 {
		t.Errorf("the cursor is on line %d, and no longer on the last", line)
	}
	undo()
	untilFileHolds(b, tab, positives)

	clash := func(theirs string) {
		writeFile(t, path, theirs)
		editor.Buffer.Move(codeedit.Bottom, false)
		typeInSet(tab, "#")
		b.Until("the question", func() bool { return tab.setBar.keepMine.Visible() && b.Unsaved() == 1 })
		if got := contentsOf(path); got != theirs {
			t.Errorf("the other program's text became %q", got)
		}
	}
	clash("# two\n" + positives)
	b.Press("Keep this window's")
	untilFileHolds(b, tab, positives+"#")
	undo()
	untilFileHolds(b, tab, "# two\n"+positives)

	clash("# three\n" + positives)
	b.Press("Keep the other program's")
	b.Until("nothing to be unsaved", func() bool { return b.Unsaved() == 0 })
	if got := editor.Buffer.Text(); got != "# three\n"+positives || got != contentsOf(path) {
		t.Errorf("the editor has %q", got)
	}
	undo()
	untilFileHolds(b, tab, "# two\n"+positives+"#")

	clash("# four\n" + positives)
	b.Press("Close")
	b.Press("Close without saving")
	if b.Until("nothing to be unsaved", func() bool { return b.Unsaved() == 0 }); contentsOf(path) != "# four\n"+positives {
		t.Errorf("closing left %q", contentsOf(path))
	}
}

func TestTextThatTheFileDidNotTakeOutlivesAKillUntilItIsGivenUp(t *testing.T) {
	b, tab, path := editSet(t)
	untilKept := func(want string) {
		b.Until("the library to hold "+want, func() bool {
			var kept codestate.Unwritten
			return b.Store.State(t.Context(), unwrittenKey+path, &kept) == nil && kept.Text == want
		})
	}
	killAndOpen := func(want string) {
		b.Kill()
		tab = New(b.Desk)
		b.Show(tab)
		tab.ownSet.resume()
		if b.Until("the file", tab.ownSet.file.IsLoaded); tab.review.editor.Buffer.Text() != want {
			t.Fatalf("the editor has %q", tab.review.editor.Buffer.Text())
		}
	}
	theirs := "# theirs\n" + positives
	writeFile(t, path, theirs)
	typeInSet(tab, "# mine")
	untilKept(positives + "# mine")
	killAndOpen(positives + "# mine")
	if !tab.setBar.takeRival.Visible() || contentsOf(path) != theirs {
		t.Fatalf("the bar says %q, and the file holds %q", tab.setBar.notice.Text, contentsOf(path))
	}

	tab.ownSet.file.TakeRival()
	untilKept("")
	killAndOpen(theirs)

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	tab.review.replaceText(positives)
	untilKept(positives)
	killAndOpen(positives)
	tab.ownSet.keepMine()
	untilFileHolds(b, tab, positives)
	untilKept("")
}

func TestQuittingSaysThatUnwrittenTextIsLostOnlyIfTheLibraryLacksIt(t *testing.T) {
	b, tab, path := editSet(t)
	askToQuit := func() string {
		b.Leave(nil, func() { t.Error("it quit without asking") })
		b.Until("the question", func() bool { return b.DialogText() != "" })
		defer b.Press("Cancel")
		return b.DialogText()
	}
	writeFile(t, path, "# theirs\n"+positives)
	typeInSet(tab, "# mine")
	if text := askToQuit(); !strings.Contains(text, "comes back") || strings.Contains(text, "lost") {
		t.Errorf("it asks %q", text)
	}

	unlock := b.Lock()
	typeInSet(tab, "!")
	if text := askToQuit(); strings.Contains(text, "comes back") || !strings.Contains(text, "lost") {
		t.Errorf("with the library locked, it asks %q", text)
	}
	unlock()
	b.Until("the question of which text to keep", tab.setBar.takeRival.Visible)
	b.Press("Keep the other program's")
}

func TestTheEditorSaysWhatMakesAFunctionAnExercise(t *testing.T) {
	b, _, _ := editSet(t)
	isShown := slices.ContainsFunc(test.LaidOutObjects(b.Window.Content()), func(object fyne.CanvasObject) bool {
		label, ok := object.(*widget.Label)
		return ok && strings.Contains(label.Text, "example after >>>") && strings.Contains(label.Text, "Points: 3")
	})
	if !isShown {
		t.Error("nothing tells of examples and points")
	}
}

func TestASetIsSavedWhileTheLibraryIsLockedAndAgainOnceItIsDeleted(t *testing.T) {
	b, tab, path := editSet(t)
	unlock := b.Lock()
	b.Keep("a setting", 1)
	typeInSet(tab, "#")
	untilFileHolds(b, tab, positives+"#")
	unlock()

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	b.Press("Save it again")
	untilFileHolds(b, tab, positives+"#")

	typeInSet(tab, "!")
	b.Press("Close")
	if b.Until("the set to close", func() bool { return tab.ownSet.path == "" }); contentsOf(path) != positives+"#!" {
		t.Errorf("closing left %q", contentsOf(path))
	}
}

func TestAReadOnlySetSaysSoUntilItCanBeWritten(t *testing.T) {
	b, tab, path := editSet(t)
	chmod := func(mode os.FileMode) {
		if err := os.Chmod(path, mode); err != nil {
			t.Fatal(err)
		}
	}
	chmod(0o444)
	b.Until("the notice", func() bool { return strings.Contains(tab.setBar.notice.Text, "week2.py is read-only") })
	typeInSet(tab, "#")
	tab.review.answer("positives", pycheck.Question{Rule: "items"}, false)
	if b.UntilSaid("read-only"); tab.review.editor.Buffer.Text() != positives {
		t.Errorf("the editor has %q", tab.review.editor.Buffer.Text())
	}
	chmod(0o644)
	b.Until("the notice to go", func() bool { return !tab.setBar.noticeRow.Visible() })
	typeInSet(tab, "#")
	untilFileHolds(b, tab, positives+"#")
}

func TestAQuestionIsAnsweredInTheSetAndCanBeUndone(t *testing.T) {
	b, tab, _ := editSet(t)
	untilWhole(b, tab)
	card := tab.review.questions["positives"]
	if len(card.waiting) != 1 || card.asks.Text != "Must a student's code be right when items is empty?" {
		t.Fatalf("the questions are %+v", card.waiting)
	}
	if said := tab.setBar.state.Text; !strings.Contains(said, "Answer 1 question") {
		t.Errorf("the bar says %q", said)
	}
	b.Press("No, rule it out")
	if line := tab.review.editor.Mark.Line; line != 7 {
		t.Errorf("line %d is marked, and not the answer", line)
	}
	untilFileHolds(b, tab, strings.Replace(positives, "    4\n", "    4\n\n    Assume: `len(items) > 0` (items is not empty)\n", 1))
	if untilWhole(b, tab); card.content.Visible() || !strings.HasSuffix(tab.current.Statement, "You may assume that items is not empty.") {
		t.Errorf("the statement is %q, and the questions are %+v", tab.current.Statement, card.waiting)
	}

	tab.Commands()[desk.Undo]()
	b.Until("the question to come back", card.content.Visible)
	card.answeredAt = time.Time{} // so that this is no double click
	b.Press("Yes, add this example")
	untilFileHolds(b, tab, strings.Replace(positives, "    4\n", "    4\n    >>> positives([])\n    0\n", 1))
}

func TestTheKeyboardGoesFromTheEditorThroughTheQuestionsToASecondSolution(t *testing.T) {
	b, tab, _ := editSet(t)
	untilWhole(b, tab)
	canvas, card := b.Window.Canvas(), tab.review.questions["positives"]
	if uitest.Keys(tab.review.editor, fyne.KeyEscape); canvas.Focused() != card.yes {
		t.Fatalf("Escape gives the keyboard to %T", canvas.Focused())
	}
	if uitest.Keys(card.yes, fyne.KeySpace); canvas.Focused() != tab.setBar.back {
		t.Fatal("the keyboard did not leave the last question")
	}
	uitest.Keys(tab.setBar.back, fyne.KeySpace)
	if untilWhole(b, tab); !strings.Contains(tab.setBar.state.Text, "second solution") {
		t.Errorf("the bar says %q", tab.setBar.state.Text)
	}
}

func TestADoubleClickAnswersOneQuestion(t *testing.T) {
	start(t, exercise.Transform)
	var answered string
	card := newQuestionCard(func(q pycheck.Question, _ bool) bool {
		answered += q.Kind
		return true
	}, func() {})
	card.ask([]pycheck.Question{{Kind: "a"}, {Kind: "b"}})
	first := time.Now()
	card.reply(true, first)
	if card.reply(true, first.Add(100*time.Millisecond)); answered != "a" {
		t.Errorf("it answered %q", answered)
	}
	card.reply(true, first.Add(time.Second))
	if card.reply(true, first.Add(2*time.Second)); answered != "ab" {
		t.Errorf("with one press too many, it answered %q", answered)
	}
}

func TestAQuestionWhoseAnswerIsUndoneComesBackInFront(t *testing.T) {
	start(t, exercise.Transform)
	card := newQuestionCard(func(pycheck.Question, bool) bool { return true }, func() {})
	ask := func(kinds, want string) {
		t.Helper()
		card.ask(lists.Map(strings.Fields(kinds), func(kind string) pycheck.Question { return pycheck.Question{Kind: kind} }))
		if got := strings.Join(lists.Map(card.waiting, func(q pycheck.Question) string { return q.Kind }), " "); got != want {
			t.Errorf("the order is %s, and not %s", got, want)
		}
	}
	ask("a b c", "a b c")
	card.reply(false, time.Now())
	ask("new c b", "b c new")
	ask("new c b a", "a b c new") // after Undo
	ask("new c b", "b c new")     // after Redo
	ask("new c b a", "a b c new")
}
