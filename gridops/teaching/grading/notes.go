package grading

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/pycheck"
)

func (s *submission) notesOn(checks []Check, exercises []*exercise.Exercise) (notes []string) {
	const mostOnFiles = 10
	if len(s.programs) == 0 && len(s.notes) == 0 {
		return []string{"Nothing was handed in."}
	}
	onFiles := slices.Clone(s.notes)
	for _, p := range s.programs {
		if note := s.noteOnProgram(p, checks, exercises); note != "" {
			onFiles = append(onFiles, note)
		}
	}
	if more := len(onFiles) - mostOnFiles; more > 1 {
		onFiles = append(onFiles[:mostOnFiles], fmt.Sprintf("%d more files were not graded.", more))
	}
	if notes = onFiles; len(s.programs) == 0 {
		return notes
	}
	var missing []string
	for i, e := range exercises {
		if near := s.nearMiss(e, exercises); checks[i].Report == nil && near != "" {
			notes = append(notes, near)
		} else if checks[i].Outcome() == gradebook.Missing {
			missing = append(missing, e.Function)
		}
	}
	if missing != nil {
		notes = append(notes, "Not written: "+strings.Join(missing, ", ")+".")
	}
	return notes
}

// notesOnLoading tells of each function in a file that has no verdict, and of the parts that were skipped.
func notesOnLoading(p program, checks []Check) (notes []string) {
	const mostCauses = 2
	var causes []string
	for _, m := range checks {
		if m.File == p.name {
			causes = m.Report.Causes
		}
		if m.File == p.name && m.Unchecked != nil {
			notes = append(notes, m.Unchecked.Why)
		}
	}
	return append(notes, causes[:min(len(causes), mostCauses)]...)
}

func (s *submission) noteOnProgram(p program, checks []Check, exercises []*exercise.Exercise) string {
	if said := notesOnLoading(p, checks); said != nil {
		return fmt.Sprintf("%.100s: %.900s", p.name, cleanName(strings.Join(said, " ")))
	}
	isUsed := slices.ContainsFunc(checks, func(m Check) bool { return m.File == p.name })
	for i, e := range exercises {
		switch taken := checks[i].File; {
		case taken == p.name || taken == "" || pycheck.DefinitionLine(p.source, e.Function) == 0:
		case isUsed:
			return fmt.Sprintf("%s is in %.100s too, but was taken from %.100s.", e.Function, p.name, taken)
		default:
			return fmt.Sprintf("%.100s was not graded: %s was taken from %.100s.", p.name, e.Function, taken)
		}
	}
	if isUsed {
		return ""
	}
	module := regexp.QuoteMeta(stemOf(path.Base(withoutVersion(p.runAs))))
	imports := regexp.MustCompile(`(?m)^\s*(import|from)\b.*[\s.,]` + module + `\b`)
	if slices.ContainsFunc(s.programs, func(user program) bool { return imports.MatchString(user.source) }) {
		return ""
	}
	return fmt.Sprintf("%.100s was not graded: it has none of the functions.", p.name)
}

// nearMiss tells of a function that was surely meant to be this one.
func (s *submission) nearMiss(e *exercise.Exercise, exercises []*exercise.Exercise) string {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	slips := min(len(plain(e.Function))/5, 2)
	for _, p := range s.programs {
		for _, found := range definition.FindAllStringSubmatch(p.source, 500) {
			switch name := found[1]; {
			case name == e.Function && pycheck.DefinitionLine(p.source, name) > 0:
				return fmt.Sprintf("%s in %.100s is inside a string, so Python does not define it.", name, p.name)
			case name == e.Function:
				return fmt.Sprintf("%s in %.100s is indented, so it is inside something else and cannot be called.", name, p.name)
			case len(name) > 100 || slices.Contains(exercise.FunctionsOf(exercises), name):
			case levenshtein.ComputeDistance(plain(name), plain(e.Function)) <= slips:
				return fmt.Sprintf("%.100s has %s, which should be called %s.", p.name, name, e.Function)
			}
		}
	}
	return ""
}
