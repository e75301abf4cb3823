// Package simcmd is the simulate, experiment, fit and convert commands. It serves only the app.
package simcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"petrilab/gridops/util/userfile"
	"petrilab/sim"
	"petrilab/sim/dishpaint"
	"petrilab/sim/dishpicture"
	"petrilab/sim/equations"
	"petrilab/sim/gallery"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/live"
	"petrilab/sim/model"
	"petrilab/sim/plot"
	"petrilab/sim/plot/export"
	"petrilab/sim/record"
)

// SaveRun puts a run in the library, and returns its ID there.
type SaveRun func(ctx context.Context, name string, r *sim.Record) (id int64, err error)

const maxSamples = 10_000_000

type simulation struct {
	commonFlags
	plotPath, dishPath string
	events, equations  bool
	everyone           bool
	frames             int
	save               SaveRun

	scenario sim.Scenario
	program  *sim.Program      // for a run
	solver   *equations.Solver // or else for the equations
	interval float64
	format   plot.Format
}

// Simulate returns the simulate command.
func Simulate(save SaveRun) *cobra.Command {
	s := &simulation{save: save}
	command := &cobra.Command{
		Use:     "simulate [MODEL]",
		Short:   "Run a model and print the counts as CSV",
		Long:    "Run a model and print the counts as CSV.",
		Example: "  petrilab simulate --set TR=0.8 --set TF=never --seed 7 --every 1 --plot run.png",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: s.prepare,
		RunE:    s.run,
	}
	s.addTo(command)
	s.addEvery(command)
	command.Flags().BoolVar(&s.events, "events", false, "print every event, in place of the samples")
	command.Flags().BoolVar(&s.everyone, "everyone", false, "print everyone who is alive at the end, with their traits, in place of the samples")
	command.Flags().BoolVar(&s.equations, "equations", false, "solve the equations of a flask, in place of a run")
	command.Flags().StringVar(&s.plotPath, "plot", "", "also draw the chart to `FILE`, ending in .png, .svg or .pdf")
	command.Flags().StringVar(&s.dishPath, "dish", "", "also draw the final dish to `FILE`.png, or the whole run to FILE.gif")
	command.Flags().IntVar(&s.frames, "frames", plot.DefaultFrames, "give the GIF `F` frames")
	command.Flags().StringVar(&s.saveName, "save", "", "also save the run in the library as `NAME`")
	return command
}

func (s *simulation) prepare(command *cobra.Command, args []string) error {
	scenario, err := s.resolve(command, args)
	if err != nil {
		return err
	}
	if err := model.CheckEffect(nil, s.symbolsSet, scenario); err != nil {
		return err
	}
	if s.scenario = scenario; s.equations {
		err = s.prepareEquations(command)
	} else {
		s.program, err = sim.Compile(command.Context(), scenario)
	}
	if err != nil {
		return offerEquations(err)
	}
	if err := cmp.Or(s.checkEveryone(command), s.checkEvery(command), s.checkDish(command)); err != nil {
		return err
	}
	if !command.Flags().Changed("plot") {
		return nil
	}
	if s.format, err = plot.FormatOf(s.plotPath); err != nil {
		return err
	}
	return userfile.CheckDestination(s.plotPath)
}

func (s *simulation) animates() bool {
	return strings.EqualFold(filepath.Ext(s.dishPath), string(plot.GIF))
}

func (s *simulation) checkDish(command *cobra.Command) error {
	switch flags := command.Flags(); {
	case flags.Changed("frames") && !s.animates():
		return errors.New("--frames needs --dish with a name that ends in .gif")
	case !flags.Changed("dish"):
		return nil
	case s.scenario.IsFlask():
		return errors.New("a flask has no dish to draw; --plot draws its chart")
	case !s.animates() && !strings.EqualFold(filepath.Ext(s.dishPath), string(plot.PNG)):
		return fmt.Errorf("the name after --dish must end in .png or .gif, not %q", filepath.Base(s.dishPath))
	case filepath.Clean(s.dishPath) == filepath.Clean(s.plotPath):
		return errors.New("--dish and --plot need different files")
	}
	if err := plot.CheckAnimation(dishpicture.AnimationSize, s.frames); err != nil {
		return err
	}
	return userfile.CheckDestination(s.dishPath)
}

