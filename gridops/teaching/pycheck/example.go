package pycheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
)

// ExampleCall is an example of an exercise, as it can be typed on one line. It is empty if none can be.
func ExampleCall(e *exercise.Exercise) string {
	statements, _ := exampleStatements(e)
	return strings.Join(statements, "; ")
}

// ExampleLine shows the result of an example when a script runs.
func ExampleLine(e *exercise.Exercise) string {
	const longest = 80
	statements, isValue := exampleStatements(e)
	if len(statements) == 0 || len(statements) == 1 && len(statements[0]) > longest {
		statements, isValue = []string{e.Function + "(…)"}, !e.Prints()
	}
	if last := len(statements) - 1; isValue {
		statements[last] = "print(" + statements[last] + ")"
	}
	return strings.Join(statements, "; ")
}

// exampleStatements also reports whether the last of them gives the result as its value.
func exampleStatements(e *exercise.Exercise) (statements []string, isValue bool) {
	if takesFile(e) {
		return []string{fmt.Sprintf("%s('%s')", e.Function, caseFile)}, true
	}
	for _, c := range e.ExampleCases() {
		if !c.IsScript() {
			return []string{Call(e, c)}, !e.Prints()
		}
		script := c.Known().Script
		for i, step := range script {
			if statements := leadingTo(script, i); statements != nil && step.Want != "" {
				return statements, !step.Prints
			}
		}
	}
	return nil, false
}

var (
	stringOrComment = regexp.MustCompile(`'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|#.*`)
	lineBreak       = regexp.MustCompile(`\s*\\?\n\s*`)
	compound        = regexp.MustCompile(`^(@|(for|while|if|with|try|def|class|async|match)\b)`)
)

// leadingTo returns a step of a script after those that it depends on, or nil unless they can share a line.
func leadingTo(script []exercise.Doctest, last int) (statements []string) {
	for _, i := range append(slices.Clone(script[last].After), last) {
		source := script[i].Source
		isOnlyLine := len(script[last].After) == 0 && !strings.Contains(source, "\n")
		hasLongString := strings.Contains(source, `"""`) || strings.Contains(source, `'''`)
		if script[i].Raises != "" || !isOnlyLine && (compound.MatchString(source) || hasLongString) {
			return nil
		}
		source = stringOrComment.ReplaceAllStringFunc(source, func(found string) string {
			if found[0] == '#' {
				return ""
			}
			return found
		})
		statements = append(statements, lineBreak.ReplaceAllString(strings.Trim(source, " \n;"), " "))
	}
	return statements
}
