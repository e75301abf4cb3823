package exercisetab

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/uitest"
)

func startCode(t testing.TB, e *exercise.Exercise) (*uitest.Bench, *Tab) {
	b, tab := start(t, e)
	tab.modes.Choose(codeMode)
	return b, tab
}

func restart(b *uitest.Bench) *Tab {
	b.Restart()
	tab := New(b.Desk)
	b.Show(tab)
	return tab
}

// setCode pastes over all that is in the editor.
func setCode(tab *Tab, text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	tab.Commands()[desk.SelectAll]()
	tab.Commands()[desk.Paste]()
}

func untilVerdict(b *uitest.Bench, tab *Tab, text string) {
	b.Until(text, func() bool { return strings.Contains(tab.codeView.verdict.headline.Text, text) })
}

func untilSteps(b *uitest.Bench, tab *Tab) {
	b.Until("the steps", func() bool { return tab.codeView.stepper.run != nil })
}

func checkCode(b *uitest.Bench, tab *Tab, text string) {
	setCode(tab, text)
	b.Press("Check")
	untilSteps(b, tab)
}

func chooseFromMore(t *testing.T, tab *Tab, label string) {
	t.Helper()
	items := tab.codeView.menu()
	index := slices.IndexFunc(items, func(item *fyne.MenuItem) bool { return item.Label == label })
	if index < 0 {
		t.Fatalf("More has no %q", label)
	}
	items[index].Action()
}

const sharedRows = `def reshape_grid(items, n, m):
    grid = [[None] * m] * n
    for i, item in enumerate(items[:n * m]):
        grid[i // m][i % m] = item
    return grid
`

func TestOneClickShowsWhereTheCodeGoesWrong(t *testing.T) {
	b, tab := startCode(t, exercise.Reshape)
	checkCode(b, tab, sharedRows)
	b.Press("Show where it goes wrong")
	v := tab.codeView
	if got := v.editor.Mark; got != (codeview.Mark{Line: 4, IsWrong: true}) || v.editor.Buffer.Cursor().Line != 3 {
		t.Errorf("the mark is %+v, and the cursor at %+v", got, v.editor.Buffer.Cursor())
	}
	const want = "Line 4 wrote 1 into row 1, column 0, which should be None. Rows 0 and 1 are the same list. Line 2 made it."
	if got := v.stepper.sentence.Data().Notes[0]; got != want {
		t.Errorf("got %q", got)
	}
	if got := v.stepper.variables.Sections[0].Wrong; !slices.Equal(got, []image.Point{{0, 1}}) {
		t.Errorf("the wrong cells are %v", got)
	}
	b.Press("Back")
	if got := v.editor.Mark; got != (codeview.Mark{Line: 3}) {
		t.Errorf("a step back marks %+v", got)
	}

	test.Type(v.editor, " ")
	if untilVerdict(b, tab, "You have changed the code"); v.editor.Mark.Line != 0 || tab.verdictOn(tab.current) != nil {
		t.Error("the old steps or verdict are shown against new code")
	}
}

func TestCodeThatPassesIsSteppedThroughOnTheInputInTry(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	checkCode(b, tab, "def flatten_grid(grid):\n    print('rows:', len(grid))\n    return sum(grid, [])\n")
	tab.modes.Choose(tryMode)
	paste(b, "7 8", "Read a 1×2")
	tab.modes.Choose(codeMode)
	untilSteps(b, tab)
	s := tab.codeView.stepper
	if got := s.results.Sections; s.run.Call != "flatten_grid([[7, 8]])" || len(got) != 2 || got[1].Text != "rows: 1\n" {
		t.Errorf("%s shows %+v", s.run.Call, got)
	}
	uitest.Keys(s.variables, fyne.KeyHome)
	if got := s.results.Sections; len(got) != 1 {
		t.Errorf("before the print, the results are %+v", got)
	}
}

func TestAWrongSpaceIsMarkedInBothTexts(t *testing.T) {
	b, tab := startCode(t, exercise.Headers)
	checkCode(b, tab, `def print_with_headers(grid):
    print(" ", *range(len(grid[0])))
    for number, row in enumerate(grid):
        print(number, *row, sep="  ")
`)
	texts := tab.codeView.stepper.results.Sections
	if len(texts) != 2 || texts[0].Text != "  0\n0 1" || texts[1].Text != "  0\n0  1\n" {
		t.Fatalf("got %+v", texts)
	}
	for _, text := range texts {
		if !slices.Equal(text.Mismatches, []int{-1, 2}) {
			t.Errorf("%s is marked from %v", text.Title, text.Mismatches)
		}
	}
}

func TestASyntaxErrorIsMarkedWithoutACheck(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	setCode(tab, "def flatten_grid(grid):\n    for row in grid\n        pass\n")
	untilVerdict(b, tab, "Python cannot read line 2")
	tab.Commands()[desk.Undo]()
	untilVerdict(b, tab, "Write your function")
}

