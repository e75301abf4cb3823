// Package librarycmd is the library command. It serves only the app.
package librarycmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/sim"
	"petrilab/sim/model"
	"petrilab/storage"
)

// OpenStore returns the library. Its caller does not close it.
type OpenStore func(context.Context) (*storage.Store, error)

// Command returns the library command.
func Command(open OpenStore) *cobra.Command {
	library := &cobra.Command{
		Use:   "library",
		Short: "List, export, back up or import what is saved in the library",
		Args:  cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			return errors.New("say what to do: list, export ID, backup FILE or import FILE")
		},
		Run: func(*cobra.Command, []string) {}, // cobra checks the arguments only of a command that can run
	}
	library.AddCommand(listCommand(open), exportCommand(open), backupCommand(open), importCommand(open))
	return library
}

func listCommand(open OpenStore) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "Print every item as CSV, oldest first",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			store, err := open(command.Context())
			if err != nil {
				return err
			}
			items, err := store.List(command.Context())
			if err != nil && items == nil {
				return err
			}
			var rows [][]string
			for _, item := range slices.Backward(items) {
				rows = append(rows, []string{strconv.FormatInt(item.ID, 10), string(item.Kind), item.Name, item.Created.Format(time.RFC3339)})
			}
			list := spreadsheet.Table{Columns: spreadsheet.Words("id", "kind", "name", "created"), Rows: slices.Values(rows)}
			return errors.Join(list.Write(command.OutOrStdout(), spreadsheet.Commas), err)
		},
	}
}

func exportCommand(open OpenStore) *cobra.Command {
	var (
		store   *storage.Store
		item    storage.Item
		failure error
	)
	return &cobra.Command{
		Use:   "export ID",
		Short: "Print a run's samples, an experiment's statistics, a fit's estimates or a class's grades as CSV, a dish as text, or a model as its file",
		Args:  cobra.ExactArgs(1),
		PreRunE: func(command *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return fmt.Errorf("ID must be a number from library list, not %q", args[0])
			}
			if store, failure = open(command.Context()); failure == nil {
				item, failure = store.Item(command.Context(), id)
			}
			if errors.Is(failure, storage.ErrNotFound) {
				return failure // bad input, where any other failure is the job's
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error {
			if failure != nil {
				return failure
			}
			return export(command, store, item)
		},
	}
}

func export(command *cobra.Command, store *storage.Store, item storage.Item) error {
	ctx, w := command.Context(), command.OutOrStdout()
	switch item.Kind {
	case storage.KindRun:
		record, err := store.Run(ctx, item.ID)
		if err != nil {
			return err
		}
		return record.Table().Write(w, spreadsheet.Commas)
	case storage.KindExperiment:
		results, err := store.Experiment(ctx, item.ID)
		if results.Plan == nil {
			return err
		}
		return errors.Join(results.SummaryTable().Write(w, spreadsheet.Commas), err)
	case storage.KindFit:
		result, err := store.Fit(ctx, item.ID)
		if err != nil {
			return err
		}
		return result.Table().Write(w, spreadsheet.Commas)
	case storage.KindClass:
		book, err := store.Class(ctx, item.ID)
		if book.Assignment == nil {
			return err
		}
		for _, sentence := range book.MissingTotals() {
			command.PrintErrln("Note:", sentence)
		}
		return errors.Join(book.Table().Write(w, spreadsheet.Commas), err)
	case storage.KindScenario:
		scenario, err := store.Scenario(ctx, item.ID)
		if err != nil {
			return err
		}
		if scenario.HasRightAnswers() {
			command.PrintErrln(model.RightAnswersWarning)
		}
		_, err = io.WriteString(w, sim.FormatScenario(scenario))
		return err
	case storage.KindDish:
		dish, err := store.Dish(ctx, item.ID)
		if err != nil {
			return err
		}
		return dish.Cells.WriteText(w)
	}
	return fmt.Errorf("this version of Petrilab cannot export a %s", item.Kind)
}

func backupCommand(open OpenStore) *cobra.Command {
	return fileCommand(open, "backup FILE", "Copy the library, even while it is in use", func(ctx context.Context, store *storage.Store, path string) (string, error) {
		kept, err := store.Backup(ctx, path)
		report := "Backed up " + store.Path() + " to " + path
		if kept != "" {
			report += "\nThe file that was there holds something that this backup lacks, so it is kept as " + kept
		}
		return report, err
	})
}

func importCommand(open OpenStore) *cobra.Command {
	command := fileCommand(open, "import FILE", "Add what a backup has and the library lacks", func(ctx context.Context, store *storage.Store, path string) (string, error) {
		imported, err := store.Import(ctx, path, nil)
		return imported.String(), err
	})
	command.PreRunE = func(_ *cobra.Command, args []string) error {
		_, err := os.Stat(args[0])
		return err
	}
	return command
}

func fileCommand(open OpenStore, use, short string, job func(context.Context, *storage.Store, string) (report string, err error)) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			store, err := open(command.Context())
			if err != nil {
				return err
			}
			report, err := job(command.Context(), store, args[0])
			if err == nil {
				command.PrintErrln(report)
			}
			return err
		},
	}
}
