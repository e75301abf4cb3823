package simcmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"petrilab/gridops/util/userfile"
	"petrilab/sim"
	"petrilab/sim/draft"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// scenarioFlags are the flags that say what to simulate.
type scenarioFlags struct {
	preset, seed string
	settings     []string
}

func (f *scenarioFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&f.preset, "preset", "classic", "start from the example `NAME`")
	command.Flags().StringArrayVar(&f.settings, "set", nil, "change a parameter, as `NAME=VALUE`; may be repeated")
	command.Flags().StringVar(&f.seed, "seed", "", "the seed `S` (default: the file's, or a random one)")
	addScenarioHelp(command)
}

// resolve does not validate, as a sweep may yet mend what is wrong.
func (f *scenarioFlags) resolve(command *cobra.Command, args []string) (s sim.Scenario, err error) {
	switch {
	case len(args) == 0:
		s, err = sim.PresetScenario(f.preset)
	case command.Flags().Changed("preset"):
		err = errors.New("give either a model file or --preset, not both")
	default:
		s, err = userfile.Read(args[0], sim.ReadScenario)
	}
	if err != nil {
		return s, err
	}
	original := s
	for _, setting := range f.settings {
		symbol, value, ok := strings.Cut(setting, "=")
		if !ok {
			return s, fmt.Errorf("--set takes NAME=VALUE, such as TR=2, not %s", spelling.Quote(setting))
		}
		if s, err = s.With(strings.TrimSpace(symbol), value); err != nil {
			return s, err
		}
	}
	if !s.Same(original) {
		s = draft.Named(s, original)
	}
	if command.Flags().Changed("seed") {
		seed, err := model.ParseSeed(f.seed)
		if err != nil {
			return s, err
		}
		s = s.WithSeed(seed)
	}
	return s, nil
}

// symbolsSet lists the parameters that --set names.
func (f *scenarioFlags) symbolsSet() (symbols []string) {
	for _, setting := range f.settings {
		symbol, _, _ := strings.Cut(setting, "=")
		symbols = append(symbols, strings.TrimSpace(symbol))
	}
	return symbols
}

// addScenarioHelp waits until the help is asked for, since reading every example would slow each start.
func addScenarioHelp(command *cobra.Command) {
	command.SetHelpFunc(func(_ *cobra.Command, args []string) {
		command.Long += "\n\n" + scenarioHelp()
		command.SetHelpFunc(nil)
		command.HelpFunc()(command, args)
	})
}

func scenarioHelp() string {
	lines := []string{"Examples that --preset takes:"}
	for _, p := range sim.Presets() {
		lines = append(lines, fmt.Sprintf("  %-20s %s", p.Key, p.LookFor))
	}
	lines = append(lines, "", "Parameters, with their classic values:")
	var classic sim.Scenario
	for _, p := range classic.Parameters() {
		lines = append(lines, fmt.Sprintf("  %-20s %s Takes %s.", p.Symbol+"="+classic.Value(p.Symbol), p.Meaning, p.Allowed()))
	}
	return strings.Join(lines, "\n")
}
