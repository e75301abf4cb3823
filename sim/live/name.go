package live

import (
	"fmt"
	"slices"
	"strings"
)

// A runName is what a run was first called, and what has been done to it since.
type runName struct {
	first string
	marks []mark
}

type mark struct {
	kind markKind
	what string
}

// A markKind is the words that its marks begin with.
type markKind string

const (
	adjusted  markKind = ""
	branched  markKind = "what if: "
	continued markKind = "continued"
)

const separator = " · "

// add marks a change, unless the name tells of it already.
func (n *runName) add(m mark) {
	if !slices.ContainsFunc(n.marks, func(old mark) bool { return old.what == m.what }) {
		n.marks = append(n.marks, m)
	}
}

// restart puts a mark in place of an earlier one of its kind, and of all that followed that.
func (n *runName) restart(m mark) {
	if i := slices.IndexFunc(n.marks, func(old mark) bool { return old.kind == m.kind }); i >= 0 {
		n.marks = n.marks[:i]
	}
	n.marks = append(n.marks, m)
}

// String shortens what comes before each mark, to leave room for it in the library's names.
func (n *runName) String() string {
	name := n.first
	for _, m := range n.marks {
		if m.kind == adjusted {
			name = fmt.Sprintf("%.150s%s%.37s", name, separator, m.what)
		} else {
			name = fmt.Sprintf("%.130s%s%s%s", name, separator, m.kind, m.what)
		}
	}
	return name
}

// readName finds the marks of a saved run, of which the library keeps only the words.
// A name that would not read back the same, such as a long one of the user's own, has none.
func readName(stored string) runName {
	parts := strings.Split(stored, separator)
	n := runName{first: parts[0]}
	for _, part := range parts[1:] {
		m := mark{adjusted, part}
		for _, kind := range []markKind{branched, continued} {
			if what, ok := strings.CutPrefix(part, string(kind)); ok {
				m = mark{kind, what}
			}
		}
		n.marks = append(n.marks, m)
	}
	if n.String() != stored {
		return runName{first: stored}
	}
	return n
}
