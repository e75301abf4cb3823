package exercise

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"petrilab/gridops/util/lists"
)

// Encode writes the set with only some of its exercises, and with the cases for grading, as [DecodeSet] reads it.
// It returns nil for the built-in exercises.
func (s *Set) Encode(exercises []*Exercise) (json.RawMessage, error) {
	if s.document.Exercises == nil {
		return nil, nil
	}
	document := s.document
	document.Exercises = lists.Map(exercises, (*Exercise).document)
	return json.Marshal(document)
}

// Digest is the same for two lists of exercises that judge and explain all code alike. Their words and points may differ.
func Digest(exercises []*Exercise) string {
	hash := sha256.New()
	for _, e := range exercises {
		d := e.document()
		d.Function, d.Title, d.Statement, d.Points = e.Function, "", "", 0
		_ = json.NewEncoder(hash).Encode(d) // it was read from JSON
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
