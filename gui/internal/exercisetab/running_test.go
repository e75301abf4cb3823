package exercisetab

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"petrilab/gridops/teaching/console"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/uitest"
)

func stepThrough(b *uitest.Bench, tab *Tab, call string) {
	tab.codeView.call.SetText(call)
	b.Press("Step through")
}

func TestAScriptIsAnsweredAndItsErrorIsMarkedUntilTheCodeChanges(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	v, canvas := tab.codeView, b.Window.Canvas()
	setCode(tab, "age = input('Age? ')\nprint('Next year:')\nprint(age + 1)\n")
	b.Press("Run")
	untilVerdict(b, tab, "waiting for you")
	test.Type(canvas.Focused(), "19")
	uitest.Keys(canvas.Focused(), fyne.KeyReturn)
	untilVerdict(b, tab, "raises TypeError")
	if v.editor.Mark != (codeview.Mark{Line: 3, IsWrong: true}) || len(tab.progress.of) != 0 {
		t.Errorf("the mark is %+v, and the progress %v", v.editor.Mark, tab.progress.of)
	}
	tab.Commands()[desk.SelectAll]()
	tab.Commands()[desk.Copy]()
	if got := fyne.CurrentApp().Clipboard().Content(); got != "Age? 19\nNext year:\n" {
		t.Errorf("the console has %q", got)
	}

	uitest.Keys(canvas.Focused(), fyne.KeyEscape)
	test.Type(canvas.Focused(), "#")
	if untilVerdict(b, tab, "Write your function"); v.editor.Mark.Line != 0 || !v.console.content.Visible() {
		t.Errorf("after a change the mark is %+v", v.editor.Mark)
	}
}

func TestAFloodIsStoppedByItsButtonOrByLeaving(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	v := tab.codeView
	setCode(tab, "while True:\n    print('again ' * 50)\n")
	b.Press("Run")
	b.Until("a great deal of output", func() bool { return v.console.state.isCut })
	b.Press("Stop")
	if untilVerdict(b, tab, "was stopped"); len(v.console.output.Buffer.Text()) > console.MostKept {
		t.Errorf("the console has %d bytes", len(v.console.output.Buffer.Text()))
	}
	b.Press("Run")
	script := v.console.script
	if tab.modes.Choose(practiseMode); script.IsRunning() {
		t.Error("it runs on out of sight")
	}
}

func TestAScriptThatPrintsNothingIsToldHowTo(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	setCode(tab, rightFlatten)
	b.Press("Run")
	untilVerdict(b, tab, "printed nothing")
	if got := tab.codeView.verdict.hint.Text; !strings.HasSuffix(got, "print(flatten_grid([[3, 1, 4], [1, 5, 9]]))") {
		t.Errorf("the hint is %q", got)
	}
}

func TestATypedCallNeedsNoVerdictAndGoesStaleWithTheCode(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	s := tab.codeView.stepper
	setCode(tab, wrongFlatten)
	if s.pane.Visible() {
		t.Error("an empty pane takes room from the code")
	}
	stepThrough(b, tab, "flatten_grid([[1], [2]])")
	untilSteps(b, tab)
	b.Press("Step")
	if got := s.sentence.Data().Notes[0]; !strings.Contains(got, "which should be 1") || s.results.Sections[0].Title != "Expected" || len(tab.progress.of) != 0 {
		t.Errorf("the step says %q, beside %+v", got, s.results.Sections)
	}
	if tab.codeView.editor.TypedRune('#'); s.canStep() || s.editor.Mark.Line != 0 {
		t.Error("the old steps are shown against new code")
	}
	stepThrough(b, tab, "len(flatten_grid([[1], [2, 3]]))")
	untilSteps(b, tab)
	uitest.Keys(s.variables, fyne.KeyEnd)
	if got := s.sentence.Data().Notes[0]; got != "len(flatten_grid([[1], [2, 3]])) gave 3." || s.results.Visible() {
		t.Errorf("the last step says %q", got)
	}
}

func TestTheCodeViewOfASetShowsItsExamplesAndStepsThroughACall(t *testing.T) {
	b, tab := start(t, exercise.Flatten)
	tab.choose(len(exercise.All()))
	s := tab.codeView.stepper
	if got := s.variables.Sections; !tab.shows(tab.codeView) || !s.pane.Visible() || len(got) < 3 || got[0].Title != "Example 1" {
		t.Fatalf("it shows %+v", got)
	}
	b.Press("Step through")
	if untilSteps(b, tab); !s.run.IsJudged || s.run.Right {
		t.Errorf("%s, with no body yet, %s", s.run.Call, s.run.Did)
	}
}

func TestEachExerciseHasOneMark(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	for _, each := range []struct {
		code string
		want standing
	}{{"def flatten_grid(grid):\n    pass\n", notBegun}, {wrongFlatten, failing}, {rightFlatten, passed}, {wrongFlatten, failing}} {
		if checkCode(b, tab, each.code); tab.list.standingOf(tab.current) != each.want {
			t.Errorf("%q has the mark %d, want %d", each.code, tab.list.standingOf(tab.current), each.want)
		}
	}
	if setCode(tab, "# again"); tab.list.standingOf(tab.current) != passed {
		t.Error("the earlier pass is forgotten")
	}
}

func TestCheckingAScriptPointsToRunWhichKeepsTheExamplesInView(t *testing.T) {
	b, tab := start(t, exercise.Flatten)
	tab.choose(len(exercise.All()))
	v := tab.codeView
	setCode(tab, "print('hello')\n")
	b.Press("Check")
	if untilVerdict(b, tab, "There is no function"); !strings.Contains(v.verdict.footnotes.Text, "press Run") {
		t.Errorf("the notes are %q", v.verdict.footnotes.Text)
	}
	b.Press("Run")
	if untilVerdict(b, tab, "has ended"); !v.stepper.pane.Visible() {
		t.Error("the console has hidden the examples")
	}
}

func TestTheVariablesGetMostOfTheirPaneInASmallWindow(t *testing.T) {
	b, tab := startCode(t, exercise.Flatten)
	b.Window.Resize(fyne.NewSize(1024, 550)) // what the menus, the tabs and the status line leave of 640
	checkCode(b, tab, wrongFlatten)
	s := tab.codeView.stepper
	if boards, pane := s.boards.Size().Height, s.pane.Size().Height; boards < 0.6*pane {
		t.Errorf("they have %v of %v", boards, pane)
	}
	b.Press("Run")
	if untilVerdict(b, tab, "has ended"); s.controls.Visible() {
		t.Error("the controls of the steps stay over the console")
	}
}
