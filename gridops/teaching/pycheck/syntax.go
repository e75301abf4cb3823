package pycheck

import (
	"context"
	"encoding/json"
	"os/exec"
	"strings"
)

// SyntaxProblem is the first thing that keeps Python from reading some code.
type SyntaxProblem struct {
	Line    int    `json:"line"`   // from 1
	Column  int    `json:"column"` // from 1
	Message string `json:"message"`
}

// CheckSyntax returns nil if Python can read the source. It runs none of it.
func (p Python) CheckSyntax(ctx context.Context, source string) (*SyntaxProblem, error) {
	script, _ := harness.ReadFile("petrilab_harness/syntax.py") // it is embedded
	ctx, cancel := context.WithTimeout(ctx, loadPatience)
	defer cancel()
	command := exec.CommandContext(ctx, string(p), "-I", "-S", "-W", "ignore", "-c", string(script))
	command.Stdin = strings.NewReader(source)
	prepare(command)
	output, err := command.Output()
	if err != nil || len(output) == 0 {
		return nil, err
	}
	var problem SyntaxProblem
	return &problem, json.Unmarshal(output, &problem)
}
