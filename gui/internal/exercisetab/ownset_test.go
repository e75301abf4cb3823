package exercisetab

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/uitest"
)

// openDraft stops at the draft, with the whole set still to come.
func openDraft(t *testing.T, source string) (b *uitest.Bench, tab *Tab, path string) {
	b, tab = start(t, exercise.Transform)
	path = filepath.Join(t.TempDir(), "week2.py")
	writeFile(t, path, source)
	tab.OpenFile(path)
	b.Press("Open it as a set")
	b.Until("the draft", func() bool { return tab.current.awaitsCases })
	return b, tab, path
}

func untilWhole(b *uitest.Bench, tab *Tab) {
	b.Until("the whole set", func() bool { return !tab.ownSet.isMaking() })
}

const positives = `def positives(items):
    """Add up the items that are above 0.

    >>> positives([1, -2, 3])
    4
    """
    return sum(x for x in items if x > 0)
`

func TestTheWholeSetReplacesTheDraftWithoutDisturbingTheWork(t *testing.T) {
	b, tab, path := openDraft(t, positives)
	const cheat = "def positives(items):\n    return 4\n"
	setCode(tab, cheat)
	buffer := tab.codeView.editor.Buffer
	cursor := buffer.Cursor()
	b.Press("Check")
	untilWhole(b, tab)
	untilVerdict(b, tab, "positives fails")
	if tab.codeView.editor.Buffer != buffer || buffer.Text() != cheat || buffer.Cursor() != cursor {
		t.Errorf("the editor has %q", tab.codeView.editor.Buffer.Text())
	}

	if said := tab.setBar.strength.Text; !strings.HasPrefix(said, "Your cases catch") || !strings.Contains(said, "items is a list") {
		t.Errorf("the bar says %q", said)
	}
	b.Press("Edit the set")
	b.Press("Line 7")
	if editor := tab.review.editor; tab.page != reviewPage || editor.Mark.Line != 7 || !slices.Contains(editor.Flagged, 7) {
		t.Errorf("line %d is marked, of %v", editor.Mark.Line, editor.Flagged)
	}
	b.Press("See it as a student")

	tab.modes.Choose(practiseMode)
	tab.practise.typed.SetText("12")
	asked := tab.practise.subject().Known().Text("f")
	writeFile(t, path, strings.Replace(positives, "Add up", "Total", 1))
	b.Until("the next draft", func() bool { return tab.view == tab.awaiting })
	untilWhole(b, tab)
	if now := tab.practise.subject().Known().Text("f"); tab.view != tab.practise || tab.practise.typed.Text != "12" || now != asked {
		t.Errorf("the practice was of %s, and is now %q for %s", asked, tab.practise.typed.Text, now)
	}
}

func TestMendingAnExerciseLeadsBackToIt(t *testing.T) {
	b, tab, path := openDraft(t, teachersSet+positives)
	tab.chooseByKey(tab.shelf.Draft.Find("positives").Key())
	writeFile(t, path, teachersSet+strings.Replace(positives, "    4\n", "    5\n", 1))
	b.Until("the problem", func() bool { return tab.page == reviewPage })
	writeFile(t, path, teachersSet+positives)
	if b.Until("the exercise", func() bool { return tab.page == exercisePage }); tab.current.Function != "positives" {
		t.Errorf("%s is on show", tab.current.Function)
	}
}

func TestALongStatementNeedsNoMoreOfTheWindowThanAShortOne(t *testing.T) {
	needed := func(paragraphs int) float32 {
		b, tab, _ := openDraft(t, strings.Replace(positives, "above 0.", strings.Repeat("More.\n\n    ", paragraphs), 1))
		b.Look()
		if box, whole := tab.header.statementBox.Size().Height, tab.exercise.Size().Height; box < look.Em(4) || box > whole/3 {
			t.Errorf("%d paragraphs get %v of %v", paragraphs, box, whole)
		}
		return tab.content.MinSize().Height
	}
	if short, long := needed(5), needed(40); long > short+1 {
		t.Errorf("they need %v and %v", short, long)
	}
}

func TestAnExportWaitsForTheWholeSet(t *testing.T) {
	b, tab, _ := openDraft(t, positives)
	b.Press("Export handout…")
	b.Until("the file dialog", func() bool { return strings.Contains(b.DialogText(), "Save the handout") })
	if tab.ownSet.isMaking() || tab.current.HasOnlyExamples() {
		t.Error("the draft is exported")
	}
}

