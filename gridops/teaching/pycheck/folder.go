package pycheck

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/util/userfile"
)

const maxSubmissions, maxFolderEntries = 2000, 100_000

// Submission is a file and its report.
type Submission struct {
	Name   string // within the folder
	Report *Report
}

// ListSubmissions returns the .py files and notebooks in a folder and below it,
// through links too, leaving out hidden ones and installed packages. A folder
// that cannot be read is listed like a file, so that its report says so.
func ListSubmissions(ctx context.Context, folder string) (names []string, err error) {
	l := lister{root: folder, visited: map[string]bool{}}
	if err := l.list(ctx, "."); err != nil {
		return l.names, err
	}
	if len(l.names) == 0 {
		return nil, errors.New("there are no .py files or notebooks in " + folder)
	}
	return l.names, nil
}

// lister uses the system's own paths, since io/fs refuses a name that is not UTF-8.
type lister struct {
	root    string
	names   []string
	entries int
	visited map[string]bool // the folders that it is inside, without links
}

func (l *lister) list(ctx context.Context, folder string) error {
	whole := filepath.Join(l.root, folder)
	target, _ := filepath.EvalSymlinks(whole) // reading it reports any failure
	if l.visited[target] {
		return nil
	}
	l.visited[target] = true
	defer delete(l.visited, target)

	entries, err := os.ReadDir(whole)
	if err != nil && folder == "." {
		return err
	}
	if err != nil {
		l.names = append(l.names, folder)
	}
	for _, entry := range entries {
		if err := l.add(ctx, path.Join(folder, entry.Name()), entry); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (l *lister) add(ctx context.Context, name string, entry fs.DirEntry) error {
	l.entries++
	if len(l.names) > maxSubmissions || l.entries > maxFolderEntries {
		return fmt.Errorf("the limit is %d Python files, among %d files in all; choose a smaller folder", maxSubmissions, maxFolderEntries)
	}
	if strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"__MACOSX", "venv", "site-packages"}, entry.Name()) {
		return nil
	}
	// A link, or a file that OneDrive holds, is whatever it leads to. A broken link gets a report.
	kind := entry.Type()
	if !kind.IsRegular() && !kind.IsDir() {
		if info, err := os.Stat(filepath.Join(l.root, name)); err == nil {
			kind = info.Mode()
		}
	}
	isPython := strings.EqualFold(path.Ext(name), ".py") || isNotebook(name)
	switch {
	case kind.IsDir():
		return l.list(ctx, name)
	case isPython && kind&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) == 0:
		l.names = append(l.names, name)
	}
	return nil
}

// CheckFile is [Python.Check] for a file that is still to be read. One that cannot be read gets a report too.
func (p Python) CheckFile(ctx context.Context, path string) (*Report, error) {
	return p.CheckFileFor(ctx, exercise.All(), path)
}

// CheckFileFor is [Python.CheckFile] for any exercises.
func (p Python) CheckFileFor(ctx context.Context, exercises []*exercise.Exercise, path string) (*Report, error) {
	source, err := ReadSource(path)
	if err != nil {
		return &Report{Problem: fmt.Sprintf("The file could not be read: %v.", err)}, nil
	}
	return p.CheckExercises(ctx, exercises, path, source)
}

// CheckAll checks files of a folder on all cores, and calls done, from any goroutine, for each.
func (p Python) CheckAll(ctx context.Context, folder string, names []string, done func(index int, report *Report)) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for i, name := range names {
		group.Go(func() error {
			report, err := p.CheckFile(ctx, filepath.Join(folder, name))
			if err == nil {
				done(i, report)
			}
			return err
		})
	}
	return group.Wait()
}

// Mark is one word on an exercise, for a table. A nil report is a file that has not been checked.
func (r *Report) Mark(e *exercise.Exercise) string {
	switch {
	case r == nil:
		return "unchecked"
	case r.Problem != "" || r.WhyUnchecked(e) != nil:
		return "error"
	case r.For(e) == nil:
		return "missing"
	case r.For(e).Failure != nil:
		return "fail"
	}
	return "pass"
}

// WriteCSV writes a row for each file, with a mark for each exercise and then the messages.
func WriteCSV(w io.Writer, submissions []Submission) error {
	header := []string{"\ufefffile"} // the mark makes Excel read names as UTF-8
	for _, e := range exercise.All() {
		header = append(header, e.Function)
	}
	rows := [][]string{append(header, "messages")}
	for _, s := range submissions {
		row, messages := []string{userfile.SpreadsheetText(strings.ToValidUTF8(s.Name, "\ufffd"))}, []string{}
		if s.Report != nil {
			messages = append(messages, s.Report.Problem)
		}
		for _, e := range exercise.All() {
			if row = append(row, s.Report.Mark(e)); s.Report.Mark(e) == "fail" {
				messages = append(messages, strings.Join(s.Report.For(e).Failure.Explanation(), " "))
			}
		}
		rows = append(rows, append(row, userfile.SpreadsheetText(strings.ToValidUTF8(strings.TrimSpace(strings.Join(messages, "\n")), "\ufffd"))))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
