package exercisetab

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/task"
)

const (
	fileKey   = "file of code"
	noSandbox = "Code can read your files and use the network, so check only code that you trust."
	// pollInterval is how often the file is read. Comparing its text works with
	// every editor's way of saving, and on every file system.
	pollInterval = 400 * time.Millisecond
)

// ownFile follows a file that the learner writes in an editor of their own.
// One that is remembered from the last start runs only once the Code view is opened.
type ownFile struct {
	tab *Tab

	path, source string          // the path is empty if there is no such file
	report       *pycheck.Report // of source; nil while there is no current one
	set          *exercise.Set   // that it was last checked against
	failure      error           // why there is none, unless a check is under way
	introduced   bool            // the file's first verdict has been brought forward
	recorded     string          // the set and source whose verdicts were last recorded as attempts
	isRemembered bool            // its first verdicts were recorded before

	checking, polling task.Slot
}

func newOwnFile(t *Tab) *ownFile {
	f := &ownFile{tab: t}
	t.desk.Recall(fileKey, &f.path)
	f.introduced = f.path != ""
	f.isRemembered = f.path != ""
	return f
}

func (f *ownFile) choose() { f.tab.desk.ChooseFile(f.follow) }

func (f *ownFile) writeStarter() {
	f.tab.writing.export("Write a file to start from", f.follow)
}

func (f *ownFile) follow(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	f.setPath(path)
	f.restart()
}

// drop goes back to the code that is written in the window.
func (f *ownFile) drop() {
	f.setPath("")
	f.tab.showMode(true)
}

func (f *ownFile) setPath(path string) {
	f.checking.Cancel()
	f.polling.Cancel()
	*f = ownFile{tab: f.tab, path: path, recorded: f.recorded}
	f.tab.desk.Keep(fileKey, path)
	f.tab.class.stopInspecting()
}

// restart forgets the verdict at once, so that an old one is never on show.
func (f *ownFile) restart() {
	f.checking.Cancel()
	f.report, f.failure = nil, nil
	f.poll(true)
	f.tab.codeChanged()
}

func (f *ownFile) poll(force bool) {
	path, queue := f.path, f.tab.desk.Queue
	task.Start(queue, &f.polling, func(context.Context) (string, error) { return pycheck.ReadSource(path) }, func(source string, err error) {
		task.After(queue, &f.polling, pollInterval, func() { f.poll(err != nil) })
		switch {
		case err != nil && fmt.Sprint(err) != fmt.Sprint(f.failure):
			f.checking.Cancel()
			f.report, f.failure = nil, err
			f.tab.codeChanged()
		case err == nil && (force || source != f.source):
			f.check(source)
		}
	})
}

func (f *ownFile) check(source string) {
	path, set := f.path, f.tab.current.set
	f.set = set
	f.source, f.report, f.failure = source, nil, nil
	withPython(f.tab.python, &f.checking, func(ctx context.Context, p pycheck.Python) (*pycheck.Report, error) {
		return p.CheckExercises(ctx, set.Exercises, path, source)
	}, func(report *pycheck.Report, err error) {
		f.report, f.failure = report, err
		if err == nil {
			f.checked()
		}
		f.tab.codeChanged()
	})
	f.tab.codeChanged()
}

func (f *ownFile) checked() {
	attempt := f.set.Key() + "\n" + f.source
	if f.recorded != attempt && !f.isRemembered {
		f.tab.recordVerdicts(f.report)
	}
	wasIntroduced := f.introduced
	f.recorded, f.isRemembered, f.introduced = attempt, false, true
	if !wasIntroduced && f.tab.modes.Chosen() == codeMode {
		f.tab.showFirstVerdict(f.report)
	}
}

func (f *ownFile) cancel() {
	f.checking.Cancel()
	f.failure = errors.New("the check was cancelled; it starts again when you save the file")
	f.tab.codeChanged()
}
