package pycheck

import (
	"strings"

	"petrilab/gridops/teaching/internal/hint"
)

// An explanation says in plain words what an error means. The harness's errors.py makes it.
type explanation struct {
	Text    string  `json:"text"`
	General Mistake `json:"general"` // without the learner's own names
}

// explain returns a plain sentence on an exception or a syntax error in some source, or "" if there is nothing sure to say.
func (r *raised) explain(source string) string {
	switch {
	case r.Explanation != nil:
		return r.Explanation.Text
	case r.isSyntaxError():
		return hint.Syntax(r.Message, source, r.Line)
	}
	return ""
}

func (r *raised) isSyntaxError() bool {
	return r.Type == "SyntaxError" || r.Type == "IndentationError" || r.Type == "TabError"
}

// endsSentence is for Python's messages, of which only some end with a full stop or a question mark.
func endsSentence(message string) bool { return strings.TrimRight(message, ".?!") != message }

// asSentence gives a text a full stop, unless it ends a sentence already.
func asSentence(text string) string {
	if endsSentence(text) {
		return text
	}
	return text + "."
}
