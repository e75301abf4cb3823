package exercisetab

import (
	"context"
	"strings"
	"sync"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/task"
)

const pythonKey = "path of Python"

// python finds the interpreter once, and lets the tab wait for its processes to end.
type python struct {
	desk      *desk.Desk
	path      string         // that the user gave, or empty to search
	found     pycheck.Python // or empty if it is yet to be
	missing   error          // why the last search found none
	processes sync.WaitGroup
}

// withPython runs work in a slot.
func withPython[T any](p *python, slot *task.Slot, work func(context.Context, pycheck.Python) (T, error), done func(T, error)) {
	path, found := p.path, p.found
	var missing error
	p.processes.Add(1)
	task.Start(p.desk.Queue, slot, func(ctx context.Context) (none T, err error) {
		defer p.processes.Done()
		if found == "" {
			if found, missing = pycheck.FindPython(ctx, path); missing != nil {
				return none, missing
			}
		}
		return work(ctx, found)
	}, func(value T, err error) {
		if path == p.path {
			p.found, p.missing = found, missing
		}
		done(value, err)
	})
}

// ask lets the user name an interpreter, and then calls changed.
func (p *python) ask(changed func()) {
	d := p.desk
	d.Ask("Which Python? Leave it empty to search for one", "Use", []desk.Field{{Label: "Path", Value: p.path}}, func(values []string) error {
		path := strings.Trim(values[0], ` "`)
		p.path, p.found, p.missing = path, "", nil
		d.Keep(pythonKey, path)
		desk.Load(d, "Python", func() (pycheck.Python, error) { return pycheck.FindPython(context.Background(), path) },
			func(found pycheck.Python) { d.Status.Say("Using " + string(found) + ".") })
		changed()
		return nil
	})
}