// drawDish draws the final dish even of an interrupted run. A GIF would have to run it all again.
func (s *simulation) drawDish(command *cobra.Command, r *sim.Record) error {
	figure := dishpicture.Figure(r.Title(), &live.Frame{Record: r}, dishpaint.Tint{}).Brief(r.Scenario)
	if !s.animates() {
		return userfile.Write(s.dishPath, func(w io.Writer) error { return export.Write(w, figure, plot.PNG) })
	}
	status := newStatusLine(command.ErrOrStderr())
	defer status.show("")
	figure.Size = dishpicture.AnimationSize
	animation := dishpicture.Animation{Figure: figure, Run: r, Frames: s.frames, Progress: func(fraction float64) {
		status.show(fmt.Sprintf("Drawing the GIF: %.0f%%", 100*fraction))
	}}
	err := userfile.Write(s.dishPath, func(w io.Writer) error { return animation.Write(command.Context(), w) })
	if err != nil && command.Context().Err() != nil {
		return errors.New("interrupted before the GIF was written")
	}
	return err
}

func (s *simulation) checkEveryone(command *cobra.Command) error {
	switch {
	case !s.everyone:
		return nil
	case s.scenario.IsFlask():
		return errors.New("a flask has only counts, so --everyone has no individuals to list")
	case s.events || command.Flags().Changed("every"):
		return errors.New("--everyone prints only the end of the run, so it takes neither --events nor --every")
	}
	return nil
}

func (s *simulation) checkEvery(command *cobra.Command) (err error) {
	s.interval, err = spelling.Interval(s.every)
	switch duration := s.scenario.Duration(); {
	case !command.Flags().Changed("every"):
	case s.events:
		return errors.New("--events prints every event, so it takes no --every")
	case err != nil:
		return fmt.Errorf("--every %w", err)
	case duration/s.interval > maxSamples:
		return fmt.Errorf("--every must be at least %v, as the limit is ten million samples", duration/maxSamples)
	case s.equations && duration/s.interval*float64(len(s.scenario.ColumnNames())) > equations.MaxValues:
		return fmt.Errorf("--every must be larger, as samples × columns can be up to %s", spelling.Grouped(equations.MaxValues))
	}
	return nil
}

func (s *simulation) run(command *cobra.Command, _ []string) error {
	if s.equations {
		return s.solve(command)
	}
	world := s.program.Start()
	ctx := command.Context()
	printErr := s.print(command, world)
	if printErr != nil && ctx.Err() == nil {
		return printErr
	}
	run := world.Record()
	failures := []error{printErr}
	switch summary := run.Title() + ": " + run.Outcome(); run.Ending {
	case record.Finished, record.Extinct, record.Halted:
		command.PrintErrln(summary)
	default:
		failures = append(failures, errors.New(summary))
	}
	failures = append(failures, failureOf(run.Trouble))
	if s.plotPath != "" {
		figure := gallery.Figure(run.Title(), run).Brief(run.Scenario)
		failures = append(failures, userfile.Write(s.plotPath, func(w io.Writer) error { return export.Write(w, figure, s.format) }))
	}
	if s.saveName != "" {
		// An interrupted run is saved too, as far as it got.
		id, err := s.save(context.WithoutCancel(ctx), s.saveName, run)
		if err == nil {
			command.PrintErrf("Saved in the library with ID %d\n", id)
		}
		failures = append(failures, err)
	}
	if s.dishPath != "" {
		failures = append(failures, s.drawDish(command, run))
	}
	return errors.Join(failures...)
}

func failureOf(t record.Trouble) error {
	if t.Failure != "" {
		return errors.New(t.Failure)
	}
	return nil
}

// print runs the world, and prints its samples or events as they come, or everyone at its end.
func (s *simulation) print(command *cobra.Command, world *sim.World) error {
	status := newStatusLine(command.ErrOrStderr())
	defer status.show("")
	out := status.above(streamOutput(command.Context(), command.OutOrStdout()))
	ctx := withProgress(&warningContext{Context: command.Context(), command: command, world: world}, status, world, s.scenario.Duration())
	if s.everyone {
		world.AdvanceContext(ctx, math.Inf(1), math.MaxInt64)
		return world.EveryoneTable().Write(out, s.dialect())
	}
	if s.events {
		return world.EventTable(ctx).Write(out, s.dialect())
	}
	return record.SampleTable(record.SampleNames(s.scenario), world.Run(ctx, s.interval)).Write(out, s.dialect())
}
