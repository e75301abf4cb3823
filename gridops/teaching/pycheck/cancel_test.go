//go:build unix

package pycheck

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
)

// sleeper returns code that holds a connection to the test open, as its child does, so that its end shows that both have gone.
// awaitSleep returns once the code sleeps, with its working folder and that connection.
func sleeper(t *testing.T) (source string, awaitSleep func() (folder string, rest io.Reader)) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	source = fmt.Sprintf(`import os, socket, subprocess, sys, time
line = socket.create_connection(("127.0.0.1", %d))
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(9999)"], stdout=line.fileno())
def flatten_grid(grid):
    line.sendall(os.getcwd().encode() + b"\n")
    time.sleep(9999)
`, listener.Addr().(*net.TCPAddr).Port)
	return source, func() (string, io.Reader) {
		connection, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = connection.Close() })
		reader := bufio.NewReader(connection)
		folder, _ := reader.ReadString('\n')
		return strings.TrimSpace(folder), reader
	}
}

func TestCancellingLeavesNoProcessAndNoFolder(t *testing.T) {
	source, awaitSleep := sleeper(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended, interpreter := make(chan error), python(t)
	go func() {
		_, err := interpreter.CheckExercises(ctx, exercise.All(), "mine.py", source)
		ended <- err
	}()
	folder, rest := awaitSleep()
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := io.ReadAll(rest); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(folder); !strings.Contains(folder, "petrilab-check") || err == nil {
		t.Errorf("the folder %q is still there", folder)
	}
}

func TestPythonAndItsChildrenEndWhenPetrilabIsKilled(t *testing.T) {
	if source := os.Getenv("CODE_TO_CHECK"); source != "" {
		check(t, source)
		return
	}
	source, awaitSleep := sleeper(t)
	petrilab := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	petrilab.Env = append(os.Environ(), "CODE_TO_CHECK="+source, "TMPDIR="+t.TempDir())
	if err := petrilab.Start(); err != nil {
		t.Fatal(err)
	}
	folder, rest := awaitSleep()
	if err := petrilab.Process.Kill(); err != nil || folder == "" {
		t.Fatalf("the code is in %q: %v", folder, err)
	}
	_ = petrilab.Wait() // it was killed
	if _, err := io.ReadAll(rest); err != nil {
		t.Error(err)
	}
}
