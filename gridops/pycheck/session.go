package pycheck

import (
	"bufio"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"petrilab/gridops/trace"
	"petrilab/gridops/userfile"
)

//go:embed petrilab_harness/*.py
var harness embed.FS

// start is given the harness's folder and the learner's file. It takes the name of a module of the harness.
const start = `import sys
sys.path[:] = [sys.argv[1], *filter(None, sys.path)]
from petrilab_harness.%s import main
main(sys.argv[2])`

const (
	// Limits on processor time for one call. Shrinking an endless loop makes many calls.
	firstLimit  = 1.0
	repeatLimit = 0.05
	// Limits on real time, for code that sleeps or cannot be interrupted.
	callPatience = 5 * time.Second
	loadPatience = 15 * time.Second
	// Importing has a limit of its own, since a large library takes seconds.
	importPatience = 30 * time.Second
	longestReply   = 8 << 20
)

// The types of error that are not Python's own.
const (
	tooSlow       = "TooSlow"
	askedForInput = "AskedForInput"
	hung          = "Hung"
	stuckImport   = "StuckImport"
	crashed       = "Crashed"
)

type reply struct {
	Value     *node               `json:"value"`
	Printed   string              `json:"printed"`
	Error     *raised             `json:"error"`
	Skipped   []raised            `json:"skipped"`
	Functions []string            `json:"functions"`
	Defined   []string            `json:"defined"` // the wanted functions that have a def
	Unwritten []string            `json:"unwritten"`
	Idioms    map[string][]string `json:"idioms"`
	// Importing is set in a message that is no reply, but says that an import has begun or ended.
	Importing *bool `json:"importing"`
	// Steps are in a message that is no reply either.
	Steps     []trace.Message  `json:"steps"`
	Running   int              `json:"running"` // the line that has begun after those steps
	Recording recordingSummary `json:"recording"`
	// Made answers a request that is not for one call.
	Made json.RawMessage `json:"made"`

	importTime time.Duration
}

type raised struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	Line    int    `json:"line"`
	Entered bool   `json:"entered"` // it came from code that ran, and not from calling or parsing it
}

// session is one Python process, in a temporary folder of its own.
type session struct {
	requests io.Writer
	replies  chan []byte
	alive    bool
	close    func()
	onStep   func(trace.Message) error
	process  int
	running  int // the last line that a recorded call is known to have begun
}

// startSession takes the path "" for code that is in no file. With a hand-in, it runs that confined, and ignores the path.
func startSession(ctx context.Context, python Python, module, path string, handIn *HandIn) (_ *session, err error) {
	folder, err := userfile.Scratch("check")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(folder)
		}
	}()
	path = cmp.Or(path, filepath.Join(folder, "editor", "my_code.py"))
	environment, launch := os.Environ(), (*exec.Cmd).Start
	if handIn != nil {
		readable, err := python.files(ctx)
		if err == nil {
			path, err = handIn.unpack(folder)
		}
		if err != nil {
			return nil, err
		}
		environment = plainEnvironment(folder)
		launch = func(command *exec.Cmd) error { return startConfined(command, readable, folder) }
	}
	command := exec.Command(string(python), "-B", "-X", "utf8", "-c", fmt.Sprintf(start, module), folder, path)
	command.Dir = filepath.Join(folder, "work")
	// A fixed hash seed makes the order of a set, and so the verdict, repeatable.
	// numpy's threads would reserve more than the memory limit.
	command.Env = slices.Concat(environment, []string{"PYTHONHASHSEED=0", "OPENBLAS_NUM_THREADS=1"})
	prepare(command)
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, os.CopyFS(folder, harness), os.Mkdir(command.Dir, 0o700)); err != nil {
		return nil, err
	}
	if err := launch(command); err != nil {
		return nil, err
	}
	kill, err := confine(command)
	s := &session{requests: in, replies: make(chan []byte), alive: true, process: command.Process.Pid}
	closed := make(chan struct{})
	s.close = sync.OnceFunc(func() {
		s.alive = false
		close(closed)
		kill()
		_ = command.Wait() // it was killed
		_ = os.RemoveAll(folder)
	})
	if err != nil {
		s.close()
		return nil, err
	}
	go s.listen(out, closed)
	return s, nil
}

func (s *session) listen(out io.Reader, closed <-chan struct{}) {
	defer close(s.replies)
	lines := bufio.NewScanner(out)
	for lines.Buffer(nil, longestReply); lines.Scan(); {
		select {
		case s.replies <- []byte(lines.Text()):
		case <-closed:
			return
		}
	}
}

// ask always has a reply. If Python gives none, the reply is an error and the session is over.
func (s *session) ask(ctx context.Context, request map[string]any, patience time.Duration) reply {
	go func() { _ = json.NewEncoder(s.requests).Encode(request) }() // if Python has gone, its replies end too
	r, failure := s.await(ctx, patience)
	if failure == "" {
		return r
	}
	s.close()
	return reply{Error: &raised{Type: failure}}
}

// await runs two clocks, one while Python is importing and one while it is not.
func (s *session) await(ctx context.Context, patience time.Duration) (r reply, failure string) {
	left := map[bool]time.Duration{false: patience, true: importPatience}
	// What the process had waited before is not known without asking each time, so it is given back too.
	var givenBack time.Duration
	for importing := false; ; {
		began := time.Now()
		select {
		case line := <-s.replies:
			left[importing] -= time.Since(began)
			r = reply{importTime: importPatience - left[true]}
			if json.Unmarshal(line, &r) != nil {
				return r, crashed
			}
		case <-time.After(left[importing]):
			if waited := timeKeptWaiting(s.process); waited-givenBack > patience/10 { // a busy computer fails nobody
				left[importing], givenBack = waited-givenBack, waited
				continue
			}
			if importing {
				return r, stuckImport
			}
			return r, hung
		case <-ctx.Done():
			return r, hung
		}
		if r.Value != nil || r.Error != nil || r.Functions != nil || r.Made != nil {
			return r, ""
		}
		if r.Importing != nil {
			importing = *r.Importing
		} else if !s.takeSteps(r.Steps) {
			return r, crashed
		}
		s.running = cmp.Or(r.Running, s.running)
	}
}

// takeSteps reports whether there are any, and they make sense.
func (s *session) takeSteps(steps []trace.Message) bool {
	for _, step := range steps {
		if s.onStep == nil || s.onStep(step) != nil {
			return false
		}
	}
	return len(steps) > 0
}

// clock is real time, less the time for which a busy computer has kept the process waiting.
func (s *session) clock() time.Time { return time.Now().Add(-timeKeptWaiting(s.process)) }
