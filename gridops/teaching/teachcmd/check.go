// Package teachcmd is the check, handout and grade commands. It serves only the app.
package teachcmd

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"petrilab/gridops/teaching/pycheck"
)

// Check returns the check command.
func Check() *cobra.Command {
	var flags setFlags
	command := &cobra.Command{
		Use:   "check FILE.py...",
		Short: "Run Python solutions of the exercises, and show the smallest input that each gets wrong",
		Long: "Run Python solutions of the exercises, and show the smallest input that each gets wrong.\n" +
			"A file may also be a Jupyter notebook, ending in .ipynb.\n" +
			"The code runs in a copy of its folder, and Python is kept from changing your files.\n" +
			"It can still read them and use the network, so check only code that you trust.",
		Args: cobra.MinimumNArgs(1),
		PreRunE: func(_ *cobra.Command, paths []string) error {
			for _, path := range paths {
				if info, err := os.Stat(path); err != nil {
					return err
				} else if info.IsDir() {
					return fmt.Errorf("%s is a folder; name the files in it", path)
				}
			}
			return flags.read()
		},
		RunE: func(command *cobra.Command, paths []string) error {
			if err := flags.start(command, false); err != nil {
				return err
			}
			failed := 0
			for _, path := range paths {
				report, err := flags.python.CheckFile(command.Context(), flags.set.Exercises, path)
				if err != nil {
					return err
				}
				text := reportText(path, report, func(v *pycheck.Verdict) []string { return blame(command.Context(), flags.python, report, v) })
				if _, err := fmt.Fprint(command.OutOrStdout(), text); err != nil {
					return err
				}
				if !report.Passed() {
					failed++
				}
			}
			if failed > 0 {
				return fmt.Errorf("%d of %d files did not pass", failed, len(paths))
			}
			return nil
		},
	}
	flags.addTo(command)
	return command
}

// blame names the line that spoiled a result. The verdict stands without that, so a failure here is passed over.
func blame(ctx context.Context, python pycheck.Python, report *pycheck.Report, v *pycheck.Verdict) []string {
	if v.IsUnwritten() {
		return nil
	}
	run, err := python.TraceFailure(ctx, report, v)
	if err != nil || run.Blame == nil {
		return nil
	}
	return run.Blame.Explanation(v.Failure)
}

func reportText(path string, report *pycheck.Report, blame func(*pycheck.Verdict) []string) string {
	var text strings.Builder
	write := func(indent string, lines ...string) {
		for _, line := range lines {
			text.WriteString(indent + printable(line) + "\n")
		}
	}
	write("", path)
	if report.Problem != "" {
		write("  ERROR ", report.Problem)
	}
	for _, v := range report.Verdicts {
		if v.Failure == nil {
			write("  PASS ", fmt.Sprintf("%s: %d cases", v.Exercise.Function, v.Cases))
		} else {
			write("  FAIL ", v.Exercise.Function)
			write("       ", v.Failure.Explanation()...)
			write("       ", blame(&v)...)
		}
		write("       Note: ", v.Notes...)
	}
	for _, u := range report.Unchecked {
		if u.Why != report.Problem {
			write("  ERROR ", u.Why)
		}
	}
	write("  Note: ", report.Notes...)
	return text.String()
}
