package teachcmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/spreadsheet"
	"petrilab/gridops/util/userfile"
)

type gradeJob struct {
	setFlags
	only                        []string
	sheetPath, column, feedback string
	replace                     bool

	class   *grading.Class
	sheet   *grading.Sheet
	results grading.Results
}

// Grade returns the grade command.
func Grade() *cobra.Command {
	j := &gradeJob{}
	command := &cobra.Command{
		Use:   "grade ZIP|FOLDER",
		Short: "Grade a class, as downloaded from Moodle or Canvas, and print a row for each student as CSV",
		Long: "Grade a class, as downloaded from Moodle or Canvas, and print a row for each student as CSV.\n" +
			"A folder may also have a folder or a file for each student.\n\n" + pycheck.Confines().String(),
		Example: "  petrilab grade class.zip --exercises week2.py --feedback pages > grades.csv",
		Args:    cobra.ExactArgs(1),
		PreRunE: j.prepare,
		RunE:    j.run,
	}
	j.addTo(command)
	flags := command.Flags()
	flags.StringSliceVar(&j.only, "only", nil, "grade only the functions `NAME,NAME`")
	flags.StringVar(&j.sheetPath, "sheet", "", "print the course site's grade sheet `FILE` instead, with the grades filled in")
	flags.StringVar(&j.column, "column", "", "the `TITLE` of the assignment to fill in, if a sheet from Canvas has several")
	flags.BoolVar(&j.replace, "replace", false, "overwrite the grades that the sheet has already, but never EX or N/A")
	flags.StringVar(&j.feedback, "feedback", "", "also write a page for each student in `FOLDER`")
	return command
}

// prepare runs the teacher's set too, since a problem in that is bad input.
func (j *gradeJob) prepare(command *cobra.Command, args []string) (err error) {
	ctx := command.Context()
	if info, err := os.Stat(j.feedback); err == nil && !info.IsDir() {
		return fmt.Errorf("--feedback needs a folder, and %s is a file", j.feedback)
	}
	if err := j.read(); err != nil {
		return err
	}
	if j.class, err = grading.ReadClass(ctx, args[0], j.setPath, j.sheetPath, j.feedback); err != nil {
		return err
	}
	if err := j.readSheet(); err != nil {
		return err
	}
	if err := j.start(command, true); err != nil {
		return err
	}
	exercises, err := j.set.Only(j.only)
	j.results = j.class.Begin(j.set.Title, exercises)
	return err
}

func (j *gradeJob) readSheet() (err error) {
	if j.sheetPath == "" {
		if j.column != "" || j.replace {
			return errors.New("--column and --replace need --sheet")
		}
		return nil
	}
	j.sheet, err = userfile.Read(j.sheetPath, func(r io.Reader) (*grading.Sheet, error) { return grading.ReadSheet(r, j.class) })
	switch {
	case err != nil:
		return err
	case j.column != "":
		return j.sheet.Choose(j.column)
	case j.sheet.Choices() != nil:
		return fmt.Errorf("the sheet has several assignments, so name one with --column: %.2000s", printable(strings.Join(j.sheet.Choices(), "; ")))
	}
	return nil
}

func (j *gradeJob) run(command *cobra.Command, _ []string) error {
	ctx := command.Context()
	for _, note := range j.class.Notes {
		command.PrintErrln(note)
	}
	progress := newCounter(command.ErrOrStderr(), len(j.class.Students))
	err := j.results.Run(ctx, j.python, func(student int, g *grading.Grade) {
		j.results.Grades[student] = g
		progress.add("Graded")
	})
	if progress.clear(); err != nil {
		return fmt.Errorf("the grading was stopped, so nothing is printed: %w", err)
	}
	if err = j.print(command); err == nil && j.feedback != "" {
		defer progress.clear()
		err = j.results.WriteFeedback(ctx, j.python, j.feedback, func(int) { progress.add("Wrote the page for") })
	}
	return errors.Join(err, j.results.Unknown())
}

func (j *gradeJob) print(command *cobra.Command) error {
	if j.sheet == nil {
		return j.results.Table().Write(command.OutOrStdout(), spreadsheet.Commas)
	}
	filled := j.sheet.Fill(j.results, j.replace)
	command.PrintErrf("Grades filled in under %q: %d.\n", filled.Column, filled.Count)
	for _, remark := range filled.Remarks {
		command.PrintErrln(remark)
	}
	if filled.Conflicts != nil {
		heading := "These grades were kept. To overwrite them, add --replace."
		if j.replace {
			heading = "These grades were replaced."
		}
		command.PrintErrln(heading + "\n  " + strings.Join(filled.Conflicts, "\n  "))
	}
	_, err := io.WriteString(command.OutOrStdout(), filled.Text)
	return err
}

// A counter shows progress on one line, if that goes to a terminal. It may be used from any goroutine.
type counter struct {
	mu          sync.Mutex
	w           io.Writer
	done, total int
}

func newCounter(w io.Writer, total int) *counter {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &counter{w: w, total: total}
	}
	return &counter{w: io.Discard}
}

func (c *counter) add(verb string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done++
	_, _ = fmt.Fprintf(c.w, "\r%s %d of %d students", verb, c.done, c.total) // progress is not worth failing for
}

func (c *counter) clear() {
	c.done = 0
	_, _ = fmt.Fprintf(c.w, "\r%50s\r", "")
}
