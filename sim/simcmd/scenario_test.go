package simcmd

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestAValueThatWouldChangeNothingIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"map.toml":     "[[species]]\nname = 'A'\ncount = 1\n[dish]\nmap = '..#'",
		"counted.toml": "[[species]]\nname = 'A'\ncount = 'N'\n[dish]\nmap = '..#'\n[parameters]\nN = 1",
		"strip.toml":   "[[species]]\nname = 'A'\n[dish]\nrows = 2",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"simulate map.toml --set N=50":                                        "N plays no part when the dish has a size of its own",
		"experiment map.toml --runs 1 --set N=50":                             "N plays no part",
		"simulate --preset sir --set food_max=2":                              "",
		"experiment --preset sir --runs 1 --vary TRP=1,2":                     "so varying it would change nothing",
		"simulate --set TD=3 --set timing=rounds":                             "TD plays no part under rounds timing",
		"experiment --runs 1 --set TR=3 --vary TR=1,2":                        "",
		"experiment --runs 1 --workers 1025":                                  "at most 1024",
		"simulate counted.toml --set N=2":                                     "",
		"simulate strip.toml --set N=5":                                       "",
		"simulate --preset rounds --set TD=3 --set timing=events":             "",
		"experiment --preset rounds --runs 1 --set TD=3 --vary timing=events": "",
	} {
		root := &cobra.Command{}
		root.AddCommand(Simulate(nil), Experiment(nil))
		root.SetArgs(strings.Fields(line))
		root.SetOut(io.Discard)
		root.SetErr(io.Discard)
		if err := root.ExecuteContext(t.Context()); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", line, err, want)
		}
	}
}
