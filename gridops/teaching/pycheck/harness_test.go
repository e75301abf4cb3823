package pycheck

import (
	"os/exec"
	"testing"
)

func TestTheHarnessPassesItsOwnTests(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), string(python(t)), "-B", "-m", "unittest", "test_harness").CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
