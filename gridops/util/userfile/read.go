// Package userfile reads text as people save it, and writes files that are
// either whole or absent. It serves only the app.
package userfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"petrilab/gridops/internal/charset"
)

// Read opens a file for parse, and puts the file's name before any error.
func Read[T any](path string, parse func(io.Reader) (T, error)) (T, error) {
	var value T
	file, err := os.Open(path)
	if err == nil {
		value, err = parse(file)
		_ = file.Close() // it was only read
	}
	if err != nil {
		return value, fmt.Errorf("%s: %w", filepath.Base(path), cause(err))
	}
	return value, nil
}

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// cause strips the operation and path from a file system error.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// ReadText reads UTF-8, UTF-16, UTF-32 or Windows-1252 with any line ends, and
// returns UTF-8 with "\n". It refuses more than limit bytes.
func ReadText(r io.Reader, limit int) (string, error) {
	data, err := charset.ReadAll(r, limit)
	if err != nil {
		return "", err
	}
	text, _, err := charset.Decode(data)
	text, _ = charset.WithoutFences(charset.PlainLineEnds(text))
	return text, err
}
