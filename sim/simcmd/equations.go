package simcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"petrilab/gridops/util/userfile"
	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/model"
	"petrilab/sim/plot"
	"petrilab/sim/plot/export"
	"petrilab/sim/record"
)

func (s *simulation) prepareEquations(command *cobra.Command) (err error) {
	for _, flag := range []string{"events", "save", "dish"} {
		if command.Flags().Changed(flag) {
			return fmt.Errorf("--%s is for a run, so it does not go with --equations", flag)
		}
	}
	s.solver, err = equations.NewSolver(s.scenario)
	return err
}

// solve prints and draws the solution as far as it can be followed.
func (s *simulation) solve(command *cobra.Command) error {
	ctx := command.Context()
	solution, err := s.solver.Solve(ctx, slices.Collect(record.SampleTimes(s.scenario, s.interval)))
	switch {
	case err == nil:
		command.PrintErrln(s.scenario.Name() + ": " + solution.Outcome())
	case ctx.Err() != nil:
		err = fmt.Errorf("interrupted at %s", record.AtTime(solution.End))
	}
	failures := []error{err, solution.Table().Write(streamOutput(ctx, command.OutOrStdout()), s.dialect())}
	if s.plotPath != "" {
		figure := plot.OfEquations(s.scenario, solution).Brief(s.scenario)
		failures = append(failures, userfile.Write(s.plotPath, func(w io.Writer) error { return export.Write(w, figure, s.format) }))
	}
	return errors.Join(failures...)
}

// offerEquations adds the way to them to an error that calls for them.
func offerEquations(err error) error {
	if errors.Is(err, model.ErrNeedsEquations) {
		return fmt.Errorf("%w, with simulate --equations", err)
	}
	return err
}

// A warningContext warns once if a world would need far too many events. Like a [progressContext], it looks when the world asks whether to go on.
type warningContext struct {
	context.Context
	command   *cobra.Command
	world     *sim.World
	hasWarned bool
}

func (w *warningContext) Err() error {
	if !w.hasWarned && w.world.NeedsTooManyEvents() {
		w.hasWarned = true
		w.command.PrintErrln("At its present pace, this run needs over a billion more events. You can stop it with Ctrl+C, and try --equations.")
	}
	return w.Context.Err()
}
