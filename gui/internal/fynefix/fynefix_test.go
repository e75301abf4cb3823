package fynefix

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
)

func TestTheWorkaroundsWereCheckedAgainstThisVersionOfFyne(t *testing.T) {
	version, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Version}}", "fyne.io/fyne/v2").Output()
	if got := strings.TrimSpace(string(version)); err != nil || got != checkedVersion {
		t.Errorf(`Fyne is %s (%v). Try each "Not needed once" in this package, and then change checkedVersion.`, got, err)
	}
}

func TestFyneStillHasTheHookThatNewAppClears(t *testing.T) {
	if _, ok := NewApp(test.NewApp().Metadata()).Lifecycle().(stoppedHook); !ok {
		t.Error("the hook has gone, so NewApp no longer clears it")
	}
}

type watchedField struct {
	widget.Entry
	lost bool
}

func (f *watchedField) FocusLost() { f.lost = true }

func TestFyneStillLeavesTheFocusInAClosedDialog(t *testing.T) {
	window := test.NewTempApp(t).NewWindow("")
	field := &watchedField{}
	field.ExtendBaseWidget(field)
	box := dialog.NewCustom("", "Close", field, window)
	box.Show()
	window.Canvas().Focus(field)
	box.Hide()
	if field.lost {
		t.Error("Fyne takes the focus away itself, so StopCursor can go")
	}
}

func TestWithoutWhatTheyReachForTheChoresDoNothing(t *testing.T) {
	if keepAlive(test.NewTempApp(t).NewWindow("").Canvas()) {
		t.Error("it walked a canvas that has no WalkTrees")
	}
	var i Loop // GLFW has not been started
	if again := i.idle(false); again <= time.Millisecond || !i.broken {
		t.Errorf("it asks to wait again after %v", again)
	}
}

func TestOnlyAVeryLongLineIsBrokenAndNoWordIsLost(t *testing.T) {
	short, long := strings.Repeat("A sentence. ", 40), strings.Repeat("A sentence. ", 400)
	first, rest, _ := strings.Cut(InShortParagraphs(short+"\n"+long), "\n")
	if first != short || strings.ReplaceAll(rest, "\n", " ") != long || strings.Count(rest, "\n") < 20 {
		t.Errorf("got %q and %q", first, rest)
	}
}
