// Package gridcmd is the grid, grow and check commands. It serves only the app.
package gridcmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"petrilab/gridops/growth"
	"petrilab/gridops/userfile"
)

// Grow returns the grow command.
func Grow() *cobra.Command {
	var (
		cycles  int
		spread  string
		count   bool
		rule    growth.Rule
		reading growth.Reading
	)
	command := &cobra.Command{
		Use:   "grow DISH",
		Short: "Grow a dish for some cycles and print it",
		Args:  cobra.ExactArgs(1),
		PreRunE: func(_ *cobra.Command, args []string) (err error) {
			if cycles < 0 {
				return fmt.Errorf("--cycles must be 0 or more, not %d", cycles)
			}
			if rule.Spread, err = growth.ParseSpread(spread); err != nil {
				return fmt.Errorf("--spread: %w", err)
			}
			reading, err = userfile.Read(args[0], growth.Read)
			return err
		},
		RunE: func(command *cobra.Command, _ []string) error {
			noteReading(command.ErrOrStderr(), reading, reading.Other, reading.Other != nil)
			g, err := growth.Grow(command.Context(), reading.Dish, rule)
			switch {
			case err != nil:
				return err
			case count:
				_, err = fmt.Fprintln(command.OutOrStdout(), g.Population(cycles))
				return err
			}
			return g.At(cycles).WriteText(command.OutOrStdout())
		},
	}
	command.Flags().IntVar(&cycles, "cycles", 1, "grow for `N` cycles; 0 prints the dish as it was read")
	command.Flags().StringVar(&spread, "spread", "diagonal", "the `neighbours`: diagonal, orthogonal, all, or compass points such as n,se")
	command.Flags().BoolVar(&rule.Wrap, "wrap", false, "let opposite edges touch")
	command.Flags().BoolVar(&count, "count", false, "print only the number of bacteria")
	return command
}
