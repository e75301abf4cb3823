package simcmd

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"petrilab/gridops/util/userfile"
	"petrilab/sim"
)

// A statusLine rewrites one line of a terminal, and leaves a file or pipe alone.
type statusLine struct {
	terminal io.Writer // nil if there is none
	shown    bool
}

func newStatusLine(w io.Writer) *statusLine {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &statusLine{terminal: w}
	}
	return &statusLine{}
}

// show replaces the line's text. With none, it clears the line.
func (s *statusLine) show(text string) {
	if s.terminal != nil && (s.shown || text != "") {
		_, _ = fmt.Fprintf(s.terminal, "\r%-60s\r", text) // progress is not worth failing for
		s.shown = text != ""
	}
}

// above returns a writer for output that may go to the same terminal.
func (s *statusLine) above(w io.Writer) io.Writer {
	if s.terminal == nil {
		return w
	}
	return &wholeLines{status: s, w: w}
}

// wholeLines holds back an unfinished line, which the status would overwrite.
type wholeLines struct {
	status *statusLine
	w      io.Writer
	held   []byte
}

func (l *wholeLines) Write(data []byte) (int, error) {
	l.held = append(l.held, data...)
	end := bytes.LastIndexByte(l.held, '\n') + 1
	l.status.show("")
	_, err := l.w.Write(l.held[:end])
	l.held = l.held[:copy(l.held, l.held[end:])]
	return len(data), err
}

// A progressContext shows how far a world has got. The world asks its context
// every few milliseconds whether to go on, and only then is its time safe to read.
type progressContext struct {
	context.Context
	status      *statusLine
	world       *sim.World
	duration    float64
	began, next time.Time
}

func withProgress(ctx context.Context, status *statusLine, world *sim.World, duration float64) context.Context {
	if status.terminal == nil {
		return ctx
	}
	now := time.Now()
	return &progressContext{Context: ctx, status: status, world: world, duration: duration, began: now, next: now.Add(time.Second / 2)}
}

func (p *progressContext) Err() error {
	if now := time.Now(); now.After(p.next) {
		p.next = now.Add(time.Second / 5)
		p.status.show(describeProgress(p.world.Time(), p.duration, now.Sub(p.began)))
	}
	return p.Context.Err()
}

func describeProgress(reached, duration float64, elapsed time.Duration) string {
	if reached == 0 {
		return "Filling the dish"
	}
	const longest = 1000 * time.Hour
	left := time.Duration(min(float64(elapsed)*(duration-reached)/reached, float64(longest)))
	return fmt.Sprintf("t = %.4g of %g (%.0f%%), about %v left", reached, duration, 100*reached/duration, left.Round(time.Second))
}

// streamOutput is for rows that are printed as they are made. After an
// interruption they have a moment to end neatly, and then even a blocked pipe is given up.
func streamOutput(ctx context.Context, w io.Writer) io.Writer {
	overdue, giveUp := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, giveUp) })
	return userfile.Interruptible(overdue, w)
}
