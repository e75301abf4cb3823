package exercisetab

import (
	"image"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/uitest"
)

func start(t testing.TB, e *exercise.Exercise) (*uitest.Bench, *Tab) {
	b := uitest.New(t)
	tab := New(b.Desk)
	b.Show(tab)
	tab.choose(slices.Index(exercise.All(), e))
	return b, tab
}

func (t *Tab) expect(test *testing.T, output string) {
	test.Helper()
	if got := t.try.output.Text + t.try.note.Text; got != output {
		test.Errorf("got %q, want %q", got, output)
	}
}

func paste(b *uitest.Bench, text, said string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	b.Press("Paste")
	b.UntilSaid(said)
}

func click(b *uitest.Bench, p *pane, x, y int) {
	b.Look()
	p.MouseDown(uitest.Mouse(paint.Centre(p.CellRect(image.Pt(x, y)))))
}

func TestTheResultFollowsEachKeyAndUndoTakesBackAWholeCell(t *testing.T) {
	b, tab := start(t, exercise.Transform)
	grid := tab.try.board.inputs[0]
	click(b, grid, 1, 0)
	test.Type(grid, "10x")
	tab.expect(t, "Row 0, column 1: '10x' is not a number.")
	uitest.Keys(grid, fyne.KeyBackspace, fyne.KeyTab)
	tab.expect(t, "[[9, 18], [10, 15]]")
	test.Type(grid, "0")
	tab.try.numbers[0].entry.SetText("eight")
	tab.expect(t, `Number must be a number, such as 8 or -0.5, not "eight".`)
	b.Press("Undo")
	b.Press("Undo")
	tab.expect(t, "[[9, 12], [10, 15]]")
}

func TestBothGridsOfAComparisonGrowTogether(t *testing.T) {
	b, tab := start(t, exercise.Compare)
	b.Press("Row")
	tab.expect(t, "[[True, False], [True, True], [True, False]]")
	click(b, tab.try.board.inputs[1], 0, 0)
	paste(b, "1\t2", "Read a 1×2 grid")
	tab.expect(t, "The grids must be the same size, but the first is 3×2 and the second is 1×2.")
}

func TestABadPasteKeepsTheGridAndAnUnclearOneOffersTheOtherReading(t *testing.T) {
	b, tab := start(t, exercise.Flatten)
	paste(b, "1 2\n3", "line 2 has 1 value")
	tab.expect(t, "[3, 1, 4, 1, 5, 9]")
	paste(b, "0,5\n1,25", "could also be a 2×1 grid")
	tab.expect(t, "[0, 5, 1, 25]")
	b.Press("Read it that way")
	tab.expect(t, "[0.5, 1.25]")
}

func TestAJaggedFileIsMarkedAndCanBeMended(t *testing.T) {
	b, tab := start(t, exercise.Load)
	paste(b, "1 2 3\n4\n7 8 9", "different lengths")
	file := tab.try.board.inputs[0]
	if file.Model.At(image.Pt(0, 1)).Look != gridview.Mismatch || file.Model.At(image.Pt(0, 2)).Look != gridview.Plain {
		t.Error("the odd line is not the marked one")
	}
	click(b, file, 2, 1)
	test.Type(file, "55")
	uitest.Keys(file, fyne.KeyTab)
	test.Type(file, "6")
	tab.expect(t, "[[1, 2, 3], [4, 55, 6], [7, 8, 9]]")
}

func TestWatchLightsWhatIsReadAndWritten(t *testing.T) {
	b, tab := start(t, exercise.Flatten)
	tab.modes.Choose(watchMode)
	b.Press("End")
	b.Press("Back")
	read, result := tab.watch.board.inputs[0].Model, tab.watch.board.result.Model
	if read.At(image.Pt(1, 1)).Light != gridview.Reading || result.At(image.Pt(4, 0)) != (gridview.Cell{Text: "5", Light: gridview.Writing}) ||
		result.At(image.Pt(5, 0)).Look != gridview.Unwritten {
		t.Errorf("the wrong cells are lit for %q", tab.watch.sentence.Text)
	}
}

func TestHelpComesInStagesAndARevealedCaseDoesNotCount(t *testing.T) {
	b, tab := start(t, exercise.Growth)
	tab.modes.Choose(practiseMode)
	v, answer := tab.practise, tab.practise.board.result
	b.Press("Check")
	b.Press("Check")
	if v.feedback.Text != "Not yet: 4 marked cells are wrong." || strings.Contains(v.hint.Text, "Hint") {
		t.Fatalf("after one wrong answer: %q %q", v.feedback.Text, v.hint.Text)
	}
	missing := slices.Clone(v.verdict.Wrong)
	click(b, answer, missing[0].X, missing[0].Y)
	b.Press("Check")
	if !strings.HasPrefix(v.hint.Text, "Hint") || answer.Model.At(missing[1]).Light != gridview.Wrong {
		t.Fatalf("after two: %q", v.hint.Text)
	}
	b.Press("Show the steps")
	b.Press("Back to my answer")
	for _, cell := range missing[1:] {
		click(b, answer, cell.X, cell.Y)
	}
	b.Press("Check")
	b.Press("Next case")

	b.Restart()
	tab = New(b.Desk)
	b.Show(tab)
	if p := tab.progress.of["growth_cycle"]; p.Attempts != 3 || len(p.Solved) != 0 || tab.current.practice.Level != 0 {
		t.Errorf("the progress is %+v", p)
	}
	tab.confirmReset()
	b.Press("Reset")
	b.UntilSaid("Progress is reset")
	if progress, err := b.Store.Progress(t.Context()); err != nil || len(progress) != 0 {
		t.Errorf("left %v, %v", progress, err)
	}
}

func BenchmarkGrid1000x1000(b *testing.B) {
	bench, tab := start(b, exercise.Transform)
	text, grid := strings.Repeat(strings.Repeat("123,", 999)+"4\n", 1000), tab.try.board.inputs[0]
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			paste(bench, text, "Read a 1000×1000")
			bench.Until("the result", func() bool { return !tab.try.solving.Busy() })
			uitest.Draw(grid)
		}
	})
	b.Run("scroll", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			grid.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, float32(i/100%2*50-25))})
			uitest.Draw(grid)
			uitest.Draw(tab.try.board.result)
		}
	})
}

func TestTrueAndFalseCanBeTypedInFull(t *testing.T) {
	_, tab := start(t, exercise.Compare)
	tab.modes.Choose(practiseMode)
	test.Type(tab.practise.board.result, "False")
	if got := tab.current.practice.Answer[0][0]; got != "False" {
		t.Errorf("the cell holds %q", got)
	}
}
