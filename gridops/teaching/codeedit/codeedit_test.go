package codeedit

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// typeIn takes \n for Enter, \b for Backspace and \t for Tab.
func typeIn(t *testing.T, b *Buffer, keys string) {
	t.Helper()
	for _, r := range keys {
		var err error
		switch r {
		case '\n':
			err = b.NewLine()
		case '\t':
			err = b.Indent()
		case '\b':
			b.Backspace()
		default:
			err = b.Type(r)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestNewLinesAreIndentedAsPythonExpects(t *testing.T) {
	b := New("")
	typeIn(t, b, "def f(g):  # why\nfor r in g:\nif r == ':#':\nreturn [\n1]\n\b\b\bs = 'a:'\nreturn s\nx\t1")
	want := "def f(g):  # why\n    for r in g:\n        if r == ':#':\n            return [\n                1]\n    s = 'a:'\n    return s\nx   1"
	if b.Text() != want {
		t.Error(b.Text())
	}
}

func TestUndoTakesBackAWordAtATime(t *testing.T) {
	b := New("")
	typeIn(t, b, "one two\b\b")
	var texts []string
	for range 3 {
		b.Undo()
		texts = append(texts, b.Text())
	}
	if b.Redo(); strings.Join(texts, "|") != "one two|one|" || b.Text() != "one" {
		t.Errorf("got %q, and then %q", texts, b.Text())
	}
}

func TestCodeAsPeopleCopyItIsPastedClean(t *testing.T) {
	const want = "def f():\n    return '\t'"
	for _, text := range []string{want, "def f():\r\n\treturn '\t'", "\ufeffdef f():\n\u00a0\u00a0\u00a0\u00a0return '\t'", "```python\n" + want + "\n```"} {
		b := New("")
		if err := b.Paste(text); err != nil || strings.TrimSpace(b.Text()) != want {
			t.Errorf("%q became %q, %v", text, b.Text(), err)
		}
	}
	b := New("kept")
	if err := b.Paste(strings.Repeat("x", MaxBytes)); err == nil || b.Text() != "kept" {
		t.Errorf("a huge paste: %v", err)
	}
}

func TestSelectedLinesMoveInAndOutTogether(t *testing.T) {
	b := New("a\n\n  b\nc")
	b.MoveLines(3, true)
	typeIn(t, b, "\t")
	in := b.Text()
	b.Outdent()
	b.Outdent()
	if in != "    a\n\n      b\nc" || b.Text() != "a\n\nb\nc" || b.Selected() != "a\n\nb\n" {
		t.Errorf("got %q, and then %q", in, b.Text())
	}
}

func TestFindGoesRoundAndIgnoresCase(t *testing.T) {
	b := New("Row row\nİ ROW(")
	var found []Position
	for b.Find("row", true) && len(found) < 4 {
		from, _ := b.Selection()
		found = append(found, from)
	}
	if len(found) != 4 || found[2] != (Position{Line: 1, Offset: 3}) || found[3] != found[0] || !b.Find("w(", false) || b.Find("absent", false) {
		t.Errorf("found %v", found)
	}
}

func TestColoursFollowTextsOverSeveralLines(t *testing.T) {
	b := New("def f(x2): # if\n  r'\\'#' or len(1.5) + '''\nfor\n''' in bar")
	var got []string
	for i, spans := range b.Colours(0, 9) {
		for _, s := range spans {
			got = append(got, b.Lines()[i][s.From:s.To]+" "+string("pkbdntc"[s.Kind]))
		}
	}
	if want := `def k|f d|# if c|r'\'#' t|or k|len b|1.5 n|''' t|for t|''' t|in k`; strings.Join(got, "|") != want {
		t.Error(strings.Join(got, "|"))
	}
	if spans := b.Colours(2, 3); len(spans) != 1 || spans[0][0].Kind != Text {
		t.Errorf("from the middle: %v", spans)
	}
}

func TestAnyEditsKeepTheTextWholeAndCanAllBeUndone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const start = "def é(細菌):\n\treturn 1\n"
	for range 200 {
		b := New(start)
		for range 100 {
			motion, selecting := Motion(random.IntN(int(Bottom)+1)), random.IntN(3) == 0
			switch random.IntN(9) {
			case 0, 1:
				typeIn(t, b, string([]rune("a 細:\n\b\t\"é")[random.IntN(9)]))
			case 2:
				b.Delete(motion)
			case 3:
				b.Outdent()
			case 4:
				b.MoveLines(random.IntN(5)-2, selecting)
			case 5:
				b.SelectWord(b.PositionAt(random.IntN(6)-1, random.IntN(20)-1))
			case 6:
				b.Undo()
			default:
				b.Move(motion, selecting)
			}
			if b.Colours(0, 99); !utf8.ValidString(b.Text()) || !utf8.ValidString(b.Selected()) {
				t.Fatalf("%q, with %q selected", b.Text(), b.Selected())
			}
		}
		for range 100 {
			b.Undo()
		}
		if b.Text() != start {
			t.Fatalf("undoing everything left %q", b.Text())
		}
	}
}
