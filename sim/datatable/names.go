package datatable

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
	"petrilab/sim/model"
)

const longestName = 20

var (
	wordOrNumber = regexp.MustCompile(`[\pL\d]+`)
	// besideName is what a heading has besides the name of what was counted, as in "Number of cells per ml (x1000)".
	besideName = regexp.MustCompile(`(?i)^(number|no\.?)[ _]of[ _]|\(.*?\)|\[.*?\]|(/ ?|[ _]per[ _])(\d+[ _]?)?[^\s_]+|, .*$`)
	ownName    = regexp.MustCompile(`^(?:(?:r|K|start)(?:_.*)?|TS|seed|pi|` + model.TimeKey + `|` + model.SourceKey + `|` + model.UnusedKey + `)$`)
)

// speciesNames gives each heading the plainest name that tells it from the others.
func speciesNames(headings []string) (names []string) {
	choices := lists.Map(headings, namesFor)
	for i, own := range choices {
		stem := own[0]
		for level, name := range own {
			isShared := func(other []string) bool { return other[level] == name }
			if !slices.ContainsFunc(choices[:i], isShared) && !slices.ContainsFunc(choices[i+1:], isShared) {
				stem = name
				break
			}
		}
		name := stem
		for n := 2; slices.Contains(names, name); n++ {
			name = fmt.Sprintf("%.*s_%d", longestName-len("_100"), stem, n)
		}
		names = append(names, name)
	}
	return names
}

// namesFor returns those that a heading could have, with the plainest first.
func namesFor(heading string) []string {
	plain := wordOrNumber.FindAllString(besideName.ReplaceAllString(heading, " "), -1)
	all := wordOrNumber.FindAllString(heading, -1)
	return []string{nameOf(plain, 0), nameOf(plain, 1), nameOf(all, 1), nameOf(all, 2)}
}

// nameOf joins words into a name that no parameter of [Table.Curves] has. It leaves out those that do not fit, but keeps so many at the end.
func nameOf(words []string, kept int) string {
	words = slices.Clone(words)
	for len(words) > kept+1 && utf8.RuneCountInString(strings.Join(words, "_")) > longestName {
		last := len(words) - kept - 1
		words = slices.Delete(words, last, last+1)
	}
	name := strings.Join(words, "_")
	if !expression.IsName(name) || ownName.MatchString(name) {
		name = "N_" + name
	}
	return strings.TrimSuffix(fmt.Sprintf("%.*s", longestName, name), "_")
}
