package exercisetab

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gui/internal/uitest"
)

const teachersSet = `"""Week 2"""
def corner(grid):
    """Return the last value.

    Hint: look at the far end.

    >>> corner([[1, 2], [3, 4]])
    4
    """
    return grid[-1][-1]
`

func exportHandout(b *uitest.Bench, path string) {
	b.Press("Export handout…")
	b.Until("the file dialog", func() bool { return strings.Contains(b.DialogText(), "Save the handout") })
	b.Answer(path)
	b.UntilSaid("Wrote " + path)
}

func TestASetReloadsWithItsProblemsAndACorrectedHandoutKeepsTheWork(t *testing.T) {
	b, tab := start(t, exercise.Transform)
	folder := t.TempDir()
	set, first, second := filepath.Join(folder, "week2.py"), filepath.Join(folder, "1.handout"), filepath.Join(folder, "2.handout")
	writeFile(t, set, strings.Replace(teachersSet, "    4\n", "    5\n", 1))
	tab.OpenFile(set)
	b.Press("Open it as a set")
	b.Until("the problem", tab.review.content.Visible)
	if tab.review.editor.Mark.Line != 7 || !tab.setBar.export.Disabled() {
		t.Errorf("line %d is marked for %v", tab.review.editor.Mark.Line, tab.ownSet.report.Problems)
	}
	writeFile(t, set, teachersSet)
	b.Until("the exercise", func() bool { return tab.page == exercisePage && tab.current.Function == "corner" })
	exportHandout(b, first)
	writeFile(t, set, strings.NewReplacer("Week 2", "Week two", "last value", "bottom right value").Replace(teachersSet))
	b.Until("the correction", func() bool { return tab.current.set.Title == "Week two" })
	exportHandout(b, second)
	b.Press("Close")

	tab.OpenFile(first)
	b.UntilSaid("is in the list on the left now")
	tab.modes.Choose(practiseMode)
	want, _ := tab.current.Solve(tab.practise.subject())
	for _, c := range [][2]string{{"[", "not a Python value"}, {"99", "Not yet"}, {want.Text(), "Right!"}} {
		tab.practise.typed.SetText(c[0])
		if uitest.Keys(tab.practise.typed, fyne.KeyReturn); !strings.Contains(tab.practise.feedback.Text, c[1]) {
			t.Errorf("%s gives %q", c[0], tab.practise.feedback.Text)
		}
	}
	tab.modes.Choose(codeMode)
	const mine = "def corner(g):\n    return g[-1][len(g[0]) - 1]\n"
	setCode(tab, mine)
	b.Press("Check")
	untilVerdict(b, tab, "corner passes all")
	tab.OpenFile(second)
	b.UntilSaid("has replaced its earlier version")
	tab.handouts.remove()
	b.UntilSaid("Removed")
	b.Press("Undo")

	b.Restart()
	tab = New(b.Desk)
	b.Show(tab)
	s, progress := tab.current, tab.progress.of[tab.current.Key()]
	if len(tab.shelf.Sets()) != 4 || !strings.Contains(s.Statement, "bottom right") || s.code.Text() != mine || !progress.CodePassed || len(progress.Solved) != 1 {
		t.Errorf("after a restart there are %d sets, and %q has %q and %+v", len(tab.shelf.Sets()), s.Statement, s.code.Text(), progress)
	}
}

func TestEveryShippedExerciseShowsInEveryView(t *testing.T) {
	b, tab := start(t, exercise.Transform)
	first, end := len(exercise.All()), len(tab.sheets)
	if testing.Short() {
		end = first + 2 // the others share nothing more between goroutines
	}
	for i := first; i < end; i++ {
		tab.choose(i)
		for range 3 {
			tab.nextMode()
			if b.Look(); tab.watch.content.Visible() || tab.content.MinSize().Width > 900 {
				t.Errorf("%s in view %d needs %v", tab.current.Function, tab.modes.Chosen(), tab.content.MinSize())
			}
		}
	}
}

