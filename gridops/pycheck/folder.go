package pycheck

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"petrilab/gridops/exercise"
	"petrilab/gridops/userfile"
)

const maxSubmissions, maxFolderEntries = 2000, 100_000

// Submission is a file and its report.
type Submission struct {
	Name   string // within the folder
	Report *Report
}

// ListSubmissions returns the .py files in a folder and below it, leaving out
// hidden ones and installed packages.
func ListSubmissions(ctx context.Context, folder string) (names []string, err error) {
	entries := 0
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		ignored := name != "." && (strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"__MACOSX", "venv", "site-packages"}, entry.Name()))
		switch entries++; {
		case len(names) > maxSubmissions || entries > maxFolderEntries:
			return fmt.Errorf("the limit is %d Python files, among %d files in all; choose a smaller folder", maxSubmissions, maxFolderEntries)
		case ignored && entry.IsDir():
			return fs.SkipDir
		case !ignored && entry.Type().IsRegular() && strings.EqualFold(filepath.Ext(name), ".py"):
			names = append(names, name)
		}
		return ctx.Err()
	})
	if err == nil && len(names) == 0 {
		err = errors.New("there are no .py files in " + folder)
	}
	return names, err
}

// CheckFile is [Python.Check] for a file that is still to be read. One that cannot be read gets a report too.
func (p Python) CheckFile(ctx context.Context, path string) (*Report, error) {
	source, err := ReadSource(path)
	if err != nil {
		return &Report{Problem: fmt.Sprintf("The file could not be read: %v.", err)}, nil
	}
	return p.Check(ctx, path, source)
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
	case r.Problem != "":
		return "error"
	case r.For(e) == nil:
		return "missing"
	case r.For(e).Failure != nil:
		return "fail"
	}
	return "pass"
}

// Explanation tells what went wrong, in three sentences.
func (f *Failure) Explanation() []string {
	should := "return " + f.Want.Text()
	if text := f.Want.Text(); strings.Contains(text, "\n") {
		should = fmt.Sprintf("print %q", text)
	}
	return []string{fmt.Sprintf("%s should %s.", f.Call, should), "It " + f.Did, string(f.Mistake)}
}

// WriteCSV writes a row for each file, with a mark for each exercise and then the messages.
func WriteCSV(w io.Writer, submissions []Submission) error {
	header := []string{"\ufefffile"} // the mark makes Excel read names as UTF-8
	for _, e := range exercise.All() {
		header = append(header, e.Function)
	}
	rows := [][]string{append(header, "messages")}
	for _, s := range submissions {
		row, messages := []string{userfile.SpreadsheetText(s.Name)}, []string{}
		if s.Report != nil {
			messages = append(messages, s.Report.Problem)
		}
		for _, e := range exercise.All() {
			if row = append(row, s.Report.Mark(e)); s.Report.Mark(e) == "fail" {
				messages = append(messages, strings.Join(s.Report.For(e).Failure.Explanation(), " "))
			}
		}
		rows = append(rows, append(row, userfile.SpreadsheetText(strings.TrimSpace(strings.Join(messages, "\n")))))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
