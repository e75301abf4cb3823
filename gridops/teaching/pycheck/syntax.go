package pycheck

import "context"

// SyntaxProblem is the first thing that keeps Python from reading some code.
type SyntaxProblem struct {
	Line    int    `json:"line"`   // from 1
	Column  int    `json:"column"` // from 1
	Message string `json:"message"`
}

// CheckSyntax returns nil if Python can read the source. It runs none of it.
func (p Python) CheckSyntax(ctx context.Context, source string) (*SyntaxProblem, error) {
	var problem *SyntaxProblem
	err := p.runScript(ctx, "syntax.py", source, &problem)
	return problem, err
}
