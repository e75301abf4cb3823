package userfile

import (
	"bytes"
	"context"
	"errors"
	"io"
)

var errInterrupted = errors.New("interrupted before everything was written")

// Interruptible returns a writer that fails once ctx is done, even while w is
// blocked, as a pipe to a pager is.
func Interruptible(ctx context.Context, w io.Writer) io.Writer { return interruptible{ctx, w} }

type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (i interruptible) Write(data []byte) (int, error) {
	if i.ctx.Err() != nil {
		return 0, errInterrupted
	}
	var (
		written int
		err     error
	)
	done := make(chan struct{})
	data = bytes.Clone(data) // a blocked write outlives this call
	go func() {
		defer close(done)
		written, err = i.w.Write(data)
	}()
	select {
	case <-done:
		return written, err
	case <-i.ctx.Done():
		return 0, errInterrupted
	}
}
