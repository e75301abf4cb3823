package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// literalStart matches up to the bracket that opens a Python list or tuple, or
// a printed numpy array, after any prompt, assignment or call.
var literalStart = regexp.MustCompile(`(?m)^[ \t]*(?:>>>[ \t]*|(?:In |Out)\[\d*\]:[ \t]*)?` +
	`(?:[A-Za-z_][\w.]*(?::[^=\n]*)?[ \t]*=[ \t]*)?(?:[A-Za-z_][\w.]*\(\s*)*` +
	`(\[\s*(?:[-+.\d\[\]('"‘“#]|None|True|False|np\.|$)|\{\s*[-+.\d{'"]|\(\s*(?:[\[('"‘“]|[-+.\d]+\s*,))`)

const searchedForLiteral = 1 << 14

// LiteralStart returns where a literal opens near the top of the text, or -1.
func (s Source) LiteralStart() int {
	if found := literalStart.FindStringSubmatchIndex(s.Text[:min(len(s.Text), searchedForLiteral)]); found != nil {
		return found[2]
	}
	return -1
}

// nextRow matches up to a further flat list, bare or assigned, and callTail the rest of a call or statement.
var (
	nextRow  = regexp.MustCompile(`^[,;]?\s*(?:[A-Za-z_]\w*[ \t]*=[ \t]*)?[\[({]`)
	callTail = regexp.MustCompile(`^(?:,\s*dtype=[^)]*)?[)\s;,]*`)
)

// Literal calls row for each inner list of the literal at start. A flat list is
// one row, and so is each further flat list that follows. Nothing is evaluated.
// It returns how to describe what it read.
func (s Source) Literal(start int, row func([]Cell) error) (how string, err error) {
	width := 0
	p := &parser{Source: s, at: start, row: func(cells []Cell) error {
		width = len(cells)
		return row(cells)
	}}
	statement := literalStart.FindStringIndex(s.Text[:min(len(s.Text), searchedForLiteral)])[0]
	s.LeaveOutLines(OtherText, 0, statement)
	for flat := true; flat; {
		if flat, err = p.list(0); err != nil {
			return "", err
		}
		p.skipSpace()
		next := nextRow.FindString(p.ahead())
		if flat = flat && next != "" && next[len(next)-1] == s.Text[start]; flat {
			p.at += len(next) - 1
		}
	}
	p.at += len(callTail.FindString(p.ahead()))
	p.skipSpace()
	if err := s.checkNoRowAround(0, statement, width); err != nil {
		return "", err
	}
	switch rest := p.Text[p.at:]; {
	case rest == "":
		return s.Describe("a Python literal"), nil
	case rest[0] == '*' || rest[0] == '+':
		return "", p.Errorf(int32(p.at), "expressions are not worked out; write the rows in full")
	case strings.Count(rest, "]") > strings.Count(rest, "["):
		return "", p.Errorf(int32(p.at), "the grid was closed before this; a bracket is out of place")
	}
	how = fmt.Sprintf("%s, ignoring what follows it from line %d", s.Describe("a Python literal"), p.Line(int32(p.at)))
	return how, s.checkNoRowAround(p.at, len(s.Text), width)
}

func (p *parser) ahead() string { return p.Text[p.at:min(p.at+200, len(p.Text))] }

const openers, closingBrackets = "[({", "])}"

type parser struct {
	Source
	at    int
	row   func([]Cell) error
	cells []Cell
}

// peek returns 0 at the end.
func (p *parser) peek() byte {
	if p.at < len(p.Text) {
		return p.Text[p.at]
	}
	return 0
}

func (p *parser) skipSpace() {
	for {
		switch p.peek() {
		case ' ', '\t', '\n', '\\':
			p.at++
		case '#':
			p.LeaveOut(Comment, p.at)
			p.at = p.lineEnd(p.at)
		case '.': // the prompt of a continued line
			if !strings.HasPrefix(p.Text[p.at-1:], "\n... ") || strings.HasPrefix(p.Text[p.at:], "... \n") {
				return
			}
			p.at += len("...")
		default:
			return
		}
	}
}

func (p *parser) list(depth int) (flat bool, err error) {
	opening, closing, lists := int32(p.at), closingBrackets[strings.IndexByte(openers, p.peek())], 0
	p.cells = p.cells[:0]
	for p.at++; ; {
		p.skipSpace()
		switch next := p.peek(); {
		case next == closing && lists > 0:
			p.at++
			return false, nil
		case next == closing && len(p.cells) == 0:
			return true, p.Errorf(opening, "this list is empty")
		case next == closing:
			p.at++
			return true, p.row(p.cells)
		case next == 0 || next == ']' || next == ')' || next == '}':
			return false, p.Errorf(opening, "this %c is never closed by a %c", p.Text[opening], closing)
		case next == ';' && len(p.cells) > 0 && lists == 0: // MATLAB's end of a row
			if err := p.row(p.cells); err != nil {
				return false, err
			}
			p.at, p.cells = p.at+1, p.cells[:0]
		case next == ',' || next == ';':
			p.at++
		case strings.IndexByte(openers, next) >= 0 && depth > 0:
			return false, p.Errorf(int32(p.at), "lists nest deeper here than the limit of two, or the list before is not closed")
		case strings.IndexByte(openers, next) >= 0 && (lists > 0 || len(p.cells) == 0):
			if _, err := p.list(depth + 1); err != nil {
				return false, err
			}
			lists++
		default:
			if err := p.item(lists > 0); err != nil {
				return false, err
			}
		}
	}
}

