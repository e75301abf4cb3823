package storage

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"petrilab/gridops/util/userfile"
	"petrilab/storage/internal/document"
)

// A source is a copy of another library, to read from. It may be of any version, or damaged.
type source struct {
	*Store
	folder  string
	items   []Item         // the trash among them, in order of ID
	names   map[label]bool // of those items
	matched map[int64]bool // the other library's items that stand for one of them
}

type label struct {
	kind    Kind
	name    string
	created int64
}

// openSource tells progress how much of the file it has copied.
func openSource(ctx context.Context, path string, progress func(fraction float64)) (*source, error) {
	folder, err := userfile.Scratch("import")
	if err != nil {
		return nil, err
	}
	duplicate := filepath.Join(folder, "library.db")
	var store *Store
	if err = copyLibrary(ctx, duplicate, path, progress); err == nil {
		store, err = openWhole(ctx, duplicate)
	}
	if err != nil {
		_ = os.RemoveAll(folder) // a later start clears what is left
		return nil, err
	}
	s := &source{Store: store, folder: folder, names: map[label]bool{}, matched: map[int64]bool{}}
	if s.items, err = s.selectItems(ctx, "ORDER BY id"); err != nil {
		s.close()
		return nil, err
	}
	for _, item := range s.items {
		s.names[label{item.Kind, item.Name, item.Created.Unix()}] = true
	}
	return s, nil
}

// openWhole opens a library that is only to be read. If it is old or damaged, reads use a scratch copy.
func openWhole(ctx context.Context, path string) (*Store, error) {
	s, version, err := connect(ctx, path)
	if err != nil {
		return nil, err
	}
	if version == len(migrations) && s.checkSound(ctx) == nil {
		return s, nil
	}
	if err := s.readFromCopy(ctx, version); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *source) close() {
	_ = s.Close()              // it was only read
	_ = os.RemoveAll(s.folder) // a later start clears what is left
}

func copyLibrary(ctx context.Context, to, from string, progress func(float64)) error {
	h, err := userfile.Read(from, readHeader)
	if err != nil {
		return errors.Unwrap(err) // the caller names the file
	}
	if err := copyFile(ctx, to, from, h.size, progress); err != nil {
		return err
	}
	for _, suffix := range sidecars {
		if err := copyFile(ctx, to+suffix, from+suffix, 0, func(float64) {}); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

// A header is what a SQLite file says of itself.
type header struct {
	size    int64  // in bytes
	changes uint32 // how often it has been written to
}

func readHeader(r io.Reader) (header, error) {
	start := make([]byte, 100)
	n, err := io.ReadFull(r, start)
	switch {
	case errors.Is(err, io.EOF):
		return header{}, errors.New("it is empty")
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
		return header{}, err
	case n < len(start) || !strings.HasPrefix(string(start), "SQLite format 3\x00"):
		return header{}, errNotALibrary
	}
	pageSize := int64(binary.BigEndian.Uint16(start[16:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	pages := int64(binary.BigEndian.Uint32(start[28:]))
	return header{size: pageSize * pages, changes: binary.BigEndian.Uint32(start[24:])}, nil
}

// copyFile pads the copy with zeros up to a size. SQLite refuses the whole of a
// file that was cut short, but reads around pages of zeros.
func copyFile(ctx context.Context, to, from string, size int64, progress func(float64)) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = original.Close() }() // it was only read
	duplicate, err := os.Create(to)
	if err != nil {
		return err
	}
	const piece = 4 << 20
	var copied int64
	for n := int64(piece); n == piece && err == nil; {
		n, err = io.Copy(duplicate, io.LimitReader(original, piece))
		copied += n
		progress(min(float64(copied)/float64(size+1), 1))
		err = cmp.Or(err, ctx.Err())
	}
	if err == nil && copied < size {
		err = duplicate.Truncate(size)
	}
	return errors.Join(err, duplicate.Close())
}

// isIncomplete reports whether damage hides what it held. A lost document is no such case, as its item tells of it.
func (s *source) isIncomplete() bool {
	for table := range s.reader().damage {
		if table != "documents" && table != "state" {
			return true
		}
	}
	return false
}

// A storedItem is an item as its rows hold it.
type storedItem struct {
	Item
	identity, created string
	trashed           *string
	format            int
	thumbnail, body   []byte
	batches           []batch // of an experiment's runs
	parts             []part  // of a class
	isPartial         bool    // some batches or parts are damaged, and are left out
}

// read fails if the item's document is missing or damaged.
func (s *source) read(ctx context.Context, item Item) (storedItem, error) {
	stored := storedItem{Item: item}
	const statement = "SELECT identity, trashed, created, format, thumbnail, body FROM items JOIN documents ON item_id = id WHERE id = ?"
	err := s.reader().QueryRowContext(ctx, statement, item.ID).
		Scan(&stored.identity, &stored.trashed, &stored.created, &stored.format, &stored.thumbnail, &stored.body)
	if err != nil {
		return stored, err
	}
	if item.Kind == KindExperiment {
		all, err := s.batches(ctx, item.ID)
		stored.batches = slices.DeleteFunc(all, func(b batch) bool { return document.Check(b.body) != nil })
		stored.isPartial = err != nil || len(stored.batches) < len(all)
	}
	if item.Kind == KindClass {
		all, err := classParts(ctx, s.reader(), item.ID)
		stored.parts = slices.DeleteFunc(all, func(p part) bool { return document.Check(p.body) != nil })
		stored.isPartial = err != nil || len(stored.parts) < len(all)
		if !slices.ContainsFunc(stored.parts, func(p part) bool { return p.kind == assignmentPart }) {
			return stored, errDamaged
		}
	}
	return stored, document.Check(stored.body)
}
