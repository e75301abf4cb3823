package sim

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"

	"petrilab/gridops/userfile"
	"petrilab/sim/internal/spelling"
)

const (
	scenarioFormat   = 1
	maxScenarioBytes = 64 << 10
	// maxNestingMarks bounds the depth of a file, as the TOML parser's cost grows
	// with its square.
	maxNestingMarks = 500
)

// ReadScenario reads a TOML scenario file in any common encoding. Anything
// left out takes the classic default. An error names its line where it can.
func ReadScenario(r io.Reader) (Scenario, error) {
	file, err := userfile.ReadText(r, maxScenarioBytes)
	if err != nil {
		return Scenario{}, err
	}
	if strings.TrimSpace(file.Text) == "" {
		return Scenario{}, errors.New("the file is empty")
	}
	document, keys, err := decodeTOML(file.Text)
	if err != nil {
		return Scenario{}, err
	}
	if format, ok := document["format"]; ok && valueText(format) != fmt.Sprint(scenarioFormat) {
		return Scenario{}, fmt.Errorf("the file has format %s, and this version of Petrilab reads only format %d",
			spelling.Quote(valueText(format)), scenarioFormat)
	}
	var s Scenario
	for _, key := range keys {
		if s, err = s.withEntry(key, document); err != nil {
			return Scenario{}, atLineOf(key[min(len(key)-1, 1)], file.Text, err)
		}
	}
	return s, s.Validate()
}

func (s Scenario) withEntry(key toml.Key, document map[string]any) (Scenario, error) {
	value := document[key[0]]
	switch key[0] {
	case "format":
		return s, nil
	case "name":
		return s.WithName(valueText(value)), nil
	case "seed":
		seed, err := ParseSeed(valueText(value))
		return s.WithSeed(seed), err
	case "parameters":
		table, ok := value.(map[string]any)
		if !ok {
			return s, errors.New("parameters must be a heading, written [parameters]")
		}
		if len(key) == 1 {
			return s, nil
		}
		if key[1] == "seed" || key[1] == "name" || key[1] == "format" {
			return s, fmt.Errorf("%s belongs above the line [parameters]", key[1])
		}
		return s.With(key[1], valueText(table[key[1]]))
	case "species":
		return s, errors.New("this version of Petrilab runs only the classic species A, B, C and BC")
	}
	if _, err := s.lookUp(key[0]); err == nil {
		return s, fmt.Errorf("%s belongs below a line that says [parameters]", key[0])
	}
	return s, spelling.Unknown("key", key[0], []string{"format", "name", "seed", "parameters"})
}

func valueText(value any) string {
	if number, ok := value.(float64); ok {
		return formatNumber(number)
	}
	return fmt.Sprint(value)
}

func atLineOf(name, text string, err error) error {
	start := regexp.MustCompile(`(?m)^[ \t\["']*` + regexp.QuoteMeta(name) + `[ \t"']*[=\].]`).FindStringIndex(text)
	if start == nil {
		return err
	}
	return fmt.Errorf("line %d: %w", strings.Count(text[:start[0]], "\n")+1, err)
}

var (
	// looseValue matches a value that is clear to a person but is not TOML:
	// never, 0,5 or .5 without quotes.
	looseValue = regexp.MustCompile(`^(\s*\w+\s*=\s*)([^\s"'\[{#\\][^"#\\]*?)\s*(#.*)?$`)
	comment    = regexp.MustCompile(`(?m)^[^"'\[{.\n]*#.*$`)
	typography = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ")
)

// decodeTOML mends each line that the parser refuses, if its meaning is clear.
func decodeTOML(text string) (map[string]any, []toml.Key, error) {
	code := comment.ReplaceAllString(text, "")
	if strings.Count(code, "[")+strings.Count(code, "{")+strings.Count(code, ".") > maxNestingMarks {
		return nil, nil, fmt.Errorf("this is not a scenario: it has over %d brackets and dots", maxNestingMarks)
	}
	lines := strings.Split(text, "\n")
	for mends := 0; ; mends++ {
		var document map[string]any
		meta, err := toml.Decode(strings.Join(lines, "\n"), &document)
		var syntax toml.ParseError
		if !errors.As(err, &syntax) {
			return document, meta.Keys(), err
		}
		i := min(max(syntax.Position.Line, 1), len(lines)) - 1
		mended := looseValue.ReplaceAllString(typography.Replace(lines[i]), `$1"$2"`)
		if mended == lines[i] || mends > 2*len(parameters) {
			return nil, nil, fmt.Errorf("line %d: %s", i+1, syntax.Message)
		}
		lines[i] = mended
	}
}

// TOML returns what [Scenario.WriteTOML] writes.
func (s Scenario) TOML() string {
	var text strings.Builder
	_ = s.WriteTOML(&text) // a Builder cannot fail
	return text.String()
}

// WriteTOML writes a scenario file with every parameter spelt out.
func (s Scenario) WriteTOML(w io.Writer) error {
	header := struct {
		Format int    `toml:"format"`
		Name   string `toml:"name,omitempty"`
		Seed   *int64 `toml:"seed"`
	}{Format: scenarioFormat, Name: s.name}
	if s.seeded {
		header.Seed = &s.seed
	}
	text, err := toml.Marshal(header)
	if err != nil {
		return err
	}
	text = append(text, "\n[parameters]\n"...)
	for _, p := range parameters {
		value := s.Value(p.Symbol)
		if p.Choices != nil || math.IsInf(s.number(p.Symbol), 1) {
			value = `"` + value + `"`
		}
		text = fmt.Appendf(text, "%-24s # %s\n", p.Symbol+" = "+value, p.Meaning)
	}
	_, err = w.Write(text)
	return err
}
