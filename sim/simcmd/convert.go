package simcmd

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"petrilab/gridops/util/userfile"
	"petrilab/sim"
	"petrilab/sim/internal/spelling"
)

// Convert returns the convert command.
func Convert() *cobra.Command {
	var text string
	return &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert a model between a model file and SBML",
		Long: "Convert a model between a model file and SBML. IN may be either.\n" +
			"OUT ends in .toml for a model file, or in .xml or .sbml for SBML.",
		Example: "  petrilab convert flu.toml flu.xml",
		Args:    cobra.ExactArgs(2),
		PreRunE: func(_ *cobra.Command, args []string) (err error) {
			if text, err = converted(args[0], args[1]); err != nil {
				return err
			}
			return userfile.CheckDestination(args[1])
		},
		RunE: func(_ *cobra.Command, args []string) error {
			return userfile.Write(args[1], func(w io.Writer) error {
				_, err := io.WriteString(w, text)
				return err
			})
		},
	}
}

// converted returns the model of one file in the format that another's name asks for.
func converted(in, out string) (string, error) {
	s, err := userfile.Read(in, sim.ReadScenario)
	if err != nil {
		return "", err
	}
	if !s.HasName() {
		s = s.WithName(userfile.Stem(in))
	}
	switch strings.ToLower(filepath.Ext(out)) {
	case ".toml":
		return sim.FormatScenario(s), nil
	case ".xml", ".sbml":
		return sim.FormatSBML(s)
	}
	return "", fmt.Errorf("the name %s must end in .toml, .xml or .sbml", spelling.Quote(filepath.Base(out)))
}