func TestAnEarlierVersionComesBackAfterARestart(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	checkCode(b, tab, rightFlatten)
	setCode(tab, wrongFlatten)

	tab = restart(b)
	editor := tab.codeView.editor
	if got := editor.Buffer.Text(); got != wrongFlatten {
		t.Fatalf("the editor has %q", got)
	}
	chooseFromMore(t, tab, "Earlier Versions…")
	b.Press("Restore this version")
	if got := editor.Buffer.Text(); got != rightFlatten {
		t.Errorf("the restored version is %q", got)
	}
	b.Restart()
	versions, err := b.Store.CodeVersions(t.Context(), "flatten_grid")
	if err != nil || len(versions) != 3 || versions[1].Text != wrongFlatten || versions[2].Verdict != "pass" {
		t.Errorf("got %+v, %v", versions, err)
	}
}

func TestWithoutPythonTheViewSaysHowToGetOneAndTheRestWorks(t *testing.T) {
	t.Setenv("PETRILAB_PYTHON", "no such Python")
	b, tab := startCode(t, exercise.Flatten)
	untilVerdict(b, tab, "is not Python 3.8 or later")
	setCode(tab, rightFlatten)
	tab.modes.Choose(watchMode)
	b.Press("End")
	tab.modes.Choose(tryMode)
	tab.expect(t, "[3, 1, 4, 1, 5, 9]")
	if got := restart(b).writing.current().Text(); got != rightFlatten {
		t.Errorf("the code is %q", got)
	}
}

func BenchmarkTypingIn2000Lines(b *testing.B) {
	bench, tab := startCode(b, exercise.Reshape)
	setCode(tab, strings.Repeat(sharedRows, 400))
	editor := tab.codeView.editor
	editor.Buffer.Move(codeedit.Bottom, false)
	bench.Look()
	for i := 0; b.Loop(); i++ {
		if editor.TypedRune('x'); i%40 == 0 {
			uitest.Keys(editor, fyne.KeyReturn)
		}
		uitest.Draw(editor)
	}
}

func BenchmarkScrubbing100000Steps(b *testing.B) {
	bench, tab := startCode(b, exercise.Flatten)
	checkCode(bench, tab, `def flatten_grid(grid):
    big = [[0] * 20 for _ in range(20)]
    for i in range(60_000):
        big[i % 20][i // 20 % 20] = i
`)
	s := tab.codeView.stepper
	bench.Look()
	for i := 0; b.Loop(); i++ {
		s.slider.SetValue(float64(i * 7919 % s.run.Len()))
		for _, drawn := range []fyne.Widget{s.editor, s.variables, s.results, s.sentence} {
			uitest.Draw(drawn)
		}
	}
	b.ReportMetric(float64(s.run.Len()), "steps")
}

func TestHandingInWarnsOfASyntaxErrorInAnyFunction(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	setCode(tab, "def flatten_grid(grid):\n    for row in grid\n        pass\n")
	tab.chooseByKey(exercise.Transform.Key())
	tab.writing.handIn()
	b.Until("the warning", func() bool { return strings.Contains(b.DialogText(), "“Flatten” has a syntax error on line 2") })
	b.Press("Cancel")

	tab.chooseByKey(exercise.Flatten.Key())
	setCode(tab, rightFlatten)
	tab.writing.handIn()
	b.Until("the file dialog", func() bool { return strings.Contains(b.DialogText(), "Save your code to hand in") })
	b.Answer(filepath.Join(t.TempDir(), "mine.py"))
	b.UntilSaid("6 exercises have no code yet")
}

func TestTypingAfterChoosingAnExerciseGoesToItsCode(t *testing.T) {
	_, tab := startCode(t, exercise.Flatten)
	window := tab.desk.Window.Canvas()
	window.Focus(tab.list)
	for _, r := range "return []" {
		window.Focused().TypedRune(r)
	}
	if got := tab.codeView.editor.Buffer.Text(); !strings.Contains(got, "\n    return []") || strings.Contains(got, "pass") {
		t.Errorf("the code is\n%s", got)
	}
}

func TestAVerdictNamesBothAnswersAndMarksTheLineOfASlip(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	checkCode(b, tab, "def flatten_grid(grid):\n    items = []\n    for row in grid:\n        items == items + row\n    return items\n")
	b.Press("Show where it goes wrong")
	v := tab.codeView
	if got := v.verdict.headline.Text; got != "flatten_grid fails. flatten_grid([[1]]) should return [1]. It returns []." {
		t.Errorf("the verdict is %q", got)
	}
	if got := v.verdict.hint.Text; !strings.HasPrefix(got, "Line 4 only compares") || v.editor.Mark != (codeview.Mark{Line: 4, IsWrong: true}) {
		t.Errorf("the hint is %q, and the mark %+v", got, v.editor.Mark)
	}
}
