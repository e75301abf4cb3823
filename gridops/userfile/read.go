// Package userfile reads text as people save it, and writes files that are
// either whole or absent. It serves only the app, and its API may change.
package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decoded is a file's text, in UTF-8 with "\n" line ends.
type Decoded struct {
	Text     string
	Encoding string // what the file was in
}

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
	var pathError *fs.PathError
	var linkError *os.LinkError
	switch {
	case errors.As(err, &pathError):
		return pathError.Err
	case errors.As(err, &linkError):
		return linkError.Err
	}
	return err
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u0085", "\n")

// codeFence comes along with text that was copied from a chat or a Markdown page.
var codeFence = regexp.MustCompile("(?m)^[ \t]*```[a-z0-9]*[ \t]*$")

// ReadText reads UTF-8, UTF-16, UTF-32 or Windows-1252 with any line ends.
// It refuses more than limit bytes.
func ReadText(r io.Reader, limit int) (Decoded, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return Decoded{}, err
	}
	if len(data) > limit {
		return Decoded{}, fmt.Errorf("it is over the size limit of %s", sizeText(limit))
	}
	name, charset := detect(data)
	if charset != nil {
		if data, err = charset.NewDecoder().Bytes(data); err != nil {
			return Decoded{}, fmt.Errorf("it is not valid %s: %w", name, err)
		}
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return Decoded{}, errors.New("it is a workbook or an archive, not text; save it as CSV or plain text")
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return Decoded{}, errors.New("it is not a text file")
	}
	// Files joined together have a byte order mark at each seam, and DOS ends one with Ctrl+Z.
	text := strings.TrimSuffix(strings.ReplaceAll(string(data), "\ufeff", ""), "\x1a")
	if strings.Contains(text, "\r") || strings.Contains(text, "\u2028") || strings.Contains(text, "\u0085") {
		text = lineEnds.Replace(text)
	}
	if strings.Contains(text, "```") {
		text = codeFence.ReplaceAllString(text, "")
	}
	return Decoded{Text: text, Encoding: name}, nil
}

func detect(data []byte) (string, encoding.Encoding) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	// Without a byte order mark, UTF-16 shows by a zero in most second bytes.
	mostlyZero := func(offset int) bool {
		sample, zeros := data[:min(len(data), 512)], 0
		for i := offset; i < len(sample); i += 2 {
			if sample[i] == 0 {
				zeros++
			}
		}
		return zeros*4 > len(sample)
	}
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), mostlyZero(1):
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), mostlyZero(0):
		return "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data):
		return "UTF-8", nil
	}
	return "Windows-1252", charmap.Windows1252
}

func sizeText(bytes int) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%d MB", bytes>>20)
	}
	return fmt.Sprintf("%d KB", bytes>>10)
}
