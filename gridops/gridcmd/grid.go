package gridcmd

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"petrilab/gridops"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/util/userfile"
)

// Grid returns the grid command.
func Grid() *cobra.Command {
	command := &cobra.Command{
		Use:   "grid",
		Short: "Apply an operation of the exercises to a file",
		Args:  cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			return errors.New("say what to do: show, load, flatten, headers, transform, reshape or compare")
		},
		Run: func(*cobra.Command, []string) {}, // cobra checks the arguments only of a command that can run
	}
	command.AddCommand(
		operation("show FILE", "Print the grid in a file of almost any form", show),
		operation("load FILE", "Read a space-delimited file, or print None if it is jagged", load),
		operation("flatten FILE", "Join the rows into one list", solver(exercise.Flatten)),
		operation("headers FILE", "Print the grid with row and column numbers", solver(exercise.Headers)),
		operation("transform FILE NUMBER", "Add a number to every value", solver(exercise.Transform)),
		operation("reshape FILE ROWS COLUMNS", "Fill a new grid with the file's items, in order", solver(exercise.Reshape)),
		operation("compare FILE FILE", "Print where two grids match", solver(exercise.Compare)),
	)
	return command
}

// compute returns what to print. It can fail only through bad input.
type compute func(notes io.Writer, args []string) (string, error)

func operation(use, short string, work compute) *cobra.Command {
	var output string
	command := &cobra.Command{
		Use: use, Short: short,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != strings.Count(use, " ") {
				return fmt.Errorf("usage: %s %s", command.Parent().CommandPath(), use)
			}
			return nil
		},
		PreRunE: func(command *cobra.Command, args []string) (err error) {
			output, err = work(command.ErrOrStderr(), args)
			return err
		},
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), strings.TrimSuffix(output, "\n"))
			return err
		},
	}
	command.Flags().SetInterspersed(false) // so that -5 is a number and not a flag
	return command
}

func note(notes io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(notes, format+"\n", args...) // a note that cannot be written does not spoil the result
}

func noteReading(notes io.Writer, taken, other fmt.Stringer, ambiguous bool) {
	note(notes, "Read %s.", taken)
	if ambiguous {
		note(notes, "It could also be %s. The window offers both.", other)
	}
}

func read(notes io.Writer, path string, input exercise.Input) (exercise.Grid, error) {
	reading, err := userfile.Read(path, input.Read)
	if err == nil {
		noteReading(notes, reading, reading.Other, reading.Other != nil)
	}
	return reading.Grid, err
}

func show(notes io.Writer, args []string) (string, error) {
	g, err := read(notes, args[0], exercise.Input{})
	return gridops.Literal(g), err
}

func load(notes io.Writer, args []string) (string, error) {
	g, err := userfile.Read(args[0], gridops.LoadRegular)
	if jagged, ok := errors.AsType[*gridops.JaggedError](err); ok {
		note(notes, "The file is jagged: %v.", jagged)
		return "None", nil
	}
	return gridops.Literal(g), err
}

func solver(e *exercise.Exercise) compute {
	return func(notes io.Writer, args []string) (string, error) {
		var c exercise.Case
		for i, name := range e.Numbers {
			number, err := e.ParseNumber(name, args[len(e.Inputs)+i])
			if err != nil {
				return "", err
			}
			c.Numbers = append(c.Numbers, number)
		}
		for i, input := range e.Inputs {
			g, err := read(notes, args[i], input)
			if err != nil {
				return "", err
			}
			c.Grids = append(c.Grids, g)
		}
		result, err := e.Solve(c)
		if err != nil {
			return "", err
		}
		if result.Note != "" {
			note(notes, "%s", result.Note)
		}
		return result.Text(), nil
	}
}
