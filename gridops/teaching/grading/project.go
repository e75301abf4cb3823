package grading

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*(?:import|from)[ \t][^#\n]*`)
	pythonWord = regexp.MustCompile(`[\pL\d_]+`)
)

// isOneProject tells one student's files from a file for each student. The files of
// a project use each other, and the students of a class write the same functions.
func isOneProject(entries []entry) bool {
	isLooseCode := func(e entry) bool {
		return !strings.Contains(e.name, "/") && (kindOf(e.name) == python || kindOf(e.name) == notebook)
	}
	if !slices.ContainsFunc(entries, isLooseCode) {
		return false
	}
	all := Student{entries: entries}
	all.read()
	used := usedNames(&all, topNames(entries))
	if len(used) == 0 {
		return false
	}
	definedIn := map[string]string{}
	for _, p := range all.programs {
		top, _, _ := strings.Cut(p.name, "/")
		for _, found := range definition.FindAllStringSubmatch(p.source, -1) {
			function := found[1]
			if used[top] || function == "main" || !strings.HasPrefix(found[0], "def") {
				continue
			}
			if earlier, isDefined := definedIn[function]; isDefined && earlier != top {
				return false
			}
			definedIn[function] = top
		}
	}
	return true
}

// usedNames returns the files and folders at the top that a program there imports or opens.
func usedNames(all *Student, tops []string) map[string]bool {
	modules, used := map[string]string{}, map[string]bool{}
	for _, top := range tops {
		if kindOf(top) == python || path.Ext(top) == "" {
			modules[stemOf(top)] = top
		}
	}
	for _, p := range all.programs {
		if strings.Contains(p.name, "/") {
			continue
		}
		for _, word := range pythonWord.FindAllString(strings.Join(importLine.FindAllString(p.source, -1), " "), -1) {
			if top, isModule := modules[word]; isModule && top != p.name {
				used[top] = true
			}
		}
	}
	for _, top := range tops {
		if _, isThere := all.files[top]; isThere && kindOf(top) != python && all.opens(top) {
			used[top] = true
		}
	}
	return used
}
