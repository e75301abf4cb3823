//go:build unix

package pycheck

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// The learner's code and its child hold a pipe open, so its end shows that both have gone.
func TestCancellingLeavesNoProcessAndNoFolder(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	source := fmt.Sprintf(`import os, subprocess, sys, time
pipe = open(%q, "w")
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(9999)"], stdout=pipe)
def flatten_grid(grid):
    print(os.getcwd(), file=pipe, flush=True)
    time.sleep(9999)
`, pipe)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended, interpreter := make(chan error), python(t)
	go func() {
		_, err := interpreter.Check(ctx, "mine.py", source)
		ended <- err
	}()
	file, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	reader := bufio.NewReader(file)
	folder, _ := reader.ReadString('\n')
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := io.ReadAll(reader); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(strings.TrimSpace(folder)); !strings.Contains(folder, "petrilab-check") || err == nil {
		t.Errorf("the folder %q is still there", folder)
	}
}
