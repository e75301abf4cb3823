package console

import (
	"fmt"
	"strings"
	"testing"
)

func TestTextIsShownAsByATerminalHoweverItIsCutIntoWrites(t *testing.T) {
	for written, want := range map[string]string{
		"Name?":                           "Name?",
		"one\r\ntwo\r\n":                  "one\ntwo\n",
		"done\n10%\r20%\r":                "done\n20%",
		"café\b\bt\a\n\bx":                "cat\nx",
		"\x1b[1;31mred\x1b[0m":            "red",
		"old\n\x1b[H\x1b[2J\x1b[3Jnew":    "new",
		"\x1b[12\nnext":                   "\nnext",
		"a\xffb":                          "a�b",
		"x" + strings.Repeat("é", 500+10): "x" + strings.Repeat("é", 500) + "\n" + strings.Repeat("é", 10),
	} {
		var whole, byBytes Transcript
		_, _ = whole.Write([]byte(written))
		for _, b := range []byte(written) {
			_, _ = byBytes.Write([]byte{b})
		}
		for _, transcript := range []*Transcript{&whole, &byBytes} {
			if got, isCut := transcript.Text(); got != want || isCut {
				t.Errorf("%q is shown as %q, want %q", written, got, want)
			}
		}
	}
}

func TestOnlyTheLatestWholeLinesOfAFloodAreKept(t *testing.T) {
	var transcript Transcript
	for i := range 200_000 {
		_, _ = fmt.Fprintln(&transcript, "line", i)
	}
	_, _ = fmt.Fprint(&transcript, "half\rlast")
	text, isCut := transcript.Text()
	if !isCut || len(text) > MostKept || len(text) < MostKept-20 || !strings.HasPrefix(text, "line ") || !strings.HasSuffix(text, "line 199999\nlast") {
		t.Errorf("it keeps %d bytes, from %.20q", len(text), text)
	}
	if room := cap(transcript.text); room > 3*MostKept {
		t.Errorf("it holds %d bytes", room)
	}
}

func TestALineOfOverAThousandBytesGoesOnInTheNext(t *testing.T) {
	var transcript Transcript
	line := strings.Repeat("x", 1000)
	_, _ = fmt.Fprint(&transcript, line, line, "end")
	if text, _ := transcript.Text(); text != line+"\n"+line+"\nend" {
		t.Errorf("the first line has %d bytes, of %d", strings.Index(text, "\n"), len(text))
	}
}
