// Package console keeps what a running script has printed, as a terminal would show it. It serves only the app.
package console

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"
)

// The limits of a transcript, in bytes.
const (
	MostKept    = 100_000 // of the latest text
	longestLine = 1000    // a longer one goes on in the next
)

const (
	escape = 0x1b
	// clearScreen is the one escape sequence that is obeyed. Colours and the others are dropped.
	clearScreen     = "\x1b[2J"
	longestSequence = 32
)

// Transcript is the latest of what has been written to it. The zero Transcript is empty, and any goroutine may use it.
type Transcript struct {
	mu          sync.Mutex
	text        []byte
	lineStart   int
	hasReturned bool   // to the start of the line, which further text then replaces
	sequence    []byte // an escape sequence that has begun
	isCut       bool
}

// Write never fails.
func (t *Transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, b := range data {
		t.take(b)
	}
	if len(t.text) > 2*MostKept { // and not sooner, so that a flood is not copied at every write
		t.cut()
	}
	return len(data), nil
}

func (t *Transcript) take(b byte) {
	switch {
	case b == '\n':
		t.endLine()
	case b == escape || len(t.sequence) > 0:
		t.takeInSequence(b)
	case b == '\r':
		t.hasReturned = true
	case b == '\b':
		_, size := utf8.DecodeLastRune(t.text[t.lineStart:])
		t.text = t.text[:len(t.text)-size]
	case b >= ' ' || b == '\t':
		t.add(b)
	}
}

func (t *Transcript) add(b byte) {
	if t.hasReturned {
		t.text, t.hasReturned = t.text[:t.lineStart], false
	}
	if length := len(t.text) - t.lineStart; length >= longestLine && utf8.RuneStart(b) || length >= longestLine+utf8.UTFMax {
		t.endLine()
	}
	t.text = append(t.text, b)
}

func (t *Transcript) endLine() {
	t.text = append(t.text, '\n')
	t.lineStart, t.hasReturned, t.sequence = len(t.text), false, nil
}

// takeInSequence follows ECMA-48: after ESC and [, a sequence ends with a byte from @ onwards.
func (t *Transcript) takeInSequence(b byte) {
	t.sequence = append(t.sequence, b)
	length := len(t.sequence)
	if length == 1 || length == 2 && b == '[' || length > 2 && length < longestSequence && b < '@' {
		return
	}
	if string(t.sequence) == clearScreen {
		t.text, t.lineStart, t.isCut = t.text[:0], 0, false
	}
	t.sequence = nil
}

// cut drops the earliest lines, so that the rest are within the limit.
func (t *Transcript) cut() {
	if excess := len(t.text) - MostKept; excess > 0 {
		dropped := excess + bytes.IndexByte(t.text[excess-1:], '\n')
		t.text = append(t.text[:0], t.text[dropped:]...)
		t.lineStart -= dropped
		t.isCut = true
	}
}

// Text also reports whether earlier text has been dropped.
func (t *Transcript) Text() (text string, isCut bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cut()
	return strings.ToValidUTF8(string(t.text), "�"), t.isCut
}
