// Package charset turns the bytes of a user's file into text.
package charset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ReadAll refuses more than limit bytes.
func ReadAll(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err == nil && len(data) > limit {
		return nil, fmt.Errorf("it is over the size limit of %s", sizeText(limit))
	}
	return data, err
}

// Decode reads UTF-8, UTF-16, UTF-32 or Windows-1252, and says which it was.
func Decode(data []byte) (text, name string, err error) {
	name, charset := detect(data)
	if charset != nil {
		if data, err = charset.NewDecoder().Bytes(data); err != nil {
			return "", "", fmt.Errorf("it is not valid %s: %w", name, err)
		}
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return "", "", errors.New("it is a workbook or an archive, not text; save it as CSV or plain text")
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", "", errors.New("it is not a text file")
	}
	// Files joined together have a byte order mark at each seam, and DOS ends one with Ctrl+Z.
	return strings.TrimSuffix(strings.ReplaceAll(string(data), "\ufeff", ""), "\x1a"), name, nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u0085", "\n")

// PlainLineEnds ends every line with "\n".
func PlainLineEnds(text string) string {
	if strings.Contains(text, "\r") || strings.Contains(text, "\u2028") || strings.Contains(text, "\u0085") {
		return lineEnds.Replace(text)
	}
	return text
}

// codeFence comes along with text that was copied from a chat or a Markdown page.
var codeFence = regexp.MustCompile("(?m)^[ \t]*```[a-z0-9]*[ \t]*$")

// WithoutFences blanks the lines that are Markdown code fences, and returns their numbers.
func WithoutFences(text string) (blanked string, lines []int) {
	if !strings.Contains(text, "```") {
		return text, nil
	}
	line, counted := 1, 0
	for _, fence := range codeFence.FindAllStringIndex(text, -1) {
		line += strings.Count(text[counted:fence[0]], "\n")
		lines, counted = append(lines, line), fence[0]
	}
	return codeFence.ReplaceAllString(text, ""), lines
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
