package grading

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops/pycheck"
)

// The limits of one student's work. What is past them gets a note, and spoils nobody else's.
const (
	maxStudentBytes = 64 << 20 // that are read
	maxStudentFiles = 1000
	maxNesting      = 3
	maxDataBytes    = 1 << 20
)

type kind int

const (
	other kind = iota
	python
	notebook
	archive
	text // code under another name, or data
)

func kindOf(name string) kind {
	switch strings.ToLower(path.Ext(name)) {
	case ".py", ".pyw":
		return python
	case ".ipynb":
		return notebook
	case ".zip":
		return archive
	case ".txt", ".csv", ".tsv", ".dat", ".json", "":
		return text
	}
	return other
}

// A program is a file of code.
type program struct {
	entry
	runAs  string // its name, with the ending that its content should have
	source string
}

// A reader takes in one student's files.
type reader struct {
	*Student
	bytes int64
	count int
}

// read returns how many bytes that took.
func (s *Student) read() int64 {
	r := reader{Student: s}
	s.files = map[string][]byte{}
	r.takeAll(s.entries, 0)
	s.entries = nil
	slices.SortStableFunc(s.programs, func(a, b program) int {
		return cmp.Or(cmp.Compare(b.upload, a.upload), b.modified.Compare(a.modified), cmp.Compare(len(a.name), len(b.name)))
	})
	for _, p := range slices.Backward(s.programs) {
		if p.upload != 0 && kindOf(p.runAs) == python {
			s.files[withoutVersion(p.runAs)] = []byte(p.source) // the newest, under the name that is imported
		}
	}
	return r.bytes
}

var canvasVersion = regexp.MustCompile(`-\d+(\.\w+)$`)

func withoutVersion(name string) string { return canvasVersion.ReplaceAllString(name, "$1") }

func (r *reader) takeAll(entries []entry, depth int) {
	for _, e := range entries {
		if e.isFolder {
			continue
		}
		if r.count++; r.count == maxStudentFiles+1 {
			r.notes = append(r.notes, fmt.Sprintf("Only the first %d files were read.", maxStudentFiles))
		}
		if r.count > maxStudentFiles {
			return
		}
		if err := r.take(e, depth); err != nil {
			r.notes = append(r.notes, fmt.Sprintf("%.100s was not graded: %v.", e.name, err))
		}
	}
}

var errNotCode = errors.New("it is not Python code or a notebook")

func (r *reader) take(e entry, depth int) error {
	switch kind := kindOf(e.name); {
	case e.refusal != "":
		return errors.New(e.refusal)
	case kind == other || kind == text && e.size > maxDataBytes && kindOf(strings.TrimSuffix(e.name, path.Ext(e.name))) != notebook:
		return errNotCode
	case kind == python && e.size > maxDataBytes:
		return errors.New("it is over the limit of 1 MB")
	case kind == archive && depth == maxNesting:
		return fmt.Errorf("zips may be nested up to %d deep", maxNesting)
	case e.size > maxStudentBytes-r.bytes:
		return errors.New("one student's files are read up to 64 MB in all")
	}
	data, err := contentOf(e)
	if r.bytes += int64(len(data)); err != nil {
		return fmt.Errorf("it cannot be read (%w)", err)
	}
	if kindOf(e.name) == archive {
		return r.takeZip(e, data, depth)
	}
	return r.takeFile(e, data)
}

func contentOf(e entry) ([]byte, error) {
	file, err := e.open()
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err)
	}
	defer func() { _ = file.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(file, e.size+1))
}

func (r *reader) takeZip(e entry, data []byte, depth int) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return errors.New("it is not a zip, or it is damaged")
	}
	inside, err := listZip(archive, maxEntries)
	if err == nil && !slices.ContainsFunc(inside, func(each entry) bool { return !each.isFolder }) {
		err = errors.New("it is empty")
	}
	for i := range inside {
		inside[i].name, inside[i].upload = e.name+"/"+inside[i].name, e.upload
	}
	r.takeAll(inside, depth+1)
	return err
}

var definition = regexp.MustCompile(`(?m)^[ \t]*def[ \t]+([\pL_][\pL\d_]*)[ \t]*\(`)

func (r *reader) takeFile(e entry, data []byte) error {
	runAs := e.name
	if stem := strings.TrimSuffix(e.name, path.Ext(e.name)); kindOf(e.name) == text && kindOf(stem) != text && kindOf(stem) != other {
		runAs = stem // as for lab.py.txt
	}
	source, err := pycheck.DecodeSource(runAs, bytes.NewReader(data))
	if kindOf(runAs) == text && (err != nil || !definition.MatchString(source)) {
		r.files[e.name] = data
		return errNotCode
	}
	if err != nil {
		return err
	}
	r.programs = append(r.programs, program{entry: e, runAs: runAs, source: source})
	r.programs[len(r.programs)-1].open = nil // which would keep its zip in memory
	if kindOf(runAs) == python {
		r.files[runAs] = []byte(source)
	}
	return nil
}
