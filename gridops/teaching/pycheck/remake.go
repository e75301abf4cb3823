package pycheck

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"sync"
)

// Searches remembers the cases that were found for each exercise of one file, so that an edit costs only the exercises that it can affect.
// The zero value has none. It is safe for concurrent use.
type Searches struct {
	mu         sync.Mutex
	byFunction map[string]pastSearch
}

type pastSearch struct {
	python   Python
	of       excerpt
	files    map[string][]byte // of data, that the set names
	exercise json.RawMessage
	findings []byte // the rest of its madeExercise, as JSON
}

// keepOnly forgets the exercises that have gone.
func (s *Searches) keepOnly(functions []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(functions) > 0 { // or the file is only broken for the moment
		maps.DeleteFunc(s.byFunction, func(function string, _ pastSearch) bool { return !slices.Contains(functions, function) })
	}
}

// search is [checker.search], unless the same excerpt has been searched before.
func (s *Searches) search(c *checker, function string, of excerpt) madeExercise {
	s.mu.Lock()
	past, isKnown := s.byFunction[function]
	s.mu.Unlock()
	if isKnown && past.python == c.python && past.of.text == of.text && maps.EqualFunc(past.files, c.handIn.Files, bytes.Equal) {
		if made, ok := past.movedTo(of); ok {
			return made
		}
	}
	made := c.search(function)
	// A search that failed or was cut short says nothing of what its cases cover. That may have been bad luck, so it is tried again.
	if made.Exercise != nil && made.Problem == nil && made.Covers != "" && c.ctx.Err() == nil {
		s.remember(function, pastSearch{python: c.python, of: of, files: c.handIn.Files}, made)
	}
	return made
}

func (s *Searches) remember(function string, past pastSearch, made madeExercise) {
	past.exercise, made.Exercise = made.Exercise, nil
	past.findings, _ = json.Marshal(made) // it was read from JSON
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byFunction == nil {
		s.byFunction = map[string]pastSearch{}
	}
	s.byFunction[function] = past
}

// movedTo gives the findings the lines at which the same excerpt now stands. It fails if one is outside that.
func (p pastSearch) movedTo(now excerpt) (made madeExercise, ok bool) {
	var findings any
	if json.Unmarshal(p.findings, &findings) != nil || !moveLines(findings, p.of.lines, now.lines) {
		return made, false
	}
	moved, _ := json.Marshal(findings) // it was read from JSON
	err := json.Unmarshal(moved, &made)
	made.Exercise = p.exercise
	return made, err == nil
}

// moveLines changes every "line" in a JSON value, so that no kind of finding can be forgotten.
func moveLines(value any, from, to []int) (ok bool) {
	var parts []any
	switch v := value.(type) {
	case []any:
		parts = v
	case map[string]any:
		parts = slices.Collect(maps.Values(v))
		if line, _ := v["line"].(float64); line > 0 {
			i, isFound := slices.BinarySearch(from, int(line))
			if !isFound {
				return false
			}
			v["line"] = to[i]
		}
	}
	return !slices.ContainsFunc(parts, func(part any) bool { return !moveLines(part, from, to) })
}
