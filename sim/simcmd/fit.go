package simcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"petrilab/gridops/util/lists"
	"petrilab/gridops/util/userfile"
	"petrilab/sim"
	"petrilab/sim/datatable"
	"petrilab/sim/experiment"
	"petrilab/sim/fit"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/plot"
	"petrilab/sim/plot/export"
	"petrilab/sim/plot/fitplot"
)

// SaveFit puts a fit in the library, and returns its ID there.
type SaveFit func(ctx context.Context, name string, r *fit.Result) (id int64, err error)

type fitJob struct {
	commonFlags
	names, columns, rows           []string
	method, dates, marks, plotPath string
	workers                        int
	save                           SaveFit

	problem *fit.Problem
	format  plot.Format
}

// Fit returns the fit command.
func Fit(save SaveFit) *cobra.Command {
	f := &fitJob{save: save}
	command := &cobra.Command{
		Use:   "fit MODEL [DATA] --fit NAME,NAME",
		Short: "Fit a model to data, and print each estimate with its 95% interval as CSV",
		Long: "Fit a model to data, and print each estimate with its 95% interval as CSV.\n" +
			"DATA is a table with the time in its first column. Without it, the model's own data are used.",
		Example: `  petrilab fit flu.toml counts.csv --column "In bed=I" --fit beta,gamma --plot fit.png`,
		Args:    cobra.MaximumNArgs(2),
		PreRunE: f.prepare,
		RunE:    f.run,
	}
	f.addTo(command)
	flags := command.Flags()
	flags.StringSliceVar(&f.names, "fit", nil, "look for the parameters `NAME,NAME`; a species stands for its count at the start")
	flags.StringArrayVar(&f.columns, "column", nil, "match a column of DATA with the model, as `HEADING=NAME`; may be repeated")
	flags.StringVar(&f.method, "by", "", "the `METHOD`: equations or runs (default: equations for a flask, runs for a dish)")
	flags.StringVar(&f.dates, "dates", "", "read a date such as 3/4/2024 in this `ORDER`: day-first or month-first")
	flags.StringVar(&f.marks, "marks", "", "give the mark in a number such as 1,500 this `MEANING`: decimal or thousands")
	flags.StringArrayVar(&f.rows, "rows", nil, "take only the rows of DATA with `HEADING=VALUE`, or with HEADING=* all as replicates; may be repeated")
	flags.IntVar(&f.workers, "workers", 0, "use `W` workers (default: one for each core)")
	flags.StringVar(&f.plotPath, "plot", "", "also draw the fit to `FILE`, ending in .png, .svg or .pdf")
	flags.StringVar(&f.saveName, "save", "", "also save the fit in the library as `NAME`")
	return command
}

func (f *fitJob) prepare(command *cobra.Command, args []string) error {
	flags := command.Flags()
	models := 1
	if flags.Changed("preset") && len(args) < 2 {
		models = 0
	}
	switch {
	case len(args) < models:
		return errors.New("give a model's file, or an example with --preset")
	case len(f.names) == 0:
		return errors.New("say which parameters to fit, as in --fit beta,gamma")
	case flags.Changed("workers") && (f.workers < 1 || f.workers > experiment.MaxWorkers):
		return fmt.Errorf("--workers must be at least 1 and at most %d, not %d", experiment.MaxWorkers, f.workers)
	case len(args) == models && slices.ContainsFunc([]string{"column", "rows", "dates", "marks"}, flags.Changed):
		return errors.New("--column, --rows, --dates and --marks say how to read a table, so they need a file of data")
	}
	s, err := f.resolve(command, args[:models])
	if err == nil && len(args) > models {
		s, err = f.withData(command, s, args[models])
	}
	if err != nil {
		return err
	}
	f.problem, err = fit.NewProblem(command.Context(), fit.Design{Scenario: s, Names: lists.Map(f.names, strings.TrimSpace), Method: fit.Method(f.method)})
	if errors.Is(err, fit.ErrNoData) {
		return fmt.Errorf("%w; give a table after the model, or write one under [data]", err)
	}
	if err != nil || !flags.Changed("plot") {
		return err
	}
	if f.format, err = plot.FormatOf(f.plotPath); err != nil {
		return err
	}
	return userfile.CheckDestination(f.plotPath)
}

func (f *fitJob) withData(command *cobra.Command, s sim.Scenario, path string) (sim.Scenario, error) {
	table, err := userfile.Read(path, datatable.Read)
	if err != nil {
		return s, err
	}
	match, err := f.match(table, s)
	if err != nil {
		return s, err
	}
	s, remarks, err := table.Data(s, match, filepath.Base(path))
	if err != nil {
		return s, fmt.Errorf("%s: %w%s", filepath.Base(path), err, flagFor(err))
	}
	command.PrintErrf("%s: %s\n", filepath.Base(path), strings.Join(remarks, " "))
	return s, nil
}

