package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"petrilab/gridops/pycheck"
	"petrilab/gridops/userfile"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

const (
	pythonKey = "path of Python"
	noSandbox = "Your code runs on this computer with your own rights. This is no sandbox: check only files that you trust."
	// pollInterval is how often the file is read. Comparing its text works with
	// every editor's way of saving, and on every file system.
	pollInterval = 400 * time.Millisecond
)

// codeCheck follows the learner's file. Nothing runs until they pick one, so the choice is not remembered.
type codeCheck struct {
	tab        *Tab
	pythonPath string

	path, source string
	report       *pycheck.Report // of source; nil while there is no current one
	failure      error           // why there is none, unless a check is under way
	introduced   bool            // the file's first verdict has been brought forward
	recorded     string          // the source whose verdicts were last recorded as attempts

	checking, polling task.Slot
	processes         sync.WaitGroup
}

func (c *codeCheck) choose() { c.tab.desk.ChooseFile(c.follow) }

func (c *codeCheck) follow(path string) {
	c.path, c.introduced = path, false
	c.tab.folder.close()
	c.restart()
}

// restart forgets the verdict at once, so that an old one is never on show.
func (c *codeCheck) restart() {
	c.checking.Cancel()
	c.source, c.report, c.failure = "", nil, nil
	c.poll(true)
	c.tab.codeChanged()
}

func (c *codeCheck) poll(force bool) {
	path, queue := c.path, c.tab.desk.Queue
	task.Start(queue, &c.polling, func(context.Context) (string, error) { return pycheck.ReadSource(path) }, func(source string, err error) {
		task.After(queue, &c.polling, pollInterval, func() { c.poll(err != nil) })
		switch {
		case err != nil && fmt.Sprint(err) != fmt.Sprint(c.failure):
			c.checking.Cancel()
			c.report, c.failure = nil, err
			c.tab.codeChanged()
		case err == nil && (force || source != c.source):
			c.check(source)
		}
	})
}

// withPython runs work in a slot, and lets Close wait for its processes to end.
func withPython[T any](c *codeCheck, slot *task.Slot, work func(context.Context, pycheck.Python) (T, error), done func(T, error)) {
	path := c.pythonPath
	c.processes.Add(1)
	task.Start(c.tab.desk.Queue, slot, func(ctx context.Context) (none T, err error) {
		defer c.processes.Done()
		python, err := pycheck.FindPython(ctx, path)
		if err != nil {
			return none, err
		}
		return work(ctx, python)
	}, done)
}

func (c *codeCheck) check(source string) {
	path := c.path
	c.source, c.report, c.failure = source, nil, nil
	withPython(c, &c.checking, func(ctx context.Context, python pycheck.Python) (*pycheck.Report, error) {
		return python.Check(ctx, path, source)
	}, func(report *pycheck.Report, err error) {
		if c.report, c.failure = report, err; err == nil {
			c.record()
			if !c.introduced && c.tab.modes.Chosen() == codeMode {
				c.tab.showFirstVerdict(report)
			}
			c.introduced = true
		}
		c.tab.codeChanged()
	})
	c.tab.codeChanged()
}

func (c *codeCheck) record() {
	if c.recorded == c.source {
		return
	}
	c.recorded = c.source
	for _, v := range c.report.Verdicts {
		if v.Failure == nil || v.Failure.Mistake != pycheck.Unwritten {
			c.tab.record(storage.Attempt{Exercise: v.Exercise.Function, Level: storage.OwnCode, Correct: v.Failure == nil})
		}
	}
}

func (c *codeCheck) cancel() {
	c.checking.Cancel()
	c.failure = errors.New("the check was cancelled; it starts again when you save the file")
	c.tab.codeChanged()
}

func (c *codeCheck) writeStarter() {
	d, e := c.tab.desk, c.tab.current.Exercise
	d.ChooseDestination("Write a starter file", e.Function+".py", func(path string) {
		desk.Load(d, filepath.Base(path), func() (any, error) {
			return nil, userfile.Write(path, func(w io.Writer) error {
				_, err := io.WriteString(w, pycheck.Starter(e))
				return err
			})
		}, func(any) {
			d.Status.Say("Wrote " + path + ". Open it in your editor: it is checked each time you save.")
			c.follow(path)
		})
	})
}

func (c *codeCheck) askPython() {
	d := c.tab.desk
	d.Ask("Which Python? Leave it empty to search for one", "Use", []desk.Field{{Label: "Path", Value: c.pythonPath}}, func(values []string) error {
		c.pythonPath = strings.Trim(values[0], ` "`)
		d.Keep(pythonKey, c.pythonPath)
		path := c.pythonPath
		desk.Load(d, "Python", func() (pycheck.Python, error) { return pycheck.FindPython(context.Background(), path) },
			func(python pycheck.Python) { d.Status.Say("Using " + string(python) + ".") })
		if c.path != "" {
			c.restart()
		}
		return nil
	})
}
