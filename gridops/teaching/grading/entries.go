package grading

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

const (
	maxZipBytes      = 2 << 30
	maxUnpackedBytes = 4 << 30
	maxClassBytes    = 1 << 30 // that are read
	maxEntries       = 100_000
)

// An entry is a file or a folder, in a zip or on the disk.
type entry struct {
	name     string // with forward slashes
	isFolder bool
	size     int64
	modified time.Time
	upload   int64  // Canvas's number for it, which is larger for a later one
	refusal  string // why it must not be read, if it must not
	open     func() (io.ReadCloser, error)

	isOnlineText bool // it is the page that a site made of what was typed into it
}

var clutter = []string{"__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"}

// isClutter reports whether a system or a tool, and not the student, made a file or folder of this name.
func isClutter(name string) bool {
	if !strings.HasPrefix(name, ".") || name == ".." {
		return slices.Contains(clutter, name)
	}
	// Someone with only one name is often enrolled with a dot for the other.
	return !strings.HasPrefix(name, ". ") && (strings.HasPrefix(name, "._") || !moodleName.MatchString(name))
}

// cleanName composes accents, which macOS keeps apart from their letters, and leaves nothing that could drive a terminal.
func cleanName(name string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name))
}

func listZip(archive *zip.Reader) (entries []entry, err error) {
	if len(archive.File) > maxEntries {
		return nil, fmt.Errorf("it has %d files, and the limit is %d", len(archive.File), maxEntries)
	}
	var unpacked uint64
	for _, file := range archive.File {
		if unpacked += min(file.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return nil, errors.New("it unpacks to over 4 GB, which is the limit")
		}
		e := entryOf(file)
		parts := strings.Split(e.name, "/")
		if first := slices.IndexFunc(parts, isClutter); first >= 0 {
			if first > 0 { // a student who handed in nothing else still gets a row
				entries = append(entries, entry{name: strings.Join(parts[:first], "/"), isFolder: true})
			}
		} else if e.name != "" {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func entryOf(file *zip.File) entry {
	const encrypted = 1
	name := file.Name
	if !utf8.ValidString(name) { // the format's own encoding, unless a zip says otherwise
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	name = strings.TrimPrefix(cleanName(strings.ReplaceAll(name, `\`, "/")), "./")
	e := entry{
		name:     strings.TrimSuffix(name, "/"),
		isFolder: strings.HasSuffix(name, "/") || file.Mode().IsDir(),
		size:     int64(file.UncompressedSize64),
		modified: file.Modified,
		open:     file.Open,
	}
	switch {
	case !fs.ValidPath(e.name):
		e.refusal = "its name leads outside its folder"
	case file.Mode()&fs.ModeSymlink != 0:
		e.refusal = "it is a link"
	case file.Flags&encrypted != 0:
		e.refusal = "it is locked with a password"
	}
	return e
}

// A lister uses the system's own paths, since io/fs refuses a name that is not UTF-8.
type lister struct {
	root    string
	skipped []os.FileInfo
	entries []entry
}

func listFolder(ctx context.Context, folder string, skipped []string) ([]entry, error) {
	l := lister{root: folder}
	for _, name := range skipped {
		if info, err := os.Stat(name); err == nil {
			l.skipped = append(l.skipped, info)
		}
	}
	err := l.list(ctx, "")
	return l.entries, err
}

func (l *lister) list(ctx context.Context, folder string) error {
	found, err := os.ReadDir(filepath.Join(l.root, folder))
	if err != nil && folder == "" {
		return errors.Unwrap(err)
	}
	if err != nil {
		l.entries = append(l.entries, entry{name: cleanName(folder) + "/its folder", refusal: errors.Unwrap(err).Error()})
	}
	for _, each := range found {
		if len(l.entries) >= maxEntries {
			return fmt.Errorf("it has over %d files, which is the limit", maxEntries)
		}
		if isClutter(each.Name()) {
			continue
		}
		if err := l.add(ctx, path.Join(folder, each.Name())); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// add follows a link only at the top, where the teacher put it. A student's could lead to another's work.
func (l *lister) add(ctx context.Context, name string) error {
	whole, look := filepath.Join(l.root, name), os.Lstat
	if !strings.Contains(name, "/") && !isFromSite(name) {
		look = os.Stat
	}
	e := entry{name: cleanName(name), open: func() (io.ReadCloser, error) { return os.Open(whole) }}
	info, err := look(whole)
	switch {
	case err != nil:
		e.refusal = errors.Unwrap(err).Error()
	case slices.ContainsFunc(l.skipped, func(own os.FileInfo) bool { return os.SameFile(own, info) }):
		return nil
	case info.Mode()&fs.ModeSymlink != 0:
		e.refusal = "it is a link"
	case info.Mode()&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0:
		e.refusal = "it is not an ordinary file"
	default:
		e.isFolder, e.size, e.modified = info.IsDir(), info.Size(), info.ModTime()
	}
	l.entries = append(l.entries, e)
	if e.isFolder {
		return l.list(ctx, name)
	}
	return nil
}