func TestAClassIsRunOnlyAfterAskingAndCountsAsNobodysProgress(t *testing.T) {
	b, tab := start(t, exercise.Transform)
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "Ana_1_assignsubmission_file_lab.py"), rightFlatten)
	writeFile(t, filepath.Join(folder, "Bo_2_assignsubmission_file_lab.py"), "def transform_grid(g, n):\n    return 1\n"+wrongFlatten)
	tab.Class.Open(folder)
	b.Press("Grade")
	b.Press("Next to look at (2)")
	b.Press("Step through")
	b.Until("the student's work", func() bool { return tab.student != nil })
	tab.chooseByKey(exercise.Flatten.Key())
	untilSteps(b, tab)
	if got, mark := tab.codeView.verdict.headline.Text, tab.codeView.editor.Mark; !strings.HasPrefix(got, "flatten_grid in lab.py fails") || mark.Line != 4 || !mark.IsWrong {
		t.Errorf("got %q, with %+v marked", got, mark)
	}
	if mark, _ := tab.student.For(tab.current.Exercise); mark.Outcome() != gradebook.Failed {
		t.Errorf("the list says %q of the student's code", mark.Outcome())
	}
	if len(tab.progress.of) != 0 || tab.verdictOn(tab.current) != nil {
		t.Errorf("the teacher's own progress is %v", tab.progress.of)
	}
	b.Press("Back to the class")
	b.Until("both grades", func() bool {
		book, _ := b.Store.Class(t.Context(), 1)
		return len(book.Students) == 2 && book.Ungraded() == nil
	})
	b.Press("Close")
	if tab.student != nil || tab.codeView.editor.Buffer != tab.current.code.Buffer {
		t.Error("the student's code is still on show")
	}
	tab.Class.OpenSaved(1)
	b.Until("the class, graded", func() bool { return tab.page == classPage })

	out := filepath.Join(t.TempDir(), "shown.csv")
	tab.Exports()[0].Action()
	b.Until("the file dialog", func() bool { return strings.Contains(b.DialogText(), "Save the") })
	b.Answer(out)
	b.UntilSaid("Wrote")
	if got, _ := os.ReadFile(out); !strings.Contains(string(got), "student,id,") {
		t.Errorf("the first export in the class view is %q", got)
	}
}

func TestNextWeeksHandoutReplacesLastWeeksOnlyIfTheUserSaysSo(t *testing.T) {
	handout := func(functions ...string) string {
		var exercises []string
		for _, name := range functions {
			exercises = append(exercises, `{"function":"`+name+`","title":"T","statement":"","parameters":[{"name":"x"}],"result":"returns",
				"cases":[{"arguments":[1],"answer":1,"example":1}]}`)
		}
		set, err := exercise.DecodeSet([]byte(`{"name":"lab","title":"Lab","exercises":[` + strings.Join(exercises, ",") + `]}`))
		var file strings.Builder
		if err != nil || set.WriteHandout(&file) != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "lab.handout")
		writeFile(t, path, file.String())
		return path
	}
	b, tab := start(t, exercise.Transform)
	expect := func(said, want string) {
		t.Helper()
		b.UntilSaid(said)
		var listed []string
		for _, s := range tab.sheets {
			if tab.shelf.IsHandout(s.set) {
				listed = append(listed, s.Function)
			}
		}
		if got := strings.Join(listed, " "); got != want {
			t.Errorf("the list has %s, and not %s", got, want)
		}
	}
	tab.OpenFile(handout("shared", "first"))
	expect("is in the list", "shared first")
	tab.OpenFile(handout("shared", "second"))
	b.Press("Keep both")
	expect("is in the list", "shared first shared second")
	tab.OpenFile(handout("shared", "first", "extra"))
	expect("has replaced", "shared first extra shared second")
	tab.OpenFile(handout("shared", "renamed"))
	b.Press("Replace")
	expect("has replaced", "shared first extra shared renamed")
}
