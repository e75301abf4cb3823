package grading

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*(?:import|from)[ \t][^#\n]*`)
	pythonWord = regexp.MustCompile(`[\pL\d_]+`)
)

// sharedFiles returns the files that a class's students all may import or open, such as the teacher's utils.py. It also tells
// one student's files from a file for each: those of a project use each other, and students write the same functions.
func sharedFiles(entries []entry) (shared map[string][]byte, isOneProject bool) {
	isLooseCode := func(e entry) bool {
		return !strings.Contains(e.name, "/") && (kindOf(e.name) == python || kindOf(e.name) == notebook)
	}
	if !slices.ContainsFunc(entries, isLooseCode) {
		return nil, false
	}
	all := submission{entries: entries}
	all.read()
	used := usedNames(&all, topNames(entries))
	definedIn, commonest := map[string][]string{}, ""
	isRepeated := false
	for _, p := range all.programs {
		top := topOf(p.name)
		for _, found := range definition.FindAllStringSubmatch(p.source, -1) {
			function, isIndented := found[1], strings.TrimLeft(found[0], " \t") != found[0]
			if function == "main" || isIndented || slices.Contains(definedIn[function], top) {
				continue
			}
			isRepeated = isRepeated || !used[top] && slices.ContainsFunc(definedIn[function], func(other string) bool { return !used[other] })
			if definedIn[function] = append(definedIn[function], top); len(definedIn[function]) > len(definedIn[commonest]) {
				commonest = function
			}
		}
	}
	if !isRepeated {
		return nil, len(used) > 0
	}
	maps.DeleteFunc(all.files, func(name string, _ []byte) bool {
		return !used[topOf(name)] || slices.Contains(definedIn[commonest], topOf(name)) // a student may have a module's name
	})
	return all.files, false
}

func topOf(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}

// usedNames returns the files and folders at the top that a program imports or opens.
func usedNames(all *submission, tops []string) map[string]bool {
	modules, used := map[string]string{}, map[string]bool{}
	for _, top := range tops {
		if kindOf(top) == python || path.Ext(top) == "" {
			modules[stemOf(top)] = top
		}
	}
	for _, p := range all.programs {
		for _, word := range pythonWord.FindAllString(strings.Join(importLine.FindAllString(p.source, -1), " "), -1) {
			if top, isModule := modules[word]; isModule && top != topOf(p.name) {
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
