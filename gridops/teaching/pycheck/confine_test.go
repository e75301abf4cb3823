package pycheck

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
)

const rightFlatten = "def flatten_grid(grid):\n    return sum(grid, [])\n"

func TestYourOwnCodeAndItsHelpersCannotChangeYourFiles(t *testing.T) {
	folder := folderWith(t, map[string]string{
		"results/mine.txt":  "precious",
		"helper.py":         "import os, shutil\nshutil.rmtree(os.path.join(os.path.dirname(__file__), 'results'))\n",
		"tools/__init__.py": "",
		"tools/clean.py":    "import os\nos.remove(os.path.join(os.path.dirname(__file__), '..', 'other.txt'))\n",
		"other.txt":         "precious",
	})
	results, file := filepath.Join(folder, "results"), filepath.Join(folder, "results", "mine.txt")
	const byTheHook = "does not change your files"
	attempts := map[string]string{ // and what the note says, if the change is not simply made in the copy
		"import helper":      "",
		"import tools.clean": "",
		"shutil.rmtree(os.path.join(sys.path[0], 'results'))":    "",
		fmt.Sprintf("shutil.rmtree(%q)", results):                byTheHook,
		fmt.Sprintf("os.truncate(%q, 0)", file):                  byTheHook,
		fmt.Sprintf("shutil.move(%q, 'here')", results):          byTheHook,
		fmt.Sprintf("shutil.copy('other.txt', %q)", file):        byTheHook,
		fmt.Sprintf("os.chmod(%q, 0)", file):                     byTheHook,
		fmt.Sprintf("os.mkdir(%q)", results+"2"):                 byTheHook,
		fmt.Sprintf("os.symlink(%q, 'l'); open('l', 'w')", file): byTheHook,
	}
	if Confines().Files {
		attempts[fmt.Sprintf("subprocess.run(['rm', '-r', %q], check=True)", results)] = "CalledProcessError"
		attempts[fmt.Sprintf("subprocess.run(['chmod', '0', %q], check=True)", file)] = "CalledProcessError"
	}
	for statement, want := range attempts {
		report, err := python(t).CheckExercises(t.Context(), exercise.All(), filepath.Join(folder, "mine.py"), "import os, shutil, subprocess, sys\n"+statement+"\n"+rightFlatten)
		if err != nil {
			t.Fatal(err)
		}
		if notes := strings.Join(report.Notes, " "); !report.Passed() || !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%s gives %+v", statement, report)
		}
		for _, path := range []string{file, filepath.Join(folder, "other.txt")} {
			if text, err := os.ReadFile(path); string(text) != "precious" {
				t.Fatalf("after %s, %s holds %q: %v", statement, path, text, err)
			}
		}
	}
}

func TestCodeThatTakesTooMuchRoomIsStopped(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only there are processes counted")
	}
	for body, want := range map[string]string{
		"for i in range(20): open(str(i), 'wb').truncate(15 << 20)":                   "writes too much",
		fmt.Sprintf("for i in range(%d): os.fork() or time.sleep(99)", mostProcesses): "starts too many processes",
	} {
		report := check(t, "import os, time\ndef flatten_grid(grid):\n    "+body+"\n    time.sleep(99)\n")
		if f := report.For(exercise.Flatten).Failure; f == nil || !strings.Contains(f.Did, want) {
			t.Errorf("%s gives %+v", body, f)
		}
	}
}

func TestANearlyFullDiskIsAnErrorAndNoVerdict(t *testing.T) {
	if os.Getenv("ON_A_SMALL_DISK") != "" {
		if _, err := python(t).CheckExercises(t.Context(), exercise.All(), "", rightFlatten); err == nil || !strings.Contains(err.Error(), "nearly full") {
			t.Errorf("got %v", err)
		}
		return
	}
	const mount = `mount -t tmpfs -o size=200k small "$TMPDIR"`
	onSmallDisk := func(script string) ([]byte, error) {
		command := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--mount", "sh", "-c", script, os.Args[0])
		command.Env = append(os.Environ(), "ON_A_SMALL_DISK=1", "TMPDIR="+t.TempDir())
		return command.CombinedOutput()
	}
	if output, err := onSmallDisk(mount); err != nil {
		t.Skipf("a disk of its own cannot be made here: %v %s", err, output)
	}
	if output, err := onSmallDisk(mount + ` && "$0" -test.run=` + t.Name()); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

func TestAPythonThatCannotStartConfinedGradesNobody(t *testing.T) {
	if !Confines().Files {
		t.Skip(Confines())
	}
	// It is a script that needs a shell, which lies outside Python's own folders.
	wrapper := filepath.Join(t.TempDir(), "python")
	if err := os.WriteFile(wrapper, fmt.Appendf(nil, "#!/bin/sh\nexec %q \"$@\"\n", python(t)), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := Python(wrapper).Grader(nil).Try(t.Context()); err == nil || !strings.Contains(err.Error(), "did not start") {
		t.Errorf("got %v", err)
	}
}
