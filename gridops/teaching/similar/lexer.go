package similar

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits that keep a file of pasted data cheap.
const (
	longestSource    = 2 << 20 // bytes
	longestStatement = 500     // tokens
)

type kind uint8

const (
	symbol kind = iota // an operator, a bracket or a keyword
	name
	number
	text
)

type token struct {
	text string // of a string, what is between its quotes
	kind kind
	line int
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbol && slices.Contains(symbols, t.text)
}

// A statement is a logical line, and is never empty.
type statement struct {
	indent int
	tokens []token
}

var (
	// No expression holds one of these, so a line that begins with one ends any bracket that was left open.
	statementKeywords = strings.Fields("assert break class continue def del elif except finally global import nonlocal pass raise return try while with")
	otherKeywords     = strings.Fields("False None True and as async await else for from if in is lambda not or yield")
)

// A lexer reads any text, since code that Python refuses may have been copied too.
type lexer struct {
	rest       string
	line       int
	indent     int // of that line
	depth      int // of brackets
	startsLine bool
	isOpen     bool // the last statement goes on
	statements []statement
}

// statementsOf leaves out comments and docstrings.
func statementsOf(source string) []statement {
	source = strings.TrimPrefix(source[:min(len(source), longestSource)], "\ufeff")
	l := lexer{rest: strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(source)}
	l.beginLine()
	for l.rest != "" {
		l.step()
	}
	return slices.DeleteFunc(l.statements, func(s statement) bool {
		return !slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind != text })
	})
}

func (l *lexer) step() {
	switch c := l.rest[0]; {
	case c == '\n':
		l.take(1)
		l.isOpen = l.isOpen && l.depth > 0
		l.beginLine()
	case strings.HasPrefix(l.rest, "\\\n"):
		l.take(2)
		l.beginLine()
	case c == '#':
		l.takeWhile(func(c byte) bool { return c != '\n' })
	case c <= ' ' || c == ';':
		l.take(1)
	case isQuote(c):
		l.readText()
	case isDigit(c):
		l.add(number, l.takeWhile(func(c byte) bool { return isInName(c) || c == '.' }))
	case isInName(c):
		l.readWord()
	default:
		l.readSymbol()
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isInName(c byte) bool {
	return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c >= utf8.RuneSelf
}

func (l *lexer) take(size int) (taken string) {
	taken, l.rest = l.rest[:size], l.rest[size:]
	return taken
}

func (l *lexer) takeWhile(belongs func(byte) bool) string {
	size := 0
	for size < len(l.rest) && belongs(l.rest[size]) {
		size++
	}
	return l.take(size)
}

func (l *lexer) beginLine() {
	l.line++
	l.indent = len(l.takeWhile(func(c byte) bool { return c == ' ' || c == '\t' }))
	l.startsLine = true
}

func (l *lexer) readWord() {
	word := l.takeWhile(isInName)
	switch {
	case l.rest != "" && isQuote(l.rest[0]) && len(word) <= 2 && strings.Trim(word, "rRbBfFuU") == "":
		l.readText()
	case slices.Contains(statementKeywords, word):
		if l.startsLine {
			l.isOpen, l.depth = false, 0
		}
		l.add(symbol, word)
	case slices.Contains(otherKeywords, word):
		l.add(symbol, word)
	default:
		l.add(name, word)
	}
}

func (l *lexer) readSymbol() {
	size := 1
	switch c := l.rest[0]; {
	case strings.IndexByte("([{", c) >= 0:
		l.depth++
	case strings.IndexByte(")]}", c) >= 0:
		l.depth = max(l.depth-1, 0)
	case strings.HasPrefix(l.rest[1:], "="), strings.HasPrefix(l.rest, "->"):
		size = 2
	}
	l.add(symbol, l.take(size))
}

// readText ends a string that is never closed with its line.
func (l *lexer) readText() {
	quotes := l.rest[:1]
	if triple := strings.Repeat(quotes, 3); strings.HasPrefix(l.rest, triple) {
		quotes = triple
	}
	l.take(len(quotes))
	size := lengthOfText(l.rest, quotes)
	if size < 0 {
		l.add(text, l.takeWhile(func(c byte) bool { return c != '\n' }))
		return
	}
	inside := l.take(size)
	l.take(len(quotes))
	l.add(text, inside)
	l.line += strings.Count(inside, "\n")
}

// lengthOfText returns -1 if the quotes do not come.
func lengthOfText(rest, quotes string) int {
	for i := 0; i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case strings.HasPrefix(rest[i:], quotes):
			return i
		case rest[i] == '\n' && len(quotes) == 1:
			return -1
		}
	}
	return -1
}

func (l *lexer) add(k kind, word string) {
	if !l.isOpen {
		l.statements = append(l.statements, statement{indent: l.indent})
	}
	l.isOpen, l.startsLine = true, false
	if last := &l.statements[len(l.statements)-1]; len(last.tokens) < longestStatement {
		last.tokens = append(last.tokens, token{text: word, kind: k, line: l.line})
	}
}
