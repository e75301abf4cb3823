package pycheck

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/console"
)

// runScript types all its lines ahead, and then ends the input.
func runScript(t testing.TB, program Program, lines ...string) (printed string, ending Ending) {
	t.Helper()
	typed := make(chan string, len(lines))
	for _, line := range lines {
		typed <- line + "\n"
	}
	close(typed)
	var transcript console.Transcript
	ending, err := python(t).RunScript(t.Context(), program, Terminal{Printed: &transcript, Typed: typed, OnWaiting: func(bool) {}})
	if err != nil {
		t.Fatal(err)
	}
	printed, _ = transcript.Text()
	return printed, ending
}

func TestAScriptPrintsInEveryWayAndReadsWhatIsTyped(t *testing.T) {
	printed, ending := runScript(t, Program{Source: `import atexit, doctest, os, sys, threading
def double(x):
    """
    >>> double(2)
    4
    """
    return 2 * x

if __name__ == "__main__":
    name = input("Name? ")
    print("Hello,", name, end="!")
    print(" to stderr", file=sys.stderr)
    os.write(1, b"raw\n")
    print(sum(map(int, sys.stdin)), doctest.testmod().attempted)
    threading.Thread(target=lambda: (threading.main_thread().join(), print("thread"))).start()
    atexit.register(print, "last")
`}, "Zoë", "1", "2")
	if want := "Name? Zoë\nHello, Zoë! to stderr\nraw\n1\n2\n3 1\nthread\nlast\n"; printed != want || ending.Problem != "" || ending.ExitCode != 0 {
		t.Errorf("it printed %q, and ended with %+v", printed, ending)
	}
}

func TestAScriptsErrorNamesItsOwnLinesOnly(t *testing.T) {
	printed, ending := runScript(t, Program{Source: "def half(n):\n    return half(n - 1) if n else 1 / n\n\nprint('before')\nhalf(3)\n"})
	if printed != "before\n" || ending.Line != 2 || !strings.HasPrefix(ending.Problem, "The program raises ZeroDivisionError: division by zero, at line 2") {
		t.Errorf("it printed %q, and ended with %+v", printed, ending)
	}
	if want := []string{"It came there from line 5:  half(3)"}; !slices.Equal(ending.Callers, want) || !strings.HasPrefix(ending.Hint, "n is 0 here") {
		t.Errorf("the callers are %q, and the hint %q", ending.Callers, ending.Hint)
	}
}

func TestEachWayForAScriptToEndIsTold(t *testing.T) {
	for source, want := range map[string]struct {
		printed, problem string
		line, exitCode   int
	}{
		"print(1)\nif 1\n    pass":        {problem: "SyntaxError", line: 2, exitCode: 1},
		"print(1)\nreturn 2":              {problem: "SyntaxError", line: 2, exitCode: 1},
		"input('? ')":                     {printed: "? ", problem: "EOFError", line: 1, exitCode: 1},
		"exit()\nprint(1)":                {},
		"raise SystemExit(3)":             {exitCode: 3},
		"raise SystemExit('no')":          {printed: "no\n", exitCode: 1},
		"print(1)\nbig = [0] * 10**10":    {printed: "1\n", problem: "runs out of memory", line: 2, exitCode: 1},
		"import os; print(1); os.abort()": {printed: "1\n", problem: "makes Python itself stop", exitCode: 1},
	} {
		printed, got := runScript(t, Program{Source: source})
		if printed != want.printed || got.Line != want.line || got.ExitCode != want.exitCode ||
			!strings.Contains(got.Problem, want.problem) || (got.Problem == "") != (want.problem == "") {
			t.Errorf("%q printed %q, and ended with %+v", source, printed, got)
		}
	}
}

func TestAScriptUsesTheFilesBesideItAndCannotChangeThem(t *testing.T) {
	folder := t.TempDir()
	data := filepath.Join(folder, "data.txt")
	if err := errors.Join(os.WriteFile(data, []byte("kept"), 0o600), os.WriteFile(filepath.Join(folder, "helper.py"), []byte("K = 7"), 0o600)); err != nil {
		t.Fatal(err)
	}
	source := "from helper import K\nprint(K, open('data.txt').read())\nopen('data.txt', 'w').write('copy')\nopen(input(), 'w')\n"
	printed, ending := runScript(t, Program{Path: filepath.Join(folder, "mine.py"), Source: source}, data)
	if !strings.HasPrefix(printed, "7 kept\n") || ending.Line != 4 || !strings.Contains(ending.Problem, "PermissionError") {
		t.Errorf("it printed %q, and ended with %+v", printed, ending)
	}
	if text, err := os.ReadFile(data); string(text) != "kept" {
		t.Errorf("the file holds %q, %v", text, err)
	}
}

func TestAStudentsScriptIsAsConfinedAsWhenItWasGraded(t *testing.T) {
	if !Confines().Files {
		t.Skip("this computer cannot confine code")
	}
	private := filepath.Join(t.TempDir(), "marks.txt")
	if err := os.WriteFile(private, []byte("private"), 0o600); err != nil {
		t.Fatal(err)
	}
	handIn := HandIn{Name: "lab.py", Source: "print(open('data.txt').read())\nprint(open(input()).read())", Files: map[string][]byte{"data.txt": []byte("own")}}
	report, err := python(t).Grader(nil).Check(t.Context(), nil, handIn)
	if err != nil {
		t.Fatal(err)
	}
	printed, ending := runScript(t, report.Program(), private)
	if printed != "own\n"+private+"\n" || !strings.Contains(ending.Problem, "PermissionError") {
		t.Errorf("it printed %q, and ended with %+v", printed, ending)
	}
}

// stopAfter ends a context once so many bytes have been written to it.
type stopAfter struct {
	bytes int
	stop  context.CancelFunc
}

func (s *stopAfter) Write(data []byte) (int, error) {
	if s.bytes -= len(data); s.bytes <= 0 {
		s.stop()
	}
	return len(data), nil
}

func TestWhatAScriptPrintsArrivesWhileItRunsAndItCanBeStopped(t *testing.T) {
	for source, bytes := range map[string]int{
		"print('x', end='')\nsum(range(10**15))":            1,
		"import time\nprint('x', end='')\ntime.sleep(9999)": 1,
		"input('x')":                        1,
		"while True:\n    print('x' * 999)": 20 << 20,
	} {
		ctx, stop := context.WithCancel(t.Context())
		terminal := Terminal{Printed: &stopAfter{bytes: bytes, stop: stop}, OnWaiting: func(bool) {}}
		if ending, err := python(t).RunScript(ctx, Program{Source: source}, terminal); !errors.Is(err, context.Canceled) {
			t.Errorf("%q ended with %+v, %v", source, ending, err)
		}
		stop()
	}
}

func TestTimePassesWhileAScriptSleeps(t *testing.T) {
	source := "import time\nbegan = time.monotonic()\ntime.sleep(0.05)\nprint(time.monotonic() - began > 0.03)"
	if printed, _ := runScript(t, Program{Source: source}); printed != "True\n" {
		t.Errorf("it printed %q", printed)
	}
}

// BenchmarkRunAScript is from the press of Run until a script of one line has printed and ended.
func BenchmarkRunAScript(b *testing.B) {
	for b.Loop() {
		if printed, _ := runScript(b, Program{Source: "print('hello')"}); printed != "hello\n" {
			b.Fatalf("it printed %q", printed)
		}
	}
}
