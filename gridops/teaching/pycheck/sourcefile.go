package pycheck

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode/utf8"

	"petrilab/gridops/internal/charset"
	"petrilab/gridops/util/userfile"
)

const byteOrderMark = "\ufeff"

// ErrChangedOnDisk means that a file is no longer as it was read, so it was not written over.
var ErrChangedOnDisk = errors.New("another program has changed it")

// SourceFile is a Python file as it was at one moment, with what it takes to write it back in the same form.
// It never changes. One that has only a Path has yet to be read.
type SourceFile struct {
	Path string
	// Text ends its lines with "\n". If the file is Locked by its form, it is what [ReadSource] gives.
	Text string
	// Locked says why the file cannot be written back, or is nil.
	Locked error
	// IsMissing means that the file has been moved or deleted since it was first read.
	IsMissing bool

	isRead, hasOddForm bool
	data               string
	mode               fs.FileMode
	prefix, lineEnd    string
}

// Reread returns the file as it is now, which is f itself if nothing has changed.
func (f *SourceFile) Reread() (*SourceFile, error) {
	info, err := os.Stat(f.Path)
	switch isGone := f.isRead && errors.Is(err, fs.ErrNotExist); {
	case isGone && f.IsMissing:
		return f, nil
	case isGone:
		missing := *f
		missing.IsMissing, missing.Text, missing.data = true, "", ""
		return &missing, nil
	}
	return userfile.Read(f.Path, func(r io.Reader) (*SourceFile, error) {
		data, readErr := charset.ReadAll(r, sizeLimit(f.Path))
		if err = errors.Join(err, readErr); err != nil {
			return nil, err
		}
		now := &SourceFile{Path: f.Path, isRead: true, data: string(data), mode: info.Mode().Perm()}
		if now.HasContentsOf(f) && now.mode == f.mode {
			return f, nil
		}
		return now, now.decode()
	})
}

// A Snapshot is what it takes to know a file again in a later run of the program.
type Snapshot struct {
	Data string      `json:"data"`
	Mode fs.FileMode `json:"mode"`
}

// Snapshot is for a file that can be written back.
func (f *SourceFile) Snapshot() Snapshot { return Snapshot{Data: f.data, Mode: f.mode} }

// File returns the one that it was taken of, as that was then.
func (s Snapshot) File(path string) *SourceFile {
	f := &SourceFile{Path: path, isRead: true, data: s.Data, mode: s.Mode}
	f.findForm()
	return f
}

// HasContentsOf reports whether the two have the same bytes.
func (f *SourceFile) HasContentsOf(other *SourceFile) bool {
	return f.isRead == other.isRead && f.IsMissing == other.IsMissing && f.data == other.data
}

func (f *SourceFile) decode() error {
	source, err := DecodeSource(f.Path, strings.NewReader(f.data))
	if err != nil {
		return err
	}
	f.findForm()
	if f.Locked = f.checkForm(); f.Locked != nil {
		f.Text, f.hasOddForm = source, true
	} else if !f.isWritable() {
		f.Locked = fmt.Errorf("%s is read-only; to edit it here, allow writing to it, or open a copy", filepath.Base(f.Path))
	}
	return nil
}

// findForm parts the text from its byte order mark and its kind of line ending.
func (f *SourceFile) findForm() {
	body, hasMark := strings.CutPrefix(f.data, byteOrderMark)
	if hasMark {
		f.prefix = byteOrderMark
	}
	f.Text, f.lineEnd = pythonLineEnds.Replace(body), lineEndOf(body)
}

func lineEndOf(text string) string {
	for _, end := range []string{"\r\n", "\r"} {
		if strings.Contains(text, end) {
			return end
		}
	}
	return "\n"
}

// checkForm says why writing the file back would change more than was edited.
func (f *SourceFile) checkForm() error {
	name, coding := filepath.Base(f.Path), codingLine.FindStringSubmatch(f.Text)
	switch {
	case isNotebook(f.Path):
		return fmt.Errorf("%s is a notebook, so edit it in Jupyter", name)
	case !utf8.ValidString(f.data) || strings.Contains(f.data, "\x00"):
		return fmt.Errorf("%s is not in UTF-8; to edit it here, save it as UTF-8 in another editor", name)
	case coding != nil && !strings.HasPrefix(strings.ToLower(coding[1]), "utf"):
		return fmt.Errorf("%s names the encoding %s; to edit it here, remove that comment and save it as UTF-8 in another editor", name, coding[1])
	case f.encode(f.Text) != f.data:
		return fmt.Errorf("%s mixes kinds of line ending; to edit it here, save it with one kind in another editor", name)
	}
	return nil
}

// IsLockedByForm reports whether the Text is what [ReadSource] gives, since the file could not be written back from it.
func (f *SourceFile) IsLockedByForm() bool { return f.hasOddForm }

func (f *SourceFile) isWritable() bool {
	file, err := os.OpenFile(f.Path, os.O_WRONLY, 0)
	if err != nil {
		return !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) // any other failure may pass, and saving reports it
	}
	_ = file.Close() // nothing was written
	return f.mode&0o222 != 0
}

func (f *SourceFile) encode(text string) string {
	return f.prefix + strings.ReplaceAll(text, "\n", f.lineEnd)
}

// Replace writes a text with the file's encoding, line endings and permissions, and returns the file as it then is.
// If the file on disk is no longer f, it writes nothing and returns [ErrChangedOnDisk].
func (f *SourceFile) Replace(text string) (*SourceFile, error) {
	written := *f
	written.Text, written.data, written.IsMissing, written.Locked = text, f.encode(text), false, nil
	if len(written.data) > maxSourceBytes {
		return nil, errors.New("it would be over the size limit of 1 MB")
	}
	var refusal error
	err := userfile.Replace(f.Path, func(temporary *os.File) error {
		_, err := temporary.WriteString(written.data)
		if err = errors.Join(err, temporary.Sync()); err != nil {
			return err
		}
		// The check follows the slow work, so that another program has next to no time to slip in.
		if written.mode, refusal = f.checkUnchanged(); refusal != nil {
			return refusal
		}
		_ = temporary.Chmod(written.mode) // some file systems have no permissions
		return nil
	})
	if err = cmp.Or(refusal, err); err != nil {
		return nil, err
	}
	return &written, nil
}

// checkUnchanged returns the file's permissions, if it may be written over.
func (f *SourceFile) checkUnchanged() (fs.FileMode, error) {
	now, err := f.Reread()
	switch {
	case err != nil:
		return 0, err
	case !now.HasContentsOf(f):
		return 0, ErrChangedOnDisk
	}
	return now.mode, now.Locked
}
