package pycheck

import (
	"cmp"
	"context"
	"fmt"

	"petrilab/gridops/teaching/internal/hint"
)

// SyntaxProblem is the first thing that keeps Python from reading some code.
type SyntaxProblem struct {
	Line    int    `json:"line"`   // from 1
	Column  int    `json:"column"` // from 1
	Message string `json:"message"`
	Hint    string `json:"-"` // in plain words
}

// Sentence gives the line and Python's own message.
func (p *SyntaxProblem) Sentence() string {
	return fmt.Sprintf("Python cannot read line %d: %s", p.Line, asSentence(p.Message))
}

// CheckSyntax returns nil if Python can read the source. It runs none of it.
func (p Python) CheckSyntax(ctx context.Context, source string) (*SyntaxProblem, error) {
	var problem *SyntaxProblem
	err := p.runScript(ctx, "syntax.py", source, &problem)
	if problem != nil {
		problem.Hint = cmp.Or(hint.Syntax(problem.Message, source, problem.Line), "The mistake is at the mark, or a little before it.")
	}
	return problem, err
}
