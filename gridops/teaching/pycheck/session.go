package pycheck

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"petrilab/gridops/teaching/trace"
)

const (
	// Limits on processor time for one call. Shrinking an endless loop makes many calls.
	firstLimit  = 1.0
	repeatLimit = 0.05
	// largeLimit is short, since running out of it fails nobody.
	largeLimit = 0.25
	tableLimit = 4.0 // for a function that remembers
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
	brokenImport  = "BrokenImport"
	crashed       = "Crashed"
	crowded       = "Crowded"
	overfull      = "Overfull"
)

type reply struct {
	Value     *returned           `json:"value"`
	Output    string              `json:"printed"`
	Error     *raised             `json:"error"`
	Skipped   []raised            `json:"skipped"`
	Functions []string            `json:"functions"`
	Defined   []string            `json:"defined"` // the wanted functions that have a def
	Unwritten []string            `json:"unwritten"`
	Idioms    map[string][]string `json:"idioms"`
	// Unreadable parts of the file were skipped too.
	Unreadable []raised `json:"unreadable"`
	// Remembering functions keep something between calls, so the first may build a table.
	Remembering []string `json:"remembering"`
	// Source is the text of a file that Python has decoded.
	Source string `json:"source"`
	// An obstacle is not the code's own doing, as a missing package is not. One call has met Obstacle, and loading has met each function's.
	Obstacle  string            `json:"obstacle"`
	Obstacles map[string]string `json:"obstacles"`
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
	// Explanation is there if the request asked for one, and the harness knows the slip.
	Explanation *explanation `json:"explanation,omitempty"`
	// Functions are the wanted ones that an unreadable part would define, or that need a skipped statement.
	Functions []string `json:"functions,omitempty"`
}

// endedPython reports whether the error is one after which the session is over.
func (r *raised) endedPython() bool {
	return slices.Contains([]string{hung, stuckImport, brokenImport, crashed, crowded, overfull}, r.Type)
}

// session is one Python process, in a temporary folder of its own.
type session struct {
	requests io.Writer
	replies  chan []byte
	stderr   *relay
	alive    bool
	close    func()
	onStep   func(trace.Message) error
	process  int
	group    *group
	scratch  string
	rounds   *time.Ticker // at which its use of room is looked at
	running  int          // the last line that loading, or a recorded call, is known to have begun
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

// send does not wait for Python to read the request.
func (s *session) send(request map[string]any) {
	go func() { _ = json.NewEncoder(s.requests).Encode(request) }() // if Python has gone, its replies end too
}

// ask always has a reply. If Python gives none, the reply is an error and the session is over.
func (s *session) ask(ctx context.Context, request map[string]any, patience time.Duration) reply {
	s.send(request)
	r, failure := s.await(ctx, patience)
	if failure == "" {
		return r
	}
	s.close()
	r = reply{Error: &raised{Type: failure}}
	if failure == stuckImport || failure == brokenImport {
		r.Obstacle = "it " + whatHappened(r.Error)
	}
	return r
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
			if err := json.Unmarshal(line, &r); err != nil && importing {
				return r, brokenImport
			} else if err != nil {
				return r, crashed
			}
		case <-s.rounds.C:
			if failure := s.excess(); failure != "" {
				return r, failure
			}
			left[importing] -= time.Since(began)
			continue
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
		} else if !s.takeSteps(r.Steps) || len(r.Steps) == 0 && r.Running == 0 {
			return r, crashed
		}
		s.running = cmp.Or(r.Running, s.running)
	}
}

// takeSteps reports whether they make sense.
func (s *session) takeSteps(steps []trace.Message) bool {
	for _, step := range steps {
		if s.onStep == nil || s.onStep(step) != nil {
			return false
		}
	}
	return true
}

// clock is real time, less the time for which a busy computer has kept the process waiting.
func (s *session) clock() time.Time { return time.Now().Add(-timeKeptWaiting(s.process)) }
