package simcmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestConvertGoesBothWays(t *testing.T) {
	t.Chdir(t.TempDir())
	convert := func(args ...string) error {
		command := Convert()
		command.SilenceErrors, command.SilenceUsage = true, true
		command.SetArgs(args)
		return command.Execute()
	}
	if err := os.WriteFile("inflow.toml", []byte("flask.reactions = ['-> X; 5']"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ in, out, want string }{
		{"inflow.toml", "a.XML", `<model name="inflow"`},
		{"a.XML", "b.toml", `"-> X; 5"`},
	} {
		err := convert(step.in, step.out)
		if text, _ := os.ReadFile(step.out); err != nil || !strings.Contains(string(text), step.want) {
			t.Errorf("%s has the error %v, and\n%s", step.out, err, text)
		}
	}
	for _, out := range []string{"c.csv", filepath.Join("nowhere", "c.xml")} {
		if err := convert("inflow.toml", out); err == nil {
			t.Errorf("%s was written", out)
		}
	}
}
