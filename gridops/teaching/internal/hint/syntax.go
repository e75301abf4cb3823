package hint

import (
	"regexp"
	"slices"
	"strings"
)

// A reading is what a pattern in Python's message, or in a line of code, means to a learner.
type reading struct {
	pattern *regexp.Regexp
	meaning string
}

func reads(pattern, meaning string) reading { return reading{regexp.MustCompile(pattern), meaning} }

var syntaxMessages = []reading{
	reads(`expected an indented block`, "The lines under a line that ends with a colon must be moved further in. There must be at least one."),
	reads(`unexpected indent`, "This line is moved further in than the one before it, which does not end with a colon."),
	reads(`unindent does not match`, "This line must start in the same column as an earlier line of its block."),
	reads(`inconsistent use of tabs`, "Some lines are moved in with tabs, and others with spaces. Use only spaces."),
	reads(`unterminated .*string|while scanning .*string`, "A string has no closing quotation mark."),
	reads(`was never closed`, unclosedBracket),
	reads(`unmatched '`, "A bracket is closed that was never opened."),
	reads(`does not match opening`, "A bracket is closed with one of another kind, or an earlier one is still open."),
	reads(`'return' outside function`, "This return is not inside a function. Is it moved in far enough?"),
	reads(`'break' outside loop|not properly in loop`, "break and continue work only inside a loop. Is this line moved in far enough?"),
	reads(`invalid (non-printable )?character`, "The line has a character that is not part of Python, such as a curly quotation mark from a web page. Type it again."),
	reads(`Missing parentheses in call to 'print'`, printNeedsBrackets),
}

const (
	unclosedBracket    = "A bracket is opened and never closed."
	printNeedsBrackets = "print needs round brackets around what it prints."
)

// syntaxSlips go by the code, since older Pythons say only "invalid syntax". None of them fits a valid line.
var syntaxSlips = []reading{
	reads(`^(else\s+if|elseif|elsif)\s+\w`, "Python writes “else if” as elif."),
	reads(`^else\s+[^:\s].*:$`, "else takes no condition. elif does."),
	reads(`=[<>]`, "The = comes second in <= and >=."),
	reads(`^(if|elif|while)\b[^:]*[^=!<>:]=[^=]`, "A single = gives a variable a value. A comparison needs ==."),
	reads(`&&|\|\|`, "Python writes && as “and”, and || as “or”."),
	reads(`(^|[^!])!\s*[\w(]`, "Python writes ! as “not”."),
	reads(`\w(\+\+|--)$`, "Python has no ++ or --. It has += 1 and -= 1."),
	reads(`^print\s+[\w"]`, printNeedsBrackets),
	reads(`^(If|Elif|Else|For|While|Def|Return|Import|Class)\s+\w|^Else:$`, "Python's own words, such as if, for and return, begin with a small letter."),
	reads(`^((if|elif|for|while|def|class|with)\b[^:]*[^:,\\]|else|try)$`, "This line must end with a colon."),
}

var (
	stringOrComment = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|#[^\n]*`)
	// innerBrackets hold a call's arguments or an index, where = and : are in order.
	innerBrackets = regexp.MustCompile(`(\w|\])(\([^()]*\)|\[[^\[\]]*\])`)
	beginsBlock   = regexp.MustCompile(`^(return|while|def|elif|else:)\b|^(if|for)\b.*:$|^\w+ [-+]?= `)
)

// Syntax explains a syntax error from Python's message and the code at its line, from 1. It returns "" if it is not sure.
func Syntax(message, source string, line int) string {
	if meaning := firstMeaning(syntaxMessages, message); meaning != "" {
		return meaning
	}
	lines := strings.Split(stringOrComment.ReplaceAllStringFunc(source, blankOut), "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	code, above := strings.TrimSpace(lines[line-1]), strings.Join(lines[:line-1], "\n")
	switch {
	case openBrackets(strings.Join(lines, "\n")) > 0 && openBrackets(above) > 0 && (beginsBlock.MatchString(code) || strings.Contains(message, "EOF")):
		return "A bracket on an earlier line is opened and never closed."
	case openBrackets(above) != 0:
		return ""
	case openBrackets(code) > 0 && openBrackets(strings.Join(lines, "\n")) > 0:
		return unclosedBracket
	case openBrackets(code) != 0:
		return ""
	}
	for innerBrackets.MatchString(code) {
		code = innerBrackets.ReplaceAllString(code, "x")
	}
	return firstMeaning(syntaxSlips, code)
}

func firstMeaning(readings []reading, text string) string {
	if i := slices.IndexFunc(readings, func(r reading) bool { return r.pattern.MatchString(text) }); i >= 0 {
		return readings[i].meaning
	}
	return ""
}

// blankOut empties a string and drops a comment, but keeps the lines where they are.
func blankOut(text string) string {
	if strings.HasPrefix(text, "#") {
		return ""
	}
	return `""` + strings.Repeat("\n", strings.Count(text, "\n"))
}

func openBrackets(code string) (count int) {
	for _, character := range code {
		switch character {
		case '(', '[', '{':
			count++
		case ')', ']', '}':
			count--
		}
	}
	return count
}
