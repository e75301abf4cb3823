package codestate

import (
	"context"
	"sync"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/task"
)

// Python finds the interpreter once, and keeps track of the work that runs in it.
type Python struct {
	// Missing says why the last search found none, if it did not.
	Missing error

	queue     *task.Queue
	path      string         // that the user gave, or empty to search
	found     pycheck.Python // or empty if it is yet to be
	slots     map[*task.Slot]bool
	processes sync.WaitGroup
}

// NewPython returns the one at a path. With an empty path it searches for one.
func NewPython(queue *task.Queue, path string) *Python {
	return &Python{queue: queue, path: path, slots: map[*task.Slot]bool{}}
}

// Path returns the one that the user gave, or "".
func (p *Python) Path() string { return p.path }

// SetPath makes later work use another interpreter.
func (p *Python) SetPath(path string) {
	p.path = path
	p.found, p.Missing = "", nil
}

// WithPython is [task.Start] for work that needs the interpreter.
func WithPython[T any](p *Python, slot *task.Slot, work func(context.Context, pycheck.Python) (T, error), done func(T, error)) {
	path, found := p.path, p.found
	var missing error
	p.slots[slot] = true
	p.processes.Add(1)
	task.Start(p.queue, slot, func(ctx context.Context) (none T, err error) {
		defer p.processes.Done()
		if found == "" {
			if found, missing = pycheck.FindPython(ctx, path); missing != nil {
				return none, missing
			}
		}
		return work(ctx, found)
	}, func(value T, err error) {
		if path == p.path {
			p.found, p.Missing = found, missing
		}
		done(value, err)
	})
}

// Close cancels all work, and waits for its processes to end.
func (p *Python) Close() {
	for slot := range p.slots {
		slot.Cancel()
	}
	p.processes.Wait()
}
