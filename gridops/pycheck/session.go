package pycheck

import (
	"bufio"
	"context"
	_ "embed" // for the harness
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

//go:embed harness.py
var harness []byte

const (
	// Limits on processor time for one call. Shrinking an endless loop makes many calls.
	firstLimit  = 1.0
	repeatLimit = 0.05
	// Limits on real time, for code that sleeps or cannot be interrupted.
	callPatience = 5 * time.Second
	loadPatience = 15 * time.Second
	longestReply = 8 << 20
)

// The types of error that are not Python's own.
const (
	tooSlow       = "TooSlow"
	askedForInput = "AskedForInput"
	hung          = "Hung"
	crashed       = "Crashed"
)

type reply struct {
	Value     *node    `json:"value"`
	Printed   string   `json:"printed"`
	Error     *raised  `json:"error"`
	Skipped   []raised `json:"skipped"`
	Functions []string `json:"functions"`
	Unwritten []string `json:"unwritten"`
}

type raised struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	Line    int    `json:"line"`
}

// session is one Python process, in a temporary folder of its own.
type session struct {
	requests io.Writer
	replies  chan []byte
	alive    bool
	close    func()
}

func startSession(python Python) (_ *session, err error) {
	folder, err := os.MkdirTemp("", "petrilab-check")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(folder)
		}
	}()
	script := filepath.Join(folder, "petrilab_harness.py")
	command := exec.Command(string(python), "-B", "-X", "utf8", script)
	command.Dir = folder
	// A fixed hash seed makes the order of a set, and so the verdict, repeatable.
	// numpy's threads would reserve more than the memory limit.
	command.Env = append(os.Environ(), "PYTHONHASHSEED=0", "OPENBLAS_NUM_THREADS=1")
	prepare(command)
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, os.WriteFile(script, harness, 0o600)); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	kill, err := confine(command)
	s := &session{requests: in, replies: make(chan []byte), alive: true}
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
	failure, deadline := hung, time.NewTimer(patience)
	defer deadline.Stop()
	select {
	case line := <-s.replies:
		var r reply
		if json.Unmarshal(line, &r) == nil && (r.Value != nil || r.Error != nil || r.Functions != nil) {
			return r
		}
		failure = crashed
	case <-deadline.C:
	case <-ctx.Done():
	}
	s.close()
	return reply{Error: &raised{Type: failure}}
}
