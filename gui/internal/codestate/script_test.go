package codestate

import (
	"testing"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/uitest"
)

func TestAHundredLinesCanBeTypedAheadAndTheNextIsTurnedDown(t *testing.T) {
	python := NewPython(uitest.New(t).Queue, "")
	t.Cleanup(python.Close)
	script := python.RunScript(pycheck.Program{Source: "while True:\n    pass\n"}, func() {})
	defer script.Stop()
	for typed := range 101 {
		if isTaken := script.Type("yes"); isTaken != (typed < 100) {
			t.Fatalf("after %d lines, the next is taken: %v", typed, isTaken)
		}
	}
}
