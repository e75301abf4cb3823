package pycheck

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Python is the path of an interpreter.
type Python string

// ErrNoPython says how to get one.
var ErrNoPython = errors.New("checking code needs Python 3.8 or later, and none was found; " +
	"install it from python.org, with Thonny or with your system's package manager, or name its path")

// FindPython tries the path that is given, or else PETRILAB_PYTHON, or else the usual names, and then the places of conda and Thonny.
// On macOS, the places of python.org and Homebrew come first among those, and Apple's own python3 last.
func FindPython(ctx context.Context, path string) (Python, error) {
	if path == "" {
		path = os.Getenv("PETRILAB_PYTHON")
	}
	if path != "" {
		if python, ok := tryPython(ctx, path); ok {
			return python, nil
		}
		return "", fmt.Errorf("%s is not Python 3.8 or later; give the path of one, or none to search for it", path)
	}
	for _, command := range candidates(runtime.GOOS, "/") {
		if python, ok := tryPython(ctx, command[0], command[1:]...); ok {
			return python, nil
		}
	}
	return "", ErrNoPython
}

// candidates lists the commands that may start Python on a system, the best first.
func candidates(system, root string) [][]string {
	usual := [][]string{{"python3"}, {"python"}, {"py", "-3"}}
	others := matches(placesOfPython()...)
	if system != "darwin" {
		return slices.Concat(usual, others)
	}
	installed := matches(
		filepath.Join(root, "Library/Frameworks/Python.framework/Versions/Current/bin/python3"),
		filepath.Join(root, "Library/Frameworks/Python.framework/Versions/3*/bin/python3"),
		filepath.Join(root, "opt/homebrew/bin/python3"),
		filepath.Join(root, "usr/local/bin/python3"),
	)
	// The Finder's path has only Apple's stub, which offers to install Xcode. Any other is the user's choice, as a venv is.
	if onPath, err := exec.LookPath("python3"); err == nil && onPath != filepath.Join(root, "usr/bin/python3") {
		return slices.Concat(usual, installed, others)
	}
	return slices.Concat(installed, others, usual)
}

func matches(patterns ...string) (commands [][]string) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // a bad pattern finds nothing
		for _, path := range paths {
			commands = append(commands, []string{path})
		}
	}
	return commands
}

// placesOfPython lists where conda and Thonny put a Python that is not on the path.
func placesOfPython() (patterns []string) {
	home, _ := os.UserHomeDir()
	var folders []string
	add := func(root string, names ...string) {
		for _, name := range names {
			if filepath.IsAbs(root) {
				folders = append(folders, filepath.Join(root, name))
			}
		}
	}
	conda := []string{"anaconda3", "miniconda3", "miniforge3", "mambaforge"}
	add(os.Getenv("CONDA_PREFIX"), ".")
	for _, root := range []string{home, filepath.Join(home, "opt"), "/opt", os.Getenv("LOCALAPPDATA"), os.Getenv("ProgramData")} {
		add(root, conda...)
	}
	add(home, "apps/thonny")
	for _, root := range []string{"/Applications", filepath.Join(home, "Applications")} {
		add(root, "Thonny.app/Contents/Frameworks/Python.framework/Versions/3*")
	}
	add(os.Getenv("LOCALAPPDATA"), "Programs/Thonny")
	add(os.Getenv("ProgramFiles"), "Thonny")
	add(os.Getenv("ProgramFiles(x86)"), "Thonny")
	for _, folder := range folders {
		patterns = append(patterns, filepath.Join(folder, "bin", "python3"), filepath.Join(folder, "bin", "python3.[0-9]*[0-9]"), filepath.Join(folder, "python.exe"))
	}
	return patterns
}

// tryPython asks for the real interpreter, as a launcher or shim would slow every start.
func tryPython(ctx context.Context, program string, args ...string) (Python, bool) {
	const probe = "import sys; assert sys.version_info >= (3, 8); sys.stdout.buffer.write(b'python ' + sys.executable.encode())"
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, program, append(args, "-I", "-c", probe)...)
	command.WaitDelay = time.Second
	prepare(command)
	output, err := command.Output()
	path, ok := strings.CutPrefix(string(output), "python ")
	return Python(path), ok && err == nil
}
