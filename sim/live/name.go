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

type markKind int

const (
	adjusted markKind = iota
	branched
	continued
)

const (
	separator = " · "
	whatIf    = "what if: "
	wentOn    = "continued"
)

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
		switch m.kind {
		case adjusted:
			name = fmt.Sprintf("%.150s%s%.37s", name, separator, m.what)
		case branched:
			name = fmt.Sprintf("%.130s%s%s%s", name, separator, whatIf, m.what)
		case continued:
			name = fmt.Sprintf("%.130s%s%s%s", name, separator, wentOn, m.what)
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
		if what, ok := strings.CutPrefix(part, whatIf); ok {
			m = mark{branched, what}
		} else if number, ok := strings.CutPrefix(part, wentOn); ok {
			m = mark{continued, number}
		}
		n.marks = append(n.marks, m)
	}
	if n.String() != stored {
		return runName{first: stored}
	}
	return n
}
