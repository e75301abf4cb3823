package modelfile

import (
	"fmt"
	"regexp"
	"strings"

	"petrilab/sim/model"
)

var (
	speciesHeading   = regexp.MustCompile(`\[\[\s*species\s*\]\]`)
	substanceHeading = regexp.MustCompile(`\[\[\s*substances\s*\]\]`)
	dishHeading      = regexp.MustCompile(`(?m)^[ \t]*(\[+\s*dish\b|dish\s*\.)`)
	ruleHeading      = regexp.MustCompile(`\[\[\s*(species|dish)\.rules\s*\]\]`)
	stepHeading      = regexp.MustCompile(`\[\[\s*(species|dish)\.rules\.then\s*\]\]`)
	doKey            = regexp.MustCompile(`\{[^{}]*\bdo\s*=`)
)

// A search narrows down where something is. The parser keeps no positions that we can ask for.
type search struct {
	File
	from, to int
	found    bool
}

// line returns the line of a place's key, or else of the nearest thing around it that can be found.
// It returns 0 if none can.
func (f File) line(p model.Error) int {
	s := search{File: f, to: len(f.text)}
	key, isUnderDish := strings.CutPrefix(p.Key, "dish.")
	switch {
	case p.Species > 0:
		s.narrow(s.starts(speciesHeading), p.Species)
		s.endBefore(dishHeading)
	case p.Substance > 0:
		s.narrow(s.starts(substanceHeading), p.Substance)
		s.endBefore(dishHeading)
		s.endBefore(speciesHeading)
	case p.Rule > 0 || isUnderDish || p.IsOfLayout:
		s.narrow(s.starts(dishHeading), 1)
		s.to = len(f.text) // each of its rules may have a heading
	}
	if !s.found && (p.Species > 0 || p.Rule > 0) {
		return 0
	}
	if p.Rule > 0 {
		s.narrowToRule(p.Rule)
	}
	if p.Step > 0 {
		s.narrowToStep(p.Step)
	}
	for part := range strings.SplitSeq(key, ".") {
		s.narrowToKey(part, p.Rule > 0)
	}
	if !s.found {
		return 0
	}
	line := strings.Count(f.text[:s.from], "\n") + 1
	if p.MapLine > 0 {
		line += mapLineOffset(f.text[s.from:], p.MapLine)
	}
	return line
}

// mapLineOffset returns how far a line of a map is below its key, with which the text begins.
func mapLineOffset(text string, mapLine int) int {
	first, _, _ := strings.Cut(text, "\n")
	switch {
	case mapOpening.MatchString(first) || strings.HasSuffix(strings.TrimSpace(first), "["):
		return mapLine
	case strings.Contains(first, `"""`) || strings.Contains(first, "'''"):
		return mapLine - 1
	}
	return 0
}

func (s *search) starts(pattern *regexp.Regexp) (starts []int) {
	for _, at := range pattern.FindAllStringIndex(s.code[s.from:s.to], -1) {
		starts = append(starts, s.from+at[0])
	}
	return starts
}

// narrow keeps the stretch from the nth start, counting from 1, up to the next.
func (s *search) narrow(starts []int, n int) {
	if len(starts) < n {
		return
	}
	if len(starts) > n {
		s.to = starts[n]
	}
	s.from = starts[n-1]
	s.found = true
}

func (s *search) endBefore(pattern *regexp.Regexp) {
	if starts := s.starts(pattern); s.found && starts != nil {
		s.to = starts[0]
	}
}

func (s *search) narrowToRule(n int) {
	if starts := s.starts(ruleHeading); starts != nil {
		s.narrow(starts, n)
		return
	}
	var starts []int
	depth := 0
	for i := s.from; i < s.to; i++ {
		switch s.code[i] {
		case '{':
			if depth == 0 {
				starts = append(starts, i)
			}
			depth++
		case '}':
			depth--
		}
	}
	s.narrow(starts, n)
}

func (s *search) narrowToStep(n int) {
	if starts := s.starts(stepHeading); starts != nil {
		s.narrow(starts, n)
		return
	}
	s.narrowToKey("then", true)
	s.narrow(s.starts(doKey), n)
}

// narrowToKey looks at the starts of lines, and in a rule also within them.
func (s *search) narrowToKey(key string, inRule bool) {
	before := `^`
	if inRule {
		before = `(?:^|[{,.])`
	}
	name := regexp.QuoteMeta(strings.ToValidUTF8(fmt.Sprintf("%.100s", key), ""))
	pattern := regexp.MustCompile(`(?m)` + before + `[ \t\["']*` + name + `[ \t"']*[=\].]`)
	for _, text := range []string{s.code, s.text} { // a key in quotes is only in the text
		if at := pattern.FindStringIndex(text[s.from:s.to]); at != nil {
			s.from += at[0]
			s.found = true
			return
		}
	}
}