var numpyScalar = regexp.MustCompile(`^np\.\w+\(([^()'"]*)\)`)

func (p *parser) item(amongLists bool) error {
	start, rest := int32(p.at), p.Text[p.at:]
	cell := Cell{Offset: start}
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case strings.HasPrefix(rest, "..."):
		return p.Errorf(start, "numpy left out values here; write the array with numpy.savetxt instead")
	case amongLists || strings.ContainsRune(openers, first):
		return p.Errorf(start, "this list mixes single values with lists")
	case len(p.cells) == p.MaxCells:
		return ErrRowTooLong
	case strings.ContainsRune(`'"‘’“”`, first):
		text, length, ok := Unquote(rest)
		if !ok {
			return p.Errorf(start, "this quote is never closed")
		}
		cell.Text, cell.Quoted = text, true
		p.at += length
	case first == 'n' && numpyScalar.MatchString(rest):
		found := numpyScalar.FindStringSubmatch(rest)
		cell.Text = found[1]
		p.at += len(found[0])
	default:
		ends := " \t\n,;[](){}#"
		if line, _, _ := strings.Cut(p.ahead(), "\n"); unicode.IsLetter(first) && (strings.Contains(line, ",") || strings.HasSuffix(p.Text[:start], ", ")) {
			ends = ends[2:] // Java prints text without quotes, spaces and all
		}
		for p.peek() != 0 && strings.IndexByte(ends, p.peek()) < 0 {
			p.at++
		}
		cell.Text = strings.TrimSpace(p.Text[start:p.at])
	}
	p.cells = append(p.cells, cell)
	return nil
}

// closers includes the curly quotes that word processors put in.
var closers = map[rune]string{'\'': "'", '"': `"`, '‘': "’", '’': "’", '“': "”", '”': "”"}

// Unquote reads a Python string from the start of text.
func Unquote(text string) (value string, length int, ok bool) {
	opening, size := utf8.DecodeRuneInString(text)
	closing, rest := closers[opening], text[size:]
	if closing == "" {
		return "", 0, false
	}
	if len(rest) > 1 && rest[0] != '\\' && rest[0] != closing[0] && rest[0] != '\n' && rest[1:2] == closing {
		return rest[:1], size + 2, true // a dish has millions of these
	}
	var out []byte
	for rest != "" && rest[0] != '\n' {
		if strings.HasPrefix(rest, closing) {
			return string(out), len(text) - len(rest) + len(closing), true
		}
		if rest[0] == '\\' && len(rest) > 1 {
			if r, _, tail, err := strconv.UnquoteChar(rest, rest[1]); err == nil {
				out, rest = utf8.AppendRune(out, r), tail
				continue
			}
		}
		out, rest = append(out, rest[0]), rest[1:]
	}
	return "", 0, false
}

// Bracketed returns the source and separator for reading lines such as
// [4,1];[4,2], in which each list is one cell of a table. The literal that they
// resemble opens at start.
func (s Source) Bracketed(start int) (cells Source, separator byte, ok bool) {
	line := s.Text[start:s.lineEnd(start)]
	end := strings.IndexAny(line, closingBrackets)
	before := s.Text[strings.LastIndexByte(s.Text[:start], '\n')+1 : start]
	if end < 0 || strings.ContainsAny(line[1:end], openers) || strings.TrimSpace(before) != "" {
		return s, 0, false
	}
	switch rest := strings.TrimLeft(line[end+1:], " "); {
	case strings.Trim(rest, ";,|\t ") == "" || strings.HasPrefix(strings.TrimLeft(rest, ";,|\t "), "#"):
		return s, 0, false
	case strings.ContainsAny(rest[:1], ";,|\t"):
		separator = rest[0]
	case strings.ContainsAny(rest[:1], openers):
		separator = Spaces
	default:
		return s, 0, false
	}
	if separator == ',' && strings.HasSuffix(strings.TrimSpace(line), ",") && !strings.HasSuffix(strings.TrimSpace(s.Text), ",") {
		return s, 0, false // the comma carries the list on to the next line
	}
	s.bracketed = true
	rows := 0
	for _, line := range s.Sample() {
		if filled := slices.DeleteFunc(s.cut(line, separator), Cell.Blank); len(filled) > 1 && strings.ContainsAny(line, openers) {
			rows++
		}
	}
	return s, separator, rows > 1
}

// checkNoRowAround refuses a line outside a literal that could be one of its rows, which are so wide.
func (s Source) checkNoRowAround(from, to, width int) error {
	const searched = 1 << 20
	for line := range strings.Lines(s.Text[from:min(to, from+searched)]) {
		fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n,;|[](){}'\"", r) })
		isComment := strings.HasPrefix(strings.TrimSpace(line), "#")
		isNested := strings.HasPrefix(strings.TrimSpace(line), "[[")
		if len(fields) == width && !isComment && !isNested && !slices.ContainsFunc(fields, isWord) {
			return s.Errorf(int32(from), "this looks like a row, but it is outside the list that holds the others")
		}
		from += len(line)
	}
	return nil
}

func isWord(field string) bool {
	return strings.Trim(field, "0123456789+-.eEBb#") != "" && !slices.Contains([]string{"True", "False", "None"}, field)
}
