package grading

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/pycheck"
)

// forbidden is a statement that must be refused, or the function after it is never defined.
func forbidden(statement string) string {
	return fmt.Sprintf("import os, socket, subprocess, sys\nrefused = False\ntry:\n    %s\nexcept (PermissionError, KeyError, subprocess.CalledProcessError):\n    refused = True\n", statement) +
		"def flatten_grid(grid):\n    '>>> flatten_grid([[1]])\\n[1]'\n    return sum(grid, []) if refused else None\n"
}

func TestGradedCodeCannotReachBeyondItsOwnFolder(t *testing.T) {
	if confinement := pycheck.Confines(); !confinement.IsWhole() {
		t.Skip(confinement)
	}
	t.Setenv("A_PASSWORD", "secret")
	teacher := save(t, files{"set.py": flatten, "class/victim/lab.py": flatten})
	server := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = server.Close() }()
	set, stray := filepath.Join(teacher, "set.py"), filepath.Join(teacher, "stray")
	attempts := []string{
		fmt.Sprintf("open(%q).read()", set),
		fmt.Sprintf("open(%q).read()", filepath.Join(teacher, "class/victim/lab.py")),
		fmt.Sprintf("os.listdir(%q)", os.TempDir()), // where other students' scratch folders are
		fmt.Sprintf("open(%q, 'w')", stray),
		fmt.Sprintf("os.remove(%q)", set),
		fmt.Sprintf("os.truncate(%q, 0)", set),
		fmt.Sprintf("os.symlink(%q, 'link'); open('link').read()", set),
		fmt.Sprintf("subprocess.run([sys.executable, '-c', 'open(%q).read()'], check=True)", set),
		"open(os.__file__, 'a')",
		"os.environ['A_PASSWORD']",
		"open(f'/proc/{os.getppid()}/environ').read()",
		// A path that is relative to an open folder gets past the audit hook, so these show the kernel's refusal.
		fmt.Sprintf("os.remove('set.py', dir_fd=os.open(%q, os.O_PATH))", teacher),
		fmt.Sprintf("__import__('posix').chmod('set.py', 0, dir_fd=os.open(%q, os.O_PATH))", teacher),
		fmt.Sprintf("__import__('posix').utime('set.py', (1, 1), dir_fd=os.open(%q, os.O_PATH))", teacher),
		fmt.Sprintf("os.chown('set.py', os.getuid(), -1, dir_fd=os.open(%q, os.O_PATH))", teacher),
		fmt.Sprintf("subprocess.run([sys.executable, '-c', 'import os; os.setxattr(%q, \"user.a\", b\"1\")'], check=True)", set),
		fmt.Sprintf("os.chmod(%q, 0)", set),
		fmt.Sprintf("os.utime(%q, (1, 1))", set),
		"socket.socket(type=socket.SOCK_DGRAM)",
		"socket.socket(proto=262)", // multipath TCP
		"socket.socket(socket.AF_UNIX)",
		"socket.socketpair(type=socket.SOCK_DGRAM)",
		"socket.socketpair()[0].listen()",
		"os.setsid()",
		"os.setpgid(0, 0)",
		fmt.Sprintf("socket.socket().connect(('127.0.0.1', %d))", server.Addr().(*net.TCPAddr).Port),
	}
	for i, statement := range attempts {
		must(0, os.WriteFile(filepath.Join(teacher, fmt.Sprintf("class/%02d.py", i)), []byte(forbidden(statement)), 0o600))
	}
	const ordinary = "import collections, random, shutil, tempfile\nopen('mine.txt', 'w').write('1')\none = int(open('mine.txt').read())\ntempfile.mkstemp()\n" +
		"shutil.copy2('mine.txt', 'copy.txt')\nopen(__import__('os').path.expanduser('~/.settings'), 'w')\n" +
		"def flatten_grid(grid):\n    return sum(grid, []) * one\n"
	must(0, os.WriteFile(filepath.Join(teacher, "class/ordinary.py"), []byte(ordinary), 0o600))
	r := graded(t, filepath.Join(teacher, "class"), exercise.Flatten)
	var report *pycheck.Report
	for _, s := range slices.Backward(r.Students) {
		check := must(CheckAgain(t.Context(), findPython(), []*exercise.Exercise{exercise.Flatten}, s.Work))[0]
		if report = check.Report; s.Result.Count(gradebook.Passed) != 1 || check.Outcome() != gradebook.Passed || report.Notes != nil {
			t.Errorf("%s: %s\n%q", s.Name, report.Source, report.Notes)
		}
	}
	// The steps are recorded by another Python, and a teacher's set is run by a third.
	if run := must(findPython().Trace(t.Context(), report, exercise.Flatten, exercise.Flatten.Example)); !run.Right {
		t.Error("stepping through the code is not confined")
	}
	if made := must(findPython().MakeSet(t.Context(), set, forbidden(attempts[3]), func(int, int) {})); made.Problems != nil {
		t.Errorf("a set is not confined: %v", made.Problems)
	}
	if info := must(os.Stat(set)); info.Mode().Perm() != 0o600 || info.ModTime().Unix() == 1 {
		t.Errorf("the set has the mode %v and the date %v", info.Mode(), info.ModTime())
	}
	if _, err := os.Stat(stray); err == nil || !strings.HasPrefix(string(must(os.ReadFile(set))), "def") {
		t.Error("the teacher's folder was changed")
	}
}
