package pycheck

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/util/userfile"
)

// start is given the harness's folder and the learner's file. It takes the name of a module of the harness.
const start = `import sys
sys.path[:] = [sys.argv[1], *filter(None, sys.path)]
from petrilab_harness.%s import main
main(sys.argv[2])`

// startSession is the one way to start a Python that runs anyone's code. That can change files only in its scratch folder.
// The path is "" for code that is in no file. A hand-in takes its place, and is kept from the user's files and the network too.
// So is code that a teacher's examples are run with, though that can read the folder that it is in.
// An error is never the fault of the code, of which none has run yet.
func (c *checker) startSession() (_ *session, err error) {
	ctx, python, module := c.ctx, c.python, cmp.Or(c.module, "main")
	installed, err := python.installation(ctx, module)
	if err != nil {
		return nil, err
	}
	if err := checkRoom(); err != nil {
		return nil, err
	}
	made, err := userfile.Scratch("check")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(made)
		}
	}()
	scratch, err := filepath.EvalSymlinks(made) // so that Python has one name for it
	if err != nil {
		return nil, err
	}
	if err := installed.furnish(scratch, module); err != nil {
		return nil, err
	}
	path := cmp.Or(c.path, filepath.Join(scratch, "editor", "my_code.py"))
	environment, allowed := os.Environ(), rights{scratch: scratch}
	if c.handIn != nil {
		if path, err = c.handIn.unpack(scratch); err != nil {
			return nil, err
		}
	}
	if c.handIn != nil || slices.ContainsFunc(c.exercises, (*exercise.Exercise).HasExampleCode) {
		environment = plainEnvironment(scratch, installed)
		allowed.isStranger, allowed.readable = true, append(slices.Clone(installed.Files), folderOf(path))
	}
	command := exec.Command(string(python), "-B", "-X", "utf8", "-c", fmt.Sprintf(start, module), scratch, path)
	command.Dir = filepath.Join(scratch, "work")
	command.Env = slices.Concat(environment, settings(scratch))
	return launch(ctx, command, allowed)
}

// folderOf follows links, as the harness does.
func folderOf(path string) string {
	resolved, _ := filepath.EvalSymlinks(path) // code that is in no file has no link to follow
	return filepath.Dir(cmp.Or(resolved, path))
}

func settings(scratch string) []string {
	return []string{
		"TMPDIR=" + scratch,
		"PYTHONHASHSEED=0", // makes the order of a set, and so the verdict, repeatable
		"MPLBACKEND=Agg",   // opens no window to wait for
		// numpy's threads, other threads and a free-threaded Python would each reserve more than the memory limit.
		"OPENBLAS_NUM_THREADS=1",
		"MALLOC_ARENA_MAX=1",
		"MIMALLOC_ARENA_RESERVE=32M",
	}
}

// plainEnvironment leaves out all but what Python needs, since the rest may hold passwords and keys.
// Its home is the scratch folder, so that no package fails on settings that it may not read.
func plainEnvironment(scratch string, installed *installation) []string {
	needed := []string{"PATH", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "SYSTEMROOT"}
	kept := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return !slices.Contains(needed, strings.ToUpper(name))
	})
	return append(kept, "HOME="+scratch, "USERPROFILE="+scratch, "PYTHONUSERBASE="+installed.UserBase)
}

// launch waits until the harness says that it is ready.
func launch(ctx context.Context, command *exec.Cmd, allowed rights) (*session, error) {
	var complaint bytes.Buffer
	standardError := &relay{to: &complaint}
	command.Stderr, command.WaitDelay = standardError, time.Second
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	processes, err := startGroup(command, allowed)
	if err != nil {
		return nil, fmt.Errorf("%s did not start confined: %w", command.Path, err)
	}
	s := &session{
		requests: in,
		stderr:   standardError,
		replies:  make(chan []byte),
		alive:    true,
		process:  command.Process.Pid,
		group:    processes,
		scratch:  allowed.scratch,
		rounds:   time.NewTicker(roundInterval),
	}
	closed := make(chan struct{})
	s.close = sync.OnceFunc(func() {
		s.alive = false
		s.rounds.Stop()
		close(closed)
		processes.kill()
		_ = command.Wait() // it was killed
		_ = os.RemoveAll(s.scratch)
	})
	go s.listen(out, closed)
	if _, failure := s.await(ctx, importPatience); failure != "" {
		s.close()
		return nil, cmp.Or(ctx.Err(), whyNotStarted(command.Path, complaint.String(), allowed))
	}
	return s, nil
}

func whyNotStarted(python, complaint string, allowed rights) error {
	said := "It gave no reason"
	for line := range strings.Lines(complaint) {
		if strings.Contains(strings.ToLower(line), "error") {
			said = fmt.Sprintf("It said %.300q", strings.TrimSpace(line))
		}
	}
	if !allowed.isStranger || !Confines().Files {
		return fmt.Errorf("%s did not start. %s", python, said)
	}
	return fmt.Errorf("%s did not start when confined to its own folders, as happens if its files are links to other places. %s. Choose another Python", python, said)
}
