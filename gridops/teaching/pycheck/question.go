package pycheck

import (
	"regexp"
	"strings"
)

// A Question asks a teacher whether students must handle a kind of input that no example is like.
// Either answer is written into the docstring, so that students are told too, and the question does not come again.
type Question struct {
	Kind      string `json:"kind"`    // as "n is 0"
	Shown     string `json:"shown"`   // one such input, as "f(0) gives 1"
	IsChecked bool   `json:"checked"` // as things stand, some cases are of that kind

	Example string `json:"example"` // the lines of a doctest, which say yes
	Rule    string `json:"rule"`    // Python that is true of every other input, which says no
	Promise string `json:"promise"` // that in words, as "n is not 0"
}

// Sentence asks it.
func (q Question) Sentence() string { return "Must a student's code be right when " + q.Kind + "?" }

// Guess says what Petrilab does until it is answered.
func (q Question) Guess() string {
	if q.IsChecked {
		return "For now, that is checked."
	}
	return "For now, that is not checked."
}

// Lines say all of it, for a terminal.
func (q Question) Lines() []string {
	lines := []string{q.Sentence() + " " + q.Guess(), "- If not, add the line " + q.Assumption(), "- If so, add this example:"}
	for line := range strings.SplitSeq(q.Example, "\n") {
		lines = append(lines, "  "+line)
	}
	return lines
}

// CountQuestions counts those about all the exercises.
func (r *SetReport) CountQuestions() (count int) {
	for _, strength := range r.Strengths {
		count += len(strength.Questions)
	}
	return count
}

const assume = "Assume: "

// Assumption is the line of a docstring that says no.
func (q Question) Assumption() string { return assume + "`" + q.Rule + "` (" + q.Promise + ")" }

var docstringStart = regexp.MustCompile(`(?m)^([ \t]+)([rRuU]?)("""|''')`)

// Answered returns a teacher's source with the answer at the end of a function's docstring. It fails if that cannot be found.
func (q Question) Answered(source, function string, mustHandle bool) (_ string, ok bool) {
	line := DefinitionLine(source, function)
	if line == 0 {
		return "", false
	}
	lines := strings.SplitAfter(source, "\n")
	before, rest := strings.Join(lines[:line], ""), strings.Join(lines[line:], "")
	opening := docstringStart.FindStringSubmatch(rest)
	if opening == nil {
		return "", false
	}
	indent, isRaw, quotes := opening[1], strings.EqualFold(opening[2], "r"), opening[3]
	head, rest, _ := strings.Cut(rest, opening[0])
	text, after, isClosed := strings.Cut(rest, quotes)
	if !isClosed || !strings.Contains(text, ">>>") || strings.HasSuffix(text, `\`) || strings.Contains("\n"+head, "\ndef ") {
		return "", false
	}

	addition := q.Assumption()
	if mustHandle {
		addition = q.Example
	}
	if !isRaw {
		addition = strings.ReplaceAll(addition, `\`, `\\`)
	}
	text = strings.TrimRight(text, " \t\n")
	lastLine := strings.TrimSpace(text[strings.LastIndex(text, "\n")+1:])
	if strings.HasPrefix(lastLine, assume) != strings.HasPrefix(addition, assume) {
		text += "\n" // or doctest would take the assumption for a part of an answer
	}
	text += strings.ReplaceAll("\n"+addition+"\n", "\n", "\n"+indent)
	return before + head + opening[0] + text + quotes + after, true
}
