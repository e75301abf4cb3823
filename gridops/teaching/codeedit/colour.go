package codeedit

import (
	"regexp"
	"slices"
	"strings"
)

// Chroma's lexers would do this too, but loading them adds 11 ms and 3 MB to the start of every command.

// Kind is what a stretch of code is.
type Kind int

// The kinds. Whatever is in no [Span] is plain.
const (
	Plain Kind = iota
	Keyword
	Builtin
	Definition // the name after def or class
	Number
	Text
	Comment
)

// Span is a stretch of one line, in bytes.
type Span struct {
	From, To int
	Kind     Kind
}

var (
	keywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except
		finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	builtins = strings.Fields(`abs all any bool dict divmod enumerate filter float input int isinstance iter len list map max min
		next open print range repr reversed round set sorted str sum tuple type zip`)

	token = regexp.MustCompile(`#.*|(?i:[rbfu]{0,2})("""|'''|"|')|[\pL_][\pL\d_]*|\.?\d[\w.]*`)
)

// longestColoured is as much of a line as is worth colouring.
const longestColoured = 2000

// Colours returns the spans of the lines from one up to another.
func (b *Buffer) Colours(from, to int) (spans [][]Span) {
	open := "" // the quotes of a text that goes on from the line before
	for i, line := range b.lines[:min(to, len(b.lines))] {
		switch {
		case i >= from:
			var own []Span
			own, open = scan(line, open)
			spans = append(spans, own)
		case strings.Contains(line, `"""`) || strings.Contains(line, "'''"):
			_, open = scan(line, open)
		}
	}
	return spans
}

func scan(line, open string) (spans []Span, stillOpen string) {
	line = line[:min(len(line), longestColoured)]
	at, previous := 0, ""
	if open != "" {
		at, open = endOfText(line, 0, open)
		spans = append(spans, Span{To: at, Kind: Text})
	}
	for at < len(line) {
		found := token.FindStringSubmatchIndex(line[at:])
		if found == nil {
			break
		}
		span := Span{From: at + found[0], To: at + found[1]}
		word := line[span.From:span.To]
		span.Kind = kindOf(word, previous)
		if found[2] >= 0 {
			span.Kind = Text
			span.To, open = endOfText(line, span.To, line[at+found[2]:at+found[3]])
		}
		if span.Kind != Plain {
			spans = append(spans, span)
		}
		at, previous = span.To, word
	}
	return spans, open
}

func kindOf(word, previous string) Kind {
	switch {
	case word[0] == '#':
		return Comment
	case word[0] == '.' || word[0] >= '0' && word[0] <= '9':
		return Number
	case slices.Contains(keywords, word):
		return Keyword
	case previous == "def" || previous == "class":
		return Definition
	case slices.Contains(builtins, word):
		return Builtin
	}
	return Plain
}

// endOfText returns where a text ends. If it goes on to the next line, it also returns its quotes.
func endOfText(line string, from int, quotes string) (end int, open string) {
	for i := from; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if strings.HasPrefix(line[i:], quotes) {
			return i + len(quotes), ""
		}
	}
	if len(quotes) == 1 {
		return len(line), ""
	}
	return len(line), quotes
}

func withoutComment(line string) string {
	spans, _ := scan(line, "")
	if last := len(spans) - 1; last >= 0 && spans[last].Kind == Comment {
		return line[:spans[last].From]
	}
	return line
}
