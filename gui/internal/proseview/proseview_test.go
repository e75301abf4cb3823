package proseview

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"petrilab/gui/internal/look"
)

// shownLines returns the text of each line of a view of some width.
func shownLines(t *testing.T, text string, isMarkdown bool, width float32) (lines []string) {
	test.NewApp().Settings().SetTheme(look.Theme{Mode: look.Light, Zoom: 1})
	v := New()
	v.SetText(text, isMarkdown)
	v.Content.Resize(fyne.NewSize(width, 500))
	for _, object := range test.LaidOutObjects(v.Content) {
		if piece, ok := object.(*canvas.Text); ok {
			if piece.Position().X < look.Em(0.6) {
				lines = append(lines, "")
			}
			if lines[len(lines)-1] += piece.Text; piece.Position().X+piece.MinSize().Width > width {
				t.Errorf("%q sticks out", piece.Text)
			}
		}
	}
	return lines
}

func TestALineBreaksBetweenWordsWhateverTheirStyle(t *testing.T) {
	for width := float32(120); width < 400; width += 7 {
		lines := shownLines(t, "Return the `total`, and *not* the `row_of(x)`s that **hold** it.", true, width)
		if got := strings.Join(strings.Fields(strings.Join(lines, " ")), " "); got != "Return the total, and not the row_of(x)s that hold it." {
			t.Errorf("at %v the lines are %q", width, lines)
		}
	}
	if lines := shownLines(t, strings.Repeat("long", 30), true, 200); strings.Join(lines, "") != strings.Repeat("long", 30) {
		t.Errorf("a long word gives %q", lines)
	}
}

func TestADiagramKeepsItsLinesAndPlainTextItsMarks(t *testing.T) {
	if got := strings.Join(shownLines(t, "So\nit is:\n\n    #.\n     *a*", true, 400), "|"); got != "So it is:|#.| *a*" {
		t.Errorf("got %s", got)
	}
	if got := strings.Join(shownLines(t, "*a*\n`b`", false, 400), "|"); got != "*a*|`b`" {
		t.Errorf("got %s", got)
	}
}
