package teachcmd

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/hint"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/userfile"
)

// setFlags are those that say which exercises are meant, and which Python runs them.
type setFlags struct {
	pythonPath, setPath string

	python pycheck.Python
	set    *exercise.Set // or nil, until the source has been run
	source string        // of a teacher's file

	strengths []pycheck.Strength // of its cases
}

func (f *setFlags) addPython(command *cobra.Command) {
	command.Flags().StringVar(&f.pythonPath, "python", "", "the `PATH` of Python 3 (default: $PETRILAB_PYTHON, python3, python or py -3)")
}

func (f *setFlags) addTo(command *cobra.Command) {
	f.addPython(command)
	command.Flags().StringVar(&f.setPath, "exercises", "",
		"a teacher's `SET`.py, a handout, or "+strings.Join(exercise.ShippedNames(), " or ")+" (default: the seven built-in exercises)")
}

// read runs nothing.
func (f *setFlags) read() error {
	if f.setPath == "" {
		f.set = exercise.Lab()
		return nil
	}
	if _, err := os.Stat(f.setPath); err != nil && slices.Contains(exercise.ShippedNames(), f.setPath) {
		f.source, _ = exercise.ShippedSource(f.setPath)
		return nil
	}
	isHandout, err := userfile.Read(f.setPath, exercise.IsHandout)
	switch {
	case err != nil:
	case isHandout || !strings.EqualFold(filepath.Ext(f.setPath), ".py"):
		f.set, err = userfile.Read(f.setPath, exercise.ReadHandout)
	default:
		f.source, err = pycheck.ReadSource(f.setPath)
	}
	return err
}

// start finds Python, and runs a teacher's file if that is what was read.
// It warns if that, or the students' code that is to follow, cannot be confined.
func (f *setFlags) start(command *cobra.Command, hasStudents bool) (err error) {
	if f.python, err = pycheck.FindPython(command.Context(), f.pythonPath); err != nil {
		return err
	}
	if confinement := pycheck.Confines(); !confinement.IsWhole() && (hasStudents || f.set == nil || f.set.TeachersCode() != "") {
		command.PrintErrln("Warning:", confinement)
	}
	if f.set != nil {
		return nil
	}
	report, err := f.python.MakeSet(command.Context(), f.setPath, f.source, progressOn(command))
	if err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		command.PrintErrf("Warning: %s: %s\n", filepath.Base(f.setPath), printable(warning.String()))
	}
	var problems []error
	for _, problem := range report.Problems {
		problems = append(problems, fmt.Errorf("%s: %s", filepath.Base(f.setPath), printable(problem.String())))
	}
	f.set, f.strengths = report.Set, report.Strengths
	return errors.Join(problems...)
}

// progressOn writes over one line of a terminal, and says nothing to a file.
func progressOn(command *cobra.Command) func(done, total int) {
	file, isFile := command.ErrOrStderr().(*os.File)
	return func(done, total int) {
		switch {
		case !isFile || !term.IsTerminal(int(file.Fd())):
		case done < total:
			command.PrintErrf("\rMaking the cases: %d of %d exercises are done.", done, total)
		default:
			command.PrintErrf("\r%60s\r", "")
		}
	}
}

// describeCases tells a teacher what each exercise's cases cover, and what they miss.
func (f *setFlags) describeCases(command *cobra.Command) {
	handout := f.set.ForStudents()
	for _, strength := range f.strengths {
		count := len(handout.Find(strength.Function).AllCases())
		command.PrintErrf("%s: %s, and %d more for grading\n", strength.Function, hint.Plural(count, "case"), len(f.set.Find(strength.Function).AllCases())-count)
		for _, line := range strength.Lines() {
			command.PrintErrln(" ", printable(line))
		}
	}
}

// printable keeps other people's text from driving the terminal.
func printable(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

// Handout returns the handout command.
func Handout() *cobra.Command {
	var flags setFlags
	var out string
	command := &cobra.Command{
		Use:   "handout SET.py --out FILE",
		Short: "Check a teacher's set of exercises, and write the file for students, which holds no solution",
		Args:  cobra.ExactArgs(1),
		PreRunE: func(_ *cobra.Command, args []string) error {
			flags.setPath = args[0]
			if err := flags.read(); err != nil {
				return err
			}
			set, _ := os.Stat(flags.setPath) // a set that comes with Petrilab has no file
			existing, _ := os.Stat(out)
			switch {
			case flags.set != nil:
				return errors.New("give the Python file of the set; this is a handout already")
			case out == "":
				return errors.New("say where to write it, as in --out week2" + exercise.HandoutExtension)
			case os.SameFile(set, existing):
				return errors.New("--out names the set itself, which would be lost")
			}
			return userfile.CheckDestination(out)
		},
		RunE: func(command *cobra.Command, _ []string) error {
			if err := flags.start(command, false); err != nil {
				return err
			}
			flags.describeCases(command)
			return userfile.Write(out, flags.set.WriteHandout)
		},
	}
	flags.addPython(command)
	command.Flags().StringVar(&out, "out", "", "write the handout to `FILE`")
	return command
}
