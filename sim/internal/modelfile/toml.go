package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"

	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

const (
	// maxNesting bounds brackets and dotted keys, as the parser's cost grows with the square of their depth.
	maxNesting = 12
	// maxMendedBytes bounds the parsing that mending repeats.
	maxMendedBytes = 4 << 20
	// maxTypedBytes is the most that a typed file can have apart from its map.
	maxTypedBytes = 1 << 20
)

var (
	// looseValue matches a value that is clear to a person but is not TOML:
	// never, 0,5 or .5 without quotes. looseField does so inside a rule's braces.
	looseValue = regexp.MustCompile(`^(\s*[\w-]+\s*=\s*)([^\s"'\[{#\\][^"#\\]*?|#[[:xdigit:]]{6})\s*(#.*)?$`)
	looseField = regexp.MustCompile(`([=\[,]\s*)([\pL_][\pL\d_-]*|\d*[.,]\d+)(\s*[,}\]])`)
	// looseFormula matches a formula without quotes, inside a rule's braces.
	looseFormula = regexp.MustCompile(`(=\s*)((?:[\pL\d_. ]*(?:[-+*/^<>?:]|[<>=!]=|\((?:[^()~]|\([^()~]*\))*\)))+[\pL\d_. ]*?)(\s*[,}])`)
	typography   = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ")
	notCode      = regexp.MustCompile(`(?s)"""(\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(\\[^\n]|[^"\\\n])*"|'[^'\n]*'|#[^\n]*`)
)

// File is a parsed file that can say on which line things are.
type File struct {
	Scenario model.Scenario // what it says, which is not compiled yet
	values   map[string]any
	keys     []toml.Key
	text     string
}

// Parse reads text that is exactly TOML, such as Petrilab writes.
func Parse(text string) (File, error) {
	return read(text, math.MaxInt, func(line string) string { return line })
}

// ParseAsTyped also reads each line that is not TOML, if its meaning is clear.
func ParseAsTyped(text string) (File, error) { return read(text, maxTypedBytes, mend) }

func parseAroundMap(text string, limit int, mend func(line string) string) (File, error) {
	if rest, rows := cutMap(text); rows != "" && len(rest) <= limit {
		if f, err := parse(rest, mend); err != nil || f.putBack(rows) {
			return f, err
		}
	}
	if len(text) > limit {
		return File{}, fmt.Errorf(`the file is over the size limit of %d MB; only a map under [dish], between lines of """, may take more`, limit>>20)
	}
	return parse(text, mend)
}

// parse gives each line that the parser refuses to mend, and fails if that leaves it as it was.
func parse(text string, mend func(line string) string) (File, error) {
	lines := strings.Split(text, "\n")
	for parsed := 0; ; parsed += len(text) {
		f := File{text: strings.Join(lines, "\n")}
		if err := checkNesting(f.text); err != nil {
			return f, err
		}
		meta, err := toml.Decode(f.text, &f.values)
		var syntax toml.ParseError
		if !errors.As(err, &syntax) {
			f.keys = meta.Keys()
			return f, cmp.Or(err, f.checkFormat())
		}
		i := min(max(syntax.Position.Line, 1), len(lines)) - 1
		mended := mend(lines[i])
		if mended == lines[i] || parsed > maxMendedBytes {
			if strings.Contains(syntax.Message, "'species.rules'") {
				return f, onLine(i+1, errors.New("this species has its rules already; those of the dish go below a line that says [dish]"))
			}
			return f, onLine(i+1, errors.New(syntax.Message))
		}
		lines[i] = mended
	}
}

// mend rewrites a line that is not TOML, if its meaning is clear.
func mend(line string) string {
	if straight := typography.Replace(line); straight != line {
		return straight
	}
	if quoted := looseValue.ReplaceAllString(line, `$1"$2"$3`); quoted != line || !strings.ContainsAny(line, "{=") {
		return quoted
	}
	code, _ := blankedOut(line)
	for _, loose := range []*regexp.Regexp{looseFormula, looseField} {
		if at := loose.FindStringSubmatchIndex(code); at != nil {
			return line[:at[4]] + `"` + line[at[4]:at[5]] + `"` + line[at[5]:]
		}
	}
	return line
}

// blankedOut blanks out strings, and comments but for their #, and moves nothing.
// It also notes which line ends are within a text.
func blankedOut(text string) (code string, isInText map[int]bool) {
	blanked, isInText := []byte(text), map[int]bool{}
	for _, span := range notCode.FindAllStringIndex(text, -1) {
		for i := span[0]; i < span[1]; i++ {
			if text[i] == '\n' {
				isInText[i] = true
			} else if i > span[0] || text[i] != '#' {
				blanked[i] = '~'
			}
		}
	}
	return string(blanked), isInText
}

func checkNesting(text string) error {
	code, _ := blankedOut(text)
	depth, dots, line := 0, 0, 1
	for _, c := range []byte(code) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		case '.':
			dots++
		case '\n':
			line++
			fallthrough
		case ',', '=':
			dots = 0
		}
		if depth > maxNesting && strings.Contains(code, rulekind.Then) {
			return onLine(line, fmt.Errorf("its brackets are over %d deep; write the actions that follow a rule, up to %d, in one list after then",
				maxNesting, rulekind.MaxThen))
		}
		if max(depth, dots) > maxNesting {
			return onLine(line, fmt.Errorf("this is not a model, as its brackets or dotted keys are over %d deep", maxNesting))
		}
	}
	return nil
}
