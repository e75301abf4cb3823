// Package gridcmd is the grid and grow commands. It serves only the app.
package gridcmd

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"petrilab/gridops/growth"
	"petrilab/gridops/util/userfile"
)

type growJob struct {
	cycles, margin   int
	spread, ruleText string
	wrap, count      bool

	rule    growth.Rule
	reading growth.Reading
	dish    growth.Dish
}

// Grow returns the grow command.
func Grow() *cobra.Command {
	j := &growJob{}
	command := &cobra.Command{
		Use:     "grow DISH",
		Short:   "Grow a dish for some cycles and print it",
		Example: "  petrilab grow gun.rle --rule file --margin 50 --cycles 120 --count",
		Args:    cobra.ExactArgs(1),
		PreRunE: j.prepare,
		RunE:    j.run,
	}
	flags := command.Flags()
	flags.IntVar(&j.cycles, "cycles", 1, "grow for `N` cycles; 0 prints the dish as it was read")
	flags.StringVar(&j.spread, "spread", "diagonal", "the `neighbours`: diagonal, orthogonal, all, or compass points such as n,se")
	flags.StringVar(&j.ruleText, "rule", "", "a birth and survival `RULE`, such as B3/S23 or HighLife, or \"file\" for the one that the file names")
	flags.IntVar(&j.margin, "margin", 0, "add `N` empty cells on every side")
	flags.BoolVar(&j.wrap, "wrap", false, "let opposite edges touch")
	flags.BoolVar(&j.count, "count", false, "print only the number of bacteria")
	return command
}

func (j *growJob) prepare(command *cobra.Command, args []string) (err error) {
	hasRule, isOfFile := command.Flags().Changed("rule"), strings.EqualFold(j.ruleText, "file")
	switch {
	case j.cycles < 0:
		return fmt.Errorf("--cycles must be 0 or more, not %d", j.cycles)
	case j.margin < 0 || j.margin > growth.MaxSide/2:
		return fmt.Errorf("--margin must be from 0 to %d, not %d", growth.MaxSide/2, j.margin)
	case hasRule && command.Flags().Changed("spread"):
		return errors.New("give either --rule or --spread, not both")
	case hasRule && !isOfFile:
		_, _, err = growth.ParseRule(j.ruleText)
	default:
		if j.rule.Spread, err = growth.ParseSpread(j.spread); err != nil {
			err = fmt.Errorf("--spread: %w", err)
		}
	}
	if err == nil {
		j.reading, err = userfile.Read(args[0], growth.Read)
	}
	if err != nil {
		return err
	}
	named := j.reading
	if !isOfFile {
		named.Rule = j.ruleText
	}
	if hasRule {
		if named, j.rule, _, err = named.UnderItsRule(); err != nil {
			return fmt.Errorf("%s: %w", filepath.Base(args[0]), err)
		}
	}
	if j.dish = named.Dish; isOfFile {
		j.reading.How = named.How
	}
	if j.rule.Wrap = j.rule.Wrap || j.wrap; j.margin > 0 {
		j.dish, err = j.dish.Centred(j.dish.Bounds().Size().Add(image.Pt(2*j.margin, 2*j.margin)))
	}
	return err
}

func (j *growJob) run(command *cobra.Command, _ []string) error {
	ctx, out := command.Context(), command.OutOrStdout()
	noteReading(command.ErrOrStderr(), j.reading, j.reading.Other, j.reading.Other != nil)
	if j.count && j.rule.Life.IsZero() { // which needs no dish to be built
		g, err := growth.Grow(ctx, j.dish, j.rule)
		if err == nil {
			_, err = fmt.Fprintln(out, g.Population(j.cycles))
		}
		return err
	}
	grown, err := growth.After(ctx, j.dish, j.rule, j.cycles)
	switch {
	case err != nil:
		return err
	case j.count:
		_, err = fmt.Fprintln(out, grown.Population())
		return err
	}
	return grown.WriteText(out)
}