func TestGradingWaitsForTheWholeSet(t *testing.T) {
	b, tab, path := openDraft(t, positives)
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "Ana_1_assignsubmission_file_lab.py"), "def positives(items):\n    return 4\n")
	tab.Class.Open(folder)
	b.Until("the question", func() bool { return b.DialogText() != "" })
	writeFile(t, path, strings.Replace(positives, "Add up", "Total", 1))
	b.Until("the next draft", func() bool { return strings.HasPrefix(tab.current.Statement, "Total") })
	b.Press("Grade")
	b.Press("Next to look at (1)") // the mistake of Ana, who passes the draft
	b.Press("Step through")
	untilVerdict(b, tab, "positives in lab.py fails")
	if b.Press("Back to the class"); tab.shelf.Graded != nil || tab.current.set != tab.shelf.Draft {
		t.Error("the class's exercises are still in the list")
	}
}

const everyKind = `def flip(rows, *, wall):
    """
    >>> flip(['#.', '..'], wall='#')
    ['..', '#.']
    """
    return rows[::-1]

def refuse(n):
    """
    >>> refuse(1)
    Traceback (most recent call last):
    ValueError: no
    """
    raise ValueError("no")

def both(items):
    """
    >>> sorted(both([2, 1]))
    [1, 2]
    """
    return items

def even(n):
    """
    >>> even(1)
    2
    """
    return 2 * n

def _accept_even(result, n):
    return result % 2 == 0

def greet():
    """
    >>> greet()
    Hello
    """
    print("Hello")

START = 3

class Counter:
    """
    >>> c = Counter(  # from somewhere
    ...     START)
    >>> c.n
    3
    """
    def __init__(self, n):
        self.n = n
`

// inWords writes out what a board shows, with the cells of a row side by side.
func inWords(section codeview.Section) string {
	words := []string{section.Title + ":"}
	for _, v := range section.Variables {
		if words = append(words, v.Name, v.Text); v.Grid != nil {
			for _, row := range v.Grid.Rows {
				words = append(words, strings.Join(row.Cells, "|"))
			}
		}
	}
	return strings.Join(strings.Fields(strings.Join(append(words, section.Lines...), " ")+" "+section.Text), " ")
}

func TestEveryKindOfCaseIsShownAsAnExampleAndBesideItsSteps(t *testing.T) {
	b, tab, _ := openDraft(t, everyKind)
	untilWhole(b, tab)
	for _, c := range []struct {
		function, example, expected string
		isPractised                 bool
	}{
		{"flip", "Example 1: rows #|. .|. wall = '#' returns .|. #|.", "Expected: .|. #|.", true},
		{"refuse", "Example 1: refuse(1) raises ValueError", "Expected: raises ValueError", false},
		{"both", "Example 1: items 2|1 sorted(result) is 1|2", "Expected of sorted(result): 1|2", false},
		{"even", "Example 1: even(1) one right result is 2", "One right result: 2", false},
		{"greet", "Example 1: greet() prints Hello", "Expected: Hello", true},
		{"Counter", "Examples: >>> c = Counter( # from somewhere ... START) >>> c.n 3", "Expected: >>> c.n 3", false},
	} {
		tab.chooseByKey(tab.shelf.Draft.Find(c.function).Key())
		if tab.nextMode(); (tab.view == tab.practise) != c.isPractised {
			t.Errorf("%s goes on to the view %d", c.function, tab.modes.Chosen())
		}
		tab.modes.Choose(codeMode)
		stepper := tab.codeView.stepper
		if got := inWords(stepper.variables.Sections[0]); got != c.example {
			t.Errorf("got %s, want %s", got, c.example)
		}
		setCode(tab, strings.Replace(everyKind, "START = 3", "", 1))
		b.Press("Check")
		untilSteps(b, tab)
		if got := inWords(stepper.results.Sections[0]); got != c.expected {
			t.Errorf("got %s, want %s", got, c.expected)
		}
		b.Press("Step through")
		if b.Until("the call", func() bool { return !stepper.tracing.Busy() }); stepper.run == nil || !stepper.run.Right && stepper.run.Did != "" {
			t.Errorf("%s does not run", tab.codeView.call.Text)
		}
	}
	tab.confirmReset()
	b.Press("Reset")
	b.UntilSaid("Progress is reset")
}
