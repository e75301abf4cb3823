package pycheck

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/internal/charset"
	"petrilab/gridops/util/userfile"
)

const (
	maxSourceBytes = 1 << 20
	// A notebook also holds the pictures that it drew.
	maxNotebookBytes = 32 << 20
	// cellStart begins the line that stands before each code cell of a notebook.
	cellStart = "# %% cell "
)

// ReadSource reads a Python file of up to 1 MB, in any common encoding. Of a
// Jupyter notebook it returns the code cells. A file that names an encoding other
// than Unicode's is left for Python to decode, and its report has the text.
func ReadSource(path string) (string, error) {
	return userfile.Read(path, func(r io.Reader) (string, error) { return DecodeSource(path, r) })
}

// pythonLineEnds leaves out Unicode's other line ends, which to Python are ordinary characters.
var pythonLineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func isNotebook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ipynb") }

func sizeLimit(path string) int {
	if isNotebook(path) {
		return maxNotebookBytes
	}
	return maxSourceBytes
}

// cellSource is a text, which a notebook may hold as a list of lines.
type cellSource string

func (c *cellSource) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	*c = cellSource(strings.Join(lines, ""))
	return nil
}

func codeOfNotebook(text string) (string, error) {
	var notebook struct {
		Cells []struct {
			Type   string     `json:"cell_type"`
			Source cellSource `json:"source"`
		} `json:"cells"`
	}
	if err := json.Unmarshal([]byte(text), &notebook); err != nil {
		return "", fmt.Errorf("it is not a Jupyter notebook, or it is damaged: %w", err)
	}
	if notebook.Cells == nil {
		return "", errors.New("it is not a Jupyter notebook of format 4; open it in Jupyter and save it again")
	}
	var source strings.Builder
	for i, cell := range notebook.Cells {
		if cell.Type == "code" {
			fmt.Fprintf(&source, "%s%d\n%s\n", cellStart, i+1, pythonLineEnds.Replace(string(cell.Source)))
		}
	}
	if source.Len() > maxSourceBytes {
		return "", errors.New("its code is over the size limit of 1 MB")
	}
	return source.String(), nil
}

// A place is a line of the source, as the learner sees it.
type place struct {
	position string // "3", or in a notebook "3 of cell 2"
	code     string
}

func (p place) String() string { return "line " + p.position }

// capitalised begins a sentence.
func (p place) capitalised() string { return "Line " + p.position }

func (c *checker) place(line int) (at place, ok bool) {
	lines := strings.Split(c.source, "\n")
	if line < 1 || line > len(lines) {
		return place{}, false
	}
	code := strings.TrimSpace(lines[line-1])
	for above := line - 1; above >= 1 && isNotebook(c.path); above-- {
		if cell, found := strings.CutPrefix(lines[above-1], cellStart); found {
			return place{position: fmt.Sprintf("%d of cell %s", line-above, cell), code: code}, true
		}
	}
	return place{position: strconv.Itoa(line), code: code}, true
}

// codingLine is how a file names its encoding, on one of its first two lines (PEP 263).
var codingLine = regexp.MustCompile(`\A(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)

// DecodeSource is [ReadSource] for a file that is in memory. Its name says whether it is a notebook.
func DecodeSource(name string, r io.Reader) (string, error) {
	data, err := charset.ReadAll(r, sizeLimit(name))
	if err != nil {
		return "", err
	}
	text, _, err := charset.Decode(data)
	if err == nil && isNotebook(name) {
		return codeOfNotebook(text)
	}
	if named := codingLine.FindSubmatch(data); err == nil && named != nil && !utf8.Valid(data) && !bytes.HasPrefix(bytes.ToLower(named[1]), []byte("utf")) {
		text = string(data)
	}
	text, _ = charset.WithoutFences(pythonLineEnds.Replace(text))
	return text, err
}

// DefinitionLine returns the line, from 1, that gives a name to a function or a class outside any other, or 0.
func DefinitionLine(source, function string) int {
	name := regexp.QuoteMeta(function)
	found := regexp.MustCompile(`(?m)^((def|class)[ \t]+` + name + `[ \t]*[(\[:]|` + name + `[ \t]*=[^=])`).FindStringIndex(source)
	if found == nil {
		return 0
	}
	return 1 + strings.Count(source[:found[0]], "\n")
}
