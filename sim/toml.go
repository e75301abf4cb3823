package sim

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

const (
	maxScenarioBytes = 1 << 20
	// maxNesting bounds brackets and dotted keys, as the parser's cost grows with the square of their depth.
	maxNesting = 12
	// maxMendedBytes bounds the parsing that mending repeats.
	maxMendedBytes = 4 << 20
)

var (
	// looseValue matches a value that is clear to a person but is not TOML:
	// never, 0,5 or .5 without quotes. looseField does so inside a rule's braces.
	looseValue = regexp.MustCompile(`^(\s*[\w-]+\s*=\s*)([^\s"'\[{#\\][^"#\\]*?|#[[:xdigit:]]{6})\s*(#.*)?$`)
	looseField = regexp.MustCompile(`([=\[,]\s*)([\pL_][\pL\d_-]*|\d*[.,]\d+)(\s*[,}\]])`)
	typography = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ")
	notCode    = regexp.MustCompile(`(?s)"""(\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(\\[^\n]|[^"\\\n])*"|'[^'\n]*'|#[^\n]*`)
)

// A tomlFile is a parsed file that can say on which line things are.
type tomlFile struct {
	values map[string]any
	keys   []toml.Key
	text   string
}

// decodeTOML gives each line that the parser refuses to mend, and fails if that leaves it as it was.
func decodeTOML(text string, mend func(line string) string) (tomlFile, error) {
	lines := strings.Split(text, "\n")
	for parsed := 0; ; parsed += len(text) {
		f := tomlFile{text: strings.Join(lines, "\n")}
		if err := checkNesting(f.code()); err != nil {
			return f, err
		}
		meta, err := toml.Decode(f.text, &f.values)
		var syntax toml.ParseError
		if !errors.As(err, &syntax) {
			f.keys = meta.Keys()
			return f, err
		}
		i := min(max(syntax.Position.Line, 1), len(lines)) - 1
		mended := mend(lines[i])
		if mended == lines[i] || parsed > maxMendedBytes {
			return f, fmt.Errorf("line %d: %s", i+1, syntax.Message)
		}
		lines[i] = mended
	}
}

// mend rewrites a line that is not TOML, if its meaning is clear.
func mend(line string) string {
	if straight := typography.Replace(line); straight != line {
		return straight
	}
	if quoted := looseValue.ReplaceAllString(line, `$1"$2"`); quoted != line || !strings.ContainsAny(line, "{=") {
		return quoted
	}
	if at := looseField.FindStringSubmatchIndex(tomlFile{text: line}.code()); at != nil {
		return line[:at[4]] + `"` + line[at[4]:at[5]] + `"` + line[at[5]:]
	}
	return line
}

// code blanks out strings and comments, and moves nothing.
func (f tomlFile) code() string {
	code := []byte(f.text)
	for _, span := range notCode.FindAllStringIndex(f.text, -1) {
		for i := span[0]; i < span[1]; i++ {
			if code[i] != '\n' {
				code[i] = '~'
			}
		}
	}
	return string(code)
}

func checkNesting(code string) error {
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
		if max(depth, dots) > maxNesting {
			return fmt.Errorf("line %d: this is not a scenario, as its brackets or dotted keys are over %d deep", line, maxNesting)
		}
	}
	return nil
}

var (
	speciesStart = regexp.MustCompile(`\[\[\s*species\s*\]\]`)
	ruleStart    = regexp.MustCompile(`\{|\[\[\s*species\.rules\s*\]\]`)
)

// locate puts a line number before an error: that of the key, in the rule and
// species if it has them, or else of the nearest of those that can be found.
func (f tomlFile) locate(e *ModelError) error {
	code, from, to, found := f.code(), 0, len(f.text), false
	narrow := func(start *regexp.Regexp, n int) {
		if starts := start.FindAllStringIndex(code[from:to], n+1); n > 0 && len(starts) >= n {
			if len(starts) > n {
				to = from + starts[n][0]
			}
			from, found = from+starts[n-1][0], true
		}
	}
	if narrow(speciesStart, e.Species); found {
		narrow(ruleStart, e.Rule)
	}
	key := regexp.MustCompile(`(?m)^[ \t\["']*` + regexp.QuoteMeta(strings.ToValidUTF8(fmt.Sprintf("%.100s", e.Key), "")) + `[ \t"']*[=\].]`)
	if at := key.FindStringIndex(f.text[from:to]); at != nil && (found || e.Species == 0) {
		from, found = from+at[0], true
	}
	if !found {
		return e
	}
	return fmt.Errorf("line %d: %w", strings.Count(f.text[:from], "\n")+1, e)
}

func valueText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		return formatNumber(v)
	}
	return fmt.Sprint(value)
}

// escapeInvisible spells out the characters that reading a file would take for a line end or a byte order mark.
var escapeInvisible = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`, "\ufeff", `\uFEFF`)

// quoteTOML takes text that has no control characters.
func quoteTOML(text string) string {
	return `"` + escapeInvisible.Replace(strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)) + `"`
}
