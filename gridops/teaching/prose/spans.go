package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is some text in one style.
type Span struct {
	Text                     string
	IsCode, IsItalic, IsBold bool
}

var (
	code = regexp.MustCompile("^``(.+?)``|^`([^`]+)`")
	// Emphasis has a word or some code just inside its first mark, and no space just inside its last.
	bold     = regexp.MustCompile("^\\*\\*([\\pL\\pN`](?:.*?\\S)??)\\*\\*(?:$|[\\s.,;:!?)”’'\"-])")
	starred  = regexp.MustCompile("^\\*([\\pL\\pN`](?:[^*]*[^*\\s])?)\\*(?:$|[\\s.,;:!?)”’'\"-])")
	lowLined = regexp.MustCompile(`^_([\pL\pN](?:[^_]*[^_\s])?)_(?:$|[\s.,;:!?)”’'"-])`)
)

// Spans reads the code and the emphasis in the text of a paragraph or an item.
func Spans(text string) []Span { return spansIn(text, Span{}) }

func spansIn(text string, style Span) (spans []Span) {
	start := 0
	addPlain := func(end int) {
		if end > start {
			plain := style
			plain.Text = text[start:end]
			spans = append(spans, plain)
		}
	}
	for i := 0; i < len(text); {
		marked, length := markedAt(text, i, style)
		if length == 0 {
			i++
			continue
		}
		addPlain(i)
		spans = append(spans, marked...)
		i += length
		start = i
	}
	addPlain(len(text))
	return spans
}

// markedAt returns the code or the emphasis that begins at a byte, and its length with its marks. That is 0 if none does.
func markedAt(text string, at int, style Span) (spans []Span, length int) {
	rest := text[at:]
	if found := code.FindStringSubmatch(rest); found != nil {
		style.Text, style.IsCode = found[1]+found[2], true
		return []Span{style}, len(found[0])
	}
	if before, _ := utf8.DecodeLastRuneInString(text[:at]); at > 0 && !unicode.IsSpace(before) && !strings.ContainsRune("(“", before) {
		return nil, 0
	}
	if found := bold.FindStringSubmatch(rest); found != nil {
		style.IsBold = true
		return spansIn(found[1], style), len(found[1]) + len("****")
	}
	for _, italic := range []*regexp.Regexp{starred, lowLined} {
		if found := italic.FindStringSubmatch(rest); found != nil {
			style.IsItalic = true
			return spansIn(found[1], style), len(found[1]) + len("**")
		}
	}
	return nil, 0
}