// flagFor says how to answer the question that a table raises, if it is one.
func flagFor(err error) string {
	if _, isUnclear := errors.AsType[*datatable.UnclearDateError](err); isUnclear {
		return "; say which with --dates day-first or --dates month-first, or write dates as 2024-04-03"
	}
	if _, isUnclear := errors.AsType[*datatable.UnclearNumberError](err); isUnclear {
		return "; say which with --marks decimal or --marks thousands"
	}
	if mixed, isMixed := errors.AsType[*datatable.MixedRowsError](err); isMixed {
		return fmt.Sprintf("; take one with --rows %q, or all as replicates with --rows %q", mixed.Heading+"="+mixed.Values[0], mixed.Heading+"="+datatable.AllRows)
	}
	if errors.Is(err, datatable.ErrNoMatch) {
		return `; say what a column stands for with --column "HEADING=NAME"`
	}
	return ""
}

func (f *fitJob) match(table datatable.Table, s sim.Scenario) (datatable.Match, error) {
	match := table.Match(s)
	order, isKnown := map[string]datatable.DateOrder{"": datatable.NoOrder, "day-first": datatable.DayFirst, "month-first": datatable.MonthFirst}[f.dates]
	if match.DateOrder = order; !isKnown {
		return match, spelling.Unknown("order of dates", f.dates, []string{"day-first", "month-first"})
	}
	mark, isKnown := map[string]datatable.Mark{"": datatable.NoMark, "decimal": datatable.DecimalMark, "thousands": datatable.ThousandsMark}[f.marks]
	if match.Mark = mark; !isKnown {
		return match, spelling.Unknown("meaning of a mark", f.marks, []string{"decimal", "thousands"})
	}
	names, err := byColumn(table, f.columns, `--column takes HEADING=NAME, such as "In bed=I"`)
	if err != nil {
		return match, err
	}
	if match.Only, err = byColumn(table, f.rows, `--rows takes HEADING=VALUE, such as "strain=D"`); err != nil {
		return match, err
	}
	given := make([]string, len(table.Names))
	for column, name := range names {
		given[column] = name
	}
	return match.With(s, given)
}

// byColumn reads settings of the form HEADING=TEXT.
func byColumn(table datatable.Table, settings []string, usage string) (map[int]string, error) {
	texts := map[int]string{}
	for _, setting := range settings {
		split := strings.LastIndexByte(setting, '=')
		if split < 0 {
			return nil, fmt.Errorf("%s, not %s", usage, spelling.Quote(setting))
		}
		column, err := table.Column(strings.TrimSpace(setting[:split]))
		if err != nil {
			return nil, err
		}
		texts[column] = strings.TrimSpace(setting[split+1:])
	}
	return texts, nil
}

func (f *fitJob) run(command *cobra.Command, _ []string) error {
	ctx, s := command.Context(), f.problem.Scenario
	seed, _ := s.Seed()
	command.PrintErrf("%s, by %s, seed %d\n", f.problem.Title(), f.problem.Method, seed)
	for _, remark := range s.DataRemarks() {
		command.PrintErrln(remark)
	}
	status := newStatusLine(command.ErrOrStderr())
	result, err := f.problem.Solve(ctx, fit.Options{Workers: f.workers, OnProgress: func(soFar *fit.Result, fraction float64) {
		status.show(fmt.Sprintf("%.0f%%, and %s from the data", 100*fraction, plot.Level(soFar.Distance())))
	}})
	if status.show(""); ctx.Err() != nil {
		err = errors.New("interrupted before the fit was done")
	}
	if result == nil {
		return err
	}
	for _, sentence := range append([]string{result.Conclusion()}, result.Remarks()...) {
		command.PrintErrln(sentence)
	}
	failures := []error{err, result.Table().Write(command.OutOrStdout(), f.dialect())}
	if f.plotPath != "" {
		figure := fitplot.Figure(cmp.Or(f.saveName, result.Title()), result, fitplot.Curves(result)).Brief(result.Scenario)
		failures = append(failures, userfile.Write(f.plotPath, func(w io.Writer) error { return export.Write(w, figure, f.format) }))
	}
	if f.saveName != "" {
		id, err := f.save(context.WithoutCancel(ctx), f.saveName, result)
		if err == nil {
			command.PrintErrf("Saved in the library with ID %d\n", id)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}
